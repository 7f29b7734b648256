//! The value and the class of any parts, each by the method that suits it.
//!
//! An impartial part is the nimber of its Grundy value, which the planner of `games` finds. A
//! subtraction game goes up its heaps until they repeat. Any other part is searched.

use rustc_hash::FxHashSet;

use super::arena::outcomes::Outcomes;
use super::notation::{Term, ordered_options};
use super::subtraction::Subtraction;
use super::sum::Body;
use super::{Class, FormId, Forms, Search, Sum, Summand};
use crate::budget::Meter;
use crate::games::grounds::{Coverage, Fact};
use crate::games::{Halt, Known, Part, Position, Side, Status, grundy_values};
use crate::limits::{MAX_OPENED_NIMBER, MAX_PARTS};
use crate::text::{ParseError, abridged};
use crate::{Limit, Number};

/// The work may stop short, and a form such as `times(1/2, ^)` turns out to be a mistake only then.
pub(crate) type OfSum<T> = Result<Result<T, Halt>, ParseError>;

/// How often the first method that is tried for a winner may check the budget.
const FIRST_TURN: u64 = 16;

/// It remembers what it has worked out, so one serves for a whole table.
pub(crate) struct Solver<'m> {
    pub(super) search: Search<'m>,
    subtractions: Vec<Subtraction>,
    /// Whether the last winner was found by values, and not by a search of play.
    prefers_values: bool,
    /// The value of each term of the last sum that is a form, or lies in one.
    terms: Vec<FormId>,
    misere: Outcomes,
    /// The grounds of the answers so far.
    facts: Vec<Fact>,
    pub(crate) meter: Meter<'m>,
}

impl<'m> Solver<'m> {
    pub(crate) fn new(meter: &Meter<'m>) -> Self {
        Solver {
            search: Search::new(meter),
            subtractions: Vec::new(),
            prefers_values: false,
            terms: Vec::new(),
            misere: Outcomes::default(),
            facts: Vec::new(),
            meter: meter.fork(),
        }
    }

