//! Code that another compiler accepts is built with the options that make ours accept it too.

use anyhow::Result;

use super::toolchain::Compilation;

/// Options to try if the log has one of the signs. The next build decides whether they help.
struct Concession {
    signs: &'static [&'static str],
    options: &'static [&'static str],
}

/// How g++ and clang++ say that they do not know a name.
const UNKNOWN_NAME: &[&str] = &[
    "not declared",
    "not been declared",
    "is not a member of",
    "does not name a",
    "incomplete type",
    "must be available",
    "undeclared identifier",
    "no member named",
    "no template named",
    "unknown type name",
    "undefined template",
];
/// How they say that a header of ours has met one of the student's names.
const NAME_CLASH: [&str; 3] = ["ambiguous", "redeclared as", "redefinition of"];

/// glibc declares these, and other libraries do not.
const FREED_NAMES: Concession = Concession {
    signs: &[
        "redeclared as different kind",
        "as different kind of symbol",
    ],
    options: &["-includemazegrade_names.h"],
};
const JUDGES_HEADERS: Concession = Concession {
    // An unknown type is worded in too many ways to list.
    signs: &["error"],
    options: &["-includemazegrade_judge.h"],
};
/// C as compilers took it before they grew strict.
const AS_C: [&str; 8] = [
    "-xc",
    "-std=gnu11",
    "-fgnu89-inline",
    "-fcommon",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
];

/// What the code is, which decides what it may take for granted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leniency {
    /// C++ that must stand by itself.
    Program,
    /// C++ for a driver, which may lean on an online judge's headers.
    Function,
    C,
}

const CONCESSIONS: [Concession; 6] = [
    // `throw(int)`, `register`, and a global named `size`, `data` or `byte`.
    Concession {
        signs: &["C++17 does not allow", "is ambiguous"],
        options: &["-std=gnu++14"],
    },
    Concession {
        signs: &["extra qualification '", "with no type", "taking address of"],
        options: &["-fpermissive"],
    },
    Concession {
        signs: &["extra qualification on"],
        options: &["-fms-extensions"],
    },
    // Visual C++'s own types and functions.
    Concession {
        signs: &[
            "'__int64'",
            "'__int32'",
            "'__int16'",
            "'__int8'",
            "'printf_s'",
            "'scanf_s'",
        ],
        options: &[
            "-D__int64=long long",
            "-D__int32=int",
            "-D__int16=short",
            "-D__int8=char",
            "-Dprintf_s=printf",
            "-Dscanf_s=scanf",
        ],
    },
    // Other libraries' headers include each other more freely. The fewer we add, the fewer names can clash.
    Concession {
        signs: UNKNOWN_NAME,
        options: &[
            "-includecstdio",
            "-includecstdlib",
            "-includecstring",
            "-includeclimits",
            "-includeiostream",
        ],
    },
    Concession {
        signs: UNKNOWN_NAME,
        options: &[
            "-includealgorithm",
            "-includecassert",
            "-includecmath",
            "-includectime",
            "-includeiomanip",
            "-includememory",
            "-includestack",
            "-includevector",
        ],
    },
];

pub(super) enum Tolerated {
    With(Vec<String>),
    Never { log: String },
}

/// Builds plainly, and then with each concession that the errors call for.
pub(super) fn tolerate(
    leniency: Leniency,
    build: impl Fn(&[String]) -> Result<Compilation>,
) -> Result<Tolerated> {
    let mut options = Vec::new();
    let mut untried = vec![&FREED_NAMES];
    match leniency {
        Leniency::Program => untried.extend(&CONCESSIONS),
        Leniency::Function => untried.extend([&JUDGES_HEADERS].into_iter().chain(&CONCESSIONS)),
        Leniency::C => options.extend(AS_C.map(str::to_owned)),
    }
    let mut students_log = None;
    while let Compilation::Failed { log } = build(&options)? {
        let is_called_for =
            |concession: &&Concession| concession.signs.iter().any(|sign| log.contains(sign));
        let next = untried.iter().position(is_called_for);
        if students_log.is_none() || !NAME_CLASH.iter().any(|sign| log.contains(sign)) {
            students_log = Some(log);
        }
        let Some(next) = next else {
            return Ok(Tolerated::Never {
                log: students_log.unwrap_or_default(),
            });
        };
        options.extend(
            untried
                .remove(next)
                .options
                .iter()
                .map(|&option| option.to_owned()),
        );
    }
    Ok(Tolerated::With(options))
}
