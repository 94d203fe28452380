//! The names that a file declares, and what is written to them. Names are told apart by spelling, not by scope.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{File, Node};

const MOST_MODIFIERS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Variable,
    /// Java's `final`, on a local variable or an object's field.
    Final,
    /// Java's `static final`, or a member of an enum.
    Constant,
    Parameter,
    /// Bound by a `for`, a `catch`, a `with` or a lambda, where short names are the custom.
    Passing,
    Function,
    Class,
}

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: Node<'a>,
    pub role: Declared,
}

impl Declaration<'_> {
    pub fn is_variable(&self) -> bool {
        matches!(self.role, Declared::Variable | Declared::Final | Declared::Constant)
    }
}

#[derive(Clone, Copy)]
pub struct Write<'a> {
    pub target: Node<'a>,
    /// `+` for `x += 2`, `x = x + 2` and `x++`; empty for a plain assignment.
    pub operator: &'a str,
    /// What is assigned, or the other operand. `x++` has none.
    pub value: Option<Node<'a>>,
    pub whole: Node<'a>,
}

impl Write<'_> {
    pub fn adds_one(&self) -> bool {
        self.operator == "+" && self.value.is_none_or(|value| value.number() == Some(1.0))
    }
}

pub struct Variables<'a> {
    pub declarations: Vec<Declaration<'a>>,
    pub writes: Vec<Write<'a>>,
    pub names: BTreeSet<&'a str>,
    by_name: BTreeMap<&'a str, Vec<Write<'a>>>,
}

impl<'a> Variables<'a> {
    pub fn of(file: &'a File) -> Self {
        let mut writes = Vec::new();
        let mut declarations = Vec::new();
        for node in file.nodes() {
            collect_writes(node, &mut writes);
            if node.kind() == "identifier" && !node.text().is_empty() {
                let role = if file.is_java() { java_role(node) } else { python_role(node) };
                declarations.extend(role.map(|role| Declaration { name: node, role }));
            }
        }
        let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for write in writes.iter().filter(|write| write.target.kind() == "identifier") {
            by_name.entry(write.target.text()).or_default().push(*write);
        }
        let names = declarations.iter().map(|declared| declared.name.text()).collect();
        Self { declarations, writes, names, by_name }
    }

    pub fn writes_to(&self, name: &str) -> &[Write<'a>] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The value of a name that is assigned once.
    pub fn only_value(&self, name: &str) -> Option<Node<'a>> {
        match self.writes_to(name) {
            [write] if write.operator.is_empty() => write.value,
            _ => None,
        }
    }

    /// A literal, written in place or through a constant.
    pub fn literal(&self, node: Node<'a>) -> Option<&'a str> {
        match node.kind() {
            "identifier" => self.only_value(node.text())?.literal(),
            _ => node.literal(),
        }
    }
}

pub fn is_target_list(node: Node) -> bool {
    matches!(node.kind(), "pattern_list" | "tuple_pattern" | "list_pattern")
}

fn collect_writes<'a>(whole: Node<'a>, writes: &mut Vec<Write<'a>>) {
    let (target, value) = match whole.kind() {
        "assignment" | "augmented_assignment" | "assignment_expression" => (whole.field("left"), whole.field("right")),
        "variable_declarator" | "named_expression" => (whole.field("name"), whole.field("value")),
        "update_expression" => {
            let operator = if whole.children().any(|child| child.kind() == "++") { "+" } else { "-" };
            writes.extend(whole.parts().next().map(|target| Write { target, operator, value: None, whole }));
            return;
        }
        _ => return,
    };
    let (Some(target), Some(value)) = (target, value.map(Node::bare)) else { return };
    let operator = whole.field_text("operator").trim_end_matches('=');
    let mut push = |target: Node<'a>, value: Node<'a>| {
        let updates = operator.is_empty()
            && matches!(value.kind(), "binary_operator" | "binary_expression")
            && value.field_text("left") == target.text();
        writes.push(match updates {
            true => Write { target, operator: value.field_text("operator"), value: value.field("right"), whole },
            false => Write { target, operator, value: Some(value), whole },
        });
    };
    if !is_target_list(target) {
        push(target, value);
    } else if matches!(value.kind(), "expression_list" | "tuple" | "list") {
        target.parts().zip(value.parts()).for_each(|(target, value)| push(target, value.bare()));
    } else {
        target.parts().for_each(|target| push(target, value));
    }
}

fn python_role(name: Node) -> Option<Declared> {
    let target = name.ancestors().take_while(|&outer| is_target_list(outer)).last().unwrap_or(name);
    let parent = target.parent();
    match (parent.kind(), target.role()) {
        ("assignment", "left") | ("named_expression", "name") => Some(Declared::Variable),
        ("for_statement" | "for_in_clause", "left") | ("as_pattern_target" | "lambda_parameters", _) => {
            Some(Declared::Passing)
        }
        ("except_clause", "alias") => Some(Declared::Passing),
        ("function_definition", "name") => Some(Declared::Function),
        ("class_definition", "name") => Some(Declared::Class),
        ("parameters" | "typed_parameter", "") | ("default_parameter" | "typed_default_parameter", "name") => {
            Some(Declared::Parameter)
        }
        _ => None,
    }
}

fn java_role(name: Node) -> Option<Declared> {
    let parent = name.parent();
    match (parent.kind(), name.role()) {
        ("variable_declarator", "name") => {
            let declaration = parent.parent();
            let modifiers = declaration.parts().next().filter(|first| first.kind() == "modifiers");
            let has =
                |word| modifiers.is_some_and(|all| all.children().take(MOST_MODIFIERS).any(|one| one.kind() == word));
            Some(match declaration.kind() {
                _ if declaration.role() == "init" => Declared::Passing,
                "spread_parameter" => Declared::Parameter,
                "constant_declaration" => Declared::Constant,
                _ if has("final") && has("static") => Declared::Constant,
                _ if has("final") => Declared::Final,
                _ => Declared::Variable,
            })
        }
        ("enum_constant", "name") => Some(Declared::Constant),
        ("formal_parameter", "name") => Some(Declared::Parameter),
        ("enhanced_for_statement" | "catch_formal_parameter" | "resource" | "instanceof_expression", "name")
        | ("lambda_expression", "parameters")
        | ("inferred_parameters", _) => Some(Declared::Passing),
        ("method_declaration", "name") => Some(Declared::Function),
        ("class_declaration" | "interface_declaration" | "enum_declaration" | "record_declaration", "name") => {
            Some(Declared::Class)
        }
        _ => None,
    }
}
