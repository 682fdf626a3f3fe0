//! Random classes in every layout: each student gets one row, with their own latest work in it.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Desk, gzip, mail, mailbox, tar, zip};

const NAMES: [&str; 10] = [
    "Li Na",
    "Li Na",
    "Wu",
    "García-López, José",
    "O'Neil",
    "叶平",
    "team 2",
    "Late",
    "van der Berg",
    "Ng_Kim",
];
const CODES: [&str; 5] = ["EE205", "cs61a", "COMP 1511", "6.006", "ALGO"];
const LAYOUTS: usize = 11;

#[derive(Clone, Debug)]
struct Person {
    id: u32,
    name: &'static str,
    attempts: usize,
    has_header: bool,
}

fn people() -> impl Strategy<Value = Vec<Person>> {
    // Many of these ids read as dates too.
    let traits = (prop::sample::select(&NAMES[..]), 1..3_usize, any::<bool>());
    prop::collection::btree_map(20_270_001..20_270_400_u32, traits, 1..7).prop_map(|people| {
        let person = |(id, (name, attempts, has_header))| Person {
            id,
            name,
            attempts,
            has_header,
        };
        people.into_iter().map(person).collect()
    })
}

/// Later attempts score more, and every file says whose it is.
fn work(person: &Person, attempt: usize) -> Vec<(&'static str, String)> {
    let names = if person.has_header {
        &["rat.cpp", "rat.h"][..]
    } else {
        &["rat.cpp"]
    };
    names
        .iter()
        .map(|&name| (name, format!("{attempt} {}", person.id)))
        .collect()
}

fn download(layout: usize, code: &str, people: &[Person]) -> Vec<(String, Vec<u8>)> {
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    let mut messages = Vec::new();
    for person in people {
        let Person {
            id, name, attempts, ..
        } = *person;
        let squeezed = name
            .replace(
                |symbol: char| !symbol.is_alphanumeric() && symbol != '_',
                "",
            )
            .to_lowercase();
        let has_attempts = (7..LAYOUTS).contains(&layout);
        for attempt in if has_attempts { 1 } else { attempts }..=attempts {
            let work = work(person, attempt);
            if layout == 5 {
                files.push((format!("lab_2_{id}_{name}.zip"), zip(&work)));
            } else if layout == 6 {
                files.push((format!("{name} ({id}).tar.gz"), gzip(&tar(&work))));
            } else if layout >= 9 {
                let attached: Vec<(&str, &str)> = work
                    .iter()
                    .map(|(name, text)| (*name, text.as_str()))
                    .collect();
                messages.push(mail(
                    &id.to_string(),
                    &format!("Re: {code}_{id}_{name}"),
                    attempt,
                    &attached,
                ));
            } else {
                for (file, text) in work {
                    let path = match layout {
                        0 => format!("{squeezed}_{id}_{}_{file}", 900_000_000 + files.len()),
                        1 => format!(
                            "{squeezed}_LATE_{id}_{}_{id}_{file}",
                            900_000_000 + files.len()
                        ),
                        2 => format!("{name}_{id}_assignsubmission_file/{file}"),
                        3 => format!("{id}_{name}/src/{file}"),
                        4 => format!("{code}_{id}_{name}{}", &file[3..]),
                        7 => format!("Lab_2_{id}_intento_2027-03-0{attempt}-10-00-00_{file}"),
                        _ => format!("{id}-77 - {name} - Mar {attempt}, 2027 926 PM/{file}"),
                    };
                    files.push((path, text.into_bytes()));
                }
            }
            if layout == 7 {
                let receipt = format!("Lab_2_{id}_intento_2027-03-0{attempt}-10-00-00.txt");
                files.push((receipt, format!("Nombre: {name} ({id})\n").into_bytes()));
            }
        }
    }
    if layout == 9 {
        files.push(("Mail/Lab.mbox".into(), mailbox(&messages).into_bytes()));
    } else {
        files.extend(
            messages
                .into_iter()
                .enumerate()
                .map(|(number, text)| (format!("{number}.eml"), text.into_bytes())),
        );
    }
    files.push(("notes.txt".into(), b"?".to_vec()));
    files
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn nobody_is_lost_merged_or_split(
        layout in 0..LAYOUTS,
        code in prop::sample::select(&CODES[..]),
        wrapper in prop::sample::select(&["", "Lab 2/", "export_20270301/all/"][..]),
        people in people(),
    ) {
        let files: Vec<_> = download(layout, code, &people).into_iter().map(|(path, bytes)| (format!("{wrapper}{path}"), bytes)).collect();
        let class = Desk::new().write("in.zip", zip(&files)).try_mark("in.zip").unwrap();

        let expected: BTreeSet<(String, String)> = people.iter().map(|person| {
            let texts: Vec<String> = work(person, person.attempts).into_iter().map(|(_, text)| text).collect();
            (person.id.to_string(), texts.join("+"))
        }).collect();
        let rows = class.students.iter().map(|student| (student.id.clone(), student.marks.diagnosis.clone().unwrap()));
        prop_assert_eq!(rows.collect::<BTreeSet<_>>(), expected);
        prop_assert_eq!(&class.unclaimed, &[format!("{wrapper}notes.txt")]);
        prop_assert!(class.students.iter().all(|student| student.marks.review.is_empty()), "{:#?}", class.students);
    }
}
