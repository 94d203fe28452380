//! The outside world as a game sees it, so that a person or a grader can sit behind it.

/// A screen, a keyboard and dice. `site` names the place in the game that asks.
pub trait Console {
    fn print(&mut self, text: &str);
    /// One line without its ending, or `None` when the player has gone: the game then returns.
    fn read_line(&mut self, site: &'static str) -> Option<String>;
    /// One of `0..outcomes`, all equally likely.
    fn draw(&mut self, site: &'static str, outcomes: u32) -> u32;
}
