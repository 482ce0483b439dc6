//! What a step was seen to read and write.

use crate::step::TaskId;

/// The part that stands for all of an object.
pub const WHOLE: u64 = 0;

/// One cell: a variable, an object, or one property or entry of an object. Its names are the same in every order.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub owner: u64,
    pub part: u64,
    /// The hash of its content afterwards, less that before. 0 for a read.
    pub change: u64,
}

impl Access {
    pub fn is_write(self) -> bool {
        self.change != 0
    }

    pub fn overlaps(self, other: Access) -> bool {
        self.owner == other.owner && (self.part == other.part || self.part == WHOLE || other.part == WHOLE)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Footprint {
    pub stretches: Vec<Stretch>,
    /// What the step adds to the hash of the program's state.
    pub change: u64,
}

/// A step, up to the next result that it hands to an older `Promise.all`. What follows the last result of all comes
/// after the other results in every order.
#[derive(Clone, Debug, Default)]
pub struct Stretch {
    pub accesses: Vec<Access>,
    pub schedules: Vec<TaskId>,
    /// It prints, forks, computes for long, ends the run, or asks the loop for anything but I/O.
    pub is_noisy: bool,
    pub join: Option<Join>,
}

#[derive(Clone, Copy, Debug)]
pub struct Join {
    pub id: u64,
    pub is_complete: bool,
    /// No other microtask is waiting, so what follows does not depend on which task brought the result.
    pub is_alone: bool,
}
