//! Works out where each print site can land, over every path of the graph, however many there are.

use std::collections::{BTreeMap, BTreeSet};

use looplens_analysis::Queue;
use rustc_hash::FxHashMap;

use super::graph::Graph;
use crate::step::Step;
use crate::{CaveatKind, Certainty, Ending, Placement, Print, Site};

/// What is known of the positions, which count from 1.
#[derive(Default)]
struct Survey<'g> {
    /// For each position: the prints that can be there, one for each site and text.
    candidates: Vec<Vec<&'g Print>>,
    sites: BTreeMap<Site, Landings>,
    /// The fewest prints before an assumption or a cut.
    sure_until: usize,
    /// The fewest prints of a run that ends.
    shortest: usize,
}

#[derive(Default)]
struct Landings {
    positions: BTreeSet<usize>,
    queues: BTreeSet<Queue>,
    follows_assumption: bool,
}

/// The sites that some run has not reached by its end, and by the end of its certain part.
#[derive(Default)]
struct Absences {
    at_end: BTreeSet<Site>,
    at_doubt: BTreeSet<Site>,
}

pub fn placements(graph: &Graph, is_timed: &dyn Fn(Site) -> bool) -> Vec<Placement> {
    let survey = survey(graph);
    let is_fixed = |site: Site, position: usize| {
        position <= survey.shortest && survey.candidates[position - 1].iter().all(|print| print.site == site)
    };
    let sure = |landings: &'_ Landings| landings.positions.range(..=survey.sure_until).copied().collect::<Vec<_>>();
    let is_settled =
        |site: Site, sure: &[usize]| !sure.is_empty() && sure.iter().all(|&position| is_fixed(site, position));
    let unsettled: Vec<Site> =
        survey.sites.iter().filter(|(site, it)| !is_settled(**site, &sure(it))).map(|(site, _)| *site).collect();
    let absences = absences(graph, &unsettled);
    let place = |(&site, landings): (&Site, &Landings)| {
        let sure = sure(landings);
        let mut continues = sure.len() < landings.positions.len();
        let (certainty, positions) = if is_settled(site, &sure) {
            (Certainty::Certain, sure)
        } else if !absences.at_doubt.contains(&site) && !landings.follows_assumption {
            // Every run reaches it while still certain, so its positions hold even where runs differ in length.
            continues &= graph.cut.is_some() && sure.len() > 1;
            (Certainty::Racing, if continues { sure } else { landings.positions.iter().copied().collect() })
        } else if landings.follows_assumption || graph.steps().any(|step| first_assumption(step).is_some()) {
            continues = false;
            (Certainty::Assumed, landings.positions.iter().copied().collect())
        } else {
            return None;
        };
        let texts = |position: usize| survey.candidates[position - 1].iter().filter(|print| print.site == site).count();
        Some(Placement {
            site,
            certainty,
            text_varies: is_timed(site) || positions.iter().any(|&position| texts(position) > 1),
            positions: positions.into_iter().map(|position| position as u32).collect(),
            queues: landings.queues.iter().copied().collect(),
            is_skippable: absences.at_end.contains(&site),
            continues,
        })
    };
    survey.sites.iter().filter_map(place).collect()
}

fn survey(graph: &Graph) -> Survey<'_> {
    let mut survey = Survey { sure_until: usize::MAX, shortest: usize::MAX, ..Survey::default() };
    // For each state: how many prints can precede it, and whether an assumption does.
    let mut arrivals: Vec<BTreeSet<(usize, bool)>> = vec![BTreeSet::new(); graph.states.len()];
    arrivals[0].insert((0, false));
    for state in graph.in_order() {
        for (before, was_assumed) in std::mem::take(&mut arrivals[state]) {
            if graph.states[state].unexplored > 0 {
                survey.sure_until = survey.sure_until.min(before);
            }
            for edge in &graph.states[state].edges {
                let assumption = first_assumption(&edge.step);
                let mut count = before;
                for (index, print) in edge.step.prints().enumerate() {
                    count += 1;
                    survey.add(print, count, was_assumed || assumption.is_some_and(|at| at <= index));
                }
                survey.sure_until = survey.sure_until.min(doubt(&edge.step).map_or(usize::MAX, |at| before + at));
                match edge.to {
                    Some(to) => drop(arrivals[to].insert((count, was_assumed || assumption.is_some()))),
                    None => survey.shortest = survey.shortest.min(count),
                }
            }
        }
    }
    survey
}

impl<'g> Survey<'g> {
    fn add(&mut self, print: &'g Print, position: usize, is_assumed: bool) {
        self.candidates.resize_with(self.candidates.len().max(position), Vec::new);
        let rivals = &mut self.candidates[position - 1];
        // Two texts are enough to know that it varies.
        let mut own = rivals.iter().filter(|rival| rival.site == print.site);
        if own.next().is_none_or(|first| first.text != print.text && own.next().is_none()) {
            rivals.push(print);
        }
        let landings = self.sites.entry(print.site).or_default();
        landings.positions.insert(position);
        landings.queues.insert(print.queue);
        landings.follows_assumption |= is_assumed;
    }
}

fn absences(graph: &Graph, sites: &[Site]) -> Absences {
    if sites.is_empty() {
        return Absences::default();
    }
    let bit_of: FxHashMap<Site, usize> = sites.iter().enumerate().map(|(bit, &site)| (site, bit)).collect();
    let words = sites.len().div_ceil(64);
    let merge = |into: &mut Vec<u64>, from: &[u64]| {
        into.resize(words, 0);
        into.iter_mut().zip(from).for_each(|(word, other)| *word |= other);
    };
    let (mut at_end, mut at_doubt) = (vec![0; words], vec![0; words]);
    let mut unseen: Vec<Vec<u64>> = vec![Vec::new(); graph.states.len()];
    unseen[0] = vec![u64::MAX; words];
    for state in graph.in_order() {
        let before = std::mem::take(&mut unseen[state]);
        if graph.states[state].unexplored > 0 {
            merge(&mut at_doubt, &before);
        }
        for edge in &graph.states[state].edges {
            let without = |count: usize| {
                let mut bits = before.clone();
                let seen = edge.step.prints().take(count).filter_map(|print| bit_of.get(&print.site));
                seen.for_each(|bit| bits[bit / 64] &= !(1 << (bit % 64)));
                bits
            };
            if let Some(count) = doubt(&edge.step) {
                merge(&mut at_doubt, &without(count));
            }
            match edge.to {
                Some(to) => merge(&mut unseen[to], &without(usize::MAX)),
                None if is_cut(&edge.step) => {}
                None => merge(&mut at_end, &without(usize::MAX)),
            }
        }
    }
    let listed = |bits: Vec<u64>| {
        bit_of.iter().filter(|(_, bit)| bits[*bit / 64] >> (*bit % 64) & 1 == 1).map(|(site, _)| *site).collect()
    };
    Absences { at_end: listed(at_end), at_doubt: listed(at_doubt) }
}

/// How many of the step's prints come before its first assumption.
fn first_assumption(step: &Step) -> Option<usize> {
    step.caveats.iter().find(|(_, caveat)| caveat.kind == CaveatKind::Assumption).map(|(prints, _)| *prints)
}

/// How many of the step's prints come before certainty ends.
fn doubt(step: &Step) -> Option<usize> {
    first_assumption(step).or_else(|| is_cut(step).then(|| step.prints().count()))
}

fn is_cut(step: &Step) -> bool {
    matches!(step.end, Some((Ending::Cut | Ending::Starved { .. }, _)))
}
