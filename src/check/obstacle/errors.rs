//! The errors that come from the grader's computer or its sandbox.

use super::detail::obstacle;
use crate::model::{Cause, Obstacle, Source};
use crate::runtime::{CompileError, SCRATCH_IS_FULL};

const WINDOWS_MODULES: &[&str] = &["msvcrt", "winsound", "winreg", "_winapi", "nt", "win32api", "win32con", "win32com"];
const WINDOW_MODULES: &[&str] = &["tkinter", "_tkinter", "turtle", "javafx"];
/// A name one slip away from these is a mistake, and no package.
const USUAL_MODULES: &[&str] = &["random", "math", "time", "string", "datetime", "statistics"];

/// What the text of an error holds, in either language.
const SIGNS: &[(Cause, &[&str])] = &[
    (Cause::Locale, &["unsupported locale setting", "not possible using the 'C' locale"]),
    (
        Cause::Windows,
        &[
            "attribute 'windll'",
            "name 'windll'",
            "attribute 'WinDLL'",
            "attribute 'startfile'",
            "unknown encoding: mbcs",
            "unknown encoding: ansi",
            "'utf-8' codec can't decode",
            "MalformedInputException",
        ],
    ),
    (
        Cause::Window,
        &["TclError", "libtk", "HeadlessException", "AWTError", "AWTException", "libawt", "setupterm", "javax.sound"],
    ),
    (
        Cause::SystemCall,
        &[
            "PermissionError",
            "Permission denied",
            "Operation not permitted",
            "Function not implemented",
            "AccessDeniedException",
            "cannot start another",
            "File too large",
            "gaierror",
            "URLError",
            "UnknownHostException",
            "UnsatisfiedLinkError",
            SCRATCH_IS_FULL,
        ],
    ),
];

/// What each version of a library brought that a beginner may use.
const NEWER_PYTHON: &[(&str, &[&str])] = &[
    ("3.9", &["'removeprefix'", "'removesuffix'", "'lcm'", "'zoneinfo'", "'type' object is not subscriptable"]),
    ("3.10", &["'pairwise'", "'bit_count'", "for |: 'type' and", "zip() takes no keyword"]),
    ("3.11", &["'tomllib'", "'StrEnum'", "'Self' from", "'cbrt'", "'exp2'", "'datetime' has no attribute 'UTC'"]),
    ("3.12", &["'batched'", "'override' from", "'sumprod'", "'int' object has no attribute 'is_integer'"]),
];
const NEWER_JAVA: &[(&str, &[&str])] = &[
    ("19", &["method sleep(java.time.Duration", "java.time.Duration cannot be converted to long"]),
    ("21", &["method getFirst(", "method getLast(", "method removeFirst(", "method removeLast(", "method reversed("]),
    ("21", &["method addFirst(", "method addLast(", "method clamp(", "method repeat(java", "method ofVirtual("]),
    ("22", &["method isTerminal("]),
    ("25", &["variable IO\n", "class IO\n", "java.util.Locale cannot be converted to java.lang.String"]),
];

/// An error that a program met as it ran.
pub fn in_error(error: &str) -> Option<Obstacle> {
    let in_table = |cause, table| needed(table, error).map(|version| obstacle(cause, version));
    let quoted_after = |start: &str| error.split_once(start)?.1.split(['\'', '.']).next();
    if let Some(version) = error.split_once("this form of main needs Java ").map(|(_, version)| version) {
        return Some(obstacle(Cause::NewerJava, version));
    }
    let may_be_newer = ["AttributeError", "ImportError", "ModuleNotFoundError", "TypeError"];
    let newer =
        in_table(Cause::NewerPython, NEWER_PYTHON).filter(|_| may_be_newer.iter().any(|it| error.starts_with(it)));
    if let (None, Some(module)) = (&newer, quoted_after("ModuleNotFoundError: No module named '")) {
        return missing(module).filter(|_| !error.contains("is not a package"));
    }
    let sign = SIGNS.iter().find(|(_, signs)| signs.iter().any(|sign| error.contains(sign)));
    let zone = error.starts_with("ZoneInfoNotFoundError").then(|| obstacle(Cause::Package, "tzdata"));
    newer.or(zone).or(sign.map(|(cause, _)| obstacle(*cause, error)))
}

/// javac's errors: a package that is imported and not there, or nothing but names that a later JDK has.
pub fn in_compiling(errors: &[CompileError], sources: &[Source]) -> Option<Obstacle> {
    let imported = |error: &CompileError| {
        let package = error.message.strip_prefix("package ")?.strip_suffix(" does not exist")?;
        let place = error.place.as_ref()?;
        let line = sources.iter().find(|it| it.path == place.file)?.text.lines().nth(place.line as usize - 1)?;
        let root = package.split('.').next()?;
        let is_the_jdks = strsim::damerau_levenshtein(&root.to_lowercase(), "java") <= 1;
        let cause = if WINDOW_MODULES.contains(&root) { Cause::Window } else { Cause::Package };
        (line.trim_start().starts_with("import ") && package.contains('.') && !is_the_jdks)
            .then(|| obstacle(cause, package))
    };
    let versions: Option<Vec<&str>> = errors.iter().map(|error| needed(NEWER_JAVA, &error.message)).collect();
    let newer = versions.and_then(|versions| versions.into_iter().max()).map(|it| obstacle(Cause::NewerJava, it));
    newer.or_else(|| errors.iter().find_map(imported))
}

fn needed(table: &[(&'static str, &[&str])], error: &str) -> Option<&'static str> {
    table.iter().find(|(_, signs)| signs.iter().any(|sign| error.contains(sign))).map(|(version, _)| *version)
}

fn missing(module: &str) -> Option<Obstacle> {
    let lower = module.to_lowercase();
    let is_a_slip = USUAL_MODULES.iter().any(|usual| strsim::damerau_levenshtein(&lower, usual) <= 1);
    let cause = match module {
        _ if is_a_slip || matches!(&*lower, "os" | "sys") => return None,
        _ if WINDOWS_MODULES.contains(&module) => Cause::Windows,
        _ if WINDOW_MODULES.contains(&module) => Cause::Window,
        _ => Cause::Package,
    };
    Some(obstacle(cause, module))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_of_this_computer_is_told_from_a_mistake() {
        for (error, cause) in [
            ("ModuleNotFoundError: No module named 'rich.console'", Some(Cause::Package)),
            ("ModuleNotFoundError: No module named 'msvcrt'", Some(Cause::Windows)),
            ("ModuleNotFoundError: No module named 'ramdom'", None),
            ("ModuleNotFoundError: No module named 'Math'", None),
            ("AttributeError: module 'itertools' has no attribute 'batched'", Some(Cause::NewerPython)),
            ("ValueError: invalid literal for int() with base 10: 'lcm'", None),
            ("Error: unsupported locale setting", Some(Cause::Locale)),
            ("java.awt.HeadlessException", Some(Cause::Window)),
            ("java.net.SocketException: Operation not permitted", Some(Cause::SystemCall)),
            ("FileNotFoundError: [Errno 2] No such file or directory: 'a.txt'", None),
        ] {
            assert_eq!(in_error(error).map(|it| it.cause), cause, "{error}");
        }
    }
}
