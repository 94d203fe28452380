//! Which variables can come to hold a given literal, following assignments and returns in any order.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{File, Node};
use super::variables::Variables;

/// The parts of one expression that are followed, and the items of one list.
const MOST_PARTS: usize = 64;
const MOST_ITEMS: usize = 32;

/// `1`, `1.0` and `1f` are one value, and so are `e` and `E`.
pub fn same_value(written: &str, wanted: &str) -> bool {
    let number = |text: &str| text.trim_end_matches(['f', 'F', 'd', 'D', 'l', 'L']).parse::<f64>().ok();
    written.eq_ignore_ascii_case(wanted) || number(written).is_some_and(|written| Some(written) == number(wanted))
}

pub fn holders<'a>(file: &'a File, variables: &Variables<'a>, values: &[String]) -> BTreeSet<&'a str> {
    let wanted = |text: &str| values.iter().any(|value| same_value(text, value));
    let assigned = variables.writes.iter().filter_map(|write| Some((write.target.text(), write.value?)));
    let returned = file.nodes().filter(|node| node.kind() == "return_statement").filter_map(|statement| {
        let function =
            statement.ancestors().find(|outer| matches!(outer.kind(), "function_definition" | "method_declaration"))?;
        Some((function.field_text("name"), statement.parts().next()?))
    });

    let mut reached = Vec::new();
    let mut flows_to: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (name, value) in assigned.chain(returned) {
        for (origin, one_item) in origins(value) {
            match origin.literal() {
                Some(text) if wanted(text) => reached.push(name),
                Some(text) if one_item && !text.is_empty() && text.split_inclusive(|_| true).all(wanted) => {
                    reached.push(name)
                }
                Some(_) => {}
                None => flows_to.entry(origin.callee().unwrap_or(origin.text())).or_default().push(name),
            }
        }
    }
    let mut holders = BTreeSet::new();
    while let Some(name) = reached.pop() {
        holders.insert(name);
        reached.extend(flows_to.remove(name).unwrap_or_default());
    }
    holders
}

/// The literals, names and calls that an expression can take its value from, and whether it takes one item of each.
fn origins(value: Node<'_>) -> Vec<(Node<'_>, bool)> {
    let mut origins = Vec::new();
    let mut pending = vec![(value, false)];
    for _ in 0..MOST_PARTS {
        let Some((node, one_item)) = pending.pop() else { break };
        let node = node.bare();
        let (inner, one_item): (Vec<_>, _) = match (node.kind(), node.callee()) {
            ("conditional_expression", _) => (node.parts().step_by(2).collect(), one_item),
            ("ternary_expression", _) => (node.parts().skip(1).collect(), one_item),
            ("assignment" | "assignment_expression" | "subscript" | "array_access", _) => {
                (node.parts().take(1).collect(), matches!(node.kind(), "subscript" | "array_access"))
            }
            ("list" | "tuple" | "array_initializer", _) => (node.parts().take(MOST_ITEMS).collect(), false),
            (_, Some("choice")) => (node.arguments().take(1).collect(), true),
            (_, Some("charAt")) => (node.receiver().into_iter().collect(), true),
            _ => {
                origins.push((node, one_item));
                continue;
            }
        };
        pending.extend(inner.into_iter().map(|node| (node, one_item)));
    }
    origins
}
