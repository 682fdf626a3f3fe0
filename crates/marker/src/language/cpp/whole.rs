//! Builds a whole C or C++ program, with the student's `main` or the instructor's driver.

use std::sync::Arc;

use anyhow::Result;
use tempfile::TempDir;

use super::Brief;
use super::build::{Library, compile_units, leave_out};
use super::complaint::first_complaint;
use super::program::{Conditions, Program};
use super::tolerance::{Leniency, Tolerated};
use super::toolchain::Toolchain;
use super::units::{Parsed, StudentCode, Unit, is_source};
use crate::language::salvage::{self, Compiled, Complaint, Project, Remedy, rival_review};
use crate::language::whole::{Call, Job, Running, Runtime, Startable};
use crate::language::{Build, CrashKind, Installation, Observation, Stop};

impl Brief {
    pub(crate) fn for_whole_programs() -> Self {
        Self {
            class: String::new(),
            key_function: "main".into(),
            driver: include_str!("driver/whole.h"),
            checks_memory: false,
        }
    }
}

impl Runtime for Toolchain {
    fn installation(&self) -> &Installation {
        &self.installation
    }

    fn build<'a>(&'a self, job: &'a Job) -> Result<Build<Box<dyn Startable + 'a>>> {
        let (project, review) = WholeProject::new(self, job)?;
        let build = std::thread::scope(|scope| {
            scope.spawn(|| self.host().is_ok());
            salvage::build(project, &job.files, review)
        });
        Ok(build?.map(|library| {
            Box::new(Built {
                toolchain: self,
                job,
                library,
            }) as _
        }))
    }
}

struct WholeProject<'a> {
    toolchain: &'a Toolchain,
    job: &'a Job,
    parsed: Parsed,
    /// The first has `main`.
    roots: Vec<usize>,
    /// What `student.h` stands for, if there is a driver.
    spliced: Vec<usize>,
    folder: Arc<TempDir>,
}

impl<'a> WholeProject<'a> {
    /// It also gives what a person should know about the choice of files.
    fn new(toolchain: &'a Toolchain, job: &'a Job) -> Result<(Self, Vec<String>)> {
        let (files, parsed) = (&job.files, Parsed::new(job.files.clone()));
        let units: Vec<Unit<'_>> = (0..files.len())
            .map(|root| Unit::new(&parsed, root, &toolchain.brief))
            .collect();
        let is_included = |file: usize| {
            (0..files.len()).any(|other| other != file && units[other].includes(file))
        };
        let has_main = |file: &usize| {
            let mut functions = units[*file].syntaxes().flat_map(|syntax| &syntax.functions);
            functions.any(|function| function.name == "main")
        };
        let is_students = |&file: &usize| file < job.students;
        let mut sources: Vec<usize> = (0..files.len())
            .filter(|&file| is_source(&files[file]))
            .collect();
        let (mut spliced, mut review) = (Vec::new(), Vec::new());
        let mut roots = Vec::new();
        if let Some(driver) = job.driver() {
            // A header may lean on what its source file includes first.
            spliced = (0..job.students).collect();
            spliced.sort_by_key(|&file| (!is_source(&files[file]), has_main(&file)));
            roots.push(driver);
            sources.retain(|file| !is_students(file) && *file != driver && !is_included(*file));
        } else {
            let mut programs: Vec<usize> = sources.iter().copied().filter(has_main).collect();
            programs.sort_by_key(|file| {
                let is_test = files[*file].name().to_lowercase().contains("test");
                (
                    is_students(file),
                    is_included(*file),
                    is_test,
                    files[*file].depth(),
                )
            });
            let marked = programs.first().or(sources.first()).copied().unwrap_or(0);
            let rivals = programs.iter().filter(|&&rival| {
                is_students(&marked)
                    && !units[marked].includes(rival)
                    && files[rival].text != files[marked].text
            });
            review.extend(rivals.map(|&rival| rival_review(&files[marked], &files[rival])));
            roots.push(marked);
            sources.retain(|file| *file != marked && !has_main(file) && !is_included(*file));
        }
        roots.extend(sources);
        drop(units);
        let folder = Arc::new(toolchain.sandbox.scratch()?);
        Ok((
            Self {
                toolchain,
                job,
                parsed,
                roots,
                spliced,
                folder,
            },
            review,
        ))
    }

