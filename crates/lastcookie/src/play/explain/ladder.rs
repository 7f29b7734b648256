//! A few small positions, in an order in which the reason for each rests on those before it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::reason::{self, Key, Reason};
use crate::Number;
use crate::budget::Meter;
use crate::games::{Outcome, Part, Position};
use crate::play::kind::{self, Kind};
use crate::play::labels::Voice;
use crate::play::{moves, opponent};
use crate::words::{series, spans};

const MOST_STEPS: usize = 16;
/// A sum that has Nim heaps needs only a taste.
const MOST_STEPS_FOR_SUM: usize = 7;
/// After so many heaps in a row with one outcome, more of them teach nothing.
const LONGEST_RUN: usize = 3;
/// The small positions are made of so many parts, and so many of them are looked at.
const MOST_PARTS: usize = 4;
const MOST_SMALL: usize = 400;
/// So many losing positions are listed after the steps.
const MOST_LISTED: usize = 12;
/// A position with more tokens than this is not tried whole.
const FEW_TOKENS: u64 = 40;
/// How far play is followed in search of its end.
const LONGEST_LINE: usize = 2_000;
/// The checks of the budget for each of the stages.
const CHECKS: u64 = 20_000;

pub(super) struct Ladder {
    voice: Voice,
    most: usize,
    pub(super) steps: Vec<Reason>,
    keys: Vec<Key>,
    /// Sentences on the positions past the steps.
    pub(super) bridge: Vec<String>,
}

impl Ladder {
    /// The steps towards `goal`. On one heap they need not go past `reach`.
    pub(super) fn up_to(
        goal: &Position,
        voice: Voice,
        reach: Option<usize>,
        meter: &Meter,
    ) -> Self {
        let parts = goal.parts();
        let is_plain_sum = parts.len() > 1 && goal.play.is_normal();
        let mut ladder = Ladder {
            voice,
            most: if is_plain_sum {
                MOST_STEPS_FOR_SUM
            } else {
                MOST_STEPS
            },
            steps: Vec::new(),
            keys: Vec::new(),
            bridge: Vec::new(),
        };
        let stage = || opponent::brief(meter, CHECKS);
        let is_coded = parts.iter().any(|part| Kind::of(part).is_coded());
        let tokens = reason::tokens(goal);
        let is_one_heap = matches!(parts, [part] if kind::is_heap(part));
        if is_one_heap {
            ladder.climb(goal, reach, &stage().start());
        }
        let is_small = is_coded || tokens <= FEW_TOKENS;
        let is_past_reach = reach.is_some_and(|reach| tokens > reach as u64);
        if is_small
            && !is_past_reach
            && ladder.add(&reason::sorted(goal, voice), 0, &stage().start())
        {
            ladder.bridge.clear();
        } else if is_coded {
            let budget = stage();
            let meter = &budget.start();
            _ = (line_of_play(goal, meter).iter().rev())
                .all(|position| ladder.add(position, 0, meter));
        } else if !is_one_heap {
            ladder.climb(goal, None, &stage().start());
        }
        if is_coded {
            ladder.follow_draws(&stage().start());
        }
        // Both orders keep each step after those that it rests on.
        if parts.iter().all(|part| Kind::of(part).only_takes()) {
            ladder.steps.sort_by_key(|step| {
                let position = &step.position;
                (
                    position.play.passes.len(),
                    reason::tokens(position),
                    Reverse(position.parts().len()),
                )
            });
        } else {
            ladder
                .steps
                .sort_by_key(|step| step.outcome == Outcome::Draw);
        }
        ladder
    }

    /// Adds the positions that the draws lead to, as far as there is room.
    fn follow_draws(&mut self, meter: &Meter) {
        let mut next = 0;
        while let Some(step) = self.steps.get(next) {
            next += 1;
            if step.outcome == Outcome::Draw
                && let Ok((options, ..)) = reason::options(&step.position, self.voice, meter)
            {
                options
                    .iter()
                    .for_each(|option| _ = self.add(option, 0, meter));
            }
        }
    }

    pub(super) fn has(&self, position: &Position) -> bool {
        self.keys.contains(&reason::key(position, self.voice))
    }

    /// Adds `position` after all that its reason cites; or nothing, if there is no room for all that.
    /// So many steps are `waiting` for it.
    fn add(&mut self, position: &Position, waiting: usize, meter: &Meter) -> bool {
        let before = self.steps.len();
        if self.has(position) {
            return true;
        } else if before + waiting >= self.most {
            return false;
        }
        let found = reason::grounds(position, self.voice, &|other| self.has(other), meter);
        let is_grounded = (found.cites.as_ref()).is_some_and(|cites| {
            cites
                .iter()
                .all(|cited| self.add(cited, waiting + 1, meter))
        });
        if is_grounded {
            self.keys.push(reason::key(position, self.voice));
            self.steps.push(found.reason);
        } else {
            self.keys.truncate(before);
            self.steps.truncate(before);
        }
        is_grounded
    }

