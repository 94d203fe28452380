//! Many forecast plays made in one go, whose records are kept until each play is asked for.
//!
//! Waking the host and the grader in turn costs a third of a short play. A rehearsal only saves that: whatever is
//! unusual in it ends it, and its plays are then made one by one, under the usual limits.

use std::collections::VecDeque;
use std::time::Duration;

use super::failure::Fault;
use super::host::{Allowance, Host};
use super::protocol::Record;

/// The CPU time of a whole rehearsal, and the time for which its host may be blocked.
const PATIENCE: Duration = Duration::from_millis(250);
/// What all of its plays may print.
const MOST_OUTPUT: usize = 4 << 20;

/// The records of one play, each with the output before it, up to its end or to what the forecast did not answer.
pub type Rehearsed = VecDeque<(Vec<u8>, Record)>;

/// Listens to `count` plays, and to the start of one more, which marks where they end.
pub fn listen(host: &mut Host, count: usize) -> Result<Option<Vec<Rehearsed>>, Fault> {
    let mut allowance = Allowance { cpu: PATIENCE, blocked: PATIENCE, bytes: MOST_OUTPUT };
    let mut plays: Vec<Rehearsed> = Vec::new();
    loop {
        let mut output = Vec::new();
        let Ok(record) = host.next(&mut output, allowance)? else { return Ok(None) };
        allowance.bytes = allowance.bytes.saturating_sub(output.len());
        match record {
            Record::Began if plays.len() == count => return Ok(Some(plays)),
            Record::Began => plays.push(Rehearsed::new()),
            Record::Read(_) | Record::Draw(..) | Record::FixedSeed(_) => {}
            Record::Told(_) | Record::Exited | Record::Crashed(..) => {}
            _ => return Ok(None),
        }
        let Some(play) = plays.last_mut() else { return Ok(None) };
        play.push_back((output, record));
    }
}
