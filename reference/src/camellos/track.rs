use super::Race;

const CAMEL: &str = ";--;'";

/// A ruler from 0 to `goal`, and a lane for each camel with its tail under its square.
pub fn draw(goal: u32, race: Race) -> String {
    let across = |mark: &dyn Fn(u32) -> char| (0..=goal).map(mark).collect::<String>();
    let digit = |number: u32| char::from(b'0' + (number % 10) as u8);
    let ticks = across(&|square| if square % 10 == 0 && square != 0 && square != goal { '+' } else { '-' });
    let tens = across(&|square| if square % 10 == 0 { digit(square / 10) } else { '.' });
    let units = across(&digit);

    let border = format!("---+-{ticks}-+\n");
    let lane = |label: char, square: u32| format!("[{label}]| {}{CAMEL}\n{border}", " ".repeat(square as usize));
    format!("{border}---| {tens} |\n---| {units} |\n{border}{}{}", lane('J', race.player), lane('O', race.computer))
}
