//! Some built-ins never poll the engine's budget. When one hangs, this reports what was certain and ends the worker.

use std::sync::atomic::Ordering;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::give_up;
use crate::engine::{PULSE, SharedPrints};
use crate::limits::WORKER_DEADLINE;

const LOOK_EVERY: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Watchdog {
    state: Mutex<State>,
    armed: Condvar,
}

#[derive(Default)]
struct State {
    /// The processor time at which the running simulation began.
    began: Option<Duration>,
    prints: SharedPrints,
    is_asleep: bool,
}

impl Watchdog {
    pub fn arm(&self) -> SharedPrints {
        let mut state = self.lock();
        (state.began, state.prints) = (Some(processor_time()), SharedPrints::default());
        if state.is_asleep {
            self.armed.notify_one();
        }
        state.prints.clone()
    }

    /// Gives the processor time since [`Watchdog::arm`].
    pub fn disarm(&self) -> Duration {
        self.lock().began.take().map_or(Duration::ZERO, |began| processor_time() - began)
    }

    pub fn watch(&self) -> ! {
        super::confinement::confine_thread();
        let mut state = self.lock();
        let mut last_pulse = (0, Duration::ZERO);
        loop {
            let (pulse, now) = (PULSE.load(Ordering::Relaxed), processor_time());
            if pulse != last_pulse.0 || pulse.is_multiple_of(2) {
                last_pulse = (pulse, now);
            }
            state.is_asleep = state.began.is_none();
            state = match state.began {
                None => self.armed.wait(state).unwrap_or_else(PoisonError::into_inner),
                Some(_) if now - last_pulse.1 < WORKER_DEADLINE => {
                    self.armed.wait_timeout(state, LOOK_EVERY).unwrap_or_else(PoisonError::into_inner).0
                }
                Some(_) => {
                    let prints = std::mem::take(&mut *state.prints.lock().unwrap_or_else(PoisonError::into_inner));
                    give_up(prints, "The prediction stops after this: the simulation took too long")
                }
            };
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A busy machine must not change a prediction, so waiting for a core does not count where that can be told.
fn processor_time() -> Duration {
    #[cfg(unix)]
    {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the call only fills in `time`.
        if unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) } == 0 {
            return Duration::new(time.tv_sec as u64, time.tv_nsec as u32);
        }
    }
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed()
}
