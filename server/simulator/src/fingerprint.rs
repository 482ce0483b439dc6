//! Hashes that stand in for states, and that can be added up to stand for sets.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

pub fn fingerprint(value: impl Hash) -> u64 {
    // Fx alone is close to linear, so sums of its hashes would collide. These rounds of SplitMix64 scatter them.
    let mut hash = FxBuildHasher.hash_one(value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ (hash >> 31)
}

/// The same whatever the order of `values`.
pub fn set_fingerprint(values: impl IntoIterator<Item: Hash>) -> u64 {
    values.into_iter().map(fingerprint).fold(0, u64::wrapping_add)
}
