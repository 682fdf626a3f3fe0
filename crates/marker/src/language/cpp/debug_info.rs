//! What the compiler recorded about a built library: its arrays, its lines and its symbols.

use anyhow::Result;
use cpp_demangle::{DemangleOptions, Symbol};
use gimli::{AttributeValue, EndianSlice, RunTimeEndian, UnitOffset, UnitRef};
use object::{Object, ObjectSection, ObjectSymbol};

use super::units::labelled;
use crate::source::SourceLine;

type Bytes<'a> = EndianSlice<'a, RunTimeEndian>;
type DwarfUnit<'a, 'b> = UnitRef<'a, Bytes<'b>>;
/// A debugging information entry.
type Die<'a> = gimli::DebuggingInformationEntry<Bytes<'a>>;

/// Types are followed through at most this many aliases and dimensions.
const MAX_TYPE_DEPTH: usize = 16;

/// A member or variable of fixed size that the marked code can reach and change.
#[derive(Clone, Debug)]
pub(crate) struct FixedArray {
    pub(crate) name: String,
    pub(crate) extents: Vec<u64>,
    /// The name of the elements' type, or `*` for any pointer.
    pub(crate) element: String,
    pub(crate) place: SourceLine,
}

#[derive(Default)]
pub(crate) struct DebugInfo {
    pub(crate) arrays: Vec<FixedArray>,
    /// Where each stretch of code begins, with its place if it is the student's. Sorted.
    lines: Vec<(u64, Option<SourceLine>)>,
    /// Mangled names of the code that survived linking.
    pub(crate) defined: Vec<String>,
    undefined: Vec<String>,
    pub(super) has_member_pointers: bool,
}

impl DebugInfo {
    pub(super) fn read(library: &[u8]) -> Result<Self> {
        let file = object::File::parse(library)?;
        let mut info = Self::default();
        for symbol in file.symbols() {
            let list = if symbol.is_undefined() {
                &mut info.undefined
            } else {
                &mut info.defined
            };
            list.extend(symbol.name().map(str::to_owned));
        }
        let endian = if file.is_little_endian() {
            RunTimeEndian::Little
        } else {
            RunTimeEndian::Big
        };
        let section = |id: gimli::SectionId| {
            file.section_by_name(id.name())
                .and_then(|section| section.data().ok())
                .unwrap_or_default()
        };
        let dwarf =
            gimli::Dwarf::load(|id| gimli::Result::Ok(EndianSlice::new(section(id), endian)))?;
        let mut headers = dwarf.units();
        while let Some(header) = headers.next()? {
            let unit = dwarf.unit(header)?;
            info.read_lines(unit.unit_ref(&dwarf))?;
            info.read_arrays(unit.unit_ref(&dwarf))?;
        }
        info.lines.sort();
        Ok(info)
    }

    /// The student's line that holds the call or fault at an address.
    pub(super) fn place_of(&self, address: u64) -> Option<SourceLine> {
        let begun = self.lines.partition_point(|&(start, _)| start < address);
        let (_, place) = self.lines[..begun].last()?;
        *place
    }

    /// Whether some linked function can reach its end without a `return`.
    pub(super) fn may_miss_a_return(&self) -> bool {
        self.undefined
            .iter()
            .any(|symbol| symbol == "__ubsan_handle_missing_return")
    }

    /// A function or variable of the student's that is used but has no definition.
    pub(super) fn undefined_function(&self, is_students: impl Fn(&str) -> bool) -> Option<String> {
        let mut names = self
            .undefined
            .iter()
            .filter_map(|symbol| plain_name(symbol));
        names.find(|name| {
            let outermost = name.split([':', '<', '[']).next().unwrap_or_default();
            outermost != "std" && !outermost.starts_with("__") && is_students(outermost)
        })
    }

    fn read_lines(&mut self, unit: DwarfUnit<'_, '_>) -> Result<()> {
        let Some(program) = unit.line_program.clone() else {
            return Ok(());
        };
        let mut rows = program.rows();
        let mut sequence = Vec::new();
        while let Some((_, row)) = rows.next_row()? {
            let line = row.line().map(|line| line.get() as usize);
            let place = student_file(unit, row.file_index())
                .zip(line)
                .map(|(file, line)| SourceLine { file, line });
            sequence.push((row.address(), place.filter(|_| !row.end_sequence())));
            if row.end_sequence() {
                let was_linked = is_linked(sequence[0].0);
                self.lines.extend(sequence.drain(..).filter(|_| was_linked));
            }
        }
        Ok(())
    }

