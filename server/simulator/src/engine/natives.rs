//! The functions that the prelude and the splices call. None reaches anything outside the simulation.

use std::cell::{Cell, RefCell};
use std::ffi::CStr;

use looplens_analysis::Queue;

use super::recorder::Recorder;
use super::vm::{Evaluation, Thrown, Value, Vm};
use super::{Session, compiling, prelude, scheduling, wording};
use crate::instrument::SiteId;
use crate::limits::CALL_STACK_BYTES;
use crate::step::{Evidence, HEAP};
use crate::{CaveatKind, Ending, EventKind, MissedEvent, Observation, Site, Stream};

thread_local! {
    /// Absent while the prelude is being set up.
    pub(super) static RECORDER: RefCell<Option<Recorder>> = const { RefCell::new(None) };
    pub(super) static SESSION: Cell<Option<Session>> = const { Cell::new(None) };
}

/// `work` must not call into the engine's JavaScript, which could come back here.
pub(super) fn recording<T: Default>(work: impl FnOnce(&mut Recorder) -> T) -> T {
    RECORDER.with_borrow_mut(|recorder| recorder.as_mut().map(work)).unwrap_or_default()
}

#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub vm: Vm,
    arguments: &'a [Value],
}

impl Call<'_> {
    pub fn value(self, index: usize) -> Value {
        self.arguments.get(index).copied().unwrap_or(Value::UNDEFINED)
    }

    pub fn number(self, index: usize) -> Option<f64> {
        self.value(index).as_number()
    }

    pub fn count(self, index: usize) -> u32 {
        self.number(index).unwrap_or_default() as u32
    }

    pub fn flag(self, index: usize) -> bool {
        self.count(index) != 0
    }

    pub fn site(self, index: usize) -> Option<SiteId> {
        self.number(index).map(|site| site as SiteId)
    }

    pub fn text(self, index: usize) -> String {
        self.vm.text(self.value(index)).unwrap_or_default()
    }

    pub fn queue(self, index: usize) -> Queue {
        let name = self.text(index);
        Queue::ALL.into_iter().find(|queue| queue.name() == name).unwrap_or(Queue::Task)
    }

    fn pass(self, index: usize) -> Evaluation {
        Ok(self.vm.keep(self.value(index)))
    }

    fn string(self, text: Option<impl AsRef<str>>) -> Evaluation {
        Ok(text.map_or(Value::UNDEFINED, |text| self.vm.string(text.as_ref())))
    }
}

pub(super) fn record(work: impl FnOnce(&mut Recorder)) -> Evaluation {
    recording(work);
    Ok(Value::UNDEFINED)
}

pub(super) fn number(value: Option<impl Into<f64>>) -> Evaluation {
    Ok(value.map_or(Value::UNDEFINED, |value| Value::number(value.into())))
}

