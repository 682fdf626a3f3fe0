//! The program, run as users run it, with the real compilers.

mod samples;
mod support;
