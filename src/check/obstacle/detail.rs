//! An obstacle whose detail is fit to be shown.

use crate::model::{Cause, Obstacle, printable};
use crate::screen::clip;

const LONGEST_DETAIL: usize = 120;

pub(super) fn obstacle(cause: Cause, detail: &str) -> Obstacle {
    Obstacle { cause, detail: printable(clip(detail.lines().next().unwrap_or_default(), LONGEST_DETAIL)) }
}
