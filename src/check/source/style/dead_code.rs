//! Code that does nothing: switched off in a comment, never used, never reached or empty.

use std::collections::{BTreeMap, BTreeSet};

use super::comment_lines::comment_lines;
use super::count::{Count, StyledFile};
use crate::check::source::remark::excerpt;
use crate::check::source::shapes::simple_type;
use crate::check::source::syntax::{File, Node};
use crate::check::source::variables::{Declared, Variables};
use crate::model::Lang;

pub fn measure(units: &[StyledFile], lang: Lang) -> Count {
    let read = names_read(units);
    let mut measure = Count::default();
    for (file, variables) in units {
        let mut rows: BTreeSet<_> = file.nodes().filter(|node| node.is_statement()).map(Node::row).collect();
        let mut dead = BTreeMap::new();
        for line in comment_lines(file, variables).iter().filter(|line| line.is_code) {
            dead.insert(line.row, ("commented", ""));
        }
        let found = unused(file, variables, &read).into_iter().map(|(node, name)| (node, "unused", name));
        let idle = file.nodes().filter_map(idle).map(|(node, fault)| (node, fault, ""));
        for (node, fault, name) in found.chain(idle).filter(|(node, ..)| !node.on_broken_row()) {
            dead.entry(node.row()).or_insert((fault, name));
        }
        rows.extend(dead.keys());
        measure.total += rows.len();
        for (row, (fault, name)) in dead {
            measure.fault(file, row, || say!(lang, "source-dead", fault = fault, name = excerpt(name)));
        }
    }
    measure
}

/// Every name that is mentioned other than to declare, import or assign it.
fn names_read<'a>(units: &[StyledFile<'a>]) -> BTreeSet<&'a str> {
    let mut read = BTreeSet::new();
    for (file, variables) in units {
        let declared = variables.declarations.iter().map(|declared| declared.name.index);
        let assigned =
            variables.writes.iter().filter(|write| write.operator.is_empty()).map(|write| write.target.index);
        let imported = file.nodes().filter(|node| is_import(*node)).flat_map(Node::span);
        let skipped: BTreeSet<_> = declared.chain(assigned).chain(imported).collect();
        let names = file.nodes().filter(|node| matches!(node.kind(), "identifier" | "type_identifier"));
        read.extend(names.filter(|name| !skipped.contains(&name.index) || name.on_broken_row()).map(Node::text));
    }
    read
}

fn is_import(node: Node) -> bool {
    matches!(node.kind(), "import_declaration" | "import_statement" | "import_from_statement")
}

fn unused<'a>(file: &'a File, variables: &Variables<'a>, read: &BTreeSet<&str>) -> Vec<(Node<'a>, &'a str)> {
    // `pause = input()` is there for the wait.
    let waits = |name| {
        let mut values = variables.writes_to(name).iter().filter_map(|write| write.value);
        values.any(|value| matches!(value.callee(), Some("input" | "nextLine" | "next")))
    };
    let mut seen = BTreeSet::new();
    let mut names = Vec::new();
    for declared in &variables.declarations {
        let (name, owner) = (declared.name.text(), declared.name.parent());
        let called_for_us = || matches!(name, "main" | "toString") || owner.text().starts_with('@');
        let must_be_used = match declared.role {
            Declared::Function => !called_for_us(),
            _ => declared.is_variable() && owner.kind() != "enum_constant",
        };
        if must_be_used && !name.starts_with('_') && seen.insert(name) && !waits(name) {
            names.push((declared.name, name));
        }
    }
    for import in file.nodes().filter(|node| is_import(*node) && !node.text().contains('*')) {
        for item in import.parts().filter(|item| file.is_java() || item.role() == "name") {
            let written = item.field("alias").unwrap_or(item).text();
            let bound =
                if file.is_java() { simple_type(written) } else { written.split('.').next().unwrap_or(written) };
            names.push((item, bound));
        }
    }
    names.retain(|(_, name)| !read.contains(name));
    names
}

fn idle(node: Node<'_>) -> Option<(Node<'_>, &'static str)> {
    let is_empty = |body: Node| {
        body.kind() == ";"
            || (body.kind() == "block" && body.text().trim_matches(['{', '}', ' ', '\t', '\n']).is_empty())
    };
    let never = || node.field("condition").is_some_and(|condition| condition.bare().kind() == "false");
    match node.kind() {
        _ if node.has_error() => None,
        "return_statement" | "break_statement" | "continue_statement" | "throw_statement" | "raise_statement" => node
            .next_part()
            .filter(|next| next.is_statement() && !node.parent().has_error())
            .map(|next| (next, "unreachable")),
        "if_statement" | "while_statement" if never() => Some((node, "never")),
        "if_statement" => match node.field("alternative") {
            Some(otherwise) => is_empty(otherwise).then_some((otherwise, "empty")),
            None => node.field("consequence").is_some_and(is_empty).then_some((node, "empty")),
        },
        "assignment" | "assignment_expression" if matches!(node.field_text("operator"), "" | "=") => {
            (node.field_text("left") == node.field_text("right")).then_some((node, "itself"))
        }
        _ => None,
    }
}
