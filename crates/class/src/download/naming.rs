//! Finds the student's id in a name that a person typed. What counts as an id depends on all the
//! names together.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::names::{self, without_copy_number};

const GAPS: [char; 5] = ['_', '-', ' ', '+', '＿'];
const BRACKETS: [char; 10] = ['(', ')', '（', '）', '[', ']', '【', '】', '<', '>'];
/// A number of this many digits is an id without a course code before it.
const LONG_NUMBER_DIGITS: usize = 6;

/// `<course code>_<id>_<name>`, with a code such as `EE205`, `cs 61a`, `ALGO` or `6.006`.
static COURSE_FORM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?x) (?: ^ | [^A-Za-z0-9] )
        (?<code> [A-Za-z]{2,8} [\ _-]? \d{2,5} [A-Za-z]? | [A-Z]{2,10} | \d{1,2} [.-] \d{3,4} )
        [-_\ +＿(（\[【<]+
        (?<id> [A-Za-z0-9]* \d [A-Za-z0-9]* )
        (?<name> .* )",
    )
    .expect("a valid pattern")
});

/// The name without a number or a letter that counts it, as in `hw1` and `Section B`.
fn uncounted(name: &str) -> String {
    let name = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let word = name
        .rsplit_once(GAPS)
        .filter(|(_, count)| count.len() <= 1)
        .map_or(name, |(word, _)| word);
    word.to_lowercase()
}

/// Whether it names a part of one program.
pub(super) fn is_project_folder(name: &str) -> bool {
    [
        "src", "bin", "out", "include", "build", "target", "debug", "release",
    ]
    .contains(&name.to_lowercase().as_str())
}

/// Whether it names the work, and not who did it.
pub(super) fn is_task_folder(name: &str) -> bool {
    ["hw", "homework", "lab", "assignment", "project"].contains(&uncounted(name).as_str())
}

/// Whether it names some of a class.
pub(super) fn is_batch_folder(name: &str) -> bool {
    [
        "late",
        "resubmit",
        "resubmitted",
        "resubmissions",
        "section",
    ]
    .contains(&uncounted(name).as_str())
}

/// Whose a name says that it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Identity {
    pub(super) id: String,
    pub(super) name: String,
    /// The course code before the id, in lower case. A bare number is weaker evidence.
    pub(super) code: Option<String>,
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_long_number(text: &str) -> bool {
    is_number(text) && text.len() >= LONG_NUMBER_DIGITS
}

/// Whether it reads as `YYYYMMDD`. Some ids do too.
pub(crate) fn is_date(text: &str) -> bool {
    text.len() == 8 && text.starts_with("20") && text.parse::<jiff::civil::Date>().is_ok()
}

/// Letters and then three digits or more, as in `EE205`.
pub(super) fn is_usual_code(text: &str) -> bool {
    let digits = text.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
    digits.len() < text.len() && digits.len() >= 3 && is_number(digits)
}

fn long_numbers(text: &str) -> BTreeSet<&str> {
    text.split(|symbol: char| !symbol.is_ascii_alphanumeric())
        .filter(|word| is_long_number(word))
        .collect()
}

fn tidy(name: &str) -> String {
    name.replace(BRACKETS, " ")
        .replace("__", "_")
        .trim_matches(GAPS)
        .to_owned()
}

fn course_form(text: &str) -> Option<Identity> {
    let found = COURSE_FORM.captures(without_copy_number(text).0)?;
    let (id, name) = (&found["id"], &found["name"]);
    // `EE205_lab2` names an assignment, and `EE205_2027_spring` a term.
    let digits = id.bytes().filter(u8::is_ascii_digit).count();
    let is_year = id
        .parse()
        .is_ok_and(|year: u32| id.len() == 4 && (2020..2060).contains(&year));
    let is_id = (digits >= 3 || is_number(id) && !name.is_empty()) && !is_year;
    is_id.then(|| Identity {
        id: id.to_owned(),
        name: tidy(name),
        code: Some(names::plain(&found["code"])),
    })
}

/// What a download's names have in common.
#[derive(Default)]
pub(super) struct Naming {
    /// The course code after which a short id can be believed.
    code: Option<String>,
    /// Numbers that are in every name, such as the course's own.
    everywhere: BTreeSet<String>,
}

impl Naming {
    pub(super) fn learn(texts: &[&str]) -> Self {
        let mut numbered = texts
            .iter()
            .map(|text| long_numbers(text))
            .filter(|numbers| !numbers.is_empty());
        let first = numbered.next().unwrap_or_default();
        let everywhere = numbered.fold(first, |common, numbers| &common & &numbers);
        Self {
            code: course_code(texts),
            everywhere: everywhere.into_iter().map(str::to_owned).collect(),
        }
    }

