//! The program, run as users run it, with the real compilers.

mod assignment_habits;
mod assignments;
mod audit;
mod check;
mod class;
mod confinement;
mod docs;
mod downloads;
mod faults;
mod format_1;
mod grade;
mod invariance;
mod mazes;
mod report_page;
mod samples;
mod snapshots;
mod support;
mod terminal;
