//! A bundle on its way to a worker, without the imported modules that the worker already has.

use std::io;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::instrument::{Bundle, CACHED_BYTES, CompiledUnit};

#[derive(Serialize, Deserialize)]
pub struct Parcel {
    /// Its units are in `units`.
    bundle: Bundle,
    units: Vec<Packed>,
    /// The worker is to forget its modules first.
    starts_afresh: bool,
}

#[derive(Serialize, Deserialize)]
enum Packed {
    Known(u64),
    Whole(Arc<CompiledUnit>),
}

/// The parent's record of what one worker has.
#[derive(Default)]
pub struct Sent {
    keys: FxHashSet<u64>,
    bytes: usize,
}

#[derive(Default)]
pub struct Received(FxHashMap<u64, Arc<CompiledUnit>>);

impl Sent {
    pub fn pack(&mut self, bundle: &Bundle) -> Parcel {
        let starts_afresh = self.bytes > CACHED_BYTES;
        if starts_afresh {
            *self = Sent::default();
        }
        let pack = |unit: &Arc<CompiledUnit>| match unit.cache_key {
            Some(key) if !self.keys.insert(key) => Packed::Known(key),
            key => {
                self.bytes += key.map_or(0, |_| unit.source.len());
                Packed::Whole(unit.clone())
            }
        };
        let units = bundle.units.iter().map(pack).collect();
        Parcel { bundle: Bundle { units: Vec::new(), ..bundle.clone() }, units, starts_afresh }
    }
}

impl Received {
    pub fn unpack(&mut self, parcel: Parcel) -> io::Result<Bundle> {
        if parcel.starts_afresh {
            self.0.clear();
        }
        let unpack = |packed| match packed {
            Packed::Known(key) => self.0.get(&key).cloned().ok_or(io::ErrorKind::InvalidData),
            Packed::Whole(unit) => {
                self.0.extend(unit.cache_key.map(|key| (key, unit.clone())));
                Ok(unit)
            }
        };
        Ok(Bundle { units: parcel.units.into_iter().map(unpack).collect::<Result<_, _>>()?, ..parcel.bundle })
    }
}