    /// Whether a name has an id when it stands alone. One that reads as a date must come first, or
    /// after a code.
    pub(super) fn has_id(text: &str) -> bool {
        let identity = Self::learn(&[text]).identify(text);
        identity.is_some_and(|identity| {
            identity.code.is_some() || !is_date(&identity.id) || text.starts_with(&identity.id)
        })
    }

    pub(super) fn identify(&self, text: &str) -> Option<Identity> {
        let by_number = self.by_number(without_copy_number(text).0);
        let by_code = course_form(text).filter(|identity| {
            let has_rival = by_number.as_ref().is_some_and(|other| !is_date(&other.id));
            let is_long =
                identity.id.bytes().filter(u8::is_ascii_digit).count() >= LONG_NUMBER_DIGITS;
            is_long || identity.code == self.code && !has_rival
        });
        by_code.or(by_number)
    }

    /// The long numbers that may be ids. Of several, dates and those that everyone has give way.
    pub(super) fn likely_ids<'a>(&self, text: &'a str) -> BTreeSet<&'a str> {
        let mut numbers = long_numbers(text);
        let reasons: [&dyn Fn(&str) -> bool; 2] =
            [&is_date, &|number| self.everywhere.contains(number)];
        for gives_way in reasons {
            if numbers.iter().any(|number| !gives_way(number)) {
                numbers.retain(|number| !gives_way(number));
            }
        }
        numbers
    }

    fn by_number(&self, text: &str) -> Option<Identity> {
        let numbers = self.likely_ids(text);
        let id = numbers.first().filter(|_| numbers.len() == 1)?;
        Some(Identity {
            id: (*id).to_owned(),
            name: tidy(&text.replacen(id, "", 1)),
            code: None,
        })
    }
}

/// The code of most of the names that have one. `lab02_7_li` and `lab02_7_wu` have none: 7 is
/// nobody's id.
fn course_code(texts: &[&str]) -> Option<String> {
    let identities: Vec<Identity> = texts.iter().filter_map(|text| course_form(text)).collect();
    let mut by_code: BTreeMap<&str, Vec<&Identity>> = BTreeMap::new();
    for identity in &identities {
        by_code
            .entry(identity.code.as_deref()?)
            .or_default()
            .push(identity);
    }
    let (code, users) = by_code
        .into_iter()
        .find(|(_, users)| 2 * users.len() > identities.len())?;
    let has_one_id = users.iter().all(|user| user.id == users[0].id);
    let has_several_names = names::count_people(users.iter().map(|user| user.name.as_str())) > 1;
    (is_usual_code(code) || !(has_one_id && has_several_names)).then(|| code.to_owned())
}

#[test]
fn names_give_their_ids() {
    let identities = |texts: &[&str]| {
        let naming = Naming::learn(texts);
        let show = |text: &&str| {
            naming
                .identify(text)
                .map_or("-".into(), |found| format!("{} {}", found.id, found.name))
        };
        texts.iter().map(show).collect::<Vec<String>>().join("; ")
    };
    let table: [(&[&str], &str); 12] = [
        (
            &["Re: ee205_20230017_（李娜） (2)", "EE205_20230018(Wu)"],
            "20230017 李娜; 20230018 Wu",
        ),
        (&["EE205_lab2", "EE205_2027_spring"], "-; -"),
        (&["COMP1511_17_Li", "comp 1511 - 18 - Wu"], "17 Li; 18 Wu"),
        (&["6.006_17_Li", "6.006_A123_Wu"], "17 Li; A123 Wu"),
        (&["ALGO_20270001_Li"], "20270001 Li"),
        (
            &["lab_2_20270001_rat", "lab_2_20270002_rat"],
            "20270001 lab_2_rat; 20270002 lab_2_rat",
        ),
        (&["CS101_3_20270001_Li"], "20270001 CS101_3_Li"),
        (&["lab02_7_li", "lab02_7_wu"], "-; -"),
        (&["li123_17_final", "wu456_17_final"], "-; -"),
        (
            &["20270001_20270301", "20270001_20270302"],
            "20270001 20270301; 20270001 20270302",
        ),
        (
            &["20230117_20270301", "20230118_20270301"],
            "20230117 20270301; 20230118 20270301",
        ),
        (
            &["555123_770001", "555123_770002"],
            "770001 555123; 770002 555123",
        ),
    ];
    for (texts, expected) in table {
        assert_eq!(identities(texts), expected);
    }
}
