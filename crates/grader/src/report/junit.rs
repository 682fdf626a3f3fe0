//! JUnit XML.

use std::time::Duration;

use super::{Caller, Finding};
use crate::text::printable;
use crate::{CaseStatus, SuiteResult};

/// One suite, with a test for each case and each orphaned snapshot.
pub fn junit(run: &SuiteResult, caller: &Caller) -> String {
    let cases = run.outcomes.iter().map(|outcome| {
        (
            printable(&outcome.id),
            outcome.time,
            Finding::of(outcome, caller),
        )
    });
    let orphans = Finding::orphans(run, caller)
        .map(|orphan| (orphan.name.clone(), Duration::ZERO, Some(orphan)));
    let tests: Vec<_> = cases.chain(orphans).collect();
    let errors = run.count(CaseStatus::Invalid);
    let counts = format!(
        r#"tests="{}" failures="{}" errors="{errors}" time="{:.3}""#,
        tests.len(),
        tests.len() - errors - run.count(CaseStatus::Passed),
        run.time.as_secs_f64()
    );
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"mazegrade\" \
         {counts}>\n  <testsuite name=\"{}\" {counts}>\n",
        escape(&run.origin)
    );
    for (name, time, finding) in tests {
        xml += &format!(
            "    <testcase classname=\"mazegrade\" name=\"{}\" time=\"{:.3}\"",
            escape(&name),
            time.as_secs_f64()
        );
        xml += &finding.map_or("/>\n".into(), |finding| {
            let tag = if finding.kind == CaseStatus::Invalid.name() {
                "error"
            } else {
                "failure"
            };
            let message = escape(finding.message.lines().next().unwrap_or_default());
            let (kind, details) = (finding.kind, escape(&finding.details()));
            format!(
                ">\n      <{tag} type=\"{kind}\" message=\"{message}\">{details}</{tag}>\n    \
                 </testcase>\n"
            )
        });
    }
    xml + "  </testsuite>\n</testsuites>\n"
}

/// Control characters are gone already. XML also forbids the last two code points of the first
/// plane.
fn escape(text: &str) -> String {
    quick_xml::escape::escape(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
