//! The period of the outcome classes of a partizan game, or a formula for them, as a [`Pattern`].

use super::conjecture::{Conjecture, Form};
use super::find::{observation, period, unproved};
use super::{Guess, Mark, NO_THEOREM, Of, Pattern, Proof};
use crate::Limit;
use crate::budget::Meter;
use crate::formulas::Grid;
use crate::games::class::Class;
use crate::games::grounds::{Fact, PeriodProof, Sought, Unit};
use crate::games::periods::observed;
use crate::games::{Known, Span};

/// The letter of each entry of [`Classes`].
pub(crate) const CLASSES: [char; 4] = ['P', 'L', 'R', 'N'];

/// A sequence of classes. Bit 0 of an entry says whether Left wins by starting, and bit 1 whether
/// Right does.
pub(crate) struct Classes<'a> {
    pub(crate) entries: &'a [u32],
    /// The table that they come from, in which one number runs, unless a formula is sought.
    pub(crate) span: &'a Span,
}

impl Classes<'_> {
    /// The entry of a position that is not legal.
    pub(crate) const ILLEGAL: u32 = 4;

    /// The pattern whose least period has this `proof`.
    pub(crate) fn proved(&self, proof: PeriodProof) -> Pattern {
        let [start, end] = proof.window;
        let found = Some(period(proof.repeat(), self.entries));
        let mut found = unproved(Of::Outcomes, found, end + proof.period + 1, vec![], None);
        found.proof = Some(Proof {
            theorem: proof.theorem.name(),
            window: start..=end,
        });
        found.known = Known::proved(Fact::Period(proof));
        self.in_classes(found)
    }

    /// The period that shows, if one does. It is `provable` if a longer table would prove it.
    pub(crate) fn observed(&self, provable: bool, stopped: Option<Limit>) -> Pattern {
        let repeat = observed(self.entries).filter(|repeat| repeat.saltus == 0);
        let found = repeat.map(|repeat| period(repeat, self.entries));
        let variable = self.span.at.as_ref().map(|at| at.letters[0].clone());
        let done = self.entries.len() as u64;
        let facts = observation(Of::Outcomes, found.as_ref(), variable, done, provable);
        self.in_classes(unproved(Of::Outcomes, found, done, facts, stopped))
    }

    /// The formula that gives a whole table on several numbers, if one is found.
    pub(crate) fn described(&self, meter: &Meter) -> Pattern {
        let (slice, to) = (self.span.slice(), self.span.to);
        let label = |&entry: &u32| match entry {
            Self::ILLEGAL => Grid::BLANK,
            _ => entry as i32,
        };
        let grid = Grid {
            width: slice.letters.len(),
            side: to as usize + 1,
            labels: self.entries.iter().map(label).collect(),
        };
        let (of, mut fitted) = (Of::Outcomes, 0);
        let searched = grid.by_cases(&CLASSES, |grid| {
            let found = grid.condition(&slice.letters, false, meter)?;
            Ok(found
                .inspect(|it| fitted = it.fitted.max(fitted))
                .map(|it| it.rule))
        });
        let (sought, variable) = (Sought::Formula, None);
        let facts = vec![
            Fact::NoPattern {
                sought,
                of,
                variable,
                to,
            },
            Fact::Searched { of, to },
        ];
        let mut found = unproved(of, None, to + 1, facts, searched.clone().err());
        let cells = grid.labels.iter().filter(|&&it| it != Grid::BLANK).count();
        let guess = searched.ok().flatten().map(|expression| Guess {
            conjecture: Conjecture {
                form: Form::Classes {
                    claim: format!("{} == ({expression})", slice.call("class", 0)),
                    expression,
                },
                variables: slice.letters.clone(),
                start: 0,
            },
            support: Fact::Fit {
                unit: Unit::Cells,
                fitted,
                held_out: cells.saturating_sub(fitted),
            },
        });
        found.adopt(guess, &slice, vec![NO_THEOREM]);
        found
    }

    fn in_classes(&self, mut found: Pattern) -> Pattern {
        let Some(period) = &mut found.period else {
            return found;
        };
        for (mark, &entry) in period.opening.iter_mut().flatten().zip(self.entries) {
            *mark = match entry {
                0..4 => Mark::Class(Class::of_wins([entry & 1 != 0, entry & 2 != 0])),
                _ => Mark::Illegal,
            };
        }
        let slice = self.span.slice();
        let premise = match period.preperiod {
            0 => String::new(),
            start => format!("{} >= {start} implies ", slice.letters[0]),
        };
        let [later, now] = [period.period, 0].map(|shift| slice.call("class", shift));
        found.formula = Some(format!("{premise}{later} == {now}"));
        found
    }
}
