//! The natives that start, queue and cancel jobs.

use looplens_analysis::Queue;

use super::natives::{Call, fence, has_ended, number, record, recording, trace};
use super::recorder::Recorder;
use super::vm::{Evaluation, Value};
use crate::instrument::SiteId;
use crate::step::{Effect, TimerRequest};
use crate::{Job, RacingTask};

pub(super) fn begin(call: Call<'_>) -> Evaluation {
    let (queue, origin) = (call.queue(0), call.site(1));
    fence(call.vm, Vec::new());
    record(|it| {
        it.begin_job(queue, origin);
        let site = it.site();
        if let Some(tracer) = &mut it.tracer {
            tracer.clock_ms = call.number(3).unwrap_or_default() as u64;
            tracer.run(task_id(call, 2), queue, site);
        }
    })
}

/// A promise job turns out to be a reaction that the program asked for.
pub(super) fn react(call: Call<'_>) -> Evaluation {
    record(|it| {
        let api = if it.tracer.is_some() { call.text(1) } else { String::new() };
        name_job(it, &api, call.site(0));
    })
}

pub(super) fn name_job(recorder: &mut Recorder, api: &str, origin: Option<SiteId>) {
    (recorder.now.origin, recorder.now.site) = (origin, origin);
    let site = recorder.site();
    if let Some(tracer) = &mut recorder.tracer {
        tracer.name_running(if site.is_none() { "" } else { api }, site);
    }
}

pub(super) fn schedule(call: Call<'_>) -> Evaluation {
    let (kind, queue, site) = (call.text(0), call.queue(1), recording(|it| it.now.site));
    let id = recording(Recorder::next_id);
    let effect = match kind.as_str() {
        "timer" => Some(Effect::Timer(TimerRequest {
            id,
            delay_ms: call.count(4),
            is_ref: call.flag(5),
            repeats: call.flag(6),
            is_next_round: call.flag(7),
            replaces: task_id(call, 8),
        })),
        "immediate" => Some(Effect::Immediate(id)),
        "background" => Some(Effect::Background { id, trips: call.count(4) as u8, window_ms: call.site(5) }),
        "message" => Some(Effect::Message { id, port: call.count(4) }),
        "close" => Some(Effect::Close(id)),
        "post" => Some(Effect::Post { id, priority: call.count(4) as u8 }),
        "frame" => Some(Effect::Frame(id)),
        // The prelude keeps ticks and the callbacks of a frame itself.
        _ => None,
    };
    let delay_ms = (kind == "timer").then(|| call.count(4));
    if let Some(Effect::Timer(TimerRequest { replaces: Some(old), .. })) = effect {
        trace(call.vm, site, |it| it.tracer.as_mut()?.cancel(old))?;
    }
    if let Some(effect) = effect {
        recording(|it| {
            let is_unknown = queue == Queue::Io && matches!(effect, Effect::Background { window_ms: None, .. });
            let scheduled_from = it.now.task_queue.unwrap_or(Queue::Sync);
            it.tasks.insert(id, RacingTask { queue, site: it.site(), delay_ms, scheduled_from, is_unknown });
            it.now.work += 1;
            it.effect(effect);
        });
    }
    trace(call.vm, site, |it| {
        let due_ms = delay_ms.map(|delay| call.number(3).unwrap_or_default() as u64 + u64::from(delay));
        let job = Job { queue, api: call.text(2), site: it.site(), delay_ms, due_ms };
        Some(it.tracer.as_mut()?.add_job(id, job))
    })?;
    number(Some(id as f64))
}

pub(super) fn cancel(call: Call<'_>) -> Evaluation {
    let Some(id) = task_id(call, 0) else { return Ok(Value::UNDEFINED) };
    trace(call.vm, recording(|it| it.now.site), |it| it.tracer.as_mut()?.cancel(id))?;
    record(|it| it.effect(Effect::Cancel(id)))
}

/// The effects that queue nothing.
pub(super) fn tell(call: Call<'_>) -> Evaluation {
    let effect = match call.text(0).as_str() {
        "ref" => Effect::SetRef(task_id(call, 1).unwrap_or_default(), call.flag(2)),
        "port" => Effect::PortCreated,
        "hold" => Effect::Hold(call.number(1).unwrap_or_default() as i32),
        "block" => Effect::Block { least_ms: call.count(1), most_ms: call.count(2) },
        _ => return record(|it| it.now.work = it.now.work.saturating_add(call.count(1))),
    };
    record(|it| it.effect(effect))
}

pub(super) fn enqueue(call: Call<'_>) -> Evaluation {
    call.vm.enqueue_call(call.value(0));
    Ok(Value::UNDEFINED)
}

/// Runs microtasks until none is left.
pub(super) fn drain(call: Call<'_>) -> Evaluation {
    fence(call.vm, Vec::new());
    while call.vm.has_jobs() && !has_ended() {
        recording(|it| {
            it.begin_job(Queue::Microtask, None);
            it.tracer.iter_mut().for_each(|tracer| tracer.run(None, Queue::Microtask, None));
        });
        call.vm.run_job()?;
        if recording(|it| it.tracer.as_mut().is_some_and(|tracer| !tracer.was_fence())) {
            fence(call.vm, Vec::new());
        }
    }
    Ok(Value::UNDEFINED)
}

fn task_id(call: Call<'_>, index: usize) -> Option<u64> {
    call.number(index).map(|id| id as u64)
}
