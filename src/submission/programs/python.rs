//! Python programs, each with the modules that it imports.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::code::{Code, MOST_PROGRAMS, Sureness, pattern};
use crate::model::Language;
use crate::submission::{Candidate, Encoding, RepairKind, Unit, names};
use crate::syntax::parse;

/// A practice file with one of these names is not what `import` is after.
const STANDARD_MODULES: &[&str] = &["random", "time", "os", "sys", "math", "string"];
/// Bounds the work on a hostile import.
const DEEPEST_PACKAGE: usize = 16;

struct Outline {
    is_empty: bool,
    /// Running it does something besides defining names.
    acts: bool,
    /// It reads input as it runs, or has a `__main__` guard.
    leads: bool,
    /// It may import from any folder, as it changes `sys.path`.
    widens_search: bool,
    /// Dotted names, with their leading dots.
    imports: Vec<String>,
}

pub fn candidates(codes: &[&Code]) -> Vec<(Sureness, Candidate)> {
    let outlines: Vec<Outline> = codes.iter().map(|code| outline(&code.text)).collect();
    let mut modules = HashMap::new();
    // Where two files would be the same module, the one with the exact ending is.
    for exact in [false, true] {
        for (file, code) in codes.iter().enumerate().filter(|(_, code)| code.path.ends_with(".py") == exact) {
            modules.insert(names::join(names::parent(code.path), names::stem(code.path)), file);
        }
    }
    let needed: Vec<_> = (0..codes.len()).map(|file| needs(file, codes, &outlines, &modules)).collect();
    let helpers: BTreeSet<usize> = needed.iter().flat_map(|files| &files[1..]).map(|(file, _)| *file).collect();
    let starts = |file: usize| {
        let plays = || outlines[file].acts || needed[file].iter().any(|(module, _)| outlines[*module].leads);
        if helpers.contains(&file) { outlines[file].leads } else { plays() }
    };
    let written = (0..codes.len()).filter(|&file| !outlines[file].is_empty);
    let mut ranked: Vec<_> = written.map(|file| (codes[file].sureness(starts(file)), file)).collect();
    ranked.sort();
    let candidate = |(sureness, file): (Sureness, usize)| {
        let entry = needed[file][0].1.clone();
        let mut candidate = Candidate { language: Language::Python, units: Vec::new(), entry, repairs: Vec::new() };
        needed[file].iter().for_each(|(unit, name)| add(&mut candidate, codes[*unit], name));
        (sureness, candidate)
    };
    ranked.into_iter().take(MOST_PROGRAMS).map(candidate).collect()
}

/// `start` and the modules that it imports, each with its name relative to the folder of `start`.
fn needs(
    start: usize,
    codes: &[&Code],
    outlines: &[Outline],
    modules: &HashMap<String, usize>,
) -> Vec<(usize, String)> {
    let home = names::parent(codes[start].path);
    let mut files = vec![(start, format!("{}.py", names::stem(codes[start].path)))];
    let (mut known, mut next) = (BTreeSet::from([start]), 0);
    while let Some(&(user, _)) = files.get(next) {
        next += 1;
        for import in &outlines[user].imports {
            let dotted = import.trim_start_matches('.');
            let climbs = import.len() - dotted.len();
            if STANDARD_MODULES.contains(&import.split('.').next().unwrap_or_default()) {
                continue;
            }
            let searches_anywhere = files.iter().any(|(file, _)| outlines[*file].widens_search);
            let mut module = match climbs {
                0 if searches_anywhere => folder_with(dotted, home, modules).to_owned(),
                0 => home.to_owned(),
                _ => (0..climbs).fold(codes[user].path, |path, _| names::parent(path)).to_owned(),
            };
            for part in dotted.split('.').take(DEEPEST_PACKAGE) {
                module = names::join(&module, part);
                for name in [format!("{module}/__init__"), module.clone()] {
                    if let Some(&file) = modules.get(&name).filter(|&&file| known.insert(file)) {
                        files.push((file, format!("{}.py", relative(&name, home))));
                    }
                }
            }
        }
    }
    files
}

