//! The program, run as users run it, with the real compilers.

mod assignment_habits;
mod assignments;
mod audit;
mod browser;
mod check;
mod class;
mod confinement;
mod docs;
mod downloads;
mod faults;
mod format_1;
mod grade;
mod gradescope;
mod invariance;
mod kit;
mod mazes;
mod report_page;
mod review;
mod samples;
mod snapshots;
mod support;
mod terminal;
