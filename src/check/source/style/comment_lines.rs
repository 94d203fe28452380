//! The lines of a file's comments, told apart into prose and code that was switched off.

use crate::check::source::syntax::{File, Node};
use crate::check::source::variables::Variables;

/// Each candidate line is parsed, so their number and length are bounded.
const MOST_PARSED: usize = 400;
const LONGEST_PARSED: usize = 300;

pub struct CommentLine<'a> {
    pub row: usize,
    pub text: &'a str,
    pub is_code: bool,
    /// It follows code on the same line.
    pub trails: bool,
}

pub fn comment_lines<'a>(file: &'a File, variables: &Variables) -> Vec<CommentLine<'a>> {
    let mut lines = Vec::new();
    let mut parsed = 0;
    for node in file.nodes().filter(|node| node.is_comment() || node.is_docstring()) {
        let body = match node.kind() {
            "string" => node.literal().unwrap_or_default(),
            _ => node.text().trim_end_matches("*/"),
        };
        for (offset, line) in body.lines().enumerate() {
            let text = line.trim_start_matches([' ', '\t', '#', '/', '*']).trim_end();
            if text.is_empty() || line.starts_with("#!") || text.starts_with("-*-") {
                continue;
            }
            let statement = as_statement(file, text).filter(|_| parsed < MOST_PARSED && text.len() <= LONGEST_PARSED);
            parsed += usize::from(statement.is_some());
            let is_code =
                statement.and_then(|statement| File::parse("", file.language, &statement)).is_some_and(|code| {
                    !code.root().has_error() && code.nodes().any(|node| does_something(node, variables))
                });
            lines.push(CommentLine {
                row: node.row() + offset,
                text,
                is_code,
                trails: offset == 0 && !node.starts_line(),
            });
        }
    }
    lines
}

/// The line completed so that it parses alone if it is code. `None` when it plainly is not.
fn as_statement(file: &File, line: &str) -> Option<String> {
    if file.is_java() {
        let line = line.split(" //").next().unwrap_or(line).trim_end().trim_start_matches(['}', ' ']);
        let before = if line.starts_with("else") { "if (a) {} " } else { "" };
        let after = "}".repeat(line.matches('{').count().saturating_sub(line.matches('}').count()));
        return line.ends_with([';', '{', '}']).then(|| format!("{before}{line}{after}"));
    }
    let before = if line.starts_with("elif ") || line.starts_with("else:") { "if a: pass\n" } else { "" };
    let after = if line.ends_with(':') { " pass" } else { "" };
    let may_be_code = line.contains(['(', '=', ':']) || line.starts_with("import ") || line.starts_with("from ");
    may_be_code.then(|| format!("{before}{line}{after}\n"))
}

/// Prose can parse too: `E = encendida` is a legend and `Salas (todas)` a title.
fn does_something(node: Node, variables: &Variables) -> bool {
    let known = |node: Node| variables.names.contains(node.text());
    match node.kind() {
        "call" => {
            let touches = node.field("function").zip(node.field("arguments"));
            let is_call =
                touches.is_some_and(|(name, list)| name.bytes().end == list.bytes().start || name.text() == "print");
            is_call && !node.text().starts_with(char::is_uppercase) && node.parent().kind() != "type"
        }
        "assignment" => node.field("left").zip(node.field("right")).is_some_and(|(left, right)| {
            left.contents().any(known) && right.contents().any(|part| known(part) || part.literal().is_some())
        }),
        "local_variable_declaration" => !node.field("type").is_some_and(|declared| {
            declared.kind() == "type_identifier" && declared.text().starts_with(char::is_lowercase)
        }),
        "method_invocation"
        | "assignment_expression"
        | "augmented_assignment"
        | "update_expression"
        | "if_statement"
        | "import_statement"
        | "import_from_statement"
        | "import_declaration"
        | "function_definition"
        | "method_declaration"
        | "class_declaration"
        | "break_statement"
        | "continue_statement"
        | "return_statement"
        | "switch_expression" => true,
        _ => node.is_loop(),
    }
}
