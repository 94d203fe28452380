use std::ops::RangeInclusive;

use super::history::{History, Win};
use super::{Board, ROOMS, Room, Rules};
use crate::console::{Console, ask, ask_number};

/// 1 is the base game, 2 adds statistics, 3 modes and hints, and 4 the demonstration.
pub const LEVELS: RangeInclusive<u8> = 1..=4;
const STATISTICS: u8 = 2;
const MODES_AND_HINTS: u8 = 3;
const DEMO: u8 = 4;

const RULE: &str = "===================================";
const DRAW_SITES: [&str; 9] =
    ["start 1", "start 2", "start 3", "start 4", "start 5", "start 6", "start 7", "start 8", "start 9"];
const SETUP_SITES: [&str; 9] =
    ["setup 1", "setup 2", "setup 3", "setup 4", "setup 5", "setup 6", "setup 7", "setup 8", "setup 9"];

/// Plays until the player wins (level 1), declines another game, or goes away.
/// A level outside [`LEVELS`] is taken as the nearest one.
pub fn play(rules: &Rules, level: u8, console: &mut dyn Console) {
    let level = level.clamp(*LEVELS.start(), *LEVELS.end());
    Session { rules, level, console, history: History::default() }.run();
}

#[derive(Clone, Copy)]
enum Mode {
    Random,
    AllLit,
    Custom,
    Demo,
}

const MENU: [(Mode, &str); 4] = [
    (Mode::Random, "Modo normal (aleatorio)"),
    (Mode::AllLit, "Modo difícil (todas encendidas)"),
    (Mode::Custom, "Modo personalizado"),
    (Mode::Demo, "Ver demostración"),
];

/// Each method that asks gives `None` when the player has gone.
struct Session<'a> {
    rules: &'a Rules,
    level: u8,
    console: &'a mut dyn Console,
    history: History,
}

impl Session<'_> {
    fn run(&mut self) -> Option<()> {
        self.panel(&format!("LUCES DEL LABORATORIO · Nivel {}", self.level), "  E = encendida   |   A = apagada\n");
        loop {
            self.round()?;
            if self.level < STATISTICS {
                return Some(());
            }
            self.console.print("\n");
            if !self.confirm("again", "¿Deseas jugar otra vez? (s/n): ")? {
                break;
            }
        }
        self.console.print("\n");
        self.panel("RESUMEN", &self.history.summary(self.level >= MODES_AND_HINTS));
        Some(())
    }

    fn round(&mut self) -> Option<()> {
        let mode = if self.level >= MODES_AND_HINTS { self.menu()? } else { Mode::Random };
        let board = match mode {
            Mode::Random | Mode::Demo => self.random_board(),
            Mode::AllLit => Board::ALL_LIT,
            Mode::Custom => self.custom_board()?,
        };
        self.show("Estado inicial:", board);
        if let Mode::Demo = mode {
            self.demo(board);
        } else {
            let win = self.game(board)?;
            self.history.record(win);
        }
        Some(())
    }

    fn menu(&mut self) -> Option<Mode> {
        let options = if self.level >= DEMO { &MENU[..] } else { &MENU[..3] };
        self.console.print("\n");
        for (number, (_, name)) in (1..).zip(options) {
            self.console.print(&format!("[{number}] {name}\n"));
        }
        let choice = ask_number(self.console, "menu", "Elige una opción: ", options.len())?;
        Some(options[choice - 1].0)
    }

    fn random_board(&mut self) -> Board {
        Board::of(ROOMS.zip(DRAW_SITES).filter(|(_, site)| self.console.draw(site, 2) == 1).map(|(room, _)| room))
    }

    fn custom_board(&mut self) -> Option<Board> {
        let mut lit = Vec::new();
        for (room, site) in ROOMS.zip(SETUP_SITES) {
            let prompt = format!("Estado de la sala {room} (E/A): ");
            let understand = |line: &str| either(line, &["e"], &["a"]);
            if ask(self.console, site, &prompt, "Escribe E o A.", understand)? {
                lit.push(room);
            }
        }
        Some(Board::of(lit))
    }

    fn game(&mut self, mut board: Board) -> Option<Win> {
        let mut win = Win { attempts: 0, hinted: false };
        if board != Board::DARK {
            self.console.print("Recuerda: no puedes ver el piso.\n\n");
        }
        while board != Board::DARK {
            if self.level >= MODES_AND_HINTS && win.attempts > self.rules.hint_after {
                win.hinted |= self.offer_hint()?;
            }
            let room = self.ask_room("room", "Ingresa el número de sala (1-9): ")?;
            board = self.rules.press(board, room);
            win.attempts = win.attempts.saturating_add(1);
            self.show(&format!("Jugada {} — elegiste sala {room}", win.attempts), board);
        }
        self.panel("¡LABORATORIO EN SILENCIO!", &format!("  Intentos realizados: {}\n", win.attempts));
        Some(win)
    }

    /// Whether the player took it.
    fn offer_hint(&mut self) -> Option<bool> {
        let wanted = self.confirm("hint", "¿Quieres una pista? (s/n): ")?;
        if wanted {
            let room = self.ask_room("hint room", "¿Sobre qué sala quieres la pista? (1-9): ")?;
            let changed = self.rules.inverted_by(room).lit();
            self.console.print(&format!("  Pista: al elegirla cambiarían {changed} salas.\n\n"));
        }
        Some(wanted)
    }

    fn demo(&mut self, mut board: Board) {
        let mut presses = 0;
        for room in ROOMS.cycle() {
            if board == Board::DARK || presses == self.rules.demo_limit {
                break;
            }
            board = self.rules.press(board, room);
            presses += 1;
            self.console.print(&format!("Jugada {presses} — sala {room} — encendidas: {}\n", board.lit()));
        }
        self.console.print(&if board == Board::DARK {
            format!("\n¡La demostración apagó todas las luces en {presses} intentos!\n")
        } else {
            format!("\nLa demostración se detiene: no pudo resolverlo en {presses} intentos.\n")
        });
        if let Some(best) = self.history.best() {
            self.console.print(&format!("Tu mejor resultado: {best}\n"));
        }
    }

    fn ask_room(&mut self, site: &'static str, prompt: &str) -> Option<Room> {
        ask_number(self.console, site, prompt, ROOMS.len())?.try_into().ok()
    }

    fn confirm(&mut self, site: &'static str, prompt: &str) -> Option<bool> {
        ask(self.console, site, prompt, "Escribe s o n.", |line| either(line, &["s", "si", "sí"], &["n", "no"]))
    }

    fn show(&mut self, heading: &str, board: Board) {
        let (lit, unlit) = (board.lit(), board.inverting(Board::ALL_LIT).lit());
        self.console.print(&format!("\n{heading}\n  Salas encendidas (E): {lit}\n  Salas apagadas  (A): {unlit}\n\n"));
    }

    fn panel(&mut self, title: &str, body: &str) {
        self.console.print(&format!("{RULE}\n  {title}\n{RULE}\n{body}{RULE}\n"));
    }
}

fn either(line: &str, yes: &[&str], no: &[&str]) -> Option<bool> {
    let word = line.to_lowercase();
    let is_yes = yes.contains(&word.as_str());
    (is_yes || no.contains(&word.as_str())).then_some(is_yes)
}
