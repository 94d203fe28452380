//! Whether lines follow the file's own indentation. Each block is measured from its heading, so a misplaced
//! heading costs one line and not everything under it.

use std::collections::BTreeMap;

use super::count::{Count, StyledFile};
use crate::check::source::syntax::{File, Node};
use crate::model::Lang;

const USUAL_STEP: usize = 4;
const TAB_WIDTHS: [usize; 3] = [4, 8, 2];

pub fn measure(units: &[StyledFile], lang: Lang) -> Count {
    let mut measure = Count::default();
    for (file, _) in units {
        let blocks = blocks(file);
        // The width of a tab is the editor's choice, so the kindest one is taken.
        let tabs: &[usize] = if file.text.contains('\t') { &TAB_WIDTHS } else { &[USUAL_STEP] };
        let ways = tabs.iter().map(|&tab| Indents::of(file, &blocks, tab));
        let Some(indents) = ways.min_by_key(|indents| indents.faults.len()) else { continue };
        measure.total += indents.lines;
        for (row, (fault, _)) in indents.faults {
            measure.fault(file, row, || say!(lang, "source-indentation", fault = fault));
        }
    }
    measure
}

/// The rows of a block on which something of its own starts.
struct Block {
    /// The row of its heading, and that of the `if` or `try` that began the chain. The file itself has none.
    headings: Option<[usize; 2]>,
    open: Option<usize>,
    members: Vec<usize>,
    close: Option<usize>,
    /// A row that starts with the block's `else`, `catch` or `finally`.
    link: Option<usize>,
    /// `case` labels may be level with their `switch`.
    may_be_level: bool,
}

fn blocks(file: &File) -> Vec<Block> {
    // Python's blocks are its indentation, so after a syntax error they cannot be trusted.
    let first_error = file.nodes().find(|node| !file.is_java() && node.on_broken_row());
    let is_sound = |node: Node| !node.on_broken_row() && first_error.is_none_or(|error| node.row() < error.row());
    let own_row = |node: Node| (node.starts_line() && is_sound(node)).then(|| node.row());
    let mut chain_rows: Vec<usize> = Vec::new();
    let mut blocks = Vec::new();
    for node in file.nodes() {
        let owner = node.parent();
        let continues = node.role() == "alternative" || matches!(node.kind(), "catch_clause" | "finally_clause");
        chain_rows.push(if continues { chain_rows[owner.index] } else { node.row() });
        let is_body = file.is_java()
            && (owner.is_loop() || owner.kind() == "if_statement")
            && matches!(node.role(), "body" | "consequence" | "alternative");
        let is_else_if = node.role() == "alternative" && node.kind() == "if_statement";
        if !(node.is_block() || is_body) || is_else_if || (node.index > 0 && owner.kind() == "ERROR") {
            continue;
        }
        let keyword = match node.role() {
            _ if !file.is_java() => None,
            "alternative" => owner.children().find(|child| child.kind() == "else"),
            _ if owner.role() == "alternative" && owner.kind() == "if_statement" => {
                owner.parent().children().find(|child| child.kind() == "else")
            }
            _ => matches!(owner.kind(), "catch_clause" | "finally_clause").then_some(owner),
        };
        let headings = match node.kind() {
            _ if node.index == 0 => None,
            _ if node.is_statement() && owner.kind() != "switch_block_statement_group" => Some([node.row(); 2]),
            _ if node.role() == "alternative" => Some([keyword.unwrap_or(owner).row(), chain_rows[owner.index]]),
            _ => Some([owner.row(), chain_rows[owner.index]]),
        };
        let brace = |kind| node.children().find(|child| node.is_block() && child.kind() == kind).and_then(own_row);
        let members = match node.is_block() {
            true => {
                node.parts().filter(|part| part.is_statement() && part.kind() != "block").filter_map(own_row).collect()
            }
            false => own_row(node).into_iter().collect(),
        };
        let (open, close, link) = (brace("{"), brace("}"), keyword.and_then(own_row));
        blocks.push(Block { headings, open, members, close, link, may_be_level: node.kind() == "switch_block" });
    }
    blocks
}