    /// Goes through the positions below `goal`, smallest first: adds them while there is room, and
    /// then lists those that lose.
    fn climb(&mut self, goal: &Position, reach: Option<usize>, meter: &Meter) {
        let is_one_heap = matches!(goal.parts(), [part] if kind::is_heap(part));
        let (mut seen, mut losing, mut outcomes) = (BTreeSet::new(), Vec::new(), Vec::new());
        let (mut has_room, mut last) = (true, None);
        for position in small_positions(goal) {
            let position = reason::sorted(&position, self.voice);
            if !seen.insert(reason::key(&position, self.voice)) {
                continue;
            }
            let outcome = match opponent::evaluated(&position, 0, meter) {
                Ok(found) if found.outcome != Outcome::Unknown => found.outcome,
                _ => break,
            };
            let run = outcomes
                .iter()
                .rev()
                .take_while(|&&other| other == outcome)
                .count();
            let is_of_use = match is_one_heap {
                true => run < LONGEST_RUN || reach.is_some_and(|reach| reach < MOST_STEPS),
                false => outcome == Outcome::Lose || outcomes.len() < LONGEST_RUN,
            };
            has_room &= reach.is_none_or(|reach| outcomes.len() <= reach);
            has_room = has_room && (!is_of_use || self.add(&position, 0, meter));
            outcomes.push(outcome);
            losing.extend((outcome == Outcome::Lose).then(|| position.clone()));
            last = Some(position);
            if losing.len() >= MOST_LISTED && !has_room || meter.check().is_err() {
                break;
            }
        }
        losing.truncate(4 * MOST_LISTED);
        let is_cut = losing.len() == 4 * MOST_LISTED;
        let new: Vec<&Position> = losing
            .iter()
            .filter(|position| !self.has(position))
            .collect();
        self.bridge.extend(match last {
            _ if new.is_empty() || goal.parts().len() > 1 && goal.play.is_normal() => None,
            Some(last) if is_one_heap => {
                let last = reason::tokens(losing.last().filter(|_| is_cut).unwrap_or(&last));
                let condition = match (goal.play.passes.len(), goal.parts()[0].memory()) {
                    (0, []) => "",
                    (1, []) => " with the pass unused",
                    _ => " at the start of a game",
                };
                let heaps = series(spans(losing.iter().map(reason::tokens)), "and");
                let are = if losing.len() == 1 { "only heap that is" } else { "heaps that are" };
                let verb = if losing.len() == 1 { "is" } else { "are" };
                Some(format!("Going on in the same way up to {last}, the {are} losing{condition} {verb} {heaps}."))
            }
            _ => {
                let labels = new.iter().take(MOST_LISTED / 2).map(|position| self.voice.position(position));
                let noun = if new.len() == 1 { "another losing position" } else { "more losing positions" };
                Some(format!("Going on in the same way finds {noun}: {}.", series(labels, "and")))
            }
        });
    }
}

/// Legal positions with no more in any jar than the first parts of `goal`, by their number of tokens.
fn small_positions(goal: &Position) -> impl Iterator<Item = Position> {
    let parts = &goal.parts()[..goal.parts().len().min(MOST_PARTS)];
    let bounds: Vec<&Number> = parts.iter().flat_map(|part| part.jars().iter()).collect();
    let first = BTreeSet::from([vec![0u64; bounds.len()]]);
    let levels = std::iter::successors(Some(first), move |level| {
        let mut next = BTreeSet::new();
        for jars in level {
            let with_room = (0..jars.len()).filter(|&jar| Number::from(jars[jar]) < *bounds[jar]);
            for jar in with_room.take(MOST_SMALL.saturating_sub(next.len())) {
                let mut more = jars.clone();
                more[jar] += 1;
                next.insert(more);
            }
        }
        (!next.is_empty()).then_some(next)
    });
    levels.flatten().take(MOST_SMALL).filter_map(move |jars| {
        let mut jars = jars.into_iter();
        let fill = |part: &Part| {
            let own = jars.by_ref().take(part.jars().len());
            let own = own.filter(|&jar| jar > 0 || !part.rule.shape().any_heaps);
            part.with_jars(&own.map(Number::from).collect::<Vec<_>>())
        };
        Position::new(
            parts.iter().map(fill).collect::<Option<_>>()?,
            goal.play.clone(),
        )
        .ok()
    })
}

/// The last positions of a play from `start` that takes the first move to somewhere new.
fn line_of_play(start: &Position, meter: &Meter) -> Vec<Position> {
    let (voice, mut seen) = (Voice::of(start), BTreeSet::new());
    let mut line = vec![start.clone()];
    for _ in 0..LONGEST_LINE {
        let here = &line[line.len() - 1];
        seen.insert(reason::key(here, voice));
        let actions = moves::listed(here, (MOST_STEPS, MOST_STEPS), meter)
            .unwrap_or_default()
            .0;
        let mut options = actions.iter().filter_map(|action| action.after(here).ok());
        match options.find(|after| !seen.contains(&reason::key(after, voice))) {
            Some(after) => line.push(after),
            None => break,
        }
        line.drain(..line.len().saturating_sub(MOST_STEPS));
    }
    line
}
