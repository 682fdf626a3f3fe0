//! `cargo xtask`: picks a build of mazegrade and hands over. It also runs `ci` and `bench`.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const FAULT: u8 = 3;

fn main() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let manifest_folder =
        env::var_os("CARGO_MANIFEST_DIR").map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    let checkout = manifest_folder
        .parent()
        .expect("xtask lies inside the checkout");
    let code = match arguments.first().and_then(|command| command.to_str()) {
        Some("ci") => ci(checkout),
        Some("bench") => bench(checkout, &arguments[1..]),
        Some("grade" | "accept" | "new") => {
            mazegrade(checkout, "quick", &["--no-default-features"], &arguments)
        }
        _ => mazegrade(checkout, "release", &[], &arguments),
    };
    ExitCode::from(code)
}

fn cargo(checkout: &Path, arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(arguments).current_dir(checkout);
    cargo
}

fn run(command: &mut Command) -> u8 {
    let status = command
        .status()
        .map_err(|error| eprintln!("error: cannot run {:?}: {error}", command.get_program()));
    status
        .ok()
        .and_then(|status| u8::try_from(status.code()?).ok())
        .unwrap_or(FAULT)
}

/// Builds one program and gives its path. Cargo shows its progress the first time only.
fn build(checkout: &Path, profile: &str, program: &str, options: &[&str]) -> Option<PathBuf> {
    let profiles = env::current_exe().ok()?.parent()?.parent()?.to_owned();
    let path = profiles
        .join(profile)
        .join(program)
        .with_extension(env::consts::EXE_EXTENSION);
    let mut build = cargo(checkout, &["build", "--profile", profile, "--bin", program]);
    (run(build.args(options).args(path.exists().then_some("--quiet"))) == 0).then_some(path)
}

fn mazegrade(checkout: &Path, profile: &str, options: &[&str], arguments: &[OsString]) -> u8 {
    let program = build(checkout, profile, "mazegrade", options);
    program.map_or(FAULT, |program| {
        run(Command::new(program)
            .args(arguments)
            .env("MAZEGRADE_CHECKOUT", checkout))
    })
}

fn bench(checkout: &Path, arguments: &[OsString]) -> u8 {
    let bench = build(checkout, "release", "mazegrade", &[]).and_then(|_| {
        build(
            checkout,
            "release",
            "bench",
            &["--package", "xtask", "--features", "bench"],
        )
    });
    bench.map_or(FAULT, |bench| {
        run(Command::new(bench).args(arguments).current_dir(checkout))
    })
}

/// Clippy checks the types too. The second pass is for the quick build that `grade` uses.
fn ci(checkout: &Path) -> u8 {
    let steps = [
        ("cargo fmt --all --check", ""),
        (
            "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings",
            "",
        ),
        (
            "cargo clippy --locked --no-default-features -- -D warnings",
            "",
        ),
        (
            "npm ci --silent --prefer-offline --no-audit",
            "crates/class",
        ),
        ("npm run --silent check", "crates/class"),
        ("python3 -m venv target/python-tools", ""),
        (
            "target/python-tools/bin/pip install --quiet --disable-pip-version-check -r python-tools.txt",
            "",
        ),
        ("target/python-tools/bin/ruff check --quiet", ""),
        ("target/python-tools/bin/ruff format --quiet --check", ""),
        ("target/python-tools/bin/mypy --no-error-summary", ""),
        ("cargo test --locked --workspace --exclude xtask", ""),
    ];
    for (line, folder) in steps {
        eprintln!("{line}");
        let (program, arguments) = line.split_once(' ').expect("every step has arguments");
        // The folder is made once, which takes some seconds.
        if program == "python3" && checkout.join("target/python-tools/bin/pip").exists() {
            continue;
        }
        let program = if program.contains('/') {
            checkout.join(program)
        } else {
            program.into()
        };
        let code = run(Command::new(program)
            .args(arguments.split(' '))
            .current_dir(checkout.join(folder)));
        if code != 0 {
            return code;
        }
    }
    0
}
