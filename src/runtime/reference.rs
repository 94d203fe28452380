//! The host of the reference games, which runs as `corrige host`.

use std::io::{self, BufRead, Write};
use std::path::Path;
use std::sync::Arc;

use corrige_reference::console::Console;
use corrige_reference::{camellos, luces};

use super::failure::Fault;
use super::host::Launch;
use super::options::Options;
use super::program::{Build, Program};
use super::protocol::{self, MARK};
use super::recipe::Recipe;

const LUCES_LEVEL: u8 = 4;
/// The grader's own binary needs this much address space.
const LEAST_MEMORY_MIB: u64 = 512;

/// One of the games of the reference crate, to be played like a student's program.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub enum Reference {
    Luces(luces::Rules),
    Camellos(camellos::Rules),
}

pub(super) fn build(grader: &Path, game: &Reference, options: &Options) -> Result<Program, Fault> {
    let executable = grader.canonicalize().map_err(|error| Fault(format!("{}: {error}", grader.display())))?;
    // In Gradescope's zip, the libraries that the binary needs lie beside it.
    let libraries = executable.with_file_name("corrige-libraries");
    let policy = options.policy(vec![executable.clone(), libraries], options.limits.memory_mib.max(LEAST_MEMORY_MIB));
    let launch = Launch {
        name: "the reference host",
        executable,
        arguments: vec!["host".into()],
        policy,
        preamble: Vec::new(),
        _folders: Vec::new(),
    };
    let rules = serde_json::to_string(game).map_err(|error| Fault(error.to_string()))?;
    let payload = format!("G {}\n", protocol::encode(rules));
    let (followed_payload, sources, folder, traced) = Default::default();
    let (launch, limits) = (Arc::new(launch), options.limits);
    let recipe = Recipe { launch, payload, followed_payload, sources, folder, limits, traced };
    let host = recipe.start(false)?;
    match Program::build(recipe, host)? {
        Build::Ready(program) => Ok(program),
        Build::Broken(_) => Err(Fault("the reference host failed to load its game".into())),
    }
}

/// Plays the game that the grader names on the standard input, until the grader goes.
pub fn serve_reference() -> io::Result<()> {
    let misuse = || io::Error::other("this command is only for corrige itself; to play, use `corrige play`");
    let mut channel = Channel::default();
    let settings = channel.receive();
    let [nonce, _, _, _, _] = &settings[..] else { return Err(misuse()) };
    channel.nonce.clone_from(nonce);
    channel.record("K");
    let rules = channel.receive().get(1).and_then(|field| protocol::decode(field)).ok_or_else(misuse)?;
    let game: Reference = serde_json::from_slice(&rules)?;
    channel.record("K");
    loop {
        let begin = channel.abandoned_for.take().unwrap_or_else(|| channel.receive());
        let Some(count) = begin.get(1).and_then(|count| count.parse().ok()) else { return Ok(()) };
        let (draws, lines) = begin[2..].split_at_checked(count).ok_or_else(misuse)?;
        channel.draws = draws.iter().rev().cloned().collect();
        channel.lines = lines.iter().rev().cloned().collect();
        channel.drawn = 0;
        channel.record("B");
        match &game {
            Reference::Luces(rules) => luces::play(rules, LUCES_LEVEL, &mut channel),
            Reference::Camellos(rules) => camellos::play(rules, &mut channel),
        };
        channel.record("E");
    }
}

/// The grader, as a game sees it.
#[derive(Default)]
struct Channel {
    nonce: String,
    pending: Vec<u8>,
    /// The rest of the forecast, last first.
    draws: Vec<String>,
    lines: Vec<String>,
    drawn: u32,
    /// The command that ended this play. Until the game next reads, it runs on unseen.
    abandoned_for: Option<Vec<String>>,
}

impl Channel {
    fn record(&mut self, fields: &str) {
        if self.abandoned_for.is_none() {
            self.pending.push(MARK);
            self.pending.extend([&self.nonce, fields, "\n"].concat().bytes());
        }
    }

    /// The fields of the next command: none once the grader has gone.
    fn receive(&mut self) -> Vec<String> {
        let mut line = String::new();
        let mut screen = io::stdout().lock();
        let sent = screen.write_all(&self.pending).and_then(|()| screen.flush());
        let _ = sent.and_then(|()| io::stdin().lock().read_line(&mut line));
        self.pending.clear();
        line.split_ascii_whitespace().map(String::from).collect()
    }

    fn answer(&mut self) -> Option<String> {
        if self.abandoned_for.is_some() {
            return None;
        }
        let mut command = self.receive();
        if command.first().is_some_and(|kind| kind == "A") {
            return command.pop();
        }
        self.abandoned_for = Some(command);
        None
    }
}

fn site_number(site: &str) -> u64 {
    site.bytes().fold(0, |hash: u64, byte| hash.wrapping_mul(0x0100_0000_01b3) ^ u64::from(byte))
}

impl Console for Channel {
    fn print(&mut self, text: &str) {
        if self.abandoned_for.is_none() {
            self.pending.extend_from_slice(text.as_bytes());
        }
    }

    fn read_line(&mut self, site: &'static str) -> Option<String> {
        let site = site_number(site).to_string();
        self.record(&format!("R {site}"));
        self.drawn = 0;
        if self.abandoned_for.is_none() && self.lines.pop() == Some(site) {
            return protocol::decode_text(&self.lines.pop()?);
        }
        self.lines.clear();
        protocol::decode_text(&self.answer()?)
    }

    fn draw(&mut self, site: &'static str, outcomes: u32) -> u32 {
        self.drawn += 1;
        if self.drawn > protocol::DRAW_LIMIT && self.abandoned_for.is_none() {
            self.record("L -1 0");
            self.abandoned_for = Some(self.receive());
        }
        self.record(&format!("D {} 0 0 {outcomes}", site_number(site)));
        let share = self.draws.pop().or_else(|| self.answer()).and_then(|share| share.parse().ok());
        // An abandoned game gets honest dice, so that it soon reaches a read.
        let share: f64 = share.unwrap_or_else(fastrand::f64);
        ((share * f64::from(outcomes)) as u32).min(outcomes.saturating_sub(1))
    }
}