    pub(crate) fn forms(&mut self) -> &mut Forms<'m> {
        &mut self.search.forms
    }

    pub(super) fn note(&mut self, fact: Fact) {
        if !self.facts.contains(&fact) {
            self.facts.push(fact);
        }
    }

    /// Hands over the grounds of the answers so far.
    pub(super) fn take_known(&mut self) -> Known {
        Known::new(Status::Proved, std::mem::take(&mut self.facts))
    }

    /// The value of the sum of `parts`, in normal play. None of them ends play early.
    pub(crate) fn value(&mut self, parts: &[Part]) -> Result<FormId, Halt> {
        let values = self.values(parts)?;
        Ok(self.total(values)?)
    }

    pub(super) fn total(
        &mut self,
        values: impl IntoIterator<Item = FormId>,
    ) -> Result<FormId, Limit> {
        // A large nimber can be added to few games, so it waits until the others are one.
        let mut values = Vec::from_iter(values);
        values.sort_by_key(|&value| self.search.forms.has_too_many_options(value));
        (values.into_iter()).try_fold(FormId::ZERO, |sum, value| self.forms().add(sum, value))
    }

    /// The value of each of `parts`. The impartial ones are solved together, so that they share tables.
    pub(super) fn values(&mut self, parts: &[Part]) -> Result<Vec<FormId>, Halt> {
        let impartial = parts.iter().filter(|part| !part.rule.shape().is_partizan);
        let mut nimbers = Vec::new();
        for some in Vec::from_iter(impartial.cloned()).chunks(MAX_PARTS) {
            nimbers.extend(self.grundy_values(some)?);
        }
        let mut nimbers = nimbers.into_iter();
        let value = |part: &Part| match part.rule.shape().is_partizan {
            true => self.partizan_value(part),
            false => Ok(self.forms().nimber(nimbers.next().ok_or(Limit::Size)?.0)?),
        };
        parts.iter().map(value).collect()
    }

    fn grundy_values(&mut self, parts: &[Part]) -> Result<Vec<Number>, Halt> {
        let (values, known) = grundy_values(parts.to_vec(), &self.meter)?;
        known.facts().for_each(|fact| self.note(fact.clone()));
        known.into_result()?;
        values.ok_or_else(|| {
            let place = match parts {
                [part] => format!("`{}`", abridged(&part.to_string())),
                _ => "an impartial part".to_owned(),
            };
            Halt::Fault(format!(
                "play need not end in {place}, and only games without cycles have partizan values"
            ))
        })
    }

    fn partizan_value(&mut self, part: &Part) -> Result<FormId, Halt> {
        let value = match Subtraction::among(&mut self.subtractions, &*part.rule, false) {
            Some(game) => {
                let value =
                    game.value(&part.numbers()[0].0, &mut self.search.forms, &self.meter)?;
                if let Some(proof) = game.values.proof.clone() {
                    self.note(Fact::Period(proof));
                    return Ok(value);
                }
                value
            }
            None => self.search.value(part)?,
        };
        self.note(Fact::Exhaustive(Coverage::Followers));
        Ok(value)
    }

    /// Whether `mover` wins by starting in the sum of `parts` and `rest`, in normal play.
    pub(crate) fn wins(&mut self, parts: &[Part], rest: FormId, mover: Side) -> Result<bool, Halt> {
        let (parts, impartial): (Vec<Part>, Vec<Part>) =
            (parts.iter().cloned()).partition(|part| part.rule.shape().is_partizan);
        let nimber = self.value(&impartial)?;
        let rest = self.forms().add(rest, nimber)?;
        self.wins_difference(&[parts, Vec::new()], rest, mover)
    }

    /// The same for partizan parts, of which some are added and the others subtracted.
    pub(super) fn wins_difference(
        &mut self,
        [added, subtracted]: &[Vec<Part>; 2],
        rest: FormId,
        mover: Side,
    ) -> Result<bool, Halt> {
        let by_period = match (&added[..], &subtracted[..]) {
            ([], []) => Some(!self.forms().is_as_good(mover, FormId::ZERO, rest)?),
            (parts, []) if rest == FormId::ZERO => self.wins_by_period(parts, false, mover)?,
            ([], parts) if rest == FormId::ZERO => {
                self.wins_by_period(parts, false, mover.other())?
            }
            ([part], []) => self.wins_beside(part, rest, mover)?,
            ([], [part]) => {
                let rest = self.forms().neg(rest)?;
                self.wins_beside(part, rest, mover.other())?
            }
            _ => None,
        };
        if let Some(wins) = by_period {
            return Ok(wins);
        }
        let (mut parts, meter) = (added.iter().chain(subtracted), self.meter.fork());
        let is_one_piece = matches!((&added[..], &subtracted[..]), ([part], []) | ([], [part]) if !part.rule.shape().splits);
        // Where positions fall into many small parts, values are far cheaper than a search of their sums.
        // Nothing tells beforehand, so the two methods take turns, and each keeps what it has learned.
        let mut may_use_values = !is_one_piece && !parts.all(Search::prunes);
        let mut checks = FIRST_TURN;
        while may_use_values {
            let by_values = self.prefers_values;
            let attempt = || self.wins_by(by_values, [added, subtracted], rest, mover);
            match meter.within_shared_checks(checks, attempt) {
                Err(Halt::Limit(Limit::Time)) => meter.check()?,
                Err(Halt::Limit(Limit::Memory | Limit::Size)) => {
                    self.search.forget();
                    if !by_values {
                        return self.wins_by(true, [added, subtracted], rest, mover);
                    }
                    may_use_values = false;
                }
                found => return found,
            }
            (self.prefers_values, checks) = (!by_values, checks.saturating_add(checks / 2));
        }
        self.wins_by(false, [added, subtracted], rest, mover)
    }

    fn wins_by(
        &mut self,
        by_values: bool,
        [added, subtracted]: [&[Part]; 2],
        rest: FormId,
        mover: Side,
    ) -> Result<bool, Halt> {
        if !by_values {
            let wins = self
                .search
                .wins_difference(added, subtracted, rest, mover)?;
            self.note(Fact::Exhaustive(Coverage::Replies));
            return Ok(wins);
        }
        let (added, subtracted) = (self.value(added)?, self.value(subtracted)?);
        let added = self.forms().add(added, rest)?;
        Ok(!self.forms().is_as_good(mover, subtracted, added)?)
    }

    /// Whether `mover` wins by starting in the sum of `parts`, in misère play.
    pub(crate) fn wins_misere(&mut self, parts: &[Part], mover: Side) -> Result<bool, Halt> {
        if let Some(wins) = self.wins_by_period(parts, true, mover)? {
            return Ok(wins);
        }
        self.note(Fact::Exhaustive(Coverage::Replies));
        self.misere.wins(parts, mover, &self.meter)
    }

    /// The answer if `parts` are one heap of a subtraction game.
    fn wins_by_period(
        &mut self,
        parts: &[Part],
        is_misere: bool,
        mover: Side,
    ) -> Result<Option<bool>, Limit> {
        let [part] = parts else { return Ok(None) };
        let Some(game) = Subtraction::among(&mut self.subtractions, &*part.rule, is_misere) else {
            return Ok(None);
        };
        let wins = game.wins(&part.numbers()[0].0, mover, &self.meter)?;
        let proof = game.classes.proof.clone();
        self.note(proof.map_or(Fact::Exhaustive(Coverage::Replies), Fact::Period));
        Ok(Some(wins))
    }

    /// The same for one `part` beside a small `form`, in normal play.
    fn wins_beside(
        &mut self,
        part: &Part,
        form: FormId,
        mover: Side,
    ) -> Result<Option<bool>, Limit> {
        let Some(game) = Subtraction::among(&mut self.subtractions, &*part.rule, false) else {
            return Ok(None);
        };
        let sum = (&part.numbers()[0].0, form);
        let found = game.wins_beside(sum, mover, &mut self.search.forms, &self.meter)?;
        Ok(found.map(|(wins, proof)| {
            self.note(proof.map_or(Fact::Exhaustive(Coverage::Replies), Fact::Period));
            wins
        }))
    }

    /// The class of the sum of `parts`, in normal play. It may be in reach where the value is not.
    pub(crate) fn class(&mut self, parts: &[Part]) -> Result<Class, Halt> {
        let [left, right] = Side::BOTH.map(|side| self.wins(parts, FormId::ZERO, side));
        Ok(Class::of_wins([left?, right?]))
    }

    /// The class of `position`, in normal or in misère play.
    pub(crate) fn class_of(&mut self, position: &Position) -> Result<Class, Halt> {
        if !position.is_misere() {
            return self.class(position.parts());
        }
        let [left, right] = Side::BOTH.map(|side| self.wins_misere(position.parts(), side));
        Ok(Class::of_wins([left?, right?]))
    }

    /// Refuses `sum` if the work on it had this `ending` for want of the options of a large nimber.
    pub(super) fn naming_limit<T>(&self, sum: &Sum, ending: Result<T, Halt>) -> OfSum<T> {
        match ending {
            Err(Halt::Limit(Limit::Size)) if self.search.forms.has_refused_a_nimber => {
                let why = format!(
                    "the options of a nimber are needed, and the limit for that is *{MAX_OPENED_NIMBER}"
                );
                let text = &sum.expression.text;
                Err(ParseError::refused(text, 0..text.len(), why))
            }
            ending => Ok(ending),
        }
    }

    /// Frees the tables of positions, as after a limit. The values stay.
    pub(crate) fn forget(&mut self) {
        self.search.forget();
    }

    /// The value of each summand of `sum` that is a form or is impartial, with its sign.
    pub(crate) fn easy_values(&mut self, sum: &Sum) -> OfSum<Vec<Option<FormId>>> {
        let mut terms = Vec::with_capacity(sum.is_in_form.len());
        for (place, (term, _)) in sum.expression.terms.iter().enumerate() {
            let value = match term {
                _ if !sum.is_in_form[place] => Ok(FormId::ZERO),
                Term::Position => self.value(sum.position(place).parts()),
                _ => (sum.expression.next_value(&terms, self.forms())?).map_err(Halt::from),
            };
            match value {
                Ok(value) => terms.push(value),
                Err(halt) => return Ok(Err(halt)),
            }
        }
        self.terms = terms;
        let parts = sum.summands().iter().filter_map(|summand| summand.part());
        let impartial = Vec::from_iter(parts.filter(|it| !it.rule.shape().is_partizan).cloned());
        Ok(self.values(&impartial).and_then(|nimbers| {
            let mut nimbers = nimbers.into_iter();
            let values = sum.summands().iter().map(|summand| match &summand.body {
                Body::Part(part) if part.rule.shape().is_partizan => Ok(None),
                Body::Part(_) => Ok(nimbers.next()),
                Body::Form(place, _) => {
                    Ok(Some(self.signed(self.terms[*place], summand.is_negated())?))
                }
            });
            values.collect()
        }))
    }

    /// The value of each option of `side` in a `summand` that is a form, with its sign. Braces have the
    /// options that were written in them. It needs the [`easy_values`](Self::easy_values) of `sum`.
    pub(crate) fn options_in_form(
        &mut self,
        sum: &Sum,
        summand: &Summand,
        side: Side,
    ) -> Result<Vec<FormId>, Limit> {
        let (Body::Form(place, _), is_negated) = (&summand.body, summand.is_negated()) else {
            return Ok(Vec::new());
        };
        let (side, form) = (
            if is_negated { side.other() } else { side },
            self.terms[*place],
        );
        let mut options = match &sum.expression.terms[*place].0 {
            Term::Braces(written) => written[side as usize]
                .iter()
                .map(|&at| self.terms[at])
                .collect(),
            _ => ordered_options(self.forms(), form, side)?,
        };
        let mut seen = FxHashSet::default();
        options.retain(|&option| seen.insert(option));
        options
            .into_iter()
            .map(|it| self.signed(it, is_negated))
            .collect()
    }

    pub(crate) fn signed(&mut self, value: FormId, is_negated: bool) -> Result<FormId, Limit> {
        match is_negated {
            true => self.forms().neg(value),
            false => Ok(value),
        }
    }

    /// What each move of `side` in `part` leaves. A heap of a subtraction game may have any size.
    pub(crate) fn options(&mut self, part: &Part, side: Side) -> Result<Vec<Vec<Part>>, Halt> {
        let Some(sets) = Subtraction::sets_of(&*part.rule) else {
            return part.options_for(side, &self.meter);
        };
        let amounts = sets[side as usize].iter();
        let heaps = amounts.map_while(|&amount| part.numbers()[0].checked_sub(&amount.into()));
        Ok(heaps.map(|heap| vec![part.holding(&[heap])]).collect())
    }
}
