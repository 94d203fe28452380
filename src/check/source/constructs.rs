//! What each named construct is, in Python and in Java.

use std::collections::{BTreeMap, BTreeSet};

use super::shapes::simple_type;
use super::syntax::{File, Node};
use super::variables::{Declared, Variables, is_target_list};
use crate::rubric::Construct;

const BUILTINS: &str = "__import__ abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr \
    classmethod compile complex delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr \
    globals hasattr hash help hex id input int isinstance issubclass iter len list locals map max memoryview min next \
    object oct open ord pow print property quit range repr reversed round set setattr slice sorted staticmethod str sum \
    super tuple type vars zip";

const JAVA_COLLECTIONS: &str = "ArrayDeque ArrayList Collection Deque EnumMap EnumSet HashMap HashSet Hashtable \
    LinkedHashMap LinkedHashSet LinkedList List Map PriorityQueue Queue Set Stack TreeMap TreeSet Vector";
/// A longer receiver is a chain of calls, which no rubric names: in bytes, and in nodes.
const LONGEST_OWNER: usize = 80;
const LARGEST_RECEIVER: usize = 16;
const DEEPEST_PACKAGE: usize = 16;

pub struct Use<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
    /// Other spellings by which a rubric may name it.
    pub aliases: Vec<String>,
}

impl<'a> Use<'a> {
    pub fn new(node: Node<'a>, name: &'a str) -> Self {
        Self { node, name, aliases: Vec::new() }
    }

    pub fn is_named(&self, names: &[String]) -> bool {
        names.iter().any(|name| name == self.name || self.aliases.contains(name))
    }
}

/// A file with what its names mean.
pub struct Scope<'a> {
    pub file: &'a File,
    pub variables: Variables<'a>,
    /// For each name that a Python import binds, its module and, after `from`, its name there.
    imported: BTreeMap<&'a str, (&'a str, Option<&'a str>)>,
    /// The student's own functions and classes, which hide built-ins of the same name.
    defined: BTreeSet<&'a str>,
}

impl<'a> Scope<'a> {
    pub fn of(file: &'a File) -> Self {
        let variables = Variables::of(file);
        let definitions =
            variables.declarations.iter().filter(|it| matches!(it.role, Declared::Function | Declared::Class));
        let defined = definitions.map(|declared| declared.name.text()).collect();
        let mut imported = BTreeMap::new();
        for statement in file.nodes().filter(|node| matches!(node.kind(), "import_statement" | "import_from_statement"))
        {
            let module = statement.field("module_name");
            for item in statement.parts().filter(|part| part.role() == "name") {
                let name = item.field("name").unwrap_or(item).text();
                let origin = module.map_or((name, None), |module| (module.text(), Some(name)));
                imported.insert(item.field("alias").map_or(name, Node::text), origin);
            }
        }
        Self { file, variables, imported, defined }
    }

