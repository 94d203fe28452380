//! What a host tells the grader about a running program.

/// Identifies a place in the student's program by its call stack, less any recursion. Stable across plays and hosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site(pub u64);

/// A line of a file, named by the path at which it was delivered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Read(Read),
    Draw(Draw),
    /// The program seeded its generator with a constant, so its draws would be the same on every run.
    FixedSeed(Place),
    End(End),
}

/// The program waits for a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Read {
    pub site: Site,
    /// The line that the forecast already gave it.
    pub given: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    pub site: Site,
    /// The student's line that drew.
    pub line: u32,
    pub range: Range,
    /// The share that the forecast already gave it.
    pub given: Option<f64>,
}

/// A share `s` gives the program `s` itself, or `low + floor(s * count)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// A real number from 0 to just under 1.
    Unit,
    /// `count` whole numbers from `low`; for a choice or a shuffle, an index from 0.
    Integers { low: i64, count: u64 },
}

/// How a play ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// It returned or called exit.
    Exited,
    /// An uncaught error, such as `ValueError: invalid literal`, at the student's innermost line.
    Crashed {
        error: String,
        place: Option<Place>,
    },
    /// It used the CPU allowed between two reads, or drew or slept without end.
    Looping {
        place: Option<Place>,
    },
    /// It printed more than is allowed between two reads.
    Flooding,
    OutOfMemory,
    /// It blocked on something other than its input.
    Stalled,
    /// It broke the host or its protocol.
    Tampered,
}

impl End {
    /// It had to be stopped, which takes seconds.
    pub(crate) fn is_a_hang(&self) -> bool {
        matches!(self, Self::Looping { .. } | Self::Stalled | Self::OutOfMemory)
    }
}

/// Answers sent ahead of a play to save round trips. The events are reported all the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The shares for the first draws, in order.
    pub draws: Vec<f64>,
    /// The lines for the first reads, in order. At the first read from another site the rest are dropped.
    pub lines: Vec<(Site, String)>,
}
