//! The compiler's options.

/// The first g++ that can fill local variables.
const GCC_WITH_AUTO_VAR_INIT: u32 = 12;
pub(super) const FILL_VARIABLES: &str = "-ftrivial-auto-var-init=pattern";
pub(super) const ZERO_VARIABLES: &str = "-ftrivial-auto-var-init=zero";

/// Unoptimised, so that undefined behaviour stays where the student wrote it.
const ALWAYS: &[&str] = &[
    "-std=gnu++17",
    "-O0",
    "-w",
    "-pipe",
    "-fPIC",
    "-gdwarf-4",
    "-gz=none",
    "-fdiagnostics-color=never",
    "-fdiagnostics-parseable-fixits",
];
const GCC: &[&str] = &["-fmax-errors=1", "-fno-diagnostics-show-caret"];
const CLANG: &[&str] = &["-ferror-limit=1", "-fno-caret-diagnostics"];

/// Checks that call the host, and a library of only what our adapter reaches.
const CHECKED: &[&str] = &[
    "-fvisibility=hidden",
    "-ffunction-sections",
    "-fdata-sections",
    "-D_GLIBCXX_ASSERTIONS",
    "-fsanitize=kernel-address,bool,return,bounds",
];
const GCC_CHECKED: &[&str] = &[
    "--param=asan-instrumentation-with-call-threshold=0",
    "--param=asan-stack=0",
    "--param=asan-globals=0",
    "-femit-struct-debug-baseonly",
];
const CLANG_CHECKED: &[&str] = &[
    "-mllvm",
    "-asan-instrumentation-with-call-threshold=0",
    "-mllvm",
    "-asan-stack=0",
    "-mllvm",
    "-asan-globals=0",
    "-fstandalone-debug",
];
/// Only lines are wanted of the debug information, and only indices are watched.
const UNCHECKED: &[&str] = &["-DONLINE_JUDGE", "-g1", "-fsanitize=bounds"];

/// The host has the libraries loaded already, and leaving them out saves most of the time that
/// linking takes. A student's global must not be taken for the C library's of that name.
pub(super) const LINK: &[&str] = &[
    "-shared",
    "-nodefaultlibs",
    "-lgcc",
    "-Wl,--gc-sections,--allow-multiple-definition,--compress-debug-sections=none,-Bsymbolic",
    "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free",
];
pub(super) const HOST: &[&str] = &[
    "-std=gnu++17",
    "-O1",
    "-w",
    "-pipe",
    "-U_FORTIFY_SOURCE",
    "host.cpp",
    "-o",
    "host",
    "-rdynamic",
    "-Wl,--no-as-needed",
    "-ldl",
];

/// For students' code.
pub(super) fn choose(is_clang: bool, gcc_version: Option<u32>, checks_memory: bool) -> Vec<String> {
    let sets: &[&[&str]] = match (is_clang, checks_memory) {
        (false, true) => &[ALWAYS, GCC, CHECKED, GCC_CHECKED],
        (true, true) => &[ALWAYS, CLANG, CHECKED, CLANG_CHECKED],
        (false, false) => &[ALWAYS, GCC, UNCHECKED],
        (true, false) => &[ALWAYS, CLANG, UNCHECKED],
    };
    let mut flags = sets.concat();
    let is_recent_gcc = !is_clang && gcc_version >= Some(GCC_WITH_AUTO_VAR_INIT);
    if checks_memory && (is_clang || is_recent_gcc) {
        flags.push(FILL_VARIABLES);
    } else if is_recent_gcc {
        flags.push(ZERO_VARIABLES);
    }
    flags.into_iter().map(str::to_owned).collect()
}
