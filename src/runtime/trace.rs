//! What a traced play tells besides its draws and reads: the program's variables and its loops.

use super::event::{Event, Place, Site};

/// Anything that a host reports of a play.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Event(Event),
    /// The variables that have changed, by `scope:name`. With their place, unless [`Lines::None`] was asked for.
    Variables(Option<Place>, Vec<(String, Value)>),
    /// An error that reached the program, which may go on to handle it. Told only where every line is.
    Error(String),
    /// The head of a loop, while all of them are watched.
    Loop(u32),
    /// The head of the watched loop. Unless it was `expected`, the program waits to be told to go on.
    Turn {
        expected: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A boolean is 0 or 1, and a character is its code.
    Number(f64),
    /// A short string. Every string also has a variable for its length.
    Text(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Loops {
    #[default]
    None,
    All,
    /// This one marks the turns.
    One(u32),
}

/// What a traced play reports.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    pub loops: Loops,
    pub lines: Lines,
}

/// Which of the program's lines are told. Telling any is slow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lines {
    /// Changes are told at each turn, read and ending.
    #[default]
    None,
    /// Those that change a variable.
    Changing,
    /// Each one after what it printed. In Java, those that store, print, read, draw or begin a loop.
    All,
    /// The same, but those before the first read may be left out.
    AllAfterOpening,
}

/// An event that is likely to come, with its answer. At the first that does not come, the host drops the rest and
/// asks, so a wrong guess costs one round trip and nothing else.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Draw(Site, f64),
    Read(Site, String),
    Turn,
}
