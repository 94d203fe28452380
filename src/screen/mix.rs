//! A quick digest, for naming places on a screen.

pub(super) fn mix(digest: u64, value: u64) -> u64 {
    let mixed = (digest.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 29)
}
