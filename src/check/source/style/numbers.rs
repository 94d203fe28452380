//! Whether the numbers of a game's rules have names. A small number counts only where its use shows that it is the
//! rule's: the 3 of `hole == 3` and the 10 of `random() * 10` are not.

use std::collections::{BTreeMap, BTreeSet};

use super::count::{Count, StyledFile};
use crate::check::source::remark::excerpt;
use crate::check::source::syntax::Node;
use crate::check::source::variables::{Declared, Variables, Write};
use crate::messages::list;
use crate::model::Lang;
use crate::rubric::RuleNumbers;

/// Below this, whole numbers are too common to recognise by value alone.
const SMALL: f64 = 10.0;
/// In nodes: one comparison.
const SMALL_TEST: usize = 8;

pub fn measure(units: &[StyledFile], rules: &RuleNumbers, lang: Lang) -> Count {
    let game = GameNumbers::of(rules);
    // For each of the game's numbers in the program, its first use without a name.
    let mut numbers: BTreeMap<i64, Option<Node>> = BTreeMap::new();
    for (file, variables) in units {
        let known = KnownNames::of(variables);
        for node in file.nodes().filter(|node| !node.on_broken_row()) {
            let Some(value) = node.number().filter(|&value| game.has(value)) else { continue };
            if known.is_named(node) {
                numbers.entry(key(value)).or_default();
            } else if known.is_rule(node, value, &game) {
                numbers.entry(key(value)).or_default().get_or_insert(node);
            }
        }
    }
    let total = numbers.len();
    let mut bare: Vec<_> = numbers.into_values().flatten().collect();
    bare.sort_by_key(|node| (&node.file.path, node.index));
    let mut measure = Count { total, ..Count::default() };
    for line in bare.chunk_by(|a, b| (&a.file.path, a.row()) == (&b.file.path, b.row())) {
        let numbers = list(lang, line.iter().map(|node| excerpt(node.text())));
        measure.fault(line[0].file, line[0].row(), || {
            say!(lang, "source-bare-numbers", count = line.len(), numbers = numbers)
        });
    }
    measure.faults = bare.len();
    measure
}

fn key(value: f64) -> i64 {
    (value * 1e6).round() as i64
}

struct GameNumbers {
    limits: BTreeSet<i64>,
    /// As percentages and as fractions, and their complements.
    chances: BTreeSet<i64>,
    /// Adding 1 needs no name.
    steps: BTreeSet<i64>,
    streak: i64,
}

impl GameNumbers {
    fn of(rules: &RuleNumbers) -> Self {
        let whole = |number: u32| key(number.into());
        let both_ways = rules.chances.iter().flat_map(|&chance| [chance, 100.0 - chance]);
        let chances = both_ways.filter(|chance| (1.0..100.0).contains(chance));
        Self {
            limits: rules.limits.iter().copied().map(whole).collect(),
            chances: chances.flat_map(|chance| [key(chance), key(chance / 100.0)]).collect(),
            steps: rules.steps.iter().copied().filter(|&step| step > 1).map(whole).collect(),
            streak: whole(rules.streak),
        }
    }

    fn has(&self, value: f64) -> bool {
        key(value) == self.streak
            || [&self.limits, &self.chances, &self.steps].iter().any(|set| set.contains(&key(value)))
    }
}

struct KnownNames<'a> {
    /// By the index of the value written.
    writes: BTreeMap<usize, Write<'a>>,
    constants: BTreeSet<&'a str>,
    /// Names that only go up by one and back to 0.
    streaks: BTreeSet<&'a str>,
}

impl<'a> KnownNames<'a> {
    fn of(variables: &Variables<'a>) -> Self {
        let with_role = |wanted: fn(Declared) -> bool| -> BTreeSet<_> {
            variables.declarations.iter().filter(|it| wanted(it.role)).map(|it| it.name.text()).collect()
        };
        let mut constants = with_role(|role| matches!(role, Declared::Final | Declared::Constant));
        constants.extend(variables.names.iter().filter(|name| variables.only_value(name).is_some()));
        let counters = with_role(|role| role == Declared::Passing);
        let is_streak = |name: &&str| {
            let writes = variables.writes_to(name);
            let resets = |write: &Write| write.operator.is_empty() && write.value.and_then(Node::number) == Some(0.0);
            writes.iter().all(|write| resets(write) || write.adds_one())
                && writes.iter().any(Write::adds_one)
                && !counters.contains(name)
        };
        Self {
            writes: variables.writes.iter().filter_map(|write| Some((write.value?.index, *write))).collect(),
            constants,
            streaks: variables.names.iter().copied().filter(is_streak).collect(),
        }
    }

    /// It is the value of a constant, alone or in a table or a sum of other numbers.
    fn is_named(&self, number: Node) -> bool {
        let is_fixed = |outer: &Node| match outer.kind() {
            "array_initializer"
            | "array_creation_expression"
            | "list"
            | "tuple"
            | "expression_list"
            | "dictionary"
            | "pair" => true,
            "binary_operator" | "binary_expression" => outer.parts().all(|operand| operand.number().is_some()),
            _ => false,
        };
        let mut values = [number].into_iter().chain(number.ancestors().take_while(is_fixed));
        values.any(|value| {
            value.parent().parent().kind() == "enum_constant"
                || self.writes.get(&value.index).is_some_and(|write| self.constants.contains(write.target.text()))
        })
    }

    fn is_rule(&self, number: Node, value: f64, game: &GameNumbers) -> bool {
        let parent = number.parent();
        let operator =
            parent.children().take(3).find(|child| child.role().starts_with("operator")).map_or("", Node::kind);
        let orders = matches!(operator, "<" | "<=" | ">" | ">=");
        let write = self.writes.get(&number.index);
        let is_result = match parent.kind() {
            "ternary_expression" | "conditional_expression" | "return_statement" | "yield_statement" => true,
            "expression_statement" => parent.parent().kind() == "switch_rule",
            _ => write.is_some_and(|write| write.operator.is_empty() && write.whole.kind() != "variable_declarator"),
        };
        let is_distinctive = value >= SMALL || value.fract() != 0.0;
        let in_for_heading = parent.parent().kind() == "for_statement";
        let is_drawn_from = matches!(parent.parent().callee(), Some("nextInt" | "randint" | "randrange" | "sleep"));
        let counts_misses =
            || parent.contents().take(SMALL_TEST).any(|part| part.is_leaf() && self.streaks.contains(part.text()));

        let is_limit = is_distinctive && !matches!(operator, "*" | "/" | "%") && !is_drawn_from;
        let is_chance = is_distinctive && !in_for_heading && (orders || is_result);
        let is_step = !in_for_heading && (is_result || write.is_some_and(|write| matches!(write.operator, "+" | "-")));
        (is_limit && game.limits.contains(&key(value)))
            || (is_chance && game.chances.contains(&key(value)))
            || (is_step && game.steps.contains(&key(value)))
            || (key(value) == game.streak && (orders || operator == "==") && !in_for_heading && counts_misses())
    }
}
