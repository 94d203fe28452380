//! A secret for one run.

use std::io::Read;

use super::exit::Refusal;

/// One that nobody can guess.
pub(super) fn secret_token() -> Result<String, Refusal> {
    let mut bytes = [0; 16];
    std::fs::File::open("/dev/urandom").and_then(|mut random| random.read_exact(&mut bytes))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
