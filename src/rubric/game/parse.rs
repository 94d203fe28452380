//! Reads a formula with tree-sitter's Python grammar, or else with its Java grammar.

use std::sync::Arc;

use tree_sitter::{Node, Parser};

use super::expression::{Comparison, Expr, Statement};
use super::model::Derived;
use super::names::Names;
use crate::model::Language;
use crate::rubric::Flaw;

const LONGEST: usize = 500;
const DEEPEST: usize = 24;
const FUNCTIONS: &str = "the functions are min, max, abs, int, floor, ceil, round, sqrt, before, first and shown";

type Parsed<T> = Result<T, Flaw>;

fn flaw<T>(message: impl Into<String>) -> Parsed<T> {
    Err(Flaw::new("", message))
}

pub fn expression(text: &str, names: &mut Names) -> Parsed<Expr> {
    match &mut read(text, names, Reader::expression)?[..] {
        [only] => Ok(only.clone()),
        _ => flaw("one expression goes here"),
    }
}

pub fn statements(text: &str, names: &mut Names) -> Parsed<Vec<Statement>> {
    read(text, names, Reader::statement)
}

fn read<'a, T>(text: &'a str, names: &'a mut Names, part: fn(&mut Reader<'a>, Node) -> Parsed<T>) -> Parsed<Vec<T>> {
    let text = text.trim().trim_end_matches(';');
    if text.is_empty() {
        return Err(Flaw::new("", "this formula is empty").help("YAML takes a leading `!` for a tag: write `not`"));
    }
    if text.len() > LONGEST {
        return flaw(format!("a formula has at most {LONGEST} characters"));
    }
    let parse = |language: Language| {
        let mut parser = Parser::new();
        parser.set_language(&language.grammar()).ok()?;
        parser.parse(format!("{text};\n"), None).filter(|tree| !tree.root_node().has_error())
    };
    let tree = parse(Language::Python).or_else(|| parse(Language::Java)).ok_or_else(|| {
        Flaw::new("", format!("cannot read `{text}`")).help(
            "write it all as Python or all as Java; inside `{ }` or `[ ]`, put quotes around a formula with a comma",
        )
    })?;
    let mut reader = Reader { text, names, depth: 0 };
    let inner = |line: Node| match (line.kind(), &parts(line)[..]) {
        ("expression_statement", [only]) => part(&mut reader, *only),
        _ => reader.unknown(line),
    };
    parts(tree.root_node()).into_iter().map(inner).collect()
}

fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

fn not(value: f64) -> f64 {
    f64::from(value == 0.0)
}

fn negated(inner: Expr) -> Expr {
    Expr::Unary(|value| -value, inner.into())
}

pub fn both(first: Expr, second: Expr) -> Expr {
    Expr::If([first, truth(second), Expr::Number(0.0)].into())
}

fn either(first: Expr, second: Expr) -> Expr {
    Expr::If([first, Expr::Number(1.0), truth(second)].into())
}

fn truth(inner: Expr) -> Expr {
    Expr::Unary(|value| f64::from(value.abs() > 0.0), inner.into())
}

/// A division by zero gives 0.
fn arithmetic(operator: &str) -> Option<fn(f64, f64) -> f64> {
    Some(match operator {
        "+" => |a, b| a + b,
        "-" => |a, b| a - b,
        "*" => |a, b| a * b,
        "/" => |a, b| if b == 0.0 { 0.0 } else { a / b },
        "//" => |a, b| if b == 0.0 { 0.0 } else { (a / b).floor() },
        "%" => |a, b| if b == 0.0 { 0.0 } else { a.rem_euclid(b) },
        "**" => f64::powf,
        _ => return None,
    })
}

