//! Compares people's names, however they were typed.

use mazegrade_grader::text::excerpt;
use unicode_normalization::UnicodeNormalization;

/// Only the letters and digits, in lower case and without accents, which macOS stores in another
/// way.
pub(crate) fn plain(name: &str) -> String {
    name.nfkd()
        .filter(|symbol| symbol.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether two names can be one person's: one holds the other, or they differ only in order.
pub(crate) fn agree(first: &str, second: &str) -> bool {
    let sorted = |name: &str| {
        let mut letters: Vec<char> = name.chars().collect();
        letters.sort_unstable();
        letters
    };
    let (first, second) = (plain(first), plain(second));
    first.contains(&second) || second.contains(&first) || sorted(&first) == sorted(&second)
}

/// The reason for review if two names that came with one id do not agree.
pub(crate) fn conflict(first: &str, second: &str) -> Option<String> {
    (!agree(first, second)).then(|| {
        format!(
            "The names {} and {} both come with this id.",
            excerpt(first, 60),
            excerpt(second, 60)
        )
    })
}

/// How many people these names seem to be, counted up to three.
pub(crate) fn count_people<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    let mut people: Vec<&str> = Vec::new();
    for name in names.filter(|name| !name.is_empty()) {
        if people.len() < 3 && !people.iter().any(|known| agree(known, name)) {
            people.push(name);
        }
    }
    people.len()
}

/// `name (2)` as `name` and 2, which is what a browser or mail program calls a further download.
/// Any other is copy 0.
pub(crate) fn without_copy_number(stem: &str) -> (&str, u32) {
    const MOST_COPIES: u32 = 99;
    let bracketed = stem
        .strip_suffix([')', '）'])
        .and_then(|stem| stem.rsplit_once(['(', '（']));
    match bracketed.map(|(name, number)| (name, number.parse())) {
        Some((name, Ok(number @ 0..=MOST_COPIES))) => (name.trim_end(), number),
        _ => (stem, 0),
    }
}
