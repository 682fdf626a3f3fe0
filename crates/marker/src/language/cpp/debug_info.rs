//! What the compiler recorded about a built library: its arrays, its lines and its symbols.

use anyhow::Result;
use gimli::{AttributeValue, EndianSlice, RunTimeEndian, UnitOffset, UnitRef};
use object::{Object, ObjectSection, ObjectSymbol};

use super::units::labelled;
use crate::source::Code;

type Bytes<'a> = EndianSlice<'a, RunTimeEndian>;
type Unit<'a, 'b> = UnitRef<'a, Bytes<'b>>;
type Entry<'a> = gimli::DebuggingInformationEntry<Bytes<'a>>;

/// Types are followed through at most this many aliases and dimensions.
const MAX_TYPE_DEPTH: usize = 16;

/// A member or variable of fixed size that the marked code can reach and change.
#[derive(Clone, Debug)]
pub(super) struct FixedArray {
    pub(super) name: String,
    pub(super) extents: Vec<u64>,
    /// The name of the elements' type, or `*` for any pointer.
    pub(super) element: String,
    /// A file's index and a line in it.
    pub(super) place: (usize, usize),
}

#[derive(Default)]
pub(super) struct DebugInfo {
    pub(super) arrays: Vec<FixedArray>,
    /// Where each stretch of code begins, with its place if it is the student's. Sorted.
    lines: Vec<(u64, Option<(usize, usize)>)>,
    /// Mangled names of the code that survived linking.
    pub(super) defined: Vec<String>,
    undefined: Vec<String>,
}

