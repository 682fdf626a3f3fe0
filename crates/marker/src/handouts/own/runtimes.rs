//! The one list of the languages of an instructor's own assignment, and which a submission is in.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use mazegrade_grader::assignment::{CourseFile, Spec};

use crate::exam::Exam;
use crate::language::whole::{Job, Runtime};
use crate::language::{Installation, Language, cpp, java, python};
use crate::source::{SourceFile, has_extension};
use crate::{Fault, Sandbox, Submission};

struct Offer {
    language: &'static Language,
    find: fn(Arc<Sandbox>) -> Result<Box<dyn Runtime>>,
    /// A file that prints "hello". If it cannot, the machine or the rubric is at fault.
    greeting: (&'static str, &'static str),
}

const OFFERS: [Offer; 3] = [
    Offer {
        language: &cpp::LANGUAGE,
        find: |sandbox| {
            Ok(Box::new(cpp::Toolchain::find(
                sandbox,
                cpp::Brief::for_whole_programs(),
            )?))
        },
        greeting: (
            "hello.cpp",
            "#include <cstdio>\nint main() { puts(\"hello\"); }",
        ),
    },
    Offer {
        language: &java::LANGUAGE,
        find: |sandbox| {
            Ok(Box::new(java::Toolchain::find(
                sandbox,
                java::Brief::for_whole_programs(),
            )?))
        },
        greeting: (
            "Hello.java",
            "class Hello { public static void main(String[] a) { System.out.print(\"hello\"); } }",
        ),
    },
    Offer {
        language: &python::LANGUAGE,
        find: |sandbox| Ok(Box::new(python::Interpreter::find(sandbox)?)),
        greeting: ("hello.py", "print('hello')"),
    },
];

const ANY: Language = Language {
    name: "C, C++, Java or Python",
    extensions: &[
        "cpp", "cc", "cxx", "c++", "c", "h", "hpp", "hh", "hxx", "inl", "ipp", "tpp", "inc",
        "java", "py",
    ],
};

/// That of the driver, if there is one.
pub(super) fn language(spec: &Spec) -> &'static Language {
    let driver = spec
        .contract()
        .and_then(|contract| contract.driver.as_ref());
    let mut languages = OFFERS.iter().map(|offer| offer.language);
    let of_driver =
        driver.and_then(|driver| languages.find(|it| has_extension(&driver.path, it.extensions)));
    of_driver.unwrap_or(&ANY)
}

pub(super) fn source_of(file: &CourseFile) -> SourceFile {
    SourceFile {
        path: file.path.clone(),
        text: file.text.clone(),
    }
}

pub(super) struct Runtimes {
    /// For each offer. A missing one is a fault only for a submission that needs it.
    found: Vec<Result<Box<dyn Runtime>, String>>,
    pub(super) installation: Installation,
}

impl Runtimes {
    pub(super) fn find(sandbox: &Arc<Sandbox>, spec: &Spec) -> Result<Self> {
        let allowed = language(spec);
        let find = |offer: &Offer| {
            if !allowed.extensions.contains(&offer.language.extensions[0]) {
                return Err(String::new());
            }
            (offer.find)(Arc::clone(sandbox)).map_err(|error| format!("{error:#}"))
        };
        let found: Vec<_> = std::thread::scope(|scope| {
            let searches = OFFERS
                .each_ref()
                .map(|offer| scope.spawn(move || find(offer)));
            searches
                .into_iter()
                .map(|search| search.join().expect("finding a compiler does not panic"))
                .collect()
        });
        let installed: Vec<&Installation> =
            found.iter().flatten().map(|it| it.installation()).collect();
        if installed.is_empty() {
            let reasons: Vec<&str> = found
                .iter()
                .filter_map(|it| it.as_ref().err())
                .map(String::as_str)
                .collect();
            return Err(anyhow!(reasons.join(" ").trim().to_owned()));
        }
        let installation = Installation {
            identity: installed
                .iter()
                .map(|it| it.identity.as_str())
                .collect::<Vec<_>>()
                .join("; "),
            readable: installed
                .iter()
                .flat_map(|it| it.readable.clone())
                .collect(),
        };
        Ok(Self {
            found,
            installation,
        })
    }

    /// The language that has most of the code.
    fn choose(&self, submission: &Submission) -> Result<(&'static Offer, &dyn Runtime)> {
        let bytes_in = |&index: &usize| {
            let files = submission
                .files
                .iter()
                .filter(|file| file.has_extension(OFFERS[index].language.extensions));
            files.map(|file| file.text.len() + 1).sum::<usize>()
        };
        let index = (0..OFFERS.len()).max_by_key(bytes_in).unwrap_or(0);
        let runtime = self.found[index]
            .as_ref()
            .map_err(|why| Fault(why.clone()))?;
        Ok((&OFFERS[index], runtime.as_ref()))
    }

    /// It also gives what a person should know about the choice of files.
    pub(super) fn job(
        &self,
        exam: &Exam,
        submission: &Submission,
    ) -> Result<(&dyn Runtime, Job, Vec<String>)> {
        let (Offer { language, .. }, runtime) = self.choose(submission)?;
        let contract = exam.contract();
        let is_code = |file: &SourceFile| file.has_extension(language.extensions);
        let courses: Vec<SourceFile> = contract
            .provided
            .iter()
            .chain(&contract.driver)
            .map(source_of)
            .filter(is_code)
            .collect();
        // A student's work may be in a file with the driver's name, but a copy of it is no work.
        let is_replaced = |file: &SourceFile| {
            let is_provided = contract
                .provided
                .iter()
                .any(|it| source_of(it).name().eq_ignore_ascii_case(file.name()));
            is_provided
                || contract
                    .driver
                    .as_ref()
                    .is_some_and(|driver| driver.text.trim() == file.text.trim())
        };
        let (mut files, others): (Vec<_>, Vec<_>) =
            submission.files.iter().cloned().partition(is_code);
        if !files.iter().all(is_replaced) {
            files.retain(|file| !is_replaced(file));
        }
        let doubt = (!others.is_empty()).then(|| {
            format!(
                "There is code in more than one language, and the {} was marked.",
                language.name
            )
        });
        let students = files.len();
        files.extend(courses);
        let job = Job {
            files,
            students,
            has_driver: contract.driver.is_some(),
            limits: exam.rubric.limits,
        };
        Ok((runtime, job, doubt.into_iter().collect()))
    }

    /// A program that only prints "hello", in the submission's language.
    pub(super) fn greeting(
        &self,
        exam: &Exam,
        submission: &Submission,
    ) -> Result<(&dyn Runtime, Job)> {
        let (
            &Offer {
                greeting: (path, text),
                ..
            },
            runtime,
        ) = self.choose(submission)?;
        let files = vec![SourceFile {
            path: path.into(),
            text: text.into(),
        }];
        Ok((
            runtime,
            Job {
                files,
                students: 1,
                has_driver: false,
                limits: exam.rubric.limits,
            },
        ))
    }
}

#[test]
fn any_language_has_the_endings_of_each() {
    let each = OFFERS.iter().flat_map(|offer| offer.language.extensions);
    assert!(each.eq(ANY.extensions));
}
