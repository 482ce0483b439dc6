//! Every bound on a simulation. All but the deadlines are counts, so a result does not depend on the machine.

use std::time::Duration;

/// The simulated program's heap.
pub const HEAP_BYTES: usize = 96 << 20;
/// Recursion past this much native stack ends the prediction. It is somewhat less than Node can recurse.
pub const CALL_STACK_BYTES: usize = 6 << 20;
pub const LISTED_ORDERS: usize = 1000;
/// The prints of all listed orders together.
pub const LISTED_PRINTS: usize = 200_000;
/// How many callbacks in a row, each scheduled by the one before, a simulation that is not patient follows.
pub const IMPATIENT_ROUNDS: u32 = 1200;
pub const TRACE_EVENTS: usize = 20_000;
/// Processor time after which a worker gives up on an engine that does not poll its budget.
pub const WORKER_DEADLINE: Duration = Duration::from_millis(750);
/// Wall time after which the parent kills a worker that did not even do that.
pub const KILL_DEADLINE: Duration = Duration::from_secs(20);

/// What is left to spend. Each count runs down to below zero.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The engine polls once in 10,000 calls and jumps.
    pub polls: i64,
    pub microtasks: i64,
    pub prints: i64,
    pub printed_bytes: i64,
    /// Each takes as long as hundreds of the program's own calls.
    pub unknown_calls: i64,
    /// Calls into the engine and moves of the loop model, in rough microseconds.
    pub exploration: i64,
    /// Steps off the likeliest path after an assumption, where nothing can become certain any more.
    pub assumed_steps: i64,
}

impl Budget {
    pub fn new(frugal: bool) -> Budget {
        let share = |count: i64| if frugal { count / 10 } else { count };
        Budget {
            polls: share(2500),
            microtasks: share(120_000),
            prints: share(30_000),
            printed_bytes: share(8 << 20),
            unknown_calls: share(10_000),
            exploration: share(400_000),
            assumed_steps: share(1000),
        }
    }
}
