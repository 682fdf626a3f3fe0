//! Patterns in the syntax that `grep -E` and PowerShell share.
//!
//! They are matched against a program's whole output as one line, in which a tab stands for each
//! line break. It begins and ends with a tab.

/// Any white space, or none.
pub(crate) const GAP: &str = "[ \t]*";
/// Some white space.
pub(crate) const SPACE: &str = "[ \t]+";

/// More right answers than this are not listed.
pub(crate) const MOST_ANSWERS: usize = 200;
/// The steps after which listing the paths is given up.
pub(crate) const LISTING_BUDGET: usize = 200_000;

/// One line of a `.check` file.
pub(crate) enum Rule {
    Has(String),
    Lacks(String),
    /// The other rules check only the form of the answer.
    Undecided,
}

impl Rule {
    pub(super) fn line(&self) -> String {
        match self {
            Self::Has(pattern) => format!("+{pattern}\n"),
            Self::Lacks(pattern) => format!("-{pattern}\n"),
            Self::Undecided => "?\n".into(),
        }
    }
}

pub(crate) fn literal(symbol: char) -> String {
    if r"\.^$*+?()[{|".contains(symbol) {
        format!("\\{symbol}")
    } else {
        symbol.into()
    }
}

pub(crate) fn in_any_case(symbol: char) -> String {
    if symbol.is_ascii_alphabetic() {
        format!(
            "[{}{}]",
            symbol.to_ascii_lowercase(),
            symbol.to_ascii_uppercase()
        )
    } else {
        literal(symbol)
    }
}

pub(crate) fn any_of(patterns: impl IntoIterator<Item = String>) -> String {
    let mut patterns: Vec<String> = patterns.into_iter().collect();
    patterns.sort();
    patterns.dedup();
    match &patterns[..] {
        [only] => only.clone(),
        _ => format!("({})", patterns.join("|")),
    }
}