type Native = fn(Call<'_>) -> Evaluation;

/// `prelude/kernel.js` says what each takes and gives.
pub(super) const NATIVES: &[(&CStr, Native)] = &[
    (c"at", at),
    (c"enter", enter),
    (c"pause", pause),
    (c"resume", resume),
    (c"site", |_| number(recording(|it| it.now.site))),
    (c"caller", caller),
    (c"load", |call| prelude::load(call.vm, &call.text(0))),
    (c"compile", compiling::compile),
    (c"gap", |call| record(|it| it.visits.gap = it.visits.gap.or(Some(call.count(0))))),
    (c"evaluate", |call| call.vm.evaluate(call.value(0))),
    (c"sourceOf", |call| {
        call.string(recording(|it| Some(it.bundle.units.get(call.count(0) as usize)?.source.clone())))
    }),
    (c"fileOf", |call| call.string(recording(|it| it.bundle.units.get(call.count(0) as usize)?.file_text().cloned()))),
    (c"original", |call| call.string(recording(|it| it.sources.original(&call.text(0)).map(str::to_owned)))),
    (c"locate", locate),
    (c"mentioned", mentioned),
    (c"reword", |call| {
        call.string(recording(|it| match site(call, 1) {
            Some(located) => wording::in_statement(&call.text(0), it.sources.node(located)?),
            None => wording::in_v8(&call.text(0), it.sources.node(it.site()?)?),
        }))
    }),
    (c"ignoresFrames", |_| {
        let is_alone = |it: &mut Recorder| it.bundle.units.len() == 1;
        let ignores =
            |it: &mut Recorder| it.sources.node(Site { unit: 0, node: 0 }).is_some_and(wording::ignores_frames);
        Ok(Value::boolean(recording(|it| is_alone(it) && ignores(it))))
    }),
    (c"destructuring", |call| {
        call.string(recording(|it| wording::destructuring(it.sources.node(it.site()?)?, it.now.is_at_null)))
    }),
    (c"isConstant", |call| {
        Ok(Value::boolean(recording(|it| {
            it.bundle.facts(it.now.site.unwrap_or(0)).assigned_constants.contains(&call.text(0))
        })))
    }),
    (c"isStatement", |_| {
        Ok(Value::boolean(recording(|it| {
            it.now.site.is_some_and(|site| it.bundle.facts(site).bare_requires.contains(&site))
        })))
    }),
    (c"begin", scheduling::begin),
    (c"react", scheduling::react),
    (c"schedule", scheduling::schedule),
    (c"cancel", scheduling::cancel),
    (c"tell", scheduling::tell),
    (c"drain", scheduling::drain),
    (c"enqueue", scheduling::enqueue),
    (c"hasJobs", |call| Ok(Value::boolean(call.vm.has_jobs()))),
    (c"jobCount", |_| number(Some(recording(|it| it.now.jobs)))),
    (c"nextId", |_| number(Some(recording(Recorder::next_id) as f64))),
    (c"isOnlyShown", |_| Ok(Value::boolean(recording(Recorder::is_only_shown)))),
    (c"readClock", |_| number(Some(recording(Recorder::read_clock)))),
    (c"fork", |call| number(Some(recording(|it| it.fork(call.count(0) as u8))))),
    (c"then", |call| call.vm.then(call.value(0), call.value(1), call.value(2))),
    (c"subscribe", |call| subscribe(call, 0)),
    (c"joined", |call| {
        record(|it| it.now.step.promises.joins.push((call.number(0).unwrap_or_default() as u64, call.flag(1))))
    }),
    (c"promiseState", |call| number(Some(call.vm.promise_state(call.value(0))))),
    (c"promiseResult", |call| Ok(call.vm.promise_result(call.value(0)))),
    (c"proxyTarget", |call| call.vm.proxy_target(call.value(0))),
    (c"className", |call| Ok(call.vm.class_name(call.value(0)))),
    (c"wrote", |_| record(|it| it.now.step.footprint.write(HEAP))),
    (c"read", |_| record(|it| it.now.step.footprint.touches.push(HEAP))),
    (c"mute", |_| record(|it| it.now.is_muted = true)),
    (c"unmute", |_| record(Recorder::unmute)),
    (c"refuse", compiling::refuse),
    (c"print", |call| {
        print(call.vm, call.text(0), [Stream::Stdout, Stream::Stderr, Stream::Mark][call.count(1) as usize % 3], None)
    }),
    (c"unknownCall", |call| record(|it| it.unknown_call(call.text(0)))),
    (c"thrown", |call| record(|it| it.observe(Observation::Throw { site: site(call, 1), text: call.text(0) }))),
    (c"assume", |call| record(|it| it.caveat(CaveatKind::Assumption, call.text(0)))),
    (c"inexact", |call| record(|it| it.caveat(CaveatKind::Text, call.text(0)))),
    (c"stop", |call| record(|it| it.stop(&call.text(0)))),
    (c"end", end),
    (c"evidence", evidence),
];

pub fn call(vm: Vm, index: usize, arguments: &[Value]) -> Evaluation {
    let result = NATIVES[index].1(Call { vm, arguments })?;
    if has_ended() { Err(vm.abort()) } else { Ok(result) }
}

pub(super) fn has_ended() -> bool {
    recording(|it| {
        if SESSION.get().is_some_and(|session| session.arena().is_exhausted()) {
            it.stop("The prediction stops here: the program used up the memory that it may have");
        }
        if it.visits.gap.is_some() {
            it.stop("The prediction stops here: this function was left out");
        }
        it.has_ended()
    })
}

pub fn should_interrupt() -> bool {
    recording(Recorder::poll);
    has_ended()
}

pub fn promise_created(address: usize) {
    recording(|it| it.now.new_promises.insert(address));
}

pub fn promise_fulfilled(address: usize) {
    recording(|it| {
        if !it.now.new_promises.contains(&address) {
            it.now.step.promises.fulfilled.push(address);
        }
    });
}

pub fn track_rejection(vm: Vm, arguments: [Value; 3]) {
    // The engine cannot take an exception here, and the only one possible says that the run is over.
    if SESSION.get().is_some_and(|session| vm.call(session.hooks.rejected, &arguments).is_err()) {
        vm.take_exception();
    }
}

pub fn fence_reached(mark: usize) {
    recording(|it| {
        it.now.jobs -= 1;
        it.budget.microtasks += 1;
        it.tracer.iter_mut().for_each(|tracer| tracer.reach_fence(mark));
    });
}

pub fn compile_module(vm: Vm, name: &str) -> Evaluation {
    compiling::compile_named(vm, name)
}

/// Adds an event to the trace, if one is being made.
pub(super) fn trace(
    vm: Vm,
    site: Option<SiteId>,
    kind: impl FnOnce(&mut Recorder) -> Option<EventKind>,
) -> Result<(), Thrown> {
    let Some(session) = SESSION.get().filter(|_| recording(|it| it.tracer.as_ref().is_some_and(|it| !it.is_full())))
    else {
        return Ok(());
    };
    let Some(kind) = recording(kind) else { return Ok(()) };
    let names = vm.text(vm.call(session.hooks.stack, &[])?).unwrap_or_default();
    let stack: Vec<String> = names.split_terminator('\n').map(str::to_owned).collect();
    let callers = if kind == EventKind::Call { &stack[..stack.len().saturating_sub(1)] } else { &stack };
    fence(vm, callers.to_vec());
    recording(|it| {
        let site = site.map(Site::from_id);
        it.tracer.as_mut().map(|tracer| tracer.record(kind, site, stack))
    });
    Ok(())
}

pub(super) fn fence(vm: Vm, stack: Vec<String>) {
    let mark = recording(|it| {
        let site = it.site();
        it.tracer.as_mut().map(|tracer| tracer.fence(site, stack))
    });
    mark.into_iter().for_each(|mark| vm.enqueue_fence(mark));
}

fn site(call: Call<'_>, index: usize) -> Option<Site> {
    call.site(index).map(Site::from_id)
}

fn at(call: Call<'_>) -> Evaluation {
    if let Some(stack) = recording(|it| it.tracer.as_mut()?.stack_for_extra_fence()) {
        fence(call.vm, stack);
    }
    recording(|it| (it.now.site, it.now.is_at_null) = (call.site(0), call.value(1).is_null()));
    call.pass(1)
}

fn enter(call: Call<'_>) -> Evaluation {
    let region = call.count(0);
    let depth = SESSION.get().map_or(0, |session| session.stack_base.abs_diff(std::ptr::from_ref(&region) as usize));
    let (is_marked, is_traced) = recording(|it| {
        if depth > CALL_STACK_BYTES {
            it.stop("The prediction stops here: the recursion is too deep to simulate");
        }
        it.now.entered.insert(region);
        (is_marked(it), it.tracer.is_some() && Site::from_id(region).node != 0)
    });
    if is_traced && call.arguments.len() == 1 {
        trace(call.vm, Some(region), |it| it.tracer.as_mut()?.wants_call().then_some(EventKind::Call))?;
    }
    if is_marked {
        print(call.vm, String::new(), Stream::Mark, Some(region))?;
    }
    call.pass(1)
}

fn is_marked(recorder: &mut Recorder) -> bool {
    std::mem::take(&mut recorder.now.is_job_new)
        && recorder.bundle.mark_steps
        && recorder.now.queue != Some(Queue::Sync)
}

fn pause(call: Call<'_>) -> Evaluation {
    trace(call.vm, call.site(0), |_| Some(EventKind::Await))?;
    recording(|it| it.now.site = call.site(0));
    subscribe(call, 1).and(call.pass(1))
}

fn resume(call: Call<'_>) -> Evaluation {
    let site = call.site(0);
    let is_marked = recording(|it| {
        it.now.entered.insert(call.count(1));
        if it.now.is_job_new && it.now.queue == Some(Queue::Microtask) {
            scheduling::name_job(it, "await", site);
        }
        is_marked(it)
    });
    if is_marked {
        print(call.vm, String::new(), Stream::Mark, site)?;
    }
    call.pass(2)
}

fn subscribe(call: Call<'_>, index: usize) -> Evaluation {
    let promise = call.value(index);
    number(recording(|it| {
        promise.as_promise().into_iter().for_each(|address| it.subscribe(address, call.vm.promise_state(promise) == 0));
        it.now.site
    }))
}

/// The site that gets the credit for what a forwarding helper prints.
fn caller(call: Call<'_>) -> Evaluation {
    number(recording(|it| {
        let own = call.site(0)?;
        let is_credited = |&site: &SiteId| {
            it.bundle.facts(site).helper_callers.contains(&site) || Site::from_id(site).unit != Site::from_id(own).unit
        };
        it.now.site.filter(is_credited).or(Some(own))
    }))
}

/// Those of the given words that stand anywhere in the program's text.
fn mentioned(call: Call<'_>) -> Evaluation {
    let wanted = call.text(0);
    let found = recording(|it| it.sources.mentioned(&wanted));
    call.string(Some(found))
}

fn locate(call: Call<'_>) -> Evaluation {
    let (line, column) = (call.count(1) as usize, call.count(2) as usize);
    number(recording(|it| Some(Site::id(it.sources.locate(&call.text(0), line, column)?))))
}

fn print(vm: Vm, text: String, stream: Stream, site: Option<SiteId>) -> Evaluation {
    let printed = recording(|it| {
        it.print(text, stream, site.or(it.now.site)).then_some(())?;
        it.tracer.as_ref()?;
        Some(Site::id(it.now.step.observations.last().and_then(Observation::as_print)?.site))
    });
    if printed.is_some() {
        trace(vm, printed, |it| Some(it.tracer.as_mut()?.next_print()))?;
    }
    Ok(Value::UNDEFINED)
}

fn end(call: Call<'_>) -> Evaluation {
    record(|it| {
        let (exit_code, site, text) = (call.number(1).unwrap_or_default() as i32, site(call, 2), call.text(3));
        let ending = match call.text(0).as_str() {
            "exited" => Ending::Exited { site, pending: Vec::new() },
            "uncaught" => Ending::Uncaught { site, text },
            "unhandled" => Ending::UnhandledRejection { site, text },
            "unsettled" => Ending::Unsettled,
            _ => Ending::Finished,
        };
        it.observe(Observation::Exit { code: exit_code });
        it.end(ending, exit_code);
    })
}

fn evidence(call: Call<'_>) -> Evaluation {
    record(|it| {
        let evidence = match (call.text(0).as_str(), site(call, 1), site(call, 3)) {
            ("missed", Some(listen), Some(emit)) => {
                Evidence::MissedEvent(MissedEvent { name: call.text(2), emit, listen })
            }
            ("heard", Some(listen), _) => Evidence::ListenerRan(listen),
            ("listening", Some(listen), _) => Evidence::ListenerAdded(listen, call.text(2)),
            ("undefined", ..) => Evidence::UndefinedName,
            _ => return,
        };
        it.now.step.evidence.push(evidence);
    })
}