struct Reader<'a> {
    text: &'a str,
    names: &'a mut Names,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn text_of(&self, node: Node) -> &'a str {
        self.text.get(node.start_byte()..node.end_byte().min(self.text.len())).unwrap_or_default()
    }

    fn operator(&self, node: Node) -> &'a str {
        node.children(&mut node.walk()).find(|child| !child.is_named()).map_or("", |child| self.text_of(child))
    }

    fn unknown<T>(&self, node: Node) -> Parsed<T> {
        flaw(format!("`{}` has no meaning in a formula", self.text_of(node)))
    }

    fn statement(&mut self, node: Node) -> Parsed<Statement> {
        let (target, operator, amount) = match (node.kind(), &parts(node)[..]) {
            ("assignment" | "augmented_assignment" | "assignment_expression", &[target, amount]) => {
                (target, self.operator(node), self.expression(amount)?)
            }
            ("update_expression", &[target]) => {
                (target, if self.operator(node) == "++" { "+=" } else { "-=" }, Expr::Number(1.0))
            }
            _ => {
                let message = format!("`{}` changes nothing", self.text_of(node));
                return Err(Flaw::new("", message).help("write an assignment, such as `depth -= 2`"));
            }
        };
        let name = self.text_of(target);
        let slot = self.names.slot(name)?;
        if slot >= self.names.assignable {
            return flaw(format!("`{name}` cannot be assigned: only `state`, `memory` and `values` can"));
        }
        let (adds, amount) = match (operator, operator.strip_suffix('=').and_then(arithmetic)) {
            ("=", _) => (false, amount),
            ("+=", _) => (true, amount),
            ("-=", _) => (true, negated(amount)),
            (_, Some(function)) => (false, Expr::Binary(function, [Expr::Slot(slot), amount].into())),
            _ => return self.unknown(node),
        };
        self.names.statements += 1;
        Ok(Statement { id: self.names.statements, slot, adds, amount })
    }

    fn expression(&mut self, node: Node) -> Parsed<Expr> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return flaw(format!("a formula is nested at most {DEEPEST} levels deep; split it with `values`"));
        }
        let expression = self.nested(node);
        self.depth -= 1;
        expression
    }

    fn nested(&mut self, node: Node) -> Parsed<Expr> {
        let text = self.text_of(node);
        Ok(match (node.kind(), &parts(node)[..]) {
            (_, []) => match (text, text.parse::<f64>()) {
                ("true" | "True", _) => Expr::Number(1.0),
                ("false" | "False", _) => Expr::Number(0.0),
                ("any", _) => Expr::Number(f64::NAN),
                _ if node.kind() == "identifier" => Expr::Slot(self.names.slot(text)?),
                (_, Ok(number)) if number.is_finite() => Expr::Number(number),
                _ => return self.unknown(node),
            },
            ("parenthesized_expression", &[inner]) => self.expression(inner)?,
            ("not_operator" | "unary_operator" | "unary_expression", &[inner]) => match self.operator(node) {
                "not" | "!" => Expr::Unary(not, self.expression(inner)?.into()),
                "-" => negated(self.expression(inner)?),
                "+" => self.expression(inner)?,
                _ => return self.unknown(node),
            },
            ("cast_expression", &[kind, inner]) if self.text_of(kind) == "int" => {
                Expr::Unary(f64::trunc, self.expression(inner)?.into())
            }
            ("binary_operator" | "boolean_operator" | "binary_expression", &[left, right]) => {
                self.binary(node, left, self.operator(node), right)?
            }
            ("comparison_operator", sides) => {
                let mut chain = None;
                for pair in sides.windows(2) {
                    let operator = self.text.get(pair[0].end_byte()..pair[1].start_byte()).unwrap_or_default();
                    let link = self.binary(node, pair[0], operator.trim(), pair[1])?;
                    chain = Some(match chain {
                        Some(earlier) => both(earlier, link),
                        None => link,
                    });
                }
                chain.map_or_else(|| self.unknown(node), Ok)?
            }
            ("conditional_expression", &[yes, when, no]) | ("ternary_expression", &[when, yes, no]) => {
                Expr::If([self.expression(when)?, self.expression(yes)?, self.expression(no)?].into())
            }
            ("subscript" | "array_access", &[table, index]) => {
                Expr::Item(self.table(table)?, self.expression(index)?.into())
            }
            ("call" | "method_invocation", [.., function, arguments]) => {
                let name = self.text_of(*function);
                self.call(
                    name.strip_prefix("Math.").or(name.strip_prefix("math.")).unwrap_or(name),
                    &parts(*arguments),
                )?
            }
            ("assignment" | "assignment_expression", _) => {
                return Err(Flaw::new("", "an assignment cannot go here").help("to compare, write `==`"));
            }
            _ => return self.unknown(node),
        })
    }

    fn binary(&mut self, whole: Node, left: Node, operator: &str, right: Node) -> Parsed<Expr> {
        let left = self.expression(left)?;
        if let "in" | "not in" = operator {
            let (table, mut found) = (self.table(right)?, Expr::Number(0.0));
            for &item in table.iter() {
                let is_it =
                    Expr::Compare(self.names.border(), Comparison::Equal, [left.clone(), Expr::Number(item)].into());
                found = either(found, is_it);
            }
            return Ok(if operator == "in" { found } else { Expr::Unary(not, found.into()) });
        }
        let right = self.expression(right)?;
        let comparison = match (operator, arithmetic(operator)) {
            (_, Some(function)) => return Ok(Expr::Binary(function, [left, right].into())),
            ("and" | "&&", _) => return Ok(both(left, right)),
            ("or" | "||", _) => return Ok(either(left, right)),
            ("<", _) => Comparison::Less,
            ("<=", _) => Comparison::AtMost,
            ("==", _) => Comparison::Equal,
            ("!=", _) => Comparison::Unequal,
            (">=", _) => Comparison::AtLeast,
            (">", _) => Comparison::More,
            _ => return self.unknown(whole),
        };
        Ok(Expr::Compare(self.names.border(), comparison, [left, right].into()))
    }

    /// A table's name, or a list of numbers.
    fn table(&self, node: Node) -> Parsed<Arc<[f64]>> {
        let name = self.text_of(node);
        let listed = || parts(node).into_iter().map(|item| self.text_of(item).parse().ok()).collect();
        let table =
            if matches!(node.kind(), "list" | "tuple") { listed() } else { self.names.tables.get(name).cloned() };
        table.ok_or_else(|| Flaw::new("", format!("`{name}` is not a table")).help("declare a list under `values`"))
    }

    fn call(&mut self, name: &str, arguments: &[Node]) -> Parsed<Expr> {
        let mut values = arguments.iter().map(|&argument| self.expression(argument)).collect::<Parsed<Vec<_>>>()?;
        let function: fn(f64) -> f64 = match (name, &values[..]) {
            ("min" | "max", [_, _, ..]) => {
                let (bound, first) = (if name == "min" { Expr::Least } else { Expr::Greatest }, values.remove(0));
                return Ok(values
                    .into_iter()
                    .fold(first, |left, right| bound(self.names.border(), [left, right].into())));
            }
            ("before" | "first" | "shown", &[Expr::Slot(state)]) if state < self.names.model.state.len() => {
                return Ok(match name {
                    "before" => Expr::Slot(self.names.derived(Derived::Before, state)),
                    "first" => Expr::Slot(self.names.derived(Derived::First, state)),
                    _ => {
                        let shift = Expr::Slot(self.names.derived(Derived::Shift, state));
                        Expr::Binary(|value, shift| value + shift, [Expr::Slot(state), shift].into())
                    }
                });
            }
            ("before" | "first" | "shown", _) => return flaw(format!("`{name}` takes one name from `state`")),
            ("abs", [_]) => f64::abs,
            ("int", [_]) => f64::trunc,
            ("floor", [_]) => f64::floor,
            ("ceil", [_]) => f64::ceil,
            ("round", [_]) => f64::round,
            ("sqrt", [_]) => f64::sqrt,
            _ => return Err(Flaw::new("", format!("there is no function `{name}` of these arguments")).help(FUNCTIONS)),
        };
        Ok(Expr::Unary(function, values.remove(0).into()))
    }
}
