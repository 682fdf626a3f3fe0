//! The comment by which `suite` knows a case that it wrote and that nobody has edited.

use crate::snapshot::digest;

fn stamp_for<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let bytes = lines.flat_map(|line| line.bytes().chain([b'\n']));
    let digest = digest(bytes.map(u64::from));
    format!("# `suite --replace` replaces this file, unless you edit it. {digest:016x}")
}

/// A case's text with the stamp on top.
pub fn stamped(text: &str) -> String {
    format!("{}\n{text}", stamp_for(text.lines()))
}

/// Whether a case's text is as it was stamped, apart from its line endings and its schema's place.
pub fn is_as_stamped(text: &str) -> bool {
    let mut lines = text.lines().skip_while(|line| line.starts_with("#:schema"));
    lines.next().is_some_and(|first| first == stamp_for(lines))
}
