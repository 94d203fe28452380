//! A play as the lines that a person would have seen in a terminal.

use super::text::{one_line, shorten};
use crate::model::{Content, Input, Lang, Start, Step, printable};

const WIDEST_LINE: usize = 400;
const FIRST_LINES: usize = 60;
const LAST_LINES: usize = 240;
const WIDEST_DRAW: usize = 80;
const LINES_OF_A_FILE: usize = 8;
const MOST_DRAWS: usize = 12;

#[derive(Debug, Default, PartialEq)]
pub struct Line {
    /// Our own words, shown above the line: the draws made before it ended, or how much is left out.
    pub aside: String,
    /// The same draws, for a page that links them: runs of one range, each with the words that say which.
    pub draws: Vec<(String, Vec<ShownDraw>)>,
    pub printed: String,
    pub typed: Option<String>,
}

#[derive(Debug, PartialEq)]
pub struct ShownDraw {
    pub line: u32,
    /// Such as `1 on line 4`.
    pub words: String,
}

/// The middle of a very long play is left out; the fault is at its end.
pub fn lines(lang: Lang, steps: &[Step]) -> Vec<Line> {
    let mut writer = Writer { lang, lines: Vec::new(), left_out: 0, printed: String::new(), draws: Vec::new() };
    for step in steps {
        match step {
            Step::Output { text } => {
                for (index, piece) in printable(text).split('\n').enumerate() {
                    if index > 0 {
                        writer.end_line(None);
                    }
                    writer.printed.push_str(piece);
                }
            }
            Step::Input { text } => match Input::of(text) {
                Input::Start(start) => writer.show_start(&start),
                Input::Line(line) => writer.end_line(Some(shorten(&one_line(line), WIDEST_LINE))),
                Input::End => writer.end_line(Some(say!(lang, "report-end-of-input"))),
            },
            Step::Draw { text, line, .. } => writer.draws.push((*line, text)),
        }
    }
    writer.finish()
}

pub fn plain(lang: Lang, steps: &[Step]) -> String {
    let mut text = String::new();
    for Line { aside, printed, typed, .. } in lines(lang, steps) {
        if !aside.is_empty() {
            text.push_str(&format!("[{aside}]\n"));
        }
        text.push_str(&format!("{printed}{}\n", typed.map(|typed| typed + "⏎").unwrap_or_default()));
    }
    text
}

struct Writer<'a> {
    lang: Lang,
    lines: Vec<Line>,
    left_out: usize,
    printed: String,
    draws: Vec<(u32, &'a str)>,
}

impl Writer<'_> {
    fn show_start(&mut self, Start { args, files, today, .. }: &Start) {
        let lang = self.lang;
        let mut lines = Vec::from_iter(today.map(|date| say!(lang, "report-start-today", date = date.to_string())));
        for (name, content) in files {
            let Content::Text(text) = content else {
                lines.push(say!(lang, "report-start-long-file", name = name));
                continue;
            };
            lines.push(say!(lang, "report-start-file", name = name));
            lines.extend(text.lines().take(LINES_OF_A_FILE).map(|line| format!("│ {line}")));
            lines.extend(text.lines().nth(LINES_OF_A_FILE).map(|_| "│ …".to_owned()));
        }
        let quoted =
            |word: &String| if word.is_empty() || word.contains(' ') { format!("\"{word}\"") } else { word.clone() };
        let words = args.iter().map(quoted).collect::<Vec<_>>().join(" ");
        lines.extend((!args.is_empty()).then(|| say!(lang, "report-start-args", words = words)));
        for line in lines {
            self.printed = printable(&line).replace('\n', " ");
            self.end_line(None);
        }
    }

    fn end_line(&mut self, typed: Option<String>) {
        let draws = self.take_draws();
        let run = |(range, draws): &(String, Vec<ShownDraw>)| {
            format!("{range} {}.", draws.iter().map(|drawn| &*drawn.words).collect::<Vec<_>>().join(", "))
        };
        let aside = draws.iter().map(run).collect::<Vec<_>>().join(" ");
        self.lines.push(Line { aside, draws, printed: shorten(&self.printed, WIDEST_LINE), typed });
        self.printed.clear();
        if self.lines.len() > FIRST_LINES + 2 * LAST_LINES {
            self.drop_middle();
        }
    }

    fn take_draws(&mut self) -> Vec<(String, Vec<ShownDraw>)> {
        let (draws, lang) = (std::mem::take(&mut self.draws), self.lang);
        let mut runs: Vec<(String, Vec<ShownDraw>)> = Vec::new();
        for &(line, text) in draws.iter().take(MOST_DRAWS) {
            let text = shorten(&one_line(text), WIDEST_DRAW);
            let (call, value) = text.rsplit_once(" = ").unwrap_or(("", &text));
            let ends = call.strip_prefix("random(").and_then(|rest| rest.strip_suffix(')')?.split_once(".."));
            let range = match ends {
                Some((low, high)) => say!(lang, "report-draws-whole", low = low, high = high),
                None if call == "random()" => say!(lang, "report-draws-real"),
                None => say!(lang, "report-draws"),
            };
            let drawn = ShownDraw { line, words: say!(lang, "report-drawn", value = value, line = line) };
            match runs.last_mut() {
                Some((last, run)) if *last == range => run.push(drawn),
                _ => runs.push((range, vec![drawn])),
            }
        }
        if let Some((_, run)) = runs.last_mut().filter(|_| draws.len() > MOST_DRAWS) {
            run.push(ShownDraw { line: 0, words: say!(lang, "delivery-more", count = draws.len() - MOST_DRAWS) });
        }
        runs
    }

    fn drop_middle(&mut self) {
        self.left_out += self.lines.drain(FIRST_LINES..self.lines.len() - LAST_LINES).count();
    }

    fn finish(mut self) -> Vec<Line> {
        if !self.printed.is_empty() || !self.draws.is_empty() {
            self.end_line(None);
        }
        if self.lines.len() > FIRST_LINES + LAST_LINES {
            self.drop_middle();
            let aside = say!(self.lang, "report-lines-left-out", count = self.left_out);
            self.lines.insert(FIRST_LINES, Line { aside, ..Line::default() });
        }
        self.lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_follows_its_prompt_and_a_draw_never_splits_a_line() {
        let steps = [
            Step::Output { text: "\x1b[31mRoom".into() },
            Step::Draw { share: 0.5, outcomes: Some(2), text: "random(0..1) = 1".into(), line: 3 },
            Step::Output { text: "? ".into() },
            Step::Input { text: "5".into() },
            Step::Output { text: "Lit: 4\n".into() },
        ];
        assert_eq!(plain(Lang::En, &steps), "[Drawn from 0 to 1: 1 on line 3.]\nRoom? 5⏎\nLit: 4\n");
    }

    #[test]
    fn a_flood_keeps_its_start_and_end_and_counts_the_rest() {
        let text = (1..=5000).map(|number| format!("{number}\n")).collect();
        let lines = lines(Lang::En, &[Step::Output { text }]);
        assert_eq!((lines.len(), &*lines[0].printed, &*lines[300].printed), (301, "1", "5000"));
        assert_eq!(lines[FIRST_LINES].aside, "4700 lines are left out.");
    }
}
