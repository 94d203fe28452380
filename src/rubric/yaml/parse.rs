use std::collections::HashMap;

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Span};

use super::tree::{Mistake, Node, Spot, Value};

const DEEPEST: usize = 32;
const LONGEST_COLLECTION: usize = 2000;
/// The size of a file with its aliases expanded: its text, and [`NODE_SIZE`] for each value.
const LARGEST_EXPANSION: usize = 4 << 20;
const NODE_SIZE: usize = 32;

pub fn parse(text: &str, file: usize) -> Result<Node, Mistake> {
    let start = Spot { file, line: 1, ..Spot::default() };
    parse_if_any(text, file, LONGEST_COLLECTION)?
        .ok_or_else(|| Mistake::at(start, "the rubric is empty").help("`corrige rubric new` writes one to start from"))
}

/// `None` for a file with nothing but comments.
pub fn parse_if_any(text: &str, file: usize, longest: usize) -> Result<Option<Node>, Mistake> {
    let mut reader =
        Reader { parser: Parser::new_from_str(text), text, file, longest, anchors: HashMap::new(), size: 0 };
    let mut root = None;
    loop {
        match reader.next()? {
            (Event::StreamEnd, _) => return Ok(root),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, spot) => {
                let node = reader.node(event, spot, 0)?;
                if !node.is_null() && root.replace(node).is_some() {
                    return Err(Mistake::at(spot, "the file must be one YAML document").help("remove the `---` above"));
                }
            }
        }
    }
}

struct Reader<'a> {
    parser: Parser<'a, saphyr_parser::StrInput<'a>>,
    text: &'a str,
    file: usize,
    /// The most values in one list or map.
    longest: usize,
    anchors: HashMap<usize, Node>,
    size: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Spot), Mistake> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, self.spot(span))),
            Some(Err(error)) => Err(self.syntax(&error)),
            None => Err(Mistake::at(Spot { file: self.file, line: 1, ..Spot::default() }, "the YAML is cut short")),
        }
    }

    fn spot(&self, Span { start, end, .. }: Span) -> Spot {
        let length = if end.line() == start.line() { end.col().saturating_sub(start.col()) } else { 1 };
        Spot { file: self.file, line: start.line(), column: start.col(), length }
    }

    fn syntax(&self, error: &ScanError) -> Mistake {
        let spot = self.spot(Span::empty(*error.marker()));
        if error.info().contains("recursion limit") {
            return too_deep(spot);
        }
        let line = self.text.lines().nth(spot.line.saturating_sub(1)).unwrap_or_default();
        let help = if line.chars().take_while(|c| c.is_whitespace()).any(|c| c == '\t') {
            "indent with spaces; YAML does not allow tabs there"
        } else if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| self.text.lines().any(|l| l.starts_with(mark))) {
            "the file has the marks of a git conflict; resolve it first"
        } else {
            "check the indentation, and put quotes around text that has `: `, ` #`, brackets or braces"
        };
        Mistake::at(spot, format!("this is not valid YAML: {}", error.info())).help(help)
    }

    fn node(&mut self, event: Event<'a>, spot: Spot, depth: usize) -> Result<Node, Mistake> {
        if depth > DEEPEST {
            return Err(too_deep(spot));
        }
        let (value, anchor) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                self.size += text.len();
                (Value::Scalar { text: text.into_owned(), plain: style == ScalarStyle::Plain && tag.is_none() }, anchor)
            }
            Event::SequenceStart(anchor, _) => (Value::List(self.children(depth)?), anchor),
            Event::MappingStart(anchor, _) => (Value::Map(entries(self.children(depth)?)?), anchor),
            Event::Alias(anchor) => {
                let node = self.anchors.get(&anchor).ok_or_else(|| Mistake::at(spot, "this alias is inside itself"))?;
                let (size, height) = measure(node);
                if depth + height > DEEPEST {
                    return Err(too_deep(spot));
                }
                self.size += size;
                (node.value.clone(), 0)
            }
            _ => return Err(Mistake::at(spot, "a value is missing here")),
        };
        let node = Node { value, spot };
        self.size += NODE_SIZE;
        if anchor != 0 {
            self.size += measure(&node).0;
            self.anchors.insert(anchor, node.clone());
        }
        if self.size > LARGEST_EXPANSION {
            return Err(Mistake::at(spot, "the file is too large once its aliases are expanded")
                .help("use fewer aliases inside aliases; in a rubric, `generate` makes many cases from a few lines"));
        }
        Ok(node)
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Node>, Mistake> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, _) => return Ok(children),
                (_, spot) if children.len() == self.longest => {
                    return Err(Mistake::at(spot, format!("a list or map holds at most {} values", self.longest)));
                }
                (event, spot) => children.push(self.node(event, spot, depth + 1)?),
            }
        }
    }
}

fn too_deep(spot: Spot) -> Mistake {
    Mistake::at(spot, format!("the file is nested more than {DEEPEST} levels deep"))
}

/// A node's size and its levels below itself.
fn measure(node: &Node) -> (usize, usize) {
    let add = |(size, height): (usize, usize), child| {
        let (more, below) = measure(child);
        (size + more, height.max(below + 1))
    };
    match &node.value {
        Value::Scalar { text, .. } => (NODE_SIZE + text.len(), 0),
        Value::List(items) => items.iter().fold((NODE_SIZE, 0), add),
        Value::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).fold((NODE_SIZE, 0), add),
    }
}

/// Pairs keys with values, and fills in what `<<: *other` brings.
fn entries(children: Vec<Node>) -> Result<Vec<(Node, Node)>, Mistake> {
    let mut children = children.into_iter();
    let (mut entries, mut brought, mut lines) = (Vec::new(), Vec::new(), HashMap::new());
    while let (Some(key), Some(mut value)) = (children.next(), children.next()) {
        let name = key.text().ok_or_else(|| Mistake::at(key.spot, "a key must be a word"))?;
        if let Some(first) = lines.insert(name.to_owned(), key.spot.line) {
            return Err(Mistake::at(key.spot, format!("`{name}` is given twice"))
                .help(format!("it is on line {first} too; keep one")));
        }
        if value.is_null() {
            value.spot = key.spot;
        }
        match value.value {
            Value::List(maps) if name == "<<" => brought.extend(maps),
            _ if name == "<<" => brought.push(value),
            _ => entries.push((key, value)),
        }
    }
    for map in brought {
        let Value::Map(more) = map.value else { return Err(Mistake::at(map.spot, "`<<` takes the alias of a map")) };
        let is_new = |(key, _): &(Node, Node)| lines.insert(key.text().unwrap_or_default().to_owned(), 0).is_none();
        entries.extend(more.into_iter().filter(is_new));
    }
    Ok(entries)
}
