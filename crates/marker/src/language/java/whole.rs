//! Builds a whole Java program, with the student's `main` or the instructor's driver.

use std::collections::HashSet;

use anyhow::Result;

use super::Brief;
use super::build::{Built, blank_body, compile_edited, hook_edits};
use super::program::Program;
use super::syntax::{Edit, Syntax};
use super::toolchain::Toolchain;
use crate::language::salvage::{self, Compiled, Complaint, Project, Remedy, rival_review};
use crate::language::whole::{Call, Job, Running, Runtime, Startable};
use crate::language::{Build, Installation, Observation};

const SEED: u64 = 1;

impl Brief {
    pub(crate) fn for_whole_programs() -> Self {
        Self {
            class: String::new(),
            key_method: "main".into(),
            driver: &[include_str!("driver/Whole.java")],
        }
    }
}

impl Runtime for Toolchain {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn build<'a>(&'a self, job: &'a Job) -> Result<Build<Box<dyn Startable + 'a>>> {
        let (project, review) = WholeProject::new(self, job)?;
        let build = salvage::build(project, &job.files, review)?;
        Ok(build.map(|built| {
            Box::new(Whole {
                toolchain: self,
                job,
                built,
            }) as _
        }))
    }
}

struct WholeProject<'a> {
    toolchain: &'a Toolchain,
    job: &'a Job,
    syntaxes: Vec<Syntax>,
    /// The first has the `main` that is run.
    chosen: Vec<usize>,
    /// For each file, the edits that make it fit with the rest.
    fitting: Vec<Vec<Edit>>,
    has_added_imports: bool,
}

fn main_class(syntax: &Syntax) -> Option<&str> {
    let main = syntax.methods.iter().find(|method| method.name == "main")?;
    Some(&main.class)
}

impl<'a> WholeProject<'a> {
    /// It also gives what a person should know about the choice of files.
    fn new(toolchain: &'a Toolchain, job: &'a Job) -> Result<(Self, Vec<String>)> {
        let (files, syntaxes) = (&job.files, toolchain.parse(&job.files)?);
        let is_test = |file: usize| files[file].name().contains("Test");
        let mut order: Vec<usize> = (0..files.len())
            .filter(|&file| !files[file].name().ends_with("-info.java"))
            .collect();
        order.sort_by_key(|&file| {
            let main = main_class(&syntaxes[file]);
            let is_students = file < job.students;
            (
                job.driver() != Some(file),
                main.is_none(),
                is_students,
                main != Some("Main"),
                is_test(file),
                files[file].depth(),
            )
        });
        let courses: HashSet<&str> = syntaxes[job.students..]
            .iter()
            .flat_map(Syntax::top_level_names)
            .collect();
        let packages: Vec<&str> = syntaxes
            .iter()
            .flat_map(|syntax| &syntax.package)
            .map(|it| it.name.as_str())
            .collect();

        // Nothing can be imported from a class that has no package, so such a package takes in all.
        let mut imports = syntaxes.iter().flat_map(|syntax| &syntax.imports);
        let common_package = imports
            .find_map(|import| {
                import
                    .name
                    .rsplitn(3, '.')
                    .nth(2)
                    .filter(|it| packages.contains(it))
            })
            .filter(|_| job.has_driver);

        let (mut chosen, mut review) = (Vec::<usize>::new(), Vec::new());
        let mut fitting = vec![Vec::new(); files.len()];
        for file in order {
            let syntax = &syntaxes[file];
            let own_names = || {
                syntax
                    .top_level_names()
                    .filter(|name| !courses.contains(name))
            };
            let shares_a_class = |&&other: &&usize| {
                syntaxes[other]
                    .top_level_names()
                    .any(|name| own_names().any(|own| own == name))
            };
            if let Some(&marked) = chosen.iter().find(shares_a_class) {
                let differs = files[marked].text != files[file].text;
                review.extend(differs.then(|| rival_review(&files[marked], &files[file])));
                continue;
            }
            let is_another_program = main_class(syntax).is_some() && !is_test(file);
            if let Some(&marked) = chosen
                .first()
                .filter(|&&first| first < job.students && is_another_program)
            {
                review.push(rival_review(&files[marked], &files[file]));
            }
            chosen.push(file);
            // A class of the course's that is pasted in gives way, and a driver sees no packages.
            let pasted = syntax
                .top_level_classes
                .iter()
                .filter(|class| file < job.students && courses.contains(class.name.as_str()));
            let imported = syntax.imports.iter().filter(|import| {
                import
                    .name
                    .rsplit_once('.')
                    .is_some_and(|(package, _)| packages.contains(&package))
            });
            let packaging = syntax
                .package
                .iter()
                .chain(imported)
                .filter(|_| job.has_driver);
            fitting[file] = pasted
                .chain(packaging)
                .map(|it| Edit {
                    bytes: it.bytes.clone(),
                    text: String::new(),
                })
                .collect();
            if let Some(package) = &common_package {
                fitting[file].insert(
                    0,
                    Edit {
                        bytes: 0..0,
                        text: format!("package {package};"),
                    },
                );
            }
        }
        Ok((
            Self {
                toolchain,
                job,
                syntaxes,
                chosen,
                fitting,
                has_added_imports: false,
            },
            review,
        ))
    }
}

