//! What stops results from being read or written.

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(super) String);