    pub fn uses(&self, construct: Construct) -> Vec<Use<'a>> {
        if construct == Construct::Variables {
            let mut seen = BTreeSet::new();
            let variables =
                self.variables.declarations.iter().filter(|it| it.is_variable() && seen.insert(it.name.text()));
            return variables.map(|declared| Use::new(declared.name, declared.name.text())).collect();
        }
        let recognise = |node: Node<'a>| match construct {
            Construct::Imports => import(node),
            Construct::Calls => self.call(node),
            Construct::Builtins => self.builtin(node).map(|name| Use::new(node, name)),
            Construct::Collections if self.file.is_java() => java_collection(node).map(|name| Use::new(node, name)),
            Construct::Collections => self.python_collection(node).map(|name| Use::new(node, name)),
            _ => structure(construct, node).map(|name| Use::new(node, name)),
        };
        self.file.nodes().filter_map(recognise).collect()
    }

    fn call(&self, node: Node<'a>) -> Option<Use<'a>> {
        let written = node.callee()?;
        let (owner, name) = match (node.receiver().map(Node::text), self.imported.get(written)) {
            (Some(receiver), _) => {
                (self.imported.get(receiver).map_or(receiver, |(module, name)| name.unwrap_or(module)), written)
            }
            (None, Some((module, name))) => (*module, name.unwrap_or(written)),
            (None, None) => ("", written),
        };
        let aliases =
            if (1..LONGEST_OWNER).contains(&owner.len()) { vec![format!("{owner}.{name}")] } else { Vec::new() };
        Some(Use { node, name, aliases })
    }

    /// A call of a built-in, or its being handed on to be called by another name.
    fn builtin(&self, node: Node<'a>) -> Option<&'a str> {
        if let Some(name) = fetched_by_name(node) {
            return BUILTINS.split(' ').any(|builtin| builtin == name).then_some(name);
        }
        let renamed = node.kind() == "identifier" && !self.file.is_java() && is_handed_on(node);
        let name = if renamed { node.text() } else { node.callee()? };
        let is_builtin = match node.receiver() {
            Some(receiver) => matches!(receiver.text(), "builtins" | "__builtins__"),
            None if renamed && self.variables.names.contains(name) => false,
            None => !self.defined.contains(name) && self.imported.get(name).is_none_or(|from| from.0 == "builtins"),
        };
        (is_builtin && BUILTINS.split(' ').any(|builtin| builtin == name)).then_some(name)
    }

    fn python_collection(&self, node: Node<'a>) -> Option<&'a str> {
        match node.kind() {
            "list" | "tuple" if is_cut_off(node) => None,
            "list" | "list_comprehension" => Some("list"),
            "dictionary" | "dictionary_comprehension" => Some("dict"),
            "set" | "set_comprehension" => Some("set"),
            "tuple" | "expression_list" => (!is_only_punctuation(node)).then_some("tuple"),
            "call" if node.field_text("function") == "dict.fromkeys" => Some("dict"),
            "list_splat_pattern" => is_target_list(node.parent()).then_some("list"),
            "call" | "identifier" => {
                self.builtin(node).filter(|name| matches!(*name, "list" | "tuple" | "dict" | "set" | "frozenset"))
            }
            _ => None,
        }
    }
}

/// Whether a name's value is assigned, or passed to a function that may call it.
fn is_handed_on(name: Node) -> bool {
    let passes_through = |outer: &Node| {
        matches!(
            outer.kind(),
            "parenthesized_expression" | "conditional_expression" | "boolean_operator" | "expression_list"
        )
    };
    let value = name.ancestors().take_while(passes_through).last().unwrap_or(name);
    match (value.parent().kind(), value.role()) {
        ("assignment", "right") | ("named_expression", "value") => true,
        ("argument_list", _) => matches!(value.parent().parent().callee(), Some("map" | "filter" | "iter")),
        _ => false,
    }
}

/// The `exec` of `getattr(__builtins__, "exec")` or of `__builtins__["exec"]`.
fn fetched_by_name(node: Node<'_>) -> Option<&str> {
    let (owner, name) = match node.kind() {
        "call" if node.callee() == Some("getattr") => (node.arguments().next()?, node.arguments().nth(1)?),
        "subscript" => (node.field("value")?, node.field("subscript")?),
        _ => return None,
    };
    let is_builtins = matches!(owner.text(), "builtins" | "__builtins__" | "__builtins__.__dict__");
    (is_builtins && name.kind() == "string").then(|| name.text().trim_matches(['"', '\'']))
}

/// Brackets that follow a name are a call or an index, whatever the parser made of them after an error.
fn is_cut_off(brackets: Node) -> bool {
    const KEYWORDS: &str = "and assert await del elif else except from if in is match not or return while with yield";
    let before = brackets.file.text.get(..brackets.bytes().start).unwrap_or_default().trim_end_matches(' ');
    let word = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    brackets.file.root().has_error() && !word.is_empty() && !KEYWORDS.split(' ').any(|keyword| keyword == word)
}

/// Commas that only spread values over names or over a format: `a, b = 1, 2` and `"%d %d" % (a, b)`.
fn is_only_punctuation(tuple: Node) -> bool {
    let passes_through = |outer: &Node| matches!(outer.kind(), "parenthesized_expression" | "conditional_expression");
    let value = tuple.ancestors().take_while(passes_through).last().unwrap_or(tuple);
    let user = value.parent();
    match user.kind() {
        "assignment" => user.field("left").is_some_and(is_target_list),
        "binary_operator" | "augmented_assignment" => {
            value.role() == "right" && user.field_text("operator").starts_with('%')
        }
        "delete_statement" | "raise_statement" => true,
        _ => false,
    }
}

fn java_collection(node: Node<'_>) -> Option<&str> {
    let known = |name: &&str| JAVA_COLLECTIONS.split(' ').any(|collection| collection == *name);
    match node.kind() {
        "array_creation_expression" => Some("array"),
        "array_initializer" => (node.parent().kind() == "variable_declarator").then_some("array"),
        "object_creation_expression" => node.callee().filter(known),
        "method_invocation" => {
            match (simple_type(node.receiver().filter(|it| it.span().len() < LARGEST_RECEIVER)?.text()), node.callee()?)
            {
                ("Arrays", "asList") => Some("List"),
                (owner, "of" | "copyOf" | "ofEntries") => Some(owner).filter(known),
                _ => None,
            }
        }
        // A collection that a library made, as in `String[] words = line.split(" ")`.
        "variable_declarator" => {
            let value = node.field("value").filter(|value| value.kind() == "method_invocation")?;
            let declared = node.parent().field("type")?;
            let is_array = declared.kind() == "array_type" || node.field("dimensions").is_some();
            let name = if is_array { Some("array") } else { Some(simple_type(declared.text())).filter(known) };
            name.filter(|_| java_collection(value).is_none())
        }
        _ => None,
    }
}

/// Each module of `import a, b` is a use; `from a import b, c` is one.
fn import(node: Node<'_>) -> Option<Use<'_>> {
    let name = match (node.kind(), node.role(), node.parent().kind()) {
        (_, "name", "import_statement") => node.field("name").unwrap_or(node).text(),
        ("import_from_statement", ..) => node.field_text("module_name"),
        ("future_import_statement", ..) => "__future__",
        ("import_declaration", ..) => node.parts().next()?.text(),
        _ => return None,
    };
    let mut aliases: Vec<_> =
        name.match_indices('.').take(DEEPEST_PACKAGE).map(|(dot, _)| name[..dot].to_owned()).collect();
    if node.file.is_java() {
        aliases.push(simple_type(name).to_owned());
    }
    Some(Use { node, name, aliases })
}

fn structure(construct: Construct, node: Node<'_>) -> Option<&str> {
    let is_main = |member: Node| member.kind() == "method_declaration" && member.field_text("name") == "main";
    match (construct, node.kind()) {
        (Construct::Functions, "function_definition" | "method_declaration" | "constructor_declaration") => {
            (!is_main(node)).then(|| node.field_text("name"))
        }
        (
            Construct::Classes,
            "class_definition"
            | "class_declaration"
            | "interface_declaration"
            | "enum_declaration"
            | "record_declaration",
        ) => (!node.field("body")?.parts().any(is_main)).then(|| node.field_text("name")),
        // Python's keyword has the same kind as the expression.
        (Construct::Lambdas, "lambda" | "lambda_expression") if !node.is_leaf() => Some("lambda"),
        (Construct::Try, "try_statement" | "try_with_resources_statement") => Some("try"),
        (Construct::Loops, "while_statement") => Some("while"),
        (Construct::Loops, "for_statement" | "enhanced_for_statement") => Some("for"),
        (Construct::Loops, "do_statement") => Some("do"),
        (Construct::Conditionals, "if_statement") if node.role() != "alternative" => Some("if"),
        (Construct::Conditionals, "switch_expression") => Some("switch"),
        (Construct::Conditionals, "match_statement") => Some("match"),
        _ => None,
    }
}
