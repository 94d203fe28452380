//! The uses of one rubric pattern in one file.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use tree_sitter::{QueryCursor, QueryCursorOptions, QueryCursorState, StreamingIterator};

use super::constructs::{Scope, Use};
use super::syntax::{File, Node};
use super::values::{holders, same_value};
use crate::rubric::{Construct, Pattern};

/// A query's cost grows with depth and with the matches under way, both of which a student controls.
const DEEPEST: usize = 1_000;
const MOST_OPEN_MATCHES: u32 = 1_024;
/// The cursor reports once every hundred steps.
const MOST_REPORTS: usize = 20_000;

/// In source order. `None` when a query cannot be run to its end.
pub fn find<'a>(pattern: &Pattern, scope: &Scope<'a>) -> Option<Vec<Use<'a>>> {
    let mut uses = match pattern.construct {
        Some(construct) => scope.uses(construct),
        None => matches(pattern, scope.file)?,
    };
    uses.retain(|found| {
        (pattern.names.is_empty() || found.is_named(&pattern.names)) && !found.is_named(&pattern.except)
    });
    if pattern.values.is_empty() {
        return Some(uses);
    }
    if pattern.construct == Some(Construct::Variables) {
        let holders = holders(scope.file, &scope.variables, &pattern.values);
        uses.retain(|found| holders.contains(found.name));
    } else {
        uses.retain(|found| has_arguments(found.node, &pattern.values, scope));
    }
    Some(uses)
}

fn has_arguments<'a>(call: Node<'a>, values: &[String], scope: &Scope<'a>) -> bool {
    call.arguments().count() == values.len()
        && call.arguments().zip(values).all(|(argument, wanted)| {
            let value = argument.field("value").filter(|_| argument.kind() == "keyword_argument").unwrap_or(argument);
            scope.variables.literal(value.bare()).is_some_and(|written| same_value(written, wanted))
        })
}

fn matches<'a>(pattern: &Pattern, file: &'a File) -> Option<Vec<Use<'a>>> {
    let query = pattern.compiled(file.language).ok().filter(|_| file.depth <= DEEPEST)?;
    let nodes: HashMap<usize, Node> = file.nodes().map(|node| (node.id(), node)).collect();
    let (place, name) = (query.capture_index_for_name("use"), query.capture_index_for_name("name"));
    let mut reports = 0;
    let mut report = |_: &QueryCursorState| {
        reports += 1;
        if reports > MOST_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut cursor = QueryCursor::new();
    cursor.set_match_limit(MOST_OPEN_MATCHES);
    let mut uses = BTreeMap::new();
    {
        let options = QueryCursorOptions::new().progress_callback(&mut report);
        let mut found = cursor.matches_with_options(&query, file.tree.root_node(), file.text.as_bytes(), options);
        while let Some(found) = found.next() {
            let captured = |index| found.captures.iter().find(|capture| Some(capture.index) == index);
            let placed = captured(place).or(found.captures.first());
            if let Some(&node) = placed.and_then(|capture| nodes.get(&capture.node.id())) {
                let named = captured(name).and_then(|capture| nodes.get(&capture.node.id())).unwrap_or(&node);
                uses.entry(node.index).or_insert(Use::new(node, named.text()));
            }
        }
    }
    (reports <= MOST_REPORTS && !cursor.did_exceed_match_limit()).then(|| uses.into_values().collect())
}
