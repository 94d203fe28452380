//! The outside world as a game sees it, so that a person or a grader can sit behind it.

/// A screen, a keyboard and dice. `site` names the place in the game that asks.
pub trait Console {
    fn print(&mut self, text: &str);
    /// One line without its ending, or `None` when the player has gone: the game then returns.
    fn read_line(&mut self, site: &'static str) -> Option<String>;
    /// One of `0..outcomes`, all equally likely.
    fn draw(&mut self, site: &'static str, outcomes: u32) -> u32;
}

/// Asks until `understand` accepts the trimmed line, printing `complaint` each time that it does not.
pub(crate) fn ask<T>(
    console: &mut dyn Console,
    site: &'static str,
    prompt: &str,
    complaint: &str,
    understand: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    loop {
        console.print(prompt);
        if let Some(answer) = understand(console.read_line(site)?.trim()) {
            return Some(answer);
        }
        console.print(&format!("  ⚠ Entrada inválida. {complaint}\n\n"));
    }
}

/// Asks for a whole number from 1 to `highest`, written in digits alone.
pub(crate) fn ask_number(console: &mut dyn Console, site: &'static str, prompt: &str, highest: usize) -> Option<usize> {
    ask(console, site, prompt, &format!("Ingresa un número entre 1 y {highest}."), |line| {
        let digits = line.bytes().all(|byte| byte.is_ascii_digit());
        line.parse().ok().filter(|number| digits && (1..=highest).contains(number))
    })
}
