use super::{Hole, Race, Rules, Throw, Winner, track};
use crate::console::{Console, ask_number};

/// Chances are drawn in hundredths of a percent.
const OUTCOMES: u32 = 10_000;

/// Plays one race, with every extension and the computer, until it ends or the player goes away.
/// The rules are ones that [`Rules::validate`] accepts.
pub fn play(rules: &Rules, console: &mut dyn Console) {
    let mut race = Race::default();
    console.print(&format!("{}Turno 0\n", track::draw(rules.goal, race)));
    let winner = loop {
        if let Some(winner) = rules.winner(race) {
            break winner;
        }
        let Some(hole) = ask_number(console, "hole", "Elija un agujero: ", rules.holes.len()) else { return };
        let throw = throw(rules, rules.holes[hole - 1], console);
        let choice = console.draw("computer", rules.computer_steps.len() as u32);
        let step = rules.computer_steps.get(choice as usize).copied().unwrap_or_default();
        race = rules.turn(race, throw, step);
        console.print(&format!("\n{}{}", track::draw(rules.goal, race), narrate(rules, race, throw, step)));
    };
    let ending = match winner {
        Winner::Player => "¡Has ganado la carrera!",
        Winner::Computer => "Ha ganado el ordenador",
        Winner::Nobody => "Se han agotado los turnos",
    };
    console.print(&format!("{ending}\nEl juego ha terminado\n"));
}

fn throw(rules: &Rules, hole: Hole, console: &mut dyn Console) -> Throw {
    let mut happens =
        |site, percent: f64| f64::from(console.draw(site, OUTCOMES)) < (percent * f64::from(OUTCOMES) / 100.0).round();
    if happens("stumble", rules.stumble.chance) {
        Throw::Stumble
    } else if happens("throw", hole.chance) {
        Throw::Hit { advance: hole.advance }
    } else {
        Throw::Miss
    }
}

fn narrate(rules: &Rules, after: Race, throw: Throw, computer_step: u32) -> String {
    let (advance, mishap) = match throw {
        Throw::Hit { advance } => (format!("Avanza {}", counted(advance, "casilla")), String::new()),
        Throw::Miss if after.misses_in_a_row == 0 => {
            (NO_ADVANCE.to_owned(), "Demasiados fallos seguidos: vuelve a la salida\n".to_owned())
        }
        Throw::Miss => (NO_ADVANCE.to_owned(), String::new()),
        Throw::Stumble => {
            let lost = counted(rules.stumble.turns_lost, "turno");
            (NO_ADVANCE.to_owned(), format!("El camello tropieza y pierde {lost}\n"))
        }
    };
    format!(
        "{mishap}Turno {} - {advance} - Esta en la casilla {}\nEl ordenador avanza {} - Esta en la casilla {}\n",
        after.turns,
        after.player,
        counted(computer_step, "casilla"),
        after.computer
    )
}

const NO_ADVANCE: &str = "No avanza ninguna casilla";

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