    fn compile_as(&self, leniency: Leniency, keeps_macros: bool) -> Result<Tolerated> {
        let code = StudentCode {
            files: &self.spliced,
            keeps_macros,
        };
        let unit =
            |&root: &usize| Unit::with_students(&self.parsed, root, &self.toolchain.brief, code);
        let units: Vec<Unit<'_>> = self.roots.iter().map(unit).collect();
        compile_units(self.toolchain, self.folder.path(), &units, leniency)
    }
}

impl Project for WholeProject<'_> {
    type Program = Library;

    fn compile(&self) -> Result<Compiled<Library>> {
        let compiled_files = || {
            self.roots
                .iter()
                .chain(&self.spliced)
                .map(|&file| &self.job.files[file])
        };
        let is_c = compiled_files().all(|file| file.has_extension(&["c", "h"]));
        let has_macros = self
            .spliced
            .iter()
            .any(|&file| !self.parsed.syntaxes[file].macros.is_empty());
        let in_cpp = if self.job.has_driver {
            Leniency::Function
        } else {
            Leniency::Program
        };
        let mut first_log = None;
        for leniency in [Leniency::C, in_cpp].into_iter().skip(usize::from(!is_c)) {
            // The driver means what it says, unless it fits only under the student's macros.
            for keeps_macros in [false, true].into_iter().take(1 + usize::from(has_macros)) {
                match self.compile_as(leniency, keeps_macros)? {
                    Tolerated::With(_) => {
                        return Library::read(&self.folder, self.roots.len())
                            .map(Compiled::Program);
                    }
                    Tolerated::Never { log } => _ = first_log.get_or_insert(log),
                }
            }
        }
        let log = first_log.unwrap_or_default();
        Ok(Compiled::Refused(first_complaint(
            &log,
            self.job.files.len(),
        )?))
    }

    fn remedy(&mut self, complaint: &Complaint) -> Option<Remedy> {
        let place = complaint
            .place
            .filter(|place| place.file < self.job.students)?;
        if self.job.has_driver && leave_out(&mut self.parsed, place, "main") {
            return Some(Remedy::Rearranged);
        }
        let is_spare = self.roots[1..].contains(&place.file)
            || self.spliced.len() > 1 && self.spliced.contains(&place.file);
        self.roots.retain(|&file| file != place.file);
        self.spliced.retain(|&file| file != place.file);
        is_spare.then(|| Remedy::LeftOut("A file does not compile".into()))
    }
}

struct Built<'a> {
    toolchain: &'a Toolchain,
    job: &'a Job,
    library: Library,
}

impl Startable for Built<'_> {
    fn start(&mut self) -> Result<Box<dyn Running + '_>> {
        let program = Program::new(self.toolchain, &self.library, self.job.limits)?;
        Ok(Box::new(Started {
            program,
            job: self.job,
        }))
    }
}

struct Started<'a> {
    program: Program<'a>,
    job: &'a Job,
}

impl Running for Started<'_> {
    fn run(&mut self, call: &Call<'_>) -> Result<Observation<String>> {
        // As on the student's machine, where new memory nearly always holds zeros.
        let conditions = Conditions {
            zeroes_memory: true,
            forgives_reads: true,
            stops_far_indices: true,
            ..Conditions::default()
        };
        let input = [&[call.stdin.to_owned()], call.args].concat();
        self.program.provide(call.files);
        let Observation {
            mut stop,
            cpu_ms,
            seen,
        } = self.program.run(&input, call.cpu_ms, conditions)?;
        if let Some(error) = seen.load_error {
            stop = Some(Stop::crash(
                CrashKind::Other,
                format!("cannot be started: {error}"),
            ));
        }
        if let Some(Stop::Crash { what, .. }) = &mut stop
            && let Some(place) = seen.place.and_then(|place| place.quote(&self.job.files))
        {
            *what += &format!(", at {place}");
        }
        Ok(Observation {
            stop,
            cpu_ms,
            seen: seen.printed,
        })
    }
}