/// The folder from which a dotted name leads to a module: `home`, or else the nearest that does.
fn folder_with<'a>(dotted: &str, home: &'a str, modules: &'a HashMap<String, usize>) -> &'a str {
    let path = dotted.replace('.', "/");
    let endings = [format!("{path}/__init__"), path];
    let folder = |module: &'a String| {
        let before = endings.iter().find_map(|ending| module.strip_suffix(ending))?;
        if before.is_empty() { Some(before) } else { before.strip_suffix('/') }
    };
    let distance = |folder: &&'a str| (*folder != home, relative(folder, home).matches('/').count(), *folder);
    modules.keys().filter_map(folder).min_by_key(distance).unwrap_or(home)
}

fn relative(path: &str, folder: &str) -> String {
    let upwards = std::iter::successors(Some(folder), |folder| Some(names::parent(folder)));
    let mut ways = upwards.enumerate().filter_map(|(climbs, above)| Some((climbs, names::inside(above, path)?)));
    ways.next().map(|(climbs, rest)| "../".repeat(climbs) + rest).unwrap_or_default()
}

fn add(candidate: &mut Candidate, code: &Code, name: &str) {
    static DECLARATION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\A((?:[ \t]*(?:#.*)?\n)??[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)"));
    // Python runs a file of any name, but imports only `.py`.
    let is_named =
        if candidate.units.is_empty() { names::language(code.path).is_some() } else { code.path.ends_with(".py") };
    let renaming = (!is_named).then(|| RepairKind::Extension { name: names::base(name).to_owned() });
    let declared = DECLARATION.captures(&code.text).map(|found| found[2].to_lowercase());
    let declares_other = declared.is_some_and(|name| !name.starts_with("utf") && !name.contains("ascii"));
    let rejected = code.encoding == Encoding::Utf16 || (code.encoding == Encoding::Windows1252 && !declares_other);
    candidate.repairs.extend(code.repairs(renaming, rejected));
    let mut source = code.source();
    if declares_other || rejected {
        // The text is UTF-8 from here on.
        source.text = DECLARATION.replace(&source.text, "${1}utf-8").into_owned();
    }
    candidate.units.push(Unit { name: name.to_owned(), source });
}

pub fn parses(text: &str) -> bool {
    // The grammar still accepts Python 2's backticks, so a fence alone would not be an error.
    !text.trim_start().starts_with("```")
        && parse(Language::Python, text).is_some_and(|tree| !tree.root_node().has_error())
}

fn outline(text: &str) -> Outline {
    let widens_search = ["sys.path", "from sys import", "addsitedir"].iter().any(|sign| text.contains(sign));
    let mut outline = Outline { is_empty: true, acts: false, leads: false, widens_search, imports: Vec::new() };
    // What is too much to parse is left for Python to try.
    let Some(tree) = parse(Language::Python, text) else { return Outline { is_empty: false, acts: true, ..outline } };
    let root = tree.root_node();
    let spelling = |node: Node| text.get(node.byte_range()).unwrap_or_default();
    for statement in root.children(&mut root.walk()).filter(|node| node.kind() != "comment") {
        outline.is_empty = false;
        let kind = statement.kind();
        if kind.ends_with("_definition") || kind.contains("import") {
            continue;
        }
        let leads = ["input(", "__main__"].iter().any(|sign| spelling(statement).contains(sign));
        let inner = statement.child(0).filter(|_| kind == "expression_statement").unwrap_or(statement);
        let is_call = |node: Node| node.kind() == "call";
        let only_defines = inner.kind() == "string"
            || (inner.kind() == "assignment" && !inner.child_by_field_name("right").is_some_and(is_call));
        outline.leads |= leads && inner.kind() != "string";
        outline.acts |= outline.leads || !only_defines;
    }
    outline.acts |= root.has_error();
    outline.is_empty &= !root.has_error();

    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        if !matches!(node.kind(), "import_statement" | "import_from_statement") {
            pending.extend(node.named_children(&mut node.walk()));
            continue;
        }
        let from = node.child_by_field_name("module_name").map(spelling);
        outline.imports.extend(from.map(str::to_owned));
        for imported in node.children_by_field_name("name", &mut node.walk()) {
            let name = spelling(imported.child_by_field_name("name").unwrap_or(imported));
            outline.imports.push(match from {
                Some(from) if from.ends_with('.') => format!("{from}{name}"),
                Some(from) => format!("{from}.{name}"),
                None => name.to_owned(),
            });
        }
    }
    outline
}
