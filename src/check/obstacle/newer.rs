//! Tells syntax that is newer than this computer's compiler from a plain mistake.
//!
//! The grammars know the newest versions of both languages. A source is newer if they read it without an error, and
//! what the compiler refuses is a construct that came after its version.

use std::sync::LazyLock;

use regex::Regex;

use super::detail::obstacle;
use crate::check::source::{File, Node};
use crate::model::{Cause, Language, Obstacle, Source};
use crate::runtime::CompileError;

/// For Java, the second number is 0.
type Version = (u32, u32);

/// Forms that the Java grammar lacks, each with an older one that keeps the lines.
static BEYOND_THE_GRAMMAR: LazyLock<[(Regex, &str, Version); 2]> = LazyLock::new(|| {
    let pattern = |text| Regex::new(text).expect("the pattern is fixed");
    [
        (pattern(r"\bimport[ \t]+module[ \t]+"), "import ", (25, 0)),
        (pattern(r"\bcase null, *default\b"), "default", (21, 0)),
    ]
});

pub fn syntax(errors: &[CompileError], sources: &[Source], runtime: &str) -> Option<Obstacle> {
    let mut numbers = runtime.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok());
    let own: Version = (numbers.next()?, numbers.next().unwrap_or(0));
    let place = errors.first()?.place.as_ref()?;
    let source = sources.iter().find(|source| source.path == place.file)?;
    let (mut text, mut needed) = (source.text.clone(), None);
    for (form, older, version) in BEYOND_THE_GRAMMAR.iter().filter(|_| source.language == Language::Java) {
        needed = needed.max(form.is_match(&text).then_some(*version));
        text = form.replace_all(&text, *older).into_owned();
    }
    let file = File::parse(&source.path, source.language, &text).filter(|file| !file.root().has_error())?;
    let row = place.line as usize - 1;
    let is_at_the_error = |node: &Node| (node.row()..=node.row() + node.text().matches('\n').count()).contains(&row);
    let since = |node: Node| match source.language {
        Language::Python => python_since(node, row).filter(|_| is_at_the_error(&node)),
        // In a compact file the first error may be at any field.
        Language::Java if is_a_compact_main(node) => Some((25, 0)),
        Language::Java => java_since(node).filter(|_| is_at_the_error(&node.parent().parent())),
    };
    let (major, minor) = needed.max(file.nodes().filter_map(since).max()).filter(|&needed| needed > own)?;
    Some(match source.language {
        Language::Python => obstacle(Cause::NewerPython, &format!("{major}.{minor}")),
        Language::Java => obstacle(Cause::NewerJava, &major.to_string()),
    })
}

fn python_since(node: Node, error_row: usize) -> Option<Version> {
    let has = |kind: &str| node.children().any(|child| child.kind() == kind);
    let is_its_heading = node.row() == error_row;
    match node.kind() {
        "string" if node.text().starts_with(['t', 'T']) => Some((3, 14)),
        "string" if needs_the_new_f_strings(node) => Some((3, 12)),
        "except_clause" if is_its_heading && has("*") => Some((3, 11)),
        "except_group_clause" if is_its_heading => Some((3, 11)),
        "except_clause" if is_its_heading && has(",") => Some((3, 14)),
        "type_alias_statement" => Some((3, 12)),
        "type_parameter" if node.role() == "type_parameters" => Some((3, 12)),
        "match_statement" if is_its_heading => Some((3, 10)),
        "with_clause" if has("(") => Some((3, 10)),
        _ => None,
    }
}

/// Its braces hold its own quotes, a backslash or a line break.
fn needs_the_new_f_strings(string: Node) -> bool {
    let quotes = string.children().last().map_or("", Node::text);
    let is_new =
        |field: &str| field.contains(quotes) || field.contains('\\') || (quotes.len() == 1 && field.contains('\n'));
    string.children().any(|part| part.kind() == "interpolation" && is_new(part.text()))
}

fn is_a_compact_main(node: Node) -> bool {
    node.kind() == "method_declaration" && node.parent().kind() == "program" && node.field_text("name") == "main"
}

fn java_since(node: Node) -> Option<Version> {
    match node.kind() {
        "record_pattern" | "guard" | "type_pattern" => Some((21, 0)),
        "null_literal" if node.parent().kind() == "switch_label" => Some((21, 0)),
        "underscore_pattern" => Some((22, 0)),
        "identifier" if node.text() == "_" => Some((22, 0)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Place;

    fn needed(runtime: &str, text: &str) -> Option<String> {
        let language = if runtime.starts_with("Java") { Language::Java } else { Language::Python };
        let error = CompileError { place: Some(Place { file: "a".into(), line: 1 }), message: String::new() };
        syntax(&[error], &[Source { path: "a".into(), language, text: text.into() }], runtime).map(|it| it.detail)
    }

    #[test]
    fn newer_syntax_is_told_from_a_mistake() {
        let switch = "class A { int f(Object o) { return switch (o) { case Integer i -> 1; default -> 0; }; } }";
        for (runtime, text, version) in [
            ("Python 3.11.7", "print(f'{x['a']}')", Some("3.12")),
            ("Python 3.12.1", "print(f'{x['a']}')", None),
            ("Python 3.11.7", "print(f'{x['a']}'", None),
            ("Python 3.9.2", "match x:\n    case 1: pass", Some("3.10")),
            ("Python 3.11.7", "print 'a'", None),
            ("Java 17.0.2", "void main() { IO.println(1); }", Some("25")),
            ("Java 17.0.2", "void main() { IO.println(1) }", None),
            ("Java 17.0.2", switch, Some("21")),
            ("Java 21.0.1", switch, None),
            ("Java 17.0.2", "class A { int x = y; }", None),
        ] {
            assert_eq!(needed(runtime, text).as_deref(), version, "{runtime}: {text}");
        }
    }
}
