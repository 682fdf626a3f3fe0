//! From `assignment.toml` to a [`Spec`], with the line of each mistake.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use mazegrade_core::{
    Assignment, Direction, GoalRule, Moves, Notation, Order, Promises, Rules, StartRule,
};
use toml::Spanned;

use super::checks::{self, Objection};
use super::file::{AssignmentFile, MoveSet, Promise, Text};
use super::{Contract, CourseFile, Field, Spec, Task, Template};
use crate::files::{self, MIB};
use crate::text::nearest;
use crate::toml_file::{Notes, Salvaged, line_of_key, salvage};
use crate::{Problem, Problems};

const DEFAULT_SIZE: [usize; 2] = [1, 30];
const MOST_SIDE: usize = 2000;
const ENDS_AND_SIZE: [Field; 6] = [
    Field::Rows,
    Field::Cols,
    Field::StartRow,
    Field::StartCol,
    Field::GoalRow,
    Field::GoalCol,
];
const OUTPUT_FIELDS: [Field; 7] = [
    Field::Steps,
    Field::Cells,
    Field::Count,
    Field::Moves,
    Field::Path,
    Field::Grid,
    Field::Any,
];
const VARIANT_KEYS: [&str; 6] = ["based_on", "title", "wall", "open", "order", "names"];
const COMPILED_ENDINGS: [&str; 5] = [".jar", ".class", ".o", ".a", ".so"];

impl Spec {
    /// Reads an `assignment.toml` that lies in `folder`.
    pub fn read(name: &str, file: CourseFile, folder: &Path) -> Result<Self, Problems> {
        let source = &file.text;
        let Salvaged::<AssignmentFile> {
            value,
            mut problems,
            dropped,
        } = salvage(source, source);
        let read = value.and_then(|keys| {
            let notes = Notes {
                source,
                dropped: &dropped,
                problems: &mut problems,
            };
            let mut reader = Reader {
                notes,
                keys: &keys,
                folder,
            };
            let (rules, task) = match &keys.based_on {
                Some(base) => reader.variant(base),
                None => reader.own(),
            }?;
            Some((keys.title, rules, task))
        });
        let Some((title, rules, task)) = read.filter(|_| problems.is_empty()) else {
            return Err(Problems::sorted(problems));
        };
        let objections = checks::objections(&rules, &task);
        let problem = |Objection { key, message }| {
            Problem::on_line(source, line_of_key(source, key), message)
        };
        if !objections.is_empty() {
            return Err(Problems::sorted(
                objections.into_iter().map(problem).collect(),
            ));
        }
        let title = title.unwrap_or_else(|| name.to_owned());
        Ok(Self {
            name: name.to_owned(),
            title,
            rules,
            task,
            file: Some(file),
        })
    }
}

/// Where a key is wrong, a method notes that and gives a stand-in, so that the rest are read too.
struct Reader<'a> {
    notes: Notes<'a>,
    keys: &'a AssignmentFile,
    folder: &'a Path,
}

