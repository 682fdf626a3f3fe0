//! GitHub Actions: annotations for the log, and Markdown for the job summary.

use super::{Caller, Finding, tally};
use crate::SuiteResult;
use crate::text::{count, printable};

/// GitHub drops a summary of more than 1 MiB whole.
const MAX_SUMMARY_BYTES: usize = 900_000;
/// GitHub shows no more errors than this for one step.
const MAX_ANNOTATIONS: usize = 10;
const MAX_ANNOTATION_CHARS: usize = 4000;

/// An error annotation on each of the first case files that did not pass, then the totals.
pub fn annotations(run: &SuiteResult, caller: &Caller) -> String {
    let data = |text: &str| {
        text.replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A")
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let mut log = String::new();
    let findings = Finding::all(run, caller);
    let shown = if findings.len() > MAX_ANNOTATIONS {
        MAX_ANNOTATIONS - 1
    } else {
        findings.len()
    };
    for finding in &findings[..shown] {
        let file = printable(
            &finding
                .file
                .to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/"),
        );
        let message = format!("{}\n{}\n{}", finding.message, finding.next, finding.diff);
        log += &format!(
            "::error file={},line={},title={}::{}\n",
            property(file.strip_prefix("./").unwrap_or(&file)),
            finding.line,
            property(&format!("{} {}", finding.kind, finding.name)),
            data(
                &message
                    .trim_end()
                    .chars()
                    .take(MAX_ANNOTATION_CHARS)
                    .collect::<String>()
            ),
        );
    }
    if shown < findings.len() {
        let rest = count(findings.len() - shown, "more finding");
        log += &format!("::error title={rest}::The job summary has them.\n");
    }
    log + &tally(run, &findings) + "\n"
}

/// The totals and every diff that fits. Users' text stays inside code blocks.
pub fn job_summary(run: &SuiteResult, caller: &Caller) -> String {
    let findings = Finding::all(run, caller);
    let mut summary = format!("## mazegrade\n\n{}", fenced("text", &tally(run, &findings)));
    let mut findings = findings.into_iter();
    while let Some(finding) = findings.next() {
        let title = finding
            .title
            .as_ref()
            .map(|title| format!(": {title}"))
            .unwrap_or_default();
        let block = fenced(
            "diff",
            &format!(
                "@@ {} {}{title} @@\n{}",
                finding.kind,
                finding.name,
                finding.details()
            ),
        );
        if summary.len() + block.len() > MAX_SUMMARY_BYTES {
            return summary
                + &format!(
                    "There is no room here for {}.\n",
                    count(findings.count() + 1, "more finding")
                );
        }
        summary += &block;
    }
    summary
}

fn fenced(language: &str, text: &str) -> String {
    let longest_run = text
        .split(|symbol| symbol != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    format!("{fence}{language}\n{text}\n{fence}\n\n")
}
