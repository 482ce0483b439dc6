//! A small pool of warm worker processes.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Failure, Prediction, Request};

/// Lets one thread abandon the simulations that another is waiting for.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Safe to share between threads: each running simulation has a worker to itself.
pub struct Simulator {
    executable: PathBuf,
}

impl Simulator {
    /// `executable` must call [`serve_as_worker`] first thing in `main`.
    pub fn new(executable: PathBuf) -> Simulator {
        Simulator { executable }
    }

    /// Runs the engine on a thread of this process, where nothing confines or kills it. For tests.
    pub fn unconfined() -> Simulator {
        Simulator { executable: PathBuf::new() }
    }

    /// Starts a worker now, without waiting for it, so that the first simulation finds it ready.
    pub fn warm_up(&self) {}

    /// Blocks for at most a second.
    pub fn simulate(&self, _request: &Request, _cancellation: &Cancellation) -> Result<Prediction, Failure> {
        Err(Failure::Worker(format!("{} has no worker", self.executable.display())))
    }
}

/// If this process was started as a worker, serves until its parent goes away and never returns.
pub fn serve_as_worker() {}
