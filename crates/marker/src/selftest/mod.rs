//! A folder that students can run with only their compiler: the kit's self-test, or the
//! reproduction of a counterexample.
//!
//! It has no solver. Each maze comes with patterns that list its right answers.

pub(crate) mod pattern;

use pattern::Rule;

use crate::exam::Exam;
use crate::source::SourceFile;

/// The script that must be executable.
pub const SCRIPT: &str = "run.sh";

/// The flags that show what the marker's own checks of memory show.
const MEMORY_FLAGS: &str =
    "-fsanitize=address,bool,bounds -D_GLIBCXX_ASSERTIONS -ftrivial-auto-var-init=pattern";

/// What a handout builds a student's code with.
#[derive(Default)]
pub(crate) struct Harness {
    pub(crate) driver: Option<SourceFile>,
    pub(crate) provided: Vec<SourceFile>,
    pub(crate) checks_memory: bool,
}

/// One maze, as the scripts take it.
pub(crate) struct Sample {
    pub(crate) input: String,
    pub(crate) args: Vec<String>,
    pub(crate) right_output: String,
    pub(crate) rules: Vec<Rule>,
}

pub(crate) fn file(path: impl Into<String>, text: impl Into<String>) -> SourceFile {
    SourceFile {
        path: path.into(),
        text: text.into(),
    }
}

/// `purpose` is the first paragraph of the README. Each sample comes with the name for its files.
pub(crate) fn files(
    exam: &Exam,
    harness: Harness,
    purpose: &str,
    samples: Vec<(String, Sample)>,
) -> Vec<SourceFile> {
    let limits = exam.rubric.limits;
    let script = |text: &str| {
        text.replace(
            "@CPU_SECONDS@",
            &(2.0 * limits.cpu_seconds).ceil().to_string(),
        )
        .replace("@STACK_MIB@", &limits.stack_mib.to_string())
        .replace(
            "@MEMORY_FLAGS@",
            if harness.checks_memory {
                MEMORY_FLAGS
            } else {
                ""
            },
        )
    };
    let mut readme = format!("{purpose}\n\n{}", include_str!("README.txt"));
    if exam.takes("cpp") {
        readme += &format!(
            "\nA C or C++ program that uses memory wrongly may appear to work when you build it\n\
             the usual way. These flags of g++ and clang++ make it stop at the mistake:\n\n  \
             -g {MEMORY_FLAGS}\n"
        );
    }
    let mut files = vec![
        file("README.txt", readme),
        file(SCRIPT, script(include_str!("run.sh"))),
        file("run.ps1", script(include_str!("run.ps1"))),
    ];
    if let Some(driver) = &harness.driver {
        files.push(file(format!("driver/{}", driver.name()), &driver.text));
    }
    for provided in &harness.provided {
        files.push(file(format!("provided/{}", provided.path), &provided.text));
    }
    for (name, sample) in samples {
        let mut add =
            |ending, text: String| files.push(file(format!("cases/{name}.{ending}"), text));
        add("in", sample.input);
        add("right", sample.right_output + "\n");
        add("check", sample.rules.iter().map(Rule::line).collect());
        if !sample.args.is_empty() {
            add("args", sample.args.join("\n") + "\n");
        }
    }
    files
}
