//! A play as the lines that a person would have seen in a terminal.

use super::text::{one_line, shorten};
use crate::model::{Lang, Step, printable};

const WIDEST_LINE: usize = 400;
const FIRST_LINES: usize = 60;
const LAST_LINES: usize = 240;
const MOST_DRAWS: usize = 12;

#[derive(Debug, Default, PartialEq)]
pub struct Line {
    /// Our own words, shown above the line: the draws made before it ended, or how much is left out.
    pub aside: String,
    pub printed: String,
    pub typed: Option<String>,
}

/// The middle of a very long play is left out; the fault is at its end.
pub fn lines(lang: Lang, steps: &[Step]) -> Vec<Line> {
    let mut screen = Screen { lang, lines: Vec::new(), left_out: 0, printed: String::new(), draws: Vec::new() };
    for step in steps {
        match step {
            Step::Output { text } => {
                for (index, piece) in printable(text).split('\n').enumerate() {
                    if index > 0 {
                        screen.end_line(None);
                    }
                    screen.printed.push_str(piece);
                }
            }
            Step::Input { text } => screen.end_line(Some(shorten(&one_line(text), WIDEST_LINE))),
            Step::Draw { text, line, .. } => screen.draws.push((*line, text)),
        }
    }
    screen.finish()
}

pub fn plain(lang: Lang, steps: &[Step]) -> String {
    let mut text = String::new();
    for Line { aside, printed, typed } in lines(lang, steps) {
        if !aside.is_empty() {
            text.push_str(&format!("[{aside}]\n"));
        }
        text.push_str(&format!("{printed}{}\n", typed.map(|typed| typed + "⏎").unwrap_or_default()));
    }
    text
}

struct Screen<'a> {
    lang: Lang,
    lines: Vec<Line>,
    left_out: usize,
    printed: String,
    draws: Vec<(u32, &'a str)>,
}

impl Screen<'_> {
    fn end_line(&mut self, typed: Option<String>) {
        let aside = self.take_draws();
        self.lines.push(Line { aside, printed: shorten(&self.printed, WIDEST_LINE), typed });
        self.printed.clear();
        if self.lines.len() > FIRST_LINES + 2 * LAST_LINES {
            self.drop_middle();
        }
    }

    fn take_draws(&mut self) -> String {
        let draws = std::mem::take(&mut self.draws);
        if draws.is_empty() {
            return String::new();
        }
        let mut shown: Vec<String> = draws
            .iter()
            .take(MOST_DRAWS)
            .map(|(line, text)| format!("L{line} {}", shorten(&one_line(text), 60)))
            .collect();
        if draws.len() > MOST_DRAWS {
            shown.push(format!("+{}", draws.len() - MOST_DRAWS));
        }
        say!(self.lang, "report-draws", draws = shown.join(" · "))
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
            Step::Draw { share: 0.5, outcomes: Some(2), text: "randint(0, 1) = 1".into(), line: 3 },
            Step::Output { text: "? ".into() },
            Step::Input { text: "5".into() },
            Step::Output { text: "Lit: 4\n".into() },
        ];
        assert_eq!(plain(Lang::En, &steps), "[random: L3 randint(0, 1) = 1]\nRoom? 5⏎\nLit: 4\n");
    }

    #[test]
    fn a_flood_keeps_its_start_and_end_and_counts_the_rest() {
        let text = (1..=5000).map(|number| format!("{number}\n")).collect();
        let lines = lines(Lang::En, &[Step::Output { text }]);
        assert_eq!((lines.len(), &*lines[0].printed, &*lines[300].printed), (301, "1", "5000"));
        assert_eq!(lines[FIRST_LINES].aside, "4700 lines are left out.");
    }
}