impl DebugInfo {
    pub(super) fn read(library: &[u8]) -> Result<Self> {
        let file = object::File::parse(library)?;
        let mut info = Self::default();
        for symbol in file.symbols() {
            let list = if symbol.is_undefined() { &mut info.undefined } else { &mut info.defined };
            list.extend(symbol.name().map(str::to_owned));
        }
        let endian = if file.is_little_endian() { RunTimeEndian::Little } else { RunTimeEndian::Big };
        let section = |id: gimli::SectionId| {
            file.section_by_name(id.name()).and_then(|section| section.data().ok()).unwrap_or_default()
        };
        let dwarf = gimli::Dwarf::load(|id| gimli::Result::Ok(EndianSlice::new(section(id), endian)))?;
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
    pub(super) fn place_of(&self, address: u64) -> Option<(usize, usize)> {
        self.lines[self.lines.partition_point(|&(start, _)| start < address).checked_sub(1)?].1
    }

    /// A function or variable of the student's that is used but has no definition.
    pub(super) fn undefined_function(&self, code: &Code<'_>) -> Option<String> {
        self.undefined.iter().find_map(|symbol| {
            // The standard library's names begin with `St` or an abbreviation, where ours have a length.
            let mut rest = symbol.strip_prefix("_Z")?.trim_start_matches(['N', 'K']);
            let mut parts = Vec::new();
            while let Some(digits) = rest.find(|symbol: char| !symbol.is_ascii_digit()).filter(|&digits| digits > 0) {
                let (part, after) = rest[digits..].split_at_checked(rest[..digits].parse().ok()?)?;
                parts.push(part);
                rest = if symbol.starts_with("_ZN") { after } else { "" };
            }
            code.mentions(parts.first().filter(|first| !first.starts_with("__"))?).then(|| parts.join("::"))
        })
    }

    fn read_lines(&mut self, unit: Unit<'_, '_>) -> Result<()> {
        let Some(program) = unit.line_program.clone() else { return Ok(()) };
        let mut rows = program.rows();
        let mut sequence = Vec::new();
        while let Some((_, row)) = rows.next_row()? {
            let place = student_file(unit, row.file_index()).zip(row.line().map(|line| line.get() as usize));
            sequence.push((row.address(), place.filter(|_| !row.end_sequence())));
            if row.end_sequence() {
                let was_linked = is_linked(sequence[0].0);
                self.lines.extend(sequence.drain(..).filter(|_| was_linked));
            }
        }
        Ok(())
    }

    fn read_arrays(&mut self, unit: Unit<'_, '_>) -> Result<()> {
        let mut entries = unit.entries();
        // The depth of a function that the linker dropped, such as the student's `main`, while inside it.
        let mut dropped_at = None;
        while let Some(entry) = entries.next_dfs()? {
            dropped_at = dropped_at.filter(|&depth| entry.depth() > depth);
            let address = entry.attr_value(gimli::DW_AT_low_pc);
            match entry.tag() {
                _ if dropped_at.is_some() => {}
                gimli::DW_TAG_subprogram if !matches!(address, Some(AttributeValue::Addr(at)) if is_linked(at)) => {
                    dropped_at = Some(entry.depth());
                }
                gimli::DW_TAG_member if !entry.has_attr(gimli::DW_AT_declaration) => {
                    self.arrays.extend(fixed_array(unit, entry))
                }
                gimli::DW_TAG_variable if has_storage(unit, entry) => self.arrays.extend(fixed_array(unit, entry)),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Linkers leave 0, 1 or all ones for the address of what they dropped.
fn is_linked(address: u64) -> bool {
    (2..u64::MAX - 1).contains(&address)
}

fn has_storage(unit: Unit<'_, '_>, variable: &Entry<'_>) -> bool {
    let Some(location) = variable.attr_value(gimli::DW_AT_location) else { return false };
    let first_step =
        location.exprloc_value().and_then(|expression| expression.operations(unit.encoding()).next().ok()?);
    !matches!(first_step, Some(gimli::Operation::Address { address }) if !is_linked(address))
}

fn student_file(unit: Unit<'_, '_>, index: u64) -> Option<usize> {
    let header = unit.line_program.as_ref()?.header();
    let file = header.file(index)?;
    let mut parts = [file.path_name()].into_iter().chain(file.directory(header));
    parts.find_map(|part| labelled(&unit.attr_string(part).ok()?.to_string_lossy()))
}

fn name_of<'a>(unit: Unit<'_, 'a>, entry: &Entry<'a>) -> Option<String> {
    Some(unit.attr_string(entry.attr_value(gimli::DW_AT_name)?).ok()?.to_string_lossy().into_owned())
}

fn reference(entry: &Entry<'_>, attribute: gimli::DwAt) -> Option<UnitOffset> {
    if let Some(AttributeValue::UnitRef(offset)) = entry.attr_value(attribute) { Some(offset) } else { None }
}

fn fixed_array<'a>(unit: Unit<'_, 'a>, entry: &Entry<'a>) -> Option<FixedArray> {
    // A static member's definition points to its declaration for its name and type.
    let declaration = reference(entry, gimli::DW_AT_specification).and_then(|offset| unit.entry(offset).ok());
    let entry = declaration.as_ref().unwrap_or(entry);
    let Some(AttributeValue::FileIndex(file)) = entry.attr_value(gimli::DW_AT_decl_file) else { return None };
    let place = (student_file(unit, file)?, entry.attr_value(gimli::DW_AT_decl_line)?.udata_value()? as usize);
    let (mut extents, mut kind) = (Vec::new(), entry.clone());
    for _ in 0..MAX_TYPE_DEPTH {
        kind = unit.entry(reference(&kind, gimli::DW_AT_type)?).ok()?;
        match kind.tag() {
            gimli::DW_TAG_const_type => return None,
            gimli::DW_TAG_array_type => extents.extend(dimensions(unit, &kind)?),
            gimli::DW_TAG_typedef | gimli::DW_TAG_volatile_type => {}
            // A struct that only wraps a row is one more dimension.
            gimli::DW_TAG_structure_type | gimli::DW_TAG_class_type => {
                match only_member(unit, &kind).filter(|_| !extents.is_empty()) {
                    Some(member) => kind = member,
                    None => break,
                }
            }
            _ => break,
        }
    }
    let mut element = name_of(unit, &kind).unwrap_or("*".into());
    // The library's classes are recorded by name alone: `array<std::array<int, 9>, 9>`.
    while let Some(inner) =
        element.trim_start_matches("std::").strip_prefix("array<").or(element.strip_prefix("bitset<"))
    {
        let inner = inner.strip_suffix('>')?;
        let (held, count) = inner.rsplit_once(',').unwrap_or(("bool", inner));
        extents.push(count.trim().trim_end_matches(char::is_alphabetic).parse().ok()?);
        element = held.trim().to_owned();
    }
    (!extents.is_empty()).then_some(FixedArray { name: name_of(unit, entry)?, extents, element, place })
}

fn only_member<'a>(unit: Unit<'_, 'a>, class: &Entry<'a>) -> Option<Entry<'a>> {
    let mut members = children(unit, class)?.into_iter().filter(|child| child.tag() == gimli::DW_TAG_member);
    members.next().filter(|_| members.next().is_none())
}

fn children<'a>(unit: Unit<'_, 'a>, parent: &Entry<'a>) -> Option<Vec<Entry<'a>>> {
    let mut tree = unit.entries_tree(Some(parent.offset())).ok()?;
    let mut nodes = tree.root().ok()?.children();
    Some(std::iter::from_fn(|| Some(nodes.next().ok()??.entry().clone())).collect())
}

/// Nothing if a size is known only at run time.
fn dimensions<'a>(unit: Unit<'_, 'a>, array: &Entry<'a>) -> Option<Vec<u64>> {
    let extent = |range: &Entry<'_>| {
        let number = |attribute| range.attr_value(attribute)?.udata_value();
        number(gimli::DW_AT_count).or(number(gimli::DW_AT_upper_bound).map(|last| last.saturating_add(1)))
    };
    children(unit, array)?.iter().map(extent).collect()
}