    fn read_arrays(&mut self, unit: DwarfUnit<'_, '_>) -> Result<()> {
        let mut entries = unit.entries();
        // The depth of a function that the linker dropped, such as the student's `main`, while
        // inside it.
        let mut dropped_at = None;
        while let Some(entry) = entries.next_dfs()? {
            dropped_at = dropped_at.filter(|&depth| entry.depth() > depth);
            let address = entry.attr_value(gimli::DW_AT_low_pc);
            match entry.tag() {
                gimli::DW_TAG_ptr_to_member_type => self.has_member_pointers = true,
                _ if dropped_at.is_some() => {}
                gimli::DW_TAG_subprogram if !matches!(address, Some(AttributeValue::Addr(at)) if is_linked(at)) =>
                {
                    dropped_at = Some(entry.depth());
                }
                gimli::DW_TAG_member if !entry.has_attr(gimli::DW_AT_declaration) => {
                    self.arrays.extend(fixed_array(unit, entry))
                }
                gimli::DW_TAG_variable if has_storage(unit, entry) => {
                    self.arrays.extend(fixed_array(unit, entry))
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Such as `Class::member`. Nothing for a symbol of C's.
fn plain_name(symbol: &str) -> Option<String> {
    let options = DemangleOptions::new().no_params().no_return_type();
    let symbol = Symbol::new(symbol)
        .ok()
        .filter(|_| symbol.starts_with("_Z"))?;
    symbol.demangle_with_options(&options).ok()
}

/// Linkers leave 0, 1 or all ones for the address of what they dropped.
fn is_linked(address: u64) -> bool {
    (2..u64::MAX - 1).contains(&address)
}

fn has_storage(unit: DwarfUnit<'_, '_>, variable: &Die<'_>) -> bool {
    let Some(location) = variable.attr_value(gimli::DW_AT_location) else {
        return false;
    };
    let first_step = location
        .exprloc_value()
        .and_then(|expression| expression.operations(unit.encoding()).next().ok()?);
    !matches!(first_step, Some(gimli::Operation::Address { address }) if !is_linked(address))
}

fn student_file(unit: DwarfUnit<'_, '_>, index: u64) -> Option<usize> {
    let header = unit.line_program.as_ref()?.header();
    let file = header.file(index)?;
    let mut parts = [file.path_name()].into_iter().chain(file.directory(header));
    parts.find_map(|part| labelled(&unit.attr_string(part).ok()?.to_string_lossy()))
}

fn name_of<'a>(unit: DwarfUnit<'_, 'a>, entry: &Die<'a>) -> Option<String> {
    Some(
        unit.attr_string(entry.attr_value(gimli::DW_AT_name)?)
            .ok()?
            .to_string_lossy()
            .into_owned(),
    )
}

fn reference(entry: &Die<'_>, attribute: gimli::DwAt) -> Option<UnitOffset> {
    if let Some(AttributeValue::UnitRef(offset)) = entry.attr_value(attribute) {
        Some(offset)
    } else {
        None
    }
}

fn fixed_array<'a>(unit: DwarfUnit<'_, 'a>, entry: &Die<'a>) -> Option<FixedArray> {
    // A static member's definition points to its declaration for its name and type.
    let declaration =
        reference(entry, gimli::DW_AT_specification).and_then(|offset| unit.entry(offset).ok());
    let entry = declaration.as_ref().unwrap_or(entry);
    let Some(AttributeValue::FileIndex(file)) = entry.attr_value(gimli::DW_AT_decl_file) else {
        return None;
    };
    let line = entry.attr_value(gimli::DW_AT_decl_line)?.udata_value()? as usize;
    let place = SourceLine {
        file: student_file(unit, file)?,
        line,
    };
    let mut extents = Vec::new();
    let element = element_type(unit, entry, &mut extents)?;
    let element =
        unwrap_library_arrays(name_of(unit, &element).unwrap_or("*".into()), &mut extents)?;
    (!extents.is_empty()).then_some(FixedArray {
        name: name_of(unit, entry)?,
        extents,
        element,
        place,
    })
}

/// Follows a variable's type through its dimensions, which are added to `extents`. Nothing if it is
/// constant.
fn element_type<'a>(
    unit: DwarfUnit<'_, 'a>,
    variable: &Die<'a>,
    extents: &mut Vec<u64>,
) -> Option<Die<'a>> {
    let mut kind = variable.clone();
    for _ in 0..MAX_TYPE_DEPTH {
        kind = unit.entry(reference(&kind, gimli::DW_AT_type)?).ok()?;
        match kind.tag() {
            gimli::DW_TAG_const_type => return None,
            gimli::DW_TAG_array_type => extents.extend(dimensions(unit, &kind)?),
            gimli::DW_TAG_typedef | gimli::DW_TAG_volatile_type => {}
            // A struct that only wraps a row is one more dimension.
            gimli::DW_TAG_structure_type | gimli::DW_TAG_class_type if !extents.is_empty() => {
                let Some(member) = only_member(unit, &kind) else {
                    break;
                };
                kind = member;
            }
            _ => break,
        }
    }
    Some(kind)
}

/// The library's classes are recorded by name alone: `array<std::array<int, 9>, 9>`.
fn unwrap_library_arrays(mut name: String, extents: &mut Vec<u64>) -> Option<String> {
    while let Some(arguments) = name
        .trim_start_matches("std::")
        .strip_prefix("array<")
        .or(name.strip_prefix("bitset<"))
    {
        let arguments = arguments.strip_suffix('>')?;
        let (held, count) = arguments.rsplit_once(',').unwrap_or(("bool", arguments));
        extents.push(
            count
                .trim()
                .trim_end_matches(char::is_alphabetic)
                .parse()
                .ok()?,
        );
        name = held.trim().to_owned();
    }
    Some(name)
}

fn only_member<'a>(unit: DwarfUnit<'_, 'a>, class: &Die<'a>) -> Option<Die<'a>> {
    let mut members = children(unit, class)?
        .into_iter()
        .filter(|child| child.tag() == gimli::DW_TAG_member);
    members.next().filter(|_| members.next().is_none())
}

fn children<'a>(unit: DwarfUnit<'_, 'a>, parent: &Die<'a>) -> Option<Vec<Die<'a>>> {
    let mut tree = unit.entries_tree(Some(parent.offset())).ok()?;
    let mut nodes = tree.root().ok()?.children();
    Some(std::iter::from_fn(|| Some(nodes.next().ok()??.entry().clone())).collect())
}

/// Nothing if a size is known only at run time.
fn dimensions<'a>(unit: DwarfUnit<'_, 'a>, array: &Die<'a>) -> Option<Vec<u64>> {
    let extent = |range: &Die<'_>| {
        let number = |attribute| range.attr_value(attribute)?.udata_value();
        number(gimli::DW_AT_count)
            .or(number(gimli::DW_AT_upper_bound).map(|last| last.saturating_add(1)))
    };
    children(unit, array)?.iter().map(extent).collect()
}
