//! The search itself. A program's behaviour depends only on the sequence of its tasks, so each sequence is run once,
//! and carries along every state of the loop and the clock that can go with it.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph, State, StateId};
use super::history::History;
use super::reduction::{OpenCalls, Reduction};
use crate::engine::{Machine, RunId};
use crate::fingerprint::set_fingerprint;
use crate::instrument::Bundle;
use crate::limits::{Budget, IMPATIENT_ROUNDS};
use crate::model::{Choices, Lag, World};
use crate::step::{Step, Task, TaskId};
use crate::{Caveat, CaveatKind};

/// Spent breadth first once the budget is gone, since the earliest choices decide how much stays certain.
const GRACE: i64 = 20_000;
const LARGEST_CLOCK: usize = 150;

/// Each with its shape.
type Worlds = Vec<(u64, World)>;

/// A task that is yet to be run from some state.
#[derive(Clone)]
struct Way {
    from: StateId,
    task: Task,
    forks: Vec<u8>,
    has_siblings: bool,
    worlds: Worlds,
    /// The world without lag, if this is the way that it goes.
    typical: Option<World>,
    trail: Trail,
}

#[derive(Clone)]
struct Trail {
    run: RunId,
    history: History,
    open_calls: OpenCalls,
    is_assumed: bool,
    depth: u32,
    /// How many callbacks, each scheduled by the one before, lead to the running one.
    round: u32,
}

struct Search<'a, 'e> {
    machine: &'a mut Machine<'e>,
    reduction: &'a mut Reduction,
    graph: Graph,
    /// Shallowest first.
    ways: VecDeque<Way>,
    seen: FxHashMap<(u64, u64), StateId>,
    assumed_steps: i64,
    has_branched: bool,
    /// The round of each scheduled callback. `None` in a patient search.
    rounds: Option<FxHashMap<TaskId, u32>>,
}

pub fn search(machine: &mut Machine<'_>, bundle: &Bundle, lag: Lag, reduction: &mut Reduction) -> Graph {
    loop {
        let (mut worlds, mut choices) = (Vec::new(), Choices::default());
        while {
            worlds.push((0, World::new(bundle.runtime, lag, &mut choices)));
            choices.advance()
        } {}
        let typical = Some(World::new(bundle.runtime, Lag::Typical, &mut Choices::default()));
        let trail = Trail {
            run: RunId::START,
            history: History::default(),
            open_calls: OpenCalls::default(),
            is_assumed: false,
            depth: 0,
            round: 0,
        };
        let assumed_steps = Budget::new(bundle.frugal).assumed_steps;
        let (ways, seen) = Default::default();
        let rounds = (!bundle.is_patient).then(FxHashMap::default);
        let mut search =
            Search { machine, reduction, graph: Graph::new(), ways, seen, assumed_steps, has_branched: false, rounds };
        search.push(Way { from: 0, task: Task::Main, forks: Vec::new(), has_siblings: false, worlds, typical, trail });
        if let Some(graph) = search.run() {
            return graph;
        }
    }
}

impl Search<'_, '_> {
    /// `None` if the search must start again.
    fn run(mut self) -> Option<Graph> {
        while self.machine.exploration > -GRACE {
            let is_in_grace = self.machine.exploration <= 0;
            if is_in_grace && self.ways.len() == 1 && !self.has_branched {
                break;
            }
            let Some(way) = (if is_in_grace { self.ways.pop_front() } else { self.ways.pop_back() }) else { break };
            if way.trail.is_assumed && way.typical.is_none() {
                self.assumed_steps -= 1;
                if self.assumed_steps < 0 {
                    self.note_cut(
                        way.task,
                        "Not every order was tried: under the assumptions made, there are too many",
                    );
                    continue;
                }
            }
            self.take(way)?;
        }
        if let Some(way) = self.ways.pop_front() {
            let message = if self.ways.is_empty() && !self.has_branched {
                "The prediction stops here: the program keeps running past the budget"
            } else {
                "The prediction stops here: there are too many orders to try, or the program keeps running"
            };
            self.graph.cut = None;
            self.note_cut(way.task, message);
        }
        self.restarts().map(|()| self.graph)
    }

    /// `None` if the search must start again, now that a run has ended.
    fn restarts(&mut self) -> Option<()> {
        if !self.reduction.take_staleness() {
            return Some(());
        }
        if self.machine.exploration <= 0 {
            self.reduction.give_up();
            self.machine.exploration = GRACE;
        }
        None
    }

    fn take(&mut self, way: Way) -> Option<()> {
        let (run, step) = self.machine.run(way.trail.run, way.task, way.forks.clone(), way.has_siblings);
        for (index, fork) in step.forks.iter().enumerate().skip(way.forks.len()) {
            for taken in 1..fork.ways {
                let forks = step.forks[..index].iter().map(|fork| fork.taken).chain([taken]).collect();
                let trail = Trail { is_assumed: true, ..way.trail.clone() };
                self.push(Way { forks, typical: None, trail, worlds: way.worlds.clone(), ..way });
            }
        }
        let Way { from, task, worlds, typical, mut trail, .. } = way;
        (trail.run, trail.depth) = (run, trail.depth + 1);
        self.count_rounds(task, &step, &mut trail);
        trail.is_assumed |= step.caveats.iter().any(|(_, caveat)| caveat.kind == CaveatKind::Assumption);
        if let Some(turn) = trail.history.add(task, &step) {
            self.reduction.observe(turn, &mut trail.open_calls);
        }
        let to = match step.end {
            Some(_) => {
                self.reduction.finish(trail.open_calls);
                self.restarts()?;
                None
            }
            None => Some(self.go_on(&step, worlds, typical, trail)?),
        };
        self.graph.states[from].unexplored -= 1;
        self.graph.states[from].edges.push(Edge { task, run, step, to });
        Some(())
    }

