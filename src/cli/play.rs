//! `corrige play`: the reference games, for a person.

use std::io::{BufRead, Read};

use corrige_reference::console::Console;
use corrige_reference::{camellos, luces};

use super::exit::{Ending, Exit, Refusal, refuse};
use super::terminal;
use crate::rubric;

/// No answer is this long; the rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4096;

#[derive(Debug, clap::Args)]
pub struct Args {
    game: Game,
    /// For luces: 1 the base game, 2 adds statistics, 3 modes and hints, 4 the demonstration [default: 1]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=4))]
    level: Option<u8>,
    /// Make the same random draws on every run
    #[arg(long)]
    seed: Option<u64>,
    /// Play by the rules of this rubric
    #[arg(long)]
    rubric: Option<String>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Game {
    /// Lights Out on nine rooms that you cannot see
    Luces,
    /// A camel race against the computer
    Camellos,
}

pub fn run(args: Args) -> Ending {
    let mut console = Person { dice: args.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed) };
    let load = |game: &str| rubric::current::load(args.rubric.as_deref().unwrap_or(game));
    let lacking = |game: &str| Refusal(format!("that rubric has no `{game}` section; leave out --rubric"));
    match args.game {
        Game::Luces => {
            let section = load("luces")?.luces.ok_or_else(|| lacking("luces"))?;
            luces::play(&section.rules, args.level.unwrap_or(1), &mut console);
        }
        Game::Camellos if args.level.is_some() => return refuse("camellos has no levels; leave out --level"),
        Game::Camellos => {
            let section = load("camellos")?.camellos.ok_or_else(|| lacking("camellos"))?;
            camellos::play(&section.rules, &mut console);
        }
    }
    Ok(Exit::Done)
}

struct Person {
    dice: fastrand::Rng,
}

impl Console for Person {
    fn print(&mut self, text: &str) {
        terminal::print(text);
    }

    fn read_line(&mut self, _site: &'static str) -> Option<String> {
        let mut input = std::io::stdin().lock();
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
        if length == 0 {
            // The shell's prompt should not follow ours on one line.
            terminal::print("\n");
            return None;
        }
        if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
        }
        Some(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
    }

    fn draw(&mut self, _site: &'static str, outcomes: u32) -> u32 {
        self.dice.u32(..outcomes.max(1))
    }
}
