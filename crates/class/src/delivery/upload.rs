//! The zips of feedback that Canvas and Moodle take back. Both find the student by a file's name.

use anyhow::Result;
use mazegrade_marker::Status;

use crate::archive;
use crate::download::{Envelope, Platform};
use crate::folder::layout::FEEDBACK;
use crate::letter::REPRODUCTION_ZIP;
use crate::outcome::Graded;
use crate::roster::Roster;

const CANVAS: &str = "canvas-feedback.zip";
const MOODLE: &str = "moodle-feedback.zip";

/// The names of the zips that this class can have.
pub(crate) fn names(roster: &Roster) -> Vec<&'static str> {
    let has = |platform| {
        roster
            .students
            .iter()
            .any(|student| student.id_issuer() == Some(platform))
    };
    let zips = [(CANVAS, Platform::Canvas), (MOODLE, Platform::Moodle)];
    zips.into_iter()
        .filter(|&(_, platform)| has(platform))
        .map(|(name, _)| name)
        .collect()
}

/// The name and content of each zip that has anything in it. A mark that is not settled is left out.
pub(crate) fn zips(roster: &Roster, students: &[Graded]) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let (mut canvas, mut moodle) = (Vec::new(), Vec::new());
    for graded in students
        .iter()
        .filter(|graded| graded.marks.status == Status::Marked)
    {
        let Some(student) = roster.get(&graded.id) else {
            continue;
        };
        let envelopes = || {
            student
                .attempts
                .iter()
                .rev()
                .map(|attempt| &attempt.envelope)
        };
        match student.id_issuer() {
            Some(Platform::Canvas) => {
                let name = envelopes().find_map(|envelope| canvas_name(&graded.id, envelope));
                canvas.extend(name.map(|name| (name, graded.letter.text.clone().into_bytes())));
            }
            Some(Platform::Moodle) => {
                let folder = format!(
                    "{}_{}_assignsubmission_file_",
                    one_word(&graded.name),
                    one_word(&graded.id)
                );
                moodle.push((
                    format!("{folder}/{FEEDBACK}"),
                    graded.letter.text_with_directions().into_bytes(),
                ));
                moodle.extend(
                    graded
                        .letter
                        .reproduction_zip()?
                        .map(|zip| (format!("{folder}/{REPRODUCTION_ZIP}"), zip)),
                );
            }
            _ => {}
        }
    }
    let filled = [(CANVAS, canvas), (MOODLE, moodle)]
        .into_iter()
        .filter(|(_, files)| !files.is_empty());
    filled
        .map(|(name, files)| {
            Ok((
                name,
                archive::zip(
                    files
                        .iter()
                        .map(|(path, content)| (path.clone(), &content[..])),
                )?,
            ))
        })
        .collect()
}

/// Canvas wants the user and an attachment of theirs as the name's first two numbers.
fn canvas_name(id: &str, envelope: &Envelope) -> Option<String> {
    let attachment = envelope
        .serial
        .filter(|_| envelope.platform == Platform::Canvas)?;
    let who = if envelope.name.is_empty() {
        "anon"
    } else {
        "student"
    };
    Some(format!("{who}_{}_{attachment}_{FEEDBACK}", one_word(id)))
}

/// Both platforms split a name at each `_`.
fn one_word(text: &str) -> String {
    text.replace(
        |symbol: char| !symbol.is_alphanumeric() && symbol != ' ',
        "-",
    )
}
