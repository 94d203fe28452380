//! Where things are kept between runs.

use std::path::PathBuf;

use crate::model::hex_digest;

/// Enough to tell apart the hosts that one user ever compiles.
const DIGEST_LENGTH: usize = 16;

pub fn cache_folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("corrige"))
}

/// The place of a compiled host. `made_from` is all that would make it differ.
pub fn host_path(language: &str, made_from: impl AsRef<[u8]>) -> Option<PathBuf> {
    Some(cache_folder()?.join(format!("{language}-host-{}", &hex_digest(made_from)[..DIGEST_LENGTH])))
}
