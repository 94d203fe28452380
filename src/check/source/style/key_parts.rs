//! Where a program draws its start, reads input, inverts, counts and declares victory, told by the code's shape.

use std::collections::BTreeSet;

use crate::check::source::syntax::{File, Node};
use crate::check::source::variables::{Variables, Write};
use crate::model::fold;

/// Code that repeats this often, or names this many variables, is about most of the nine rooms.
const MANY_ROOMS: usize = 5;
/// In nodes: one comparison.
const SMALL_CONDITION: usize = 8;
/// From an assignment up to its `if`: a statement, a block, and the `if` itself.
const BRANCH_DEPTH: usize = 3;

/// Rows, each with a topic of `Style::TOPICS`.
pub type KeyRows = BTreeSet<(usize, &'static str)>;

pub fn find(file: &File, variables: &Variables, victory_words: &[String]) -> KeyRows {
    let mut rows = KeyRows::new();
    let (mut tallies, mut lights) = (BTreeSet::new(), BTreeSet::new());
    let mut last_inversion = None;
    for write in &variables.writes {
        let (topic, place) = if let Some(place) = count(write) {
            tallies.insert(write.target.text());
            ("count", place)
        } else if let Some(place) = inversion(write) {
            lights.insert(write.target.text());
            last_inversion = Some(place);
            ("inversion", place)
        } else {
            continue;
        };
        rows.extend([(place.row(), topic), (write.whole.row(), topic)]);
    }

    let adjustments =
        variables.writes.iter().filter(|write| !write.operator.is_empty() && tallies.contains(write.target.text()));
    rows.extend(adjustments.map(|write| (write.whole.row(), "count")));

    let first_inversion = rows.iter().find(|(_, topic)| *topic == "inversion").map_or(0, |&(row, _)| row);
    let repeats = |node: Node| node.ancestors().any(|outer| outer.is_loop() || outer.kind() == "function_definition");
    let tests_the_board = |node: Node| {
        node.field("condition").is_some_and(|condition| {
            let mentioned = |names: &BTreeSet<&str>| {
                condition.contents().filter(|part| part.is_leaf() && names.contains(part.text())).count()
            };
            mentioned(&tallies) > 0 || mentioned(&lights) >= MANY_ROOMS
        })
    };
    for node in file.nodes() {
        let topic = match node.callee() {
            Some("randint" | "randrange" | "choice" | "random" | "getrandbits" | "nextBoolean") => "start",
            Some("isdigit" | "isnumeric" | "isdecimal") => "input",
            Some("input" | "nextLine" | "nextInt") if repeats(node) => "input",
            Some("print" | "println") if node.row() > first_inversion && announces(node, victory_words) => "victory",
            _ if tests_the_board(node) => "victory",
            _ => continue,
        };
        rows.insert((node.row(), topic));
    }
    let game_loop = last_inversion.and_then(|place| place.ancestors().find(|outer| outer.kind() == "while_statement"));
    rows.extend(game_loop.and_then(Node::next_part).map(|after| (after.row(), "victory")));
    rows
}

fn announces(call: Node, words: &[String]) -> bool {
    call.contents().any(|part| matches!(part.kind(), "string_content" | "string_fragment") && names(part.text(), words))
}

/// The `if`, `elif` or `else` whose body holds this statement directly.
fn branch<'a>(write: &Write<'a>) -> Option<Node<'a>> {
    write
        .whole
        .ancestors()
        .take(BRANCH_DEPTH)
        .find(|outer| matches!(outer.kind(), "if_statement" | "elif_clause" | "else_clause"))
}

/// A sum over the rooms, or one of a run of `if`s that each add 1 to the same name.
fn count<'a>(write: &Write<'a>) -> Option<Node<'a>> {
    let sums = write.value.is_some_and(|value| {
        value.contents().filter(|part| part.kind() == "+").count() >= MANY_ROOMS
            && !value.contents().any(|part| part.callee() == Some("input"))
            || value.contents().any(|part| matches!(part.callee(), Some("count" | "sum")))
    });
    if sums {
        return Some(write.whole);
    }
    let test = branch(write).filter(|_| write.adds_one())?;
    let adds_too = |other: Node| {
        other.kind() == "if_statement"
            && other.field("consequence").is_some_and(|body| body.parts().count() <= 2)
            && other.contents().any(|part| part.role() == "left" && part.text() == write.target.text())
    };
    let run =
        std::iter::successors(Some(test), |node| node.next_part()).take(MANY_ROOMS).take_while(|&node| adds_too(node));
    (run.count() == MANY_ROOMS || test.parent().parent().kind() == "for_statement").then_some(test)
}

/// `s = 1 - s` and its kin, or `s = "A"` under a test of `s` alone.
fn inversion<'a>(write: &Write<'a>) -> Option<Node<'a>> {
    let value = write.value?;
    let mentions = |node: Node| node.contents().any(|part| part.text() == write.target.text());
    let flips = match (write.operator, value.kind()) {
        ("^", _) => true,
        ("*", _) => value.text() == "-1",
        (
            "",
            "not_operator" | "unary_operator" | "unary_expression" | "conditional_expression" | "ternary_expression",
        ) => mentions(value),
        ("", "binary_operator" | "binary_expression") => {
            matches!(value.field_text("operator"), "-" | "%") && mentions(value)
        }
        ("", "call") => {
            let converts = matches!(value.callee(), Some("int" | "str" | "float" | "input" | "min" | "max" | "round"));
            !converts && value.arguments().any(mentions)
        }
        _ => false,
    };
    if flips {
        return Some(write.whole);
    }
    let test = branch(write).filter(|_| write.operator.is_empty() && (value.literal().is_some() || value.is_leaf()))?;
    let condition = test.field("condition")?.bare();
    let tests_itself = condition.span().len() <= SMALL_CONDITION
        && mentions(condition)
        && !condition.children().any(|part| matches!(part.kind(), "<" | ">" | "<=" | ">="));
    (tests_itself && test.field("alternative").is_some()).then_some(test)
}

/// Whether a word of `text` has one of these beginnings.
pub fn names(text: &str, beginnings: &[String]) -> bool {
    let text = fold(text);
    beginnings
        .iter()
        .map(|beginning| fold(beginning))
        .any(|beginning| text.split(|c: char| !c.is_alphanumeric()).any(|word| word.starts_with(&beginning)))
}
