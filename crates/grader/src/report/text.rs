//! The report for a terminal. Its colours are ANSI codes, which the caller strips where they are
//! not wanted.

use anstyle::{AnsiColor, Style};

use super::{Caller, Finding, RENAMED, tally};
use crate::text::{count, indent, printable};
use crate::{CaseStatus, SuiteResult};

const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();

/// Each finding with its diff and next command, then the totals. `verbose` lists passed cases too.
pub fn text(run: &SuiteResult, caller: &Caller, verbose: bool) -> String {
    let mut text = String::new();
    for outcome in run
        .outcomes
        .iter()
        .filter(|outcome| outcome.accepted || verbose && outcome.status == CaseStatus::Passed)
    {
        let label = match (outcome.accepted, &outcome.renamed_from) {
            (true, Some(_)) => "moved",
            (true, None) => "accepted",
            (false, _) => "passed",
        };
        let title = outcome
            .title
            .as_deref()
            .map(|title| format!(": {}", printable(title)))
            .unwrap_or_default();
        text += &format!(
            "{GREEN}{label}{GREEN:#} {}{title}\n",
            printable(&outcome.id)
        );
    }
    let findings = Finding::all(run, caller);
    for finding in &findings {
        let Finding {
            kind,
            name,
            title,
            message,
            diff,
            next,
            ..
        } = finding;
        let (style, title) = (
            RED.bold(),
            title
                .as_ref()
                .map(|title| format!(": {title}"))
                .unwrap_or_default(),
        );
        if *kind == RENAMED {
            text += &format!("{style}{kind}{style:#} {name}: {message} {next}\n");
            continue;
        }
        text += &format!(
            "{style}{kind}{style:#} {name}{title}\n{}",
            indent(message, "  ")
        );
        for line in diff.lines() {
            let style = [('-', RED), ('+', GREEN)]
                .into_iter()
                .find(|(sign, _)| line.starts_with(*sign));
            let style = style.map_or(Style::new(), |(_, style)| style);
            text += &format!("    {style}{}{style:#}\n", line.trim_end());
        }
        text += &format!("  {next}\n\n");
    }
    let style = if run.is_clean() { GREEN } else { RED }.bold();
    text += &format!("{style}{}{style:#}\n", tally(run, &findings));
    let waiting = run.count(CaseStatus::Changed) + run.count(CaseStatus::New);
    if waiting > 1 {
        text += &format!(
            "To accept all {}, run `{}`.\n",
            count(waiting, "snapshot"),
            caller.command("accept", &[])
        );
    }
    text
}