    fn count_rounds(&mut self, task: Task, step: &Step, trail: &mut Trail) {
        let Some(rounds) = &mut self.rounds else { return };
        if let Task::Callback(id) = task {
            trail.round = rounds.get(&id).copied().unwrap_or_default();
        }
        rounds.extend(step.effects.iter().filter_map(|effect| Some((effect.schedules()?, trail.round + 1))));
        if trail.round > IMPATIENT_ROUNDS {
            self.machine.exploration = self.machine.exploration.min(0);
        }
    }

    /// Gives the state after `step`, and queues the ways on from it if it is new.
    fn go_on(&mut self, step: &Rc<Step>, worlds: Worlds, mut typical: Option<World>, trail: Trail) -> Option<StateId> {
        let state = self.graph.states.len();
        let Some(mut next) = self.advance(step, worlds) else {
            self.graph.states.push(State { edges: Vec::new(), unexplored: 1 });
            self.note_cut(Task::Main, "The prediction stops here: there are too many ways for the clock to run");
            return Some(state);
        };
        let in_flight = next.first().map_or(0, |(_, worlds)| worlds[0].1.background_tasks().count() + 1);
        if self.reduction.turns_on(in_flight) {
            return None;
        }
        if let Some(history) = trail.history.name().filter(|_| self.has_branched) {
            let all = next
                .iter()
                .flat_map(|(task, worlds)| worlds.iter().map(move |(shape, it)| (task, shape, it.clock_fingerprint())));
            let known = *self.seen.entry((history, set_fingerprint(all))).or_insert(state);
            if known != state {
                return Some(known);
            }
        }
        self.graph.states.push(State::default());
        let likeliest = typical
            .as_mut()
            .and_then(|it| it.advance(step, &|id| self.reduction.is_quiet(id), &mut Choices::default()));
        let first = next.iter().position(|(task, _)| Some(*task) == likeliest).unwrap_or(0);
        next[..=first].rotate_right(1);
        let has_siblings = next.len() > 1;
        let mut trails = std::iter::repeat_n(trail, next.len());
        for (index, (task, worlds)) in next.into_iter().enumerate().rev() {
            let (typical, trail) = (typical.take_if(|_| index == 0), trails.next()?);
            self.push(Way { from: state, task, forks: Vec::new(), has_siblings, worlds, typical, trail });
        }
        Some(state)
    }

    /// Every task that can come next, each with the worlds in which it does. `None` if that takes too much.
    fn advance(&mut self, step: &Step, worlds: Worlds) -> Option<Vec<(Task, Worlds)>> {
        let mut next: Vec<(Task, Worlds)> = Vec::new();
        for (_, before) in worlds {
            let mut choices = Choices::default();
            loop {
                let mut world = before.clone();
                let task = world.advance(step, &|id| self.reduction.is_quiet(id), &mut choices);
                let size = world.clock_size();
                self.machine.exploration -= (2 + size * size / 60 + step.effects.len() / 4) as i64;
                if self.machine.exploration <= -2 * GRACE || size > LARGEST_CLOCK {
                    return None;
                }
                if let Some(task) = task {
                    let index = next.iter().position(|(known, _)| *known == task).unwrap_or(next.len());
                    next.extend((index == next.len()).then(|| (task, Vec::new())));
                    include(&mut next[index].1, world);
                }
                if !choices.advance() {
                    break;
                }
            }
        }
        (!next.is_empty()).then_some(next)
    }

    fn push(&mut self, way: Way) {
        self.has_branched |= way.has_siblings || !way.forks.is_empty();
        self.graph.states[way.from].unexplored += 1;
        // Depth first, this is the back anyway.
        let place = self.ways.partition_point(|other| other.trail.depth <= way.trail.depth);
        self.ways.insert(place, way);
    }

    fn note_cut(&mut self, task: Task, message: &str) {
        let site = match task {
            Task::Callback(id) => self.machine.task(id).and_then(|task| task.site),
            _ => None,
        };
        self.graph.cut.get_or_insert_with(|| Caveat { kind: CaveatKind::Stop, site, message: message.to_owned() });
    }
}

/// Keeps only the worlds that no other includes.
fn include(worlds: &mut Worlds, world: World) {
    let shape = world.shape();
    let mut alike = worlds.iter_mut().filter(|(other_shape, _)| *other_shape == shape);
    if !alike.any(|(_, other)| other.includes(&world) || other.absorb_if_crowded(&world)) {
        worlds.retain(|(other_shape, other)| *other_shape != shape || !world.includes(other));
        worlds.push((shape, world));
    }
}
