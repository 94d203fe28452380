//! A file as the tokens that survive renaming, reformatting and rewording.

use std::collections::BTreeMap;

use crate::check::source::syntax::{File, Node};
use crate::check::source::variables::{Variables, Write};

/// Only the start of a longer file is compared.
const MOST_TOKENS: usize = 8_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Word<'a> {
    /// One that the student chose.
    Name(&'a str),
    Number(f64),
    /// A keyword, an operator or a library's name.
    Fixed(&'a str),
}

pub struct Token<'a> {
    pub word: Word<'a>,
    /// Counted from 1.
    pub line: u32,
}

pub fn tokens(file: &File) -> Vec<Token<'_>> {
    let variables = Variables::of(file);
    let updates = variables.writes.iter().filter(|write| !write.operator.is_empty() && write.target.is_leaf());
    let updates: BTreeMap<usize, &Write> = updates.map(|write| (write.whole.index, write)).collect();
    let word = |node| word(node, &variables);
    let mut tokens = Vec::new();
    let mut resume = 0;
    for node in file.nodes() {
        if node.index < resume {
            continue;
        }
        let mut emit = |word| tokens.push(Token { word, line: node.row() as u32 + 1 });
        if is_boilerplate(node) {
            resume = node.span().end;
        } else if node.kind() == "method_declaration" && node.field_text("name") == "main" {
            resume = node.field("body").map_or(0, |body| body.index);
        } else if let Some(update) = updates.get(&node.index) {
            // `x = x + 1`, `x += 1` and `x++` read the same.
            word(update.target).into_iter().chain([Word::Fixed(update.operator), Word::Fixed("=")]).for_each(&mut emit);
            if update.value.is_none() {
                emit(Word::Number(1.0));
            }
            resume = update.value.map_or(node.span().end, |value| value.index);
        } else if matches!(node.kind(), "string" | "string_literal" | "character_literal") {
            emit(Word::Fixed("\""));
            node.parts().filter_map(|part| word(part.field("expression")?)).for_each(emit);
            resume = node.span().end;
        } else if let Some(word) = word(node) {
            emit(word);
        }
        if tokens.len() >= MOST_TOKENS {
            break;
        }
    }
    tokens
}

fn word<'a>(node: Node<'a>, variables: &Variables) -> Option<Word<'a>> {
    let text = node.text();
    match text {
        _ if !node.is_leaf() => None,
        "" | "{" | "}" | "(" | ")" | ";" | ":" | "," | "." | "\\" => None,
        _ if node.kind() == "line_continuation" => None,
        _ if variables.names.contains(text) => Some(Word::Name(text)),
        _ => Some(node.number().map_or(Word::Fixed(text), Word::Number)),
    }
}

/// What the language or the handout's screens dictate, and what can be added without changing the program.
fn is_boilerplate(node: Node) -> bool {
    match node.kind() {
        "import_statement"
        | "import_from_statement"
        | "import_declaration"
        | "package_declaration"
        | "modifiers"
        | "pass_statement" => true,
        "call" | "method_invocation" if matches!(node.callee(), Some("print" | "println")) => {
            node.arguments().all(|argument| argument.literal().is_some())
        }
        _ => node.is_comment() || node.is_docstring(),
    }
}
