//! A priority queue whose keys are uncertain times.

use std::hash::{Hash, Hasher};

use super::Choices;
use super::clock::{Clock, Reading, Time};
use super::ledger::Ledger;

#[derive(Clone, Copy, Hash)]
pub struct Deadline {
    pub key: u64,
    /// The queue holds this reading while the deadline is in it.
    pub start: Reading,
    pub delay_ms: i64,
    /// The lower wins a tie.
    pub rank: (u32, u32),
}

impl Deadline {
    pub fn time(&self) -> Time {
        self.start.plus(self.delay_ms)
    }

    fn slot(&self) -> (i64, u64) {
        (self.time().earliest, self.key)
    }
}

#[derive(Clone, Default)]
pub struct Deadlines {
    by_key: Ledger<u64, Deadline>,
    by_earliest: Ledger<(i64, u64), Deadline>,
}

impl Hash for Deadlines {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.by_key.hash(state);
    }
}

impl Deadlines {
    pub fn insert(&mut self, deadline: Deadline, clock: &mut Clock) {
        clock.share(deadline.start);
        self.by_key.insert(deadline.key, deadline);
        self.by_earliest.insert(deadline.slot(), deadline);
    }

    pub fn remove(&mut self, key: u64, clock: &mut Clock) {
        if let Some(deadline) = self.by_key.remove(key) {
            self.by_earliest.remove(deadline.slot());
            clock.release(deadline.start);
        }
    }

    pub fn contains(&self, key: u64) -> bool {
        self.by_key.get(key).is_some()
    }

    pub fn first(&self, clock: &mut Clock, choices: &mut Choices) -> Option<Deadline> {
        if self.by_earliest.len() < 2 {
            return self.by_earliest.first().map(|(_, only)| only);
        }
        let mut candidates = self.by_earliest.values();
        let mut first = candidates.next()?;
        for rival in candidates {
            if rival.time().earliest > first.time().latest {
                break;
            }
            let handicap = i64::from((rival.rank, rival.key) > (first.rank, first.key));
            if clock.reached(first.time(), rival.time().plus(handicap), choices) {
                first = rival;
            }
        }
        Some(first)
    }
}
