//! JUnit XML.

use super::{Caller, Finding};
use crate::text::printable;
use crate::{CaseStatus, SuiteResult};

/// One suite, with a test for each case and each orphaned snapshot.
pub fn junit(run: &SuiteResult, caller: &Caller) -> String {
    let tests = run.outcomes.len() + run.orphans.len();
    let errors = run.count(CaseStatus::Invalid);
    let counts = format!(
        r#"tests="{tests}" failures="{}" errors="{errors}""#,
        tests - errors - run.count(CaseStatus::Passed)
    );
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"mazegrade\" \
         {counts}>\n  <testsuite name=\"{}\" {counts}>\n",
        escape(&run.origin)
    );
    let cases = run
        .outcomes
        .iter()
        .map(|outcome| (printable(&outcome.id), Finding::of(outcome, caller)));
    for (name, finding) in
        cases.chain(Finding::orphans(run, caller).map(|orphan| (orphan.name.clone(), Some(orphan))))
    {
        xml += &format!(
            "    <testcase classname=\"mazegrade\" name=\"{}\"",
            escape(&name)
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
