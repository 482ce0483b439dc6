//! A bundle on its way to a worker, without the imported modules that the worker already has.

use std::io;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::instrument::{Bundle, CompiledUnit};

#[derive(Serialize, Deserialize)]
pub struct Parcel {
    /// Its units are in `units`.
    bundle: Bundle,
    units: Vec<Packed>,
    /// The modules that the parent no longer has, and so will not name again.
    dropped: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
enum Packed {
    Known(u64),
    Whole(Arc<CompiledUnit>),
}

/// The parent's record of what one worker has.
#[derive(Default)]
pub struct Sent(FxHashMap<u64, Weak<CompiledUnit>>);

#[derive(Default)]
pub struct Received(FxHashMap<u64, Arc<CompiledUnit>>);

impl Sent {
    pub fn pack(&mut self, bundle: &Bundle) -> Parcel {
        let dropped = self.0.extract_if(|_, unit| unit.strong_count() == 0).map(|(key, _)| key).collect();
        let pack = |unit: &Arc<CompiledUnit>| match unit.cache_key {
            Some(key) if self.0.insert(key, Arc::downgrade(unit)).is_some() => Packed::Known(key),
            _ => Packed::Whole(unit.clone()),
        };
        let units = bundle.units.iter().map(pack).collect();
        Parcel { bundle: Bundle { units: Vec::new(), ..bundle.clone() }, units, dropped }
    }
}

impl Received {
    pub fn unpack(&mut self, parcel: Parcel) -> io::Result<Bundle> {
        for key in &parcel.dropped {
            self.0.remove(key);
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