struct Indents {
    widths: Vec<usize>,
    /// The file's usual distance from a heading to its body.
    step: usize,
    lines: usize,
    /// For each row at fault, what is wrong and the width that it should have.
    faults: BTreeMap<usize, (&'static str, usize)>,
}

impl Indents {
    fn of(file: &File, blocks: &[Block], tab: usize) -> Self {
        let advance = |width: usize, blank| if blank == b'\t' { (width / tab + 1) * tab } else { width + 1 };
        let widths: Vec<_> = (0..file.rows()).map(|row| file.margin(row).bytes().fold(0, advance)).collect();
        let depth = |block: &Block, row: usize| widths[row].checked_sub(widths[block.headings?[0]]);
        let steps = blocks.iter().filter_map(|block| {
            let inset_brace = block.open.and_then(|open| depth(block, open)).filter(|&inset| inset > 0);
            inset_brace.or_else(|| depth(block, *block.members.first()?))
        });
        let step = commonest(steps.filter(|&step| step > 0), |step| step == USUAL_STEP).unwrap_or(USUAL_STEP);
        // Some styles put braces level with the body.
        let insets = blocks.iter().filter_map(|block| depth(block, block.close?));
        let inset_braces = commonest(insets, |inset| inset == 0) == Some(step);

        let mut indents = Self { widths, step, lines: 0, faults: BTreeMap::new() };
        for block in blocks {
            indents.check(block, inset_braces);
        }
        indents
    }

    fn check(&mut self, block: &Block, inset_braces: bool) {
        let Some([heading, chain]) = block.headings else {
            let margin = commonest(block.members.iter().map(|&row| self.widths[row]), |width| width == 0);
            block.members.iter().for_each(|&row| self.expect(row, &[margin.unwrap_or(0)], None));
            return;
        };
        let chain_bases = [self.proper(chain), self.widths[chain]];
        if let Some(link) = block.link {
            self.expect(link, &chain_bases, Some("link"));
        }
        let bases = [chain_bases[0], chain_bases[1], self.proper(heading), self.widths[heading]];
        let mut levels = bases.map(|base| base + self.step).to_vec();
        let mut braces = bases.to_vec();
        if inset_braces {
            braces.extend(&levels);
        }
        if let Some(open) = block.open.filter(|&open| open != heading) {
            self.expect(open, &[&braces[..], &levels[..]].concat(), Some("brace"));
            levels.push(self.widths[open] + self.step);
            braces.push(self.widths[open]);
        }
        if block.may_be_level {
            levels.extend(bases);
        }
        self.check_members(&block.members, &levels, bases.into_iter().min().unwrap_or(0));
        if let Some(close) = block.close {
            self.expect(close, &braces, Some("brace"));
        }
    }

    fn check_members(&mut self, rows: &[usize], levels: &[usize], base: usize) {
        let widths = rows.iter().map(|&row| self.widths[row]);
        let usual =
            commonest(widths.filter(|width| *width > base || levels.contains(width)), |width| levels.contains(&width));
        let level = usual.unwrap_or(levels[0]);
        let well_placed = rows.iter().filter(|&&row| levels.contains(&self.widths[row])).count();
        // A block that is in line with itself but at an unusual depth is one fault.
        let mut to_mark = well_placed.max(1);
        for &row in rows {
            let width = self.widths[row];
            if levels.contains(&level) {
                self.expect(row, &[level], None);
            } else if width != level {
                self.expect(row, &[&[level], levels].concat(), None);
            } else if to_mark > 0 {
                to_mark -= 1;
                self.expect(row, levels, Some("step"));
            } else {
                self.lines += 1;
            }
        }
    }

    /// Where a row is, or where it should be if it is at fault.
    fn proper(&self, row: usize) -> usize {
        self.faults.get(&row).map_or(self.widths[row], |&(_, proper)| proper)
    }

    fn expect(&mut self, row: usize, allowed: &[usize], fault: Option<&'static str>) {
        self.lines += 1;
        if !allowed.contains(&self.widths[row]) {
            let direction = if self.widths[row] > allowed[0] { "deep" } else { "shallow" };
            self.faults.insert(row, (fault.unwrap_or(direction), allowed[0]));
        }
    }
}

fn commonest(values: impl Iterator<Item = usize>, wins_ties: impl Fn(usize) -> bool) -> Option<usize> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().rev().max_by_key(|&(value, count)| (count, wins_ties(value))).map(|(value, _)| value)
}