impl Project for WholeProject<'_> {
    type Program = Built<String>;

    fn compile(&self) -> Result<Compiled<Built<String>>> {
        let main = self
            .chosen
            .first()
            .and_then(|&file| main_class(&self.syntaxes[file]));
        let compiled = compile_edited(
            self.toolchain,
            &self.job.files,
            &self.chosen,
            main.unwrap_or_default().to_owned(),
            |file| {
                [
                    self.fitting[file].clone(),
                    hook_edits(&self.syntaxes[file], |_| None),
                ]
            },
        )?;
        Ok(match compiled {
            Compiled::Program(_) if main.is_none() => {
                Compiled::Refused(Complaint::of("no class has a `main`"))
            }
            compiled => compiled,
        })
    }

    fn remedy(&mut self, complaint: &Complaint) -> Option<Remedy> {
        let place = complaint
            .place
            .filter(|place| place.file < self.job.students)?;
        // Online judges import this for a solution.
        if complaint.message.contains("cannot find symbol") && !self.has_added_imports {
            self.has_added_imports = true;
            for (syntax, edits) in self.syntaxes.iter().zip(&mut self.fitting) {
                let at = syntax
                    .package
                    .as_ref()
                    .map_or(0, |package| package.bytes.end);
                edits.push(Edit {
                    bytes: at..at,
                    text: "import java.util.*;".into(),
                });
            }
            return Some(Remedy::Rearranged);
        }
        let (file, syntax) = (&self.job.files[place.file], &self.syntaxes[place.file]);
        if self.job.has_driver
            && blank_body(
                file,
                syntax,
                place.line,
                &["main"],
                &mut self.fitting[place.file],
            )
            .is_some()
        {
            return Some(Remedy::Rearranged);
        }
        let students_left = self
            .chosen
            .iter()
            .filter(|&&file| file < self.job.students)
            .count();
        if place.file == self.chosen[0] || students_left == 1 {
            return None;
        }
        self.chosen.retain(|&other| other != place.file);
        Some(super::build::without_a_file(complaint))
    }
}

struct Whole<'a> {
    toolchain: &'a Toolchain,
    job: &'a Job,
    /// Its roles are the class whose `main` is run.
    built: Built<String>,
}

impl Startable for Whole<'_> {
    fn start(&mut self) -> Result<Box<dyn Running + '_>> {
        let Self {
            toolchain,
            job,
            built,
        } = self;
        Ok(Box::new(Program::new(
            toolchain,
            built,
            &job.files,
            &[&built.roles],
            job.limits,
            "",
        )?))
    }
}

impl Running for Program<'_> {
    fn run(&mut self, call: &Call<'_>) -> Result<Observation<String>> {
        let input = [&[call.stdin.to_owned()], call.args].concat();
        self.provide(call.files);
        let Observation { stop, cpu_ms, seen } = Program::run(self, &input, call.cpu_ms, SEED)?;
        Ok(Observation {
            stop,
            cpu_ms,
            seen: seen.into_iter().next().unwrap_or_default(),
        })
    }
}
