//! Moodle: `<name>_<number>_assignsubmission_<plugin>`, as a folder or before each file's own name.
//!
//! The number is a participant's or a team's. Only a worksheet can say which.

use std::io;

use mazegrade_marker::Exam;

use crate::download::naming::is_number;
use crate::download::pile::Pile;
use crate::download::{HandIn, Platform};

pub(super) fn claim(pile: &mut Pile, _: &Exam) -> io::Result<()> {
    let label = format!("{}the Moodle submission", pile.place);
    pile.claim(|item| {
        let (who, plugin_and_file) = item.name().split_once("_assignsubmission_")?;
        // The default team has no number.
        let (name, id) = who
            .rsplit_once('_')
            .filter(|(_, id)| is_number(id))
            .unwrap_or((who, who));
        let file = plugin_and_file.split_once('_').map_or("", |(_, file)| file);
        (!id.trim().is_empty())
            .then(|| HandIn::new(Platform::Moodle, id, name, &label, item.unwrapped(file)))
    });
    Ok(())
}