impl Reader<'_> {
    fn variant(&mut self, base: &Spanned<String>) -> Option<(Rules, Task)> {
        let keys = self.keys;
        let Ok(base) = base.get_ref().parse::<Assignment>() else {
            return self
                .notes
                .refuse(base, "`based_on` is \"rat\" or \"traversal\"");
        };
        let table = toml::de::DeTable::parse(self.notes.source).ok()?;
        for key in table.get_ref().keys() {
            let name: &str = key.get_ref();
            if !VARIANT_KEYS.contains(&name) && !self.notes.dropped.iter().any(|it| it == name) {
                let message = format!(
                    "`{name}` cannot go with `based_on`, which takes only title, wall, open, order and [names]"
                );
                self.notes.refuse::<(), _>(key, message);
            }
        }
        let mut rules = base.rules();
        let Notation { wall, open } = rules.notation;
        rules.notation = Notation {
            wall: self.symbol(&keys.wall).unwrap_or(wall),
            open: self.symbol(&keys.open).unwrap_or(open),
        };
        rules.order = self.order(rules.moves).unwrap_or(rules.order);
        let mut names = BTreeMap::new();
        for (handouts, own) in keys.names.iter().flatten() {
            let known = base.names().iter().copied();
            let is_part = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
            let name = own.get_ref();
            let message = if !base.names().contains(&handouts.as_str()) {
                let advice = match nearest(handouts, known) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("its names are {}", base.names().join(", ")),
                };
                format!("the handout has no `{handouts}`; {advice}")
            } else if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_part) {
                format!("`{name}` cannot be the name of a class or method")
            } else {
                names.insert(handouts.clone(), name.clone());
                continue;
            };
            self.notes.refuse::<(), _>(own, message);
        }
        Some((rules, Task::Handout { base, names }))
    }

    fn own(&mut self) -> Option<(Rules, Task)> {
        let keys = self.keys;
        let required = [
            ("answer", keys.answer.is_some(), "\"shortest\""),
            ("wall", keys.wall.is_some(), "\"#\""),
            ("open", keys.open.is_some(), "\".\""),
            (
                "input",
                keys.input.is_some(),
                r#""{rows} {cols}\n{grid}\n""#,
            ),
            ("output", keys.output.is_some(), "\"{steps}\""),
        ];
        for (key, _, example) in required.into_iter().filter(|(_, is_given, _)| !is_given) {
            let message = format!("missing key `{key}`; add a line such as `{key} = {example}`");
            self.notes.miss::<()>(&[key], Problem::at("", 0, message));
        }
        if let Some(name) = keys.names.iter().flat_map(BTreeMap::values).next() {
            self.notes.refuse::<(), _>(name, "[names] needs `based_on`; your own assignment calls students' code from a `driver`");
        }
        let rules = self.rules();
        let with = |field| [&ENDS_AND_SIZE[..], &[field]].concat();
        let mut template = |text: &Text, allowed: &[Field]| self.template(text.as_ref()?, allowed);
        let input = template(&keys.input, &with(Field::Grid));
        let output = template(&keys.output, &OUTPUT_FIELDS);
        let no_path = template(&keys.no_path, &[Field::Grid, Field::Any]);
        let cell = template(&keys.cell, &[Field::Row, Field::Col]);
        let args = keys.args.iter().flatten();
        let args = args
            .filter_map(|text| self.template(text, &with(Field::File)))
            .collect();
        let provided = keys.provide.iter().flatten();
        let contract = Contract {
            separator: keys.separator.clone().unwrap_or_default(),
            is_ordered: keys.order.is_some(),
            first_index: keys.first_index.unwrap_or(0),
            args,
            no_path,
            cell: cell.or(Template::parse("{row} {col}", &[Field::Row, Field::Col]).ok())?,
            between: keys.between.clone().unwrap_or_default(),
            mark: self.symbol(&keys.mark).unwrap_or('*'),
            tried: self.symbol(&keys.tried),
            provided: provided.filter_map(|path| self.course_file(path)).collect(),
            driver: keys.driver.as_ref().and_then(|path| self.course_file(path)),
            question: keys.answer?,
            input: input?,
            output: output?,
        };
        Some((rules?, Task::Own(Box::new(contract))))
    }

    fn rules(&mut self) -> Option<Rules> {
        let keys = self.keys;
        let starts = [
            ("corner", StartRule::Corner),
            ("anywhere", StartRule::Anywhere),
            ("left", StartRule::Left),
        ];
        let goals = [
            ("corner", GoalRule::Corner),
            ("anywhere", GoalRule::Cell),
            ("exit", GoalRule::Exit),
        ];
        let has = |promise| keys.promise.iter().flatten().any(|&given| given == promise);
        let moves = self.moves().unwrap_or(Moves::FOUR);
        let (wall, open) = (self.symbol(&keys.wall), self.symbol(&keys.open));
        Some(Rules {
            moves,
            order: self.order(moves).unwrap_or(Direction::ALL),
            start: self.end(&keys.start, starts, StartRule::Marker),
            goal: self.end(&keys.goal, goals, GoalRule::Marker),
            size: self.size().unwrap_or(DEFAULT_SIZE),
            promises: Promises {
                square: has(Promise::Square),
                walled: has(Promise::Walled),
                solvable: has(Promise::Solvable) || has(Promise::OnePath),
                open_ends: has(Promise::OpenEnds),
                one_path: has(Promise::OnePath),
            },
            notation: Notation {
                wall: wall?,
                open: open?,
            },
        })
    }

    fn symbol(&mut self, text: &Text) -> Option<char> {
        let text = text.as_ref()?;
        match text.get_ref().parse::<char>() {
            Ok(symbol) if symbol == ' ' || !symbol.is_whitespace() && !symbol.is_control() => {
                Some(symbol)
            }
            _ => self
                .notes
                .refuse(text, "this must be one character, such as \"#\""),
        }
    }

    /// The first of the words is the default.
    fn end<T: Copy>(&mut self, text: &Text, words: [(&str, T); 3], marker: fn(char) -> T) -> T {
        let read = |text: &Spanned<String>| {
            let word = text.get_ref();
            if let Some((_, rule)) = words
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(word))
            {
                return Some(*rule);
            }
            if let Some(symbol) = word.parse::<char>().ok().filter(|it| !it.is_whitespace()) {
                return Some(marker(symbol));
            }
            let [a, b, c] = words.map(|(name, _)| name);
            let advice = match nearest(word, [a, b, c]) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!(
                    "give `{a}`, `{b}`, `{c}`, or the one character that marks it in the grid"
                ),
            };
            self.notes
                .refuse(text, format!("`{word}` is not known; {advice}"))
        };
        text.as_ref().and_then(read).unwrap_or(words[0].1)
    }

    fn moves(&mut self) -> Option<Moves> {
        let set = self.keys.moves.as_ref()?;
        let moves = match set.get_ref() {
            MoveSet::Number(4) => Some(Moves::FOUR),
            MoveSet::Number(8) => Some(Moves::EIGHT),
            MoveSet::Number(_) => None,
            MoveSet::Letters(letters) => directions(letters).map(Moves::of),
        };
        moves.or_else(|| {
            self.notes.refuse(
                set,
                "`moves` is 4, 8, or some of the letters UDLR, such as \"DR\"",
            )
        })
    }

    fn order(&mut self, moves: Moves) -> Option<Order> {
        let text = self.keys.order.as_ref()?;
        if moves.has_diagonals() {
            return self
                .notes
                .refuse(text, "`order` has no letters for diagonal moves; remove it");
        }
        let Some(mut order) =
            directions(text.get_ref()).filter(|ways| Moves::of(ways.clone()) == moves)
        else {
            let allowed = Direction::ALL.into_iter().filter(|&way| moves.has(way));
            let letters: String = allowed.map(Direction::letter).collect();
            return self.notes.refuse(
                text,
                format!("`order` must have each of the letters {letters} once"),
            );
        };
        order.extend(Direction::ALL.into_iter().filter(|&way| !moves.has(way)));
        order.try_into().ok()
    }

    fn size(&mut self) -> Option<[usize; 2]> {
        let size = self.keys.size.as_ref()?;
        match size.get_ref()[..] {
            [least, most] if 1 <= least && least <= most && most <= MOST_SIDE => {
                Some([least, most])
            }
            _ => self.notes.refuse(
                size,
                format!("`size` is [least, most], from 1 to {MOST_SIDE}"),
            ),
        }
    }

    fn template(&mut self, text: &Spanned<String>, allowed: &[Field]) -> Option<Template> {
        let parsed = Template::parse(&text.get_ref().replace("\r\n", "\n"), allowed);
        parsed.map_or_else(|message| self.notes.refuse(text, message), Some)
    }

    fn course_file(&mut self, name: &Spanned<String>) -> Option<CourseFile> {
        let path = name.get_ref().trim_start_matches("./");
        if !Path::new(path)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
        {
            return self
                .notes
                .refuse(name, "the file must lie inside the assignment's folder");
        }
        if COMPILED_ENDINGS.iter().any(|ending| path.ends_with(ending)) {
            return self
                .notes
                .refuse(name, "compiled files cannot be provided; give their source");
        }
        match files::read(&self.folder.join(path), 4 * MIB) {
            Ok(bytes) => Some(CourseFile {
                path: path.to_owned(),
                text: files::decode(&bytes).replace("\r\n", "\n"),
            }),
            Err(error) => self
                .notes
                .refuse(name, format!("cannot read {path}: {error}")),
        }
    }
}

/// Nothing unless each letter is a different direction.
fn directions(letters: &str) -> Option<Vec<Direction>> {
    let mut directions = Vec::new();
    for letter in letters.chars() {
        let direction = Direction::of_letter(letter.to_ascii_uppercase());
        directions.push(direction.filter(|way| !directions.contains(way))?);
    }
    (!directions.is_empty()).then_some(directions)
}
