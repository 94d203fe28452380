//! Whether each key part has a comment: one that names it, or one on or just above its code.

use std::collections::{BTreeMap, BTreeSet};

use super::comment_lines::{CommentLine, comment_lines};
use super::count::{Count, StyledFile};
use super::key_parts::{self, KeyRows, names};
use crate::check::source::syntax::File;
use crate::model::Lang;
use crate::rubric::Style;

/// How many rows of code a comment introduces: a few in any case, and more if no blank line breaks them.
const NEAR: usize = 3;
const PARAGRAPH: usize = 12;

pub fn measure(units: &[StyledFile], topics: &BTreeMap<String, Vec<String>>, lang: Lang) -> Count {
    let mut commented = BTreeSet::new();
    let mut places = BTreeMap::new();
    for (file, variables) in units {
        let key_rows = key_parts::find(file, variables, topics.get("victory").map_or(&[], Vec::as_slice));
        for &(row, topic) in &key_rows {
            places.entry(topic).or_insert((*file, row));
        }
        let mut prose = comment_lines(file, variables);
        prose.retain(|line| !line.is_code && line.text.chars().filter(|c| c.is_alphabetic()).count() >= 2);
        let rows = Rows::of(file, &prose);
        for line in &prose {
            commented
                .extend(topics.iter().filter(|(_, words)| names(line.text, words)).map(|(topic, _)| topic.as_str()));
            commented.extend(rows.introduced_by(line, &key_rows));
        }
    }
    let mut measure = Count::default();
    for topic in Style::TOPICS.into_iter().filter(|&topic| topics.contains_key(topic)) {
        measure.total += 1;
        if !commented.contains(topic) {
            let part = say!(lang, "source-topic", topic = topic);
            match places.get(topic) {
                Some(&(file, row)) => measure.fault(file, row, || say!(lang, "source-uncommented", part = part)),
                None => measure.fault(units[0].0, 0, || say!(lang, "source-unmentioned", part = part)),
            }
        }
    }
    measure
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Blank,
    Prose,
    Import,
    Code,
}

struct Rows(Vec<Row>);

impl Rows {
    fn of(file: &File, prose: &[CommentLine]) -> Self {
        let mut rows = vec![Row::Blank; file.rows()];
        for node in file.nodes().filter(|node| node.is_leaf() && !node.is_comment() && !node.parent().is_docstring()) {
            if rows[node.row()] != Row::Import {
                rows[node.row()] = if node.kind() == "import" { Row::Import } else { Row::Code };
            }
        }
        for line in prose.iter().filter(|line| !line.trails) {
            if let Some(row @ Row::Blank) = rows.get_mut(line.row) {
                *row = Row::Prose;
            }
        }
        Self(rows)
    }

    /// The key parts on the first row of key code that the comment reaches.
    fn introduced_by(&self, comment: &CommentLine, key_rows: &KeyRows) -> Vec<&'static str> {
        let (first, reach) = if comment.trails { (comment.row, 1) } else { (comment.row + 1, PARAGRAPH) };
        let (mut code_rows, mut broken) = (0, false);
        for (row, &kind) in self.0.iter().enumerate().skip(first).take(2 * PARAGRAPH) {
            match kind {
                Row::Blank => broken |= code_rows > 0,
                // What stands above the imports is the file's title.
                Row::Prose | Row::Import => break,
                Row::Code if code_rows >= if broken { NEAR } else { reach } => break,
                Row::Code => {
                    code_rows += 1;
                    let topics: Vec<_> = key_rows.range((row, "")..(row + 1, "")).map(|&(_, topic)| topic).collect();
                    if !topics.is_empty() {
                        return topics;
                    }
                }
            }
        }
        Vec::new()
    }
}
