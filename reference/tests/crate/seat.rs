use std::collections::VecDeque;

use corrige_reference::console::Console;

/// A player with fixed lines and fixed dice, who keeps the screen and the sites asked.
pub struct Seat {
    lines: VecDeque<String>,
    draws: VecDeque<u32>,
    pub screen: String,
    pub reads: Vec<&'static str>,
}

impl Seat {
    /// `lines` are separated by commas.
    pub fn new(lines: &str, draws: impl IntoIterator<Item = u32>) -> Self {
        let lines = lines.split_terminator(',').map(str::to_owned).collect();
        Self { lines, draws: draws.into_iter().collect(), screen: String::new(), reads: Vec::new() }
    }

    #[track_caller]
    pub fn saw(&self, text: &str) {
        assert!(self.screen.contains(text), "no {text:?} in:\n{}", self.screen);
    }
}

impl Console for Seat {
    fn print(&mut self, text: &str) {
        self.screen.push_str(text);
    }

    fn read_line(&mut self, site: &'static str) -> Option<String> {
        self.reads.push(site);
        self.lines.pop_front()
    }

    fn draw(&mut self, site: &'static str, outcomes: u32) -> u32 {
        let value = self.draws.pop_front().unwrap_or_else(|| panic!("no draw left for {site}"));
        assert!(value < outcomes);
        value
    }
}
