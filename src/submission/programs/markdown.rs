//! Code inside Markdown fences, on the lines where it was delivered.

use std::ops::Range;

use crate::model::Language;

struct Block {
    lines: Range<usize>,
    indent: usize,
}

fn is_fence(line: &str) -> bool {
    let line = line.trim();
    ["```", "~~~"].iter().any(|fence| line.starts_with(fence)) && !line.trim_start_matches('`').contains('`')
}

pub fn has_fence(text: &str) -> bool {
    text.lines().any(is_fence)
}

/// Each block in which `recognise` finds a language.
pub fn code(text: &str, recognise: impl Fn(&str) -> Option<Language>) -> Vec<(Language, String)> {
    /// Each copy is as long as the document, so their number is bounded.
    const MOST_BLOCKS: usize = 32;
    let lines: Vec<&str> = text.lines().collect();
    let found = blocks(&lines).into_iter().filter_map(|block| {
        let mut code = String::new();
        for line in &lines[block.lines.clone()] {
            let indent = line.bytes().take(block.indent).take_while(|&byte| byte == b' ').count();
            code.extend([&line[indent..], "\n"]);
        }
        Some((recognise(&code)?, "\n".repeat(block.lines.start) + &code))
    });
    found.take(MOST_BLOCKS).collect()
}

fn blocks(lines: &[&str]) -> Vec<Block> {
    let fences: Vec<usize> = (0..lines.len()).filter(|&line| is_fence(lines[line])).collect();
    let block = |pair: &[usize]| Block {
        lines: pair[0] + 1..pair.get(1).copied().unwrap_or(lines.len()),
        indent: lines[pair[0]].len() - lines[pair[0]].trim_start_matches(' ').len(),
    };
    match fences[..] {
        // Only the closing fence was pasted.
        [only] if lines[only + 1..].iter().all(|line| line.trim().is_empty()) => {
            vec![Block { lines: 0..only, indent: 0 }]
        }
        _ => fences.chunks(2).map(block).collect(),
    }
}
