//! A place on the screen that holds a value.

use super::column::Column;

/// A place on the screen that holds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// A number, known by a digest of the words around it.
    Number(u64),
    /// The column at which a character is drawn.
    Column(Column),
}
