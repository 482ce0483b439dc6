//! A small pool of warm worker processes.

use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::explore::Outcome;
use crate::instrument::{Bundle, Visits};
use crate::limits::KILL_DEADLINE;
use crate::worker::{self, Reply, Sent, frames};

/// How often a waiting thread looks at its cancellation.
const PATIENCE: Duration = Duration::from_millis(3);
/// A cancelled simulation may run on this long, since a new worker would have to be sent every module again.
const GRACE: Duration = Duration::from_millis(150);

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

pub struct Pool {
    executable: PathBuf,
    idle: Arc<Idle>,
}

impl Pool {
    pub fn new(executable: PathBuf) -> Pool {
        Pool { executable, idle: Arc::default() }
    }

    pub fn warm_up(&self) {
        if self.idle.workers().is_empty() {
            let started = Worker::start(&self.executable);
            self.idle.workers().extend(started);
        }
    }

    /// The error is [`io::ErrorKind::Interrupted`] after a cancellation.
    pub fn run(&self, bundle: &Bundle, cancellation: &Cancellation) -> io::Result<(Outcome, Visits)> {
        let attempt = |mut worker: Worker| {
            worker.ask(bundle)?;
            if !worker.answers(KILL_DEADLINE, cancellation) {
                if !cancellation.is_cancelled() {
                    return Err(io::ErrorKind::TimedOut.into());
                }
                let idle = self.idle.clone();
                let finish = move || worker.answers(GRACE, &Cancellation::default()).then(|| idle.take_reply(worker));
                std::thread::Builder::new().spawn(finish)?;
                return Err(io::ErrorKind::Interrupted.into());
            }
            self.idle.take_reply(worker)
        };
        let warm = self.idle.workers().pop();
        // A worker that something else has killed gets one successor.
        warm.map_or_else(|| Worker::start(&self.executable), Ok).and_then(attempt).or_else(|error: io::Error| {
            match error.kind() {
                io::ErrorKind::BrokenPipe | io::ErrorKind::UnexpectedEof => attempt(Worker::start(&self.executable)?),
                _ => Err(error),
            }
        })
    }
}

#[derive(Default)]
struct Idle(Mutex<Vec<Worker>>);

impl Idle {
    /// Reads the worker's answer, and keeps the worker if it can serve again.
    fn take_reply(&self, mut worker: Worker) -> io::Result<(Outcome, Visits)> {
        let Reply { outcome, visits, is_last } = frames::read(&mut worker.output)?;
        let idle = self.workers().len();
        if !is_last && (idle < 2 || std::thread::available_parallelism().is_ok_and(|cores| idle < cores.get())) {
            self.workers().push(worker);
        }
        Ok((outcome, visits))
    }

    fn workers(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    sent: Sent,
}

impl Worker {
    fn start(executable: &Path) -> io::Result<Worker> {
        let mut command = Command::new(executable);
        let mut process = command
            .arg(worker::FLAG)
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Worker { process, input, output: BufReader::new(output), sent: Sent::default() })
    }

    fn ask(&mut self, bundle: &Bundle) -> io::Result<()> {
        self.input.write_all(&frames::encode(&self.sent.pack(bundle))?)
    }

    fn answers(&self, within: Duration, cancellation: &Cancellation) -> bool {
        let asked = Instant::now();
        while !self.answers_within(PATIENCE) {
            if cancellation.is_cancelled() || asked.elapsed() > within {
                return false;
            }
        }
        true
    }

    #[cfg(unix)]
    fn answers_within(&self, time: Duration) -> bool {
        let fd = std::os::fd::AsRawFd::as_raw_fd(self.output.get_ref());
        // SAFETY: the call only reads and fills in this one entry.
        unsafe {
            libc::poll(&mut libc::pollfd { fd, events: libc::POLLIN, revents: 0 }, 1, time.as_millis() as i32) > 0
        }
    }

    /// The read blocks instead, until the worker's own deadline at the latest.
    #[cfg(not(unix))]
    fn answers_within(&self, _: Duration) -> bool {
        true
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if self.process.kill().is_ok() {
            self.process.wait().ok();
        }
    }
}
