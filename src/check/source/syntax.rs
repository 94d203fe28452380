//! A syntax tree laid out flat, in source order. Parents and subtrees cost nothing to reach, and no walk recurses.

use std::ops::Range;

use tree_sitter::Tree;
use unicode_normalization::{UnicodeNormalization, is_nfkc};

use crate::model::{Language, Source};
use crate::syntax::parse;

/// For a whole program. A long exercise has a few thousand.
const MOST_NODES: usize = 300_000;
/// Bounds that keep the cost linear on hostile code, and that no exercise's expression reaches.
const MOST_ANCESTORS: usize = 64;
const MOST_CONTENTS: usize = 200;
const CHILDREN_OF_A_HEADING: usize = 16;

pub struct File {
    pub path: String,
    pub language: Language,
    pub text: String,
    pub tree: Tree,
    pub depth: usize,
    entries: Vec<FlatNode>,
    line_starts: Vec<usize>,
    /// The rows on which the parser had to skip or invent something.
    broken_rows: Vec<bool>,
}

struct FlatNode {
    kind: &'static str,
    field: &'static str,
    id: usize,
    parent: usize,
    /// One past the index of the last descendant.
    end: usize,
    bytes: Range<usize>,
    row: usize,
    named: bool,
    has_error: bool,
    in_error: bool,
}

impl File {
    pub fn parse_all(sources: &[Source]) -> Option<Vec<Self>> {
        let mut nodes = 0;
        let within_budget = |source: &Source| {
            let file = Self::parse(&source.path, source.language, &source.text)?;
            nodes += file.entries.len();
            (nodes <= MOST_NODES).then_some(file)
        };
        sources.iter().map(within_budget).collect()
    }

    pub fn parse(path: &str, language: Language, text: &str) -> Option<Self> {
        let file = Self::parse_as_written(path, language, text.trim_start_matches('\u{feff}'))?;
        file.with_plain_names().map_or(Some(file), |text| Self::parse_as_written(path, language, &text))
    }

    /// The text with its names as Python reads them, where that differs: `ｅxec` is `exec`.
    fn with_plain_names(&self) -> Option<String> {
        let (mut plain, mut from) = (String::new(), 0);
        let names = self.nodes().filter(|node| !self.is_java() && node.kind() == "identifier" && !is_nfkc(node.text()));
        for name in names {
            plain.extend(self.text[from..name.bytes().start].chars().chain(name.text().nfkc()));
            from = name.bytes().end;
        }
        (from > 0).then(|| plain + &self.text[from..])
    }

    fn parse_as_written(path: &str, language: Language, text: &str) -> Option<Self> {
        let tree = parse(language, text).filter(|tree| tree.root_node().descendant_count() <= MOST_NODES)?;
        let line_starts: Vec<_> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut broken_rows = vec![false; line_starts.len()];
        let (entries, depth) = flatten(&tree, &line_starts, &mut broken_rows);
        Some(Self {
            path: path.to_owned(),
            language,
            text: text.to_owned(),
            tree,
            depth,
            entries,
            line_starts,
            broken_rows,
        })
    }

    pub fn root(&self) -> Node<'_> {
        Node { file: self, index: 0 }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().subtree()
    }

    pub fn is_java(&self) -> bool {
        // A third language must stop the build here: every caller takes what is not Java for Python.
        match self.language {
            Language::Java => true,
            Language::Python => false,
        }
    }

    pub fn rows(&self) -> usize {
        self.line_starts.len()
    }

    /// The blanks that a row starts with.
    pub fn margin(&self, row: usize) -> &str {
        let rest = &self.text[self.line_starts[row]..];
        &rest[..rest.len() - rest.trim_start_matches([' ', '\t']).len()]
    }
}

/// The nodes in source order, and the greatest depth.
fn flatten(tree: &Tree, line_starts: &[usize], broken_rows: &mut [bool]) -> (Vec<FlatNode>, usize) {
    let mut entries: Vec<FlatNode> = Vec::with_capacity(tree.root_node().descendant_count());
    let mut cursor = tree.walk();
    let mut open: Vec<usize> = Vec::new();
    let mut depth = 0;
    // After a long string that never closes, the parser takes prose for code.
    let mut in_open_string = false;
    loop {
        let node = cursor.node();
        let parent = open.last().map(|&parent| &entries[parent]);
        let skipped = parent.is_some_and(|parent| parent.kind == "ERROR");
        let row = line_starts.partition_point(|&start| start <= node.start_byte()) - 1;
        let stray = (skipped || node.is_error()) && node.child_count() == 0 && !node.kind().ends_with("comment");
        broken_rows[row] |= stray || node.is_missing() || (node.is_error() && parent.is_some());
        in_open_string |= skipped && matches!(node.kind(), "string_start" | "\"\"\"") && node.byte_range().len() >= 3;
        let entry = FlatNode {
            kind: node.kind(),
            field: cursor.field_name().unwrap_or_default(),
            id: node.id(),
            parent: open.last().copied().unwrap_or_default(),
            end: 0,
            bytes: node.byte_range(),
            row,
            named: node.is_named(),
            has_error: node.has_error(),
            in_error: in_open_string || node.is_error() || parent.is_some_and(|parent| parent.in_error),
        };
        open.push(entries.len());
        entries.push(entry);
        depth = depth.max(open.len());
        if cursor.goto_first_child() {
            continue;
        }
        loop {
            if let Some(closed) = open.pop() {
                entries[closed].end = entries.len();
            }
            if cursor.goto_next_sibling() {
                break;
            }
            if !cursor.goto_parent() {
                return (entries, depth);
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub file: &'a File,
    /// Its place in source order.
    pub index: usize,
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a FlatNode {
        &self.file.entries[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    pub fn kind(self) -> &'static str {
        self.entry().kind
    }

    /// The field of its parent that it fills, or "".
    pub fn role(self) -> &'static str {
        self.entry().field
    }

    /// The id that tree-sitter gives the same node.
    pub fn id(self) -> usize {
        self.entry().id
    }

    pub fn text(self) -> &'a str {
        self.file.text.get(self.bytes()).unwrap_or_default()
    }

    pub fn bytes(self) -> Range<usize> {
        self.entry().bytes.clone()
    }

    /// Counted from 0.
    pub fn row(self) -> usize {
        self.entry().row
    }

    /// The indices of itself and its descendants.
    pub fn span(self) -> Range<usize> {
        self.index..self.entry().end
    }

    pub fn is_leaf(self) -> bool {
        self.span().len() == 1
    }

    pub fn is_comment(self) -> bool {
        matches!(self.kind(), "comment" | "line_comment" | "block_comment")
    }

    pub fn starts_line(self) -> bool {
        let before = self.file.text.get(self.file.line_starts[self.row()]..self.bytes().start).unwrap_or_default();
        !self.bytes().is_empty() && before.trim_end_matches([' ', '\t']).is_empty()
    }

    pub fn has_error(self) -> bool {
        self.entry().has_error
    }

    pub fn on_broken_row(self) -> bool {
        self.file.broken_rows[self.row()]
    }

    /// Whether this reading of the code may be an artefact of a syntax error.
    pub fn is_guess(self) -> bool {
        if self.entry().in_error || self.on_broken_row() {
            return true;
        }
        // The doubt spreads over one statement or heading. An error in a body leaves none about what holds it.
        let outwards = [self].into_iter().chain(self.ancestors());
        outwards.take_while(|outer| !outer.is_block() && !outer.is_compound()).any(Self::has_error)
    }

    fn is_compound(self) -> bool {
        self.children().take(CHILDREN_OF_A_HEADING).any(Self::is_block)
    }

    /// The root is its own parent.
    pub fn parent(self) -> Self {
        self.at(self.entry().parent)
    }

    /// The nearest ones only, which keeps the cost linear however deep the code nests.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| (node.index > 0).then(|| node.parent())).skip(1).take(MOST_ANCESTORS)
    }

    pub fn subtree(self) -> impl Iterator<Item = Self> {
        self.span().map(move |index| self.at(index))
    }

    /// The start of the subtree: all of any ordinary expression, at a bounded cost.
    pub fn contents(self) -> impl Iterator<Item = Self> {
        self.subtree().take(MOST_CONTENTS)
    }

    fn siblings_from(self, first: usize, end: usize) -> impl Iterator<Item = Self> {
        let within = move |index: usize| (index < end).then(|| self.at(index));
        std::iter::successors(within(first), move |node| within(node.span().end))
    }

    /// Punctuation and comments included.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.siblings_from(self.index + 1, self.span().end)
    }

    pub fn is_part(self) -> bool {
        self.entry().named && !self.is_comment() && self.kind() != "line_continuation"
    }

    /// The children that are neither punctuation nor comments.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_part())
    }

    pub fn next_part(self) -> Option<Self> {
        self.siblings_from(self.span().end, self.parent().span().end).find(|sibling| sibling.is_part())
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.role() == name)
    }

    /// The text of a field, or "".
    pub fn field_text(self, name: &str) -> &'a str {
        self.field(name).map_or("", Self::text)
    }
}
