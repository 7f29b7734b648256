//! A claim as formulas, in which sets of positions stand for its calls.

use std::cell::RefCell;
use std::rc::Rc;

use dashu_int::IBig;

use super::certificate::Labelling;
use super::subject::{Source, Subject};
use crate::automata::{Formula, Linear};
use crate::cases::{Ask, Claim};
use crate::catalog::Family;
use crate::games::grounds::Obstacle;
use crate::games::induction::Gauge;
use crate::games::{LETTERS, Side, Undefinable};
use crate::partizan::Class;
use crate::syntax::symbolic::{Case, Cases, Event, Term, Translator};
use crate::syntax::{Call, Expr, Logic, Node, Unary};

/// The most Grundy values for which sets are learned.
pub(super) const MOST_LEVELS: usize = 32;

/// A claim, with the games that it asks about.
pub(super) struct Question<'a> {
    pub(super) claim: &'a Claim,
    pub(super) family: Option<&'a Family>,
    pub(super) subjects: Vec<Subject<'a>>,
    /// For each subject, the index of its game in the claim, its number of heaps, and whether it is
    /// asked for the remoteness.
    keys: Vec<(usize, usize, bool)>,
    /// The last translation, with the labelling and the gauge of each subject that it was made for.
    last: RefCell<Option<(Setting, Rc<Translation>)>>,
}

type Setting = Vec<(Labelling, Option<Gauge>)>;

/// The free variables of these formulas are those of the claim.
pub(super) struct Translation {
    /// What the claim comes to where no event stops it.
    pub(super) holds: Formula,
    pub(super) skipped: Formula,
    /// All events but the skips. A doubt is left out where a skip comes before it.
    pub(super) events: Vec<(Event, Formula)>,
    /// Whether it may depend on a Grundy value that the sets do not give.
    needs_more_levels: bool,
    /// Whether it compares such a value with a logarithm.
    needs_powers: bool,
}

/// Gives what a call asks of a legal position of the subject with this index.
pub(super) type Answers<'a> = &'a dyn Fn(&mut Translator, usize, Ask, Vec<Linear>) -> Cases<Term>;

/// The class in which Left and Right win by starting or not, as a claim has it.
pub(super) fn class(wins: [bool; 2]) -> u64 {
    LETTERS + u64::from(Class::of_wins(wins).letter())
}

fn count(call: &Call) -> usize {
    call.arguments.len() - call.keywords.len()
}

impl<'a> Question<'a> {
    pub(super) fn new(claim: &'a Claim, family: Option<&'a Family>) -> Result<Self, Obstacle> {
        if let Some(what) = claim.beyond_automata() {
            return Err(Obstacle::OutsideLogic { game: None, what });
        }
        let (mut subjects, mut keys): (Vec<Subject>, _) = (Vec::new(), Vec::new());
        for expr in claim.calls() {
            let Node::Call(call) = &expr.node else {
                continue;
            };
            let Some((game, ask)) = claim.meaning(call) else {
                continue;
            };
            let key = (game, count(call), ask == Ask::Remoteness);
            let index = keys
                .iter()
                .position(|&other| other == key)
                .unwrap_or(keys.len());
            if index == keys.len() {
                keys.push(key);
                subjects.push(Subject::new(
                    match family.and_then(|it| it.of_game(game)) {
                        Some(family) => Source::Family(family, key.1),
                        None => Source::Game(&claim.games[game], key.1),
                    },
                )?);
                if ask == Ask::Remoteness {
                    subjects[index].add_clock();
                }
            }
            subjects[index].wants_values |= ask == Ask::Grundy;
        }
        // A saved proof opens with the claim's own game.
        let mut both = Vec::from_iter(subjects.into_iter().zip(keys));
        both.sort_by_key(|(_, key)| key.0 > 0);
        let (subjects, keys) = both.into_iter().unzip();
        let mut question = Question {
            claim,
            family,
            subjects,
            keys,
            last: RefCell::default(),
        };
        let wants_values = question.subjects.iter().any(|it| it.wants_values);
        if family.is_none()
            && wants_values
            && question.translate(&question.labellings(1))?.needs_powers
        {
            for subject in question.subjects.iter_mut().filter(|it| it.wants_values) {
                (subject.gauge, subject.wants_values) = (Some(Gauge::PowerOfTwo), false);
            }
        }
        Ok(question)
    }

    /// How many variables the claim has.
    pub(super) fn width(&self) -> usize {
        self.claim.variables().len()
    }

    /// The subject that `call` asks about, and what it asks.
    pub(super) fn meaning(&self, call: &Call) -> Option<(usize, Ask)> {
        let (game, ask) = self.claim.meaning(call)?;
        let index = self
            .keys
            .iter()
            .position(|&key| key == (game, count(call), ask == Ask::Remoteness))?;
        Some((index, ask))
    }

    /// The claim, where each subject has the sets of its labelling.
    pub(super) fn translate(&self, labellings: &[Labelling]) -> Result<Rc<Translation>, Obstacle> {
        let gauges = self.subjects.iter().map(|subject| subject.gauge);
        let setting: Setting = labellings.iter().cloned().zip(gauges).collect();
        let known = match self.last.take().filter(|last| last.0 == setting) {
            Some((_, known)) => known,
            None => Rc::new(
                self.translate_with(0, &|translator, subject, ask, position| {
                    Ok(self.subjects[subject].answer(
                        translator,
                        &labellings[subject],
                        ask,
                        position,
                    ))
                })?,
            ),
        };
        self.last.replace(Some((setting, known.clone())));
        Ok(known)
    }

    /// The same with any `answers`, which may use so many `more` variables after the claim's.
    pub(super) fn translate_with(
        &self,
        more: usize,
        answers: Answers,
    ) -> Result<Translation, Obstacle> {
        let calls = |translator: &mut Translator,
                     expr: &Expr,
                     call: &Call,
                     arguments: Vec<Linear>| {
            let (subject, ask) = match self.meaning(call) {
                None => {
                    let why = || translator.outside(expr, "a recurrence that no automaton reads");
                    let has = super::recurrence::has(call, &arguments).ok_or_else(why)?;
                    return Ok(Case::either(has, Term::constant(1), Term::constant(0)));
                }
                Some((subject, Ask::Remoteness)) if self.subjects[subject].gauge.is_none() => {
                    let what = "a length of play in a family, or in a game whose last move may win or lose";
                    return Err(translator.outside(expr, what));
                }
                Some(meaning) => meaning,
            };
            // The fixed parameters come first among the variables of the expressions.
            let all = std::mem::take(&mut translator.variables);
            translator.variables = all[self.claim.parameters.len()..].to_vec();
            let positions = self.subjects[subject].position(translator, (expr, call), &arguments);
            translator.variables = all;
            translator.then(positions?, |translator, position| match ask {
                // Play is proved to end.
                Ask::Drawn => Case::only(Term::constant(0)),
                Ask::Class => {
                    let losses = translator.each_of(Side::BOTH, |translator, &side| {
                        let position = self.subjects[subject].with_turn(position.clone(), side);
                        answers(translator, subject, Ask::Losing, position)
                    })?;
                    translator.then(losses, |_, losses| {
                        let wins =
                            [0, 1].map(|side| losses[side].as_constant() == Some(&IBig::ZERO));
                        Case::only(Term::constant(class(wins)))
                    })
                }
                _ => answers(translator, subject, ask, position),
            })
        };
        let formula = &self.claim.formula;
        let translated = Translator::run(
            self.claim.text(),
            self.width() + more,
            Some(&calls),
            |translator| {
                let fixed = self.claim.parameters.iter().cloned().map(Linear::constant);
                translator.variables.splice(..0, fixed);
                translator.watched = &formula.conclusions;
                if let Some(family) = self.family {
                    translator.note(Event::Skip, !family.is_game.clone());
                }
                let holds = translator.holds(&formula.tree)?;
                Ok(Translation::new(holds, translator))
            },
        );
        translated.map_err(|Undefinable(what)| Obstacle::OutsideLogic { game: None, what })
    }

    /// For each `implies` of the claim, the cases of its `translation` in which the premise holds.
    pub(super) fn premises_met(&self, translation: &Translation) -> Vec<Formula> {
        let cases = |span: &std::ops::Range<usize>| {
            let is_met = |event: &&(Event, Formula)| event.0 == Event::Reach(span.clone());
            let events = translation.events.iter().filter(is_met);
            Formula::any(events.map(|event| event.1.clone()))
        };
        self.claim.formula.conclusions.iter().map(cases).collect()
    }

    /// That some premise holds in no case. It has no free variable.
    pub(super) fn is_vacuous(&self, translation: &Translation) -> Formula {
        let bound = self.width()..2 * self.width();
        let variables = Vec::from_iter(bound.clone().map(Linear::variable));
        let never = |cases: &Formula| !Formula::exists(bound.clone(), cases.at(&variables));
        Formula::any(self.premises_met(translation).iter().map(never))
    }

    /// Labellings with so many levels for each subject whose values are wanted, and one for the others.
    pub(super) fn labellings(&self, levels: usize) -> Vec<Labelling> {
        let count = |subject: &Subject| Some(if subject.wants_values { levels } else { 1 });
        numbered(self.subjects.iter().map(count))
    }

    /// How many levels settle the claim, if it only compares values with small constants.
    pub(super) fn levels_needed(&self) -> Result<Option<usize>, Obstacle> {
        for levels in 1..=MOST_LEVELS / 2 {
            if !self.translate(&self.labellings(levels))?.needs_more_levels {
                return Ok(Some(levels));
            } else if levels == 2 && self.compares_two_values() {
                break;
            }
        }
        Ok(None)
    }

    /// Whether the claim compares two values of which neither is known.
    fn compares_two_values(&self) -> bool {
        let large = |_: &mut Translator, _, _, _| Case::only(Term::Above(usize::MAX));
        self.translate_with(0, &large)
            .is_ok_and(|claim| claim.needs_more_levels)
    }
}

/// If `claim` is an implication, the parts of its premise that have only the first `count` variables.
pub(super) fn premises(claim: &Expr, count: usize) -> Vec<Expr> {
    let Node::Logic(Logic::Or, operands) = &claim.node else {
        return Vec::new();
    };
    let Node::Unary(Unary::Not, premise) = &operands[0].node else {
        return Vec::new();
    };
    let parts = match &premise.node {
        Node::Logic(Logic::And, parts) => parts.as_slice(),
        _ => std::slice::from_ref(&**premise),
    };
    let is_other = |expr: &Expr| {
        matches!(expr.node, Node::Call(_))
            || matches!(expr.node, Node::Variable(index) if index >= count)
    };
    parts
        .iter()
        .filter(|part| !part.contains(&is_other))
        .cloned()
        .collect()
}

/// Labellings whose sets are numbered from 0. Each has so many levels, or else is a relation.
pub(super) fn numbered(counts: impl IntoIterator<Item = Option<usize>>) -> Vec<Labelling> {
    let mut sets = 0..;
    let labelling = |count: Option<usize>| match count {
        Some(count) => Labelling::Levels(sets.by_ref().take(count).collect()),
        None => Labelling::Grundy(sets.next().unwrap_or_default()),
    };
    counts.into_iter().map(labelling).collect()
}

impl Translation {
    fn new(holds: Formula, translator: &mut Translator) -> Self {
        let (mut skipped, mut events) = (Formula::from(false), Vec::new());
        for (event, condition) in translator.events.drain(..) {
            match event {
                Event::Skip => skipped = skipped.or(condition),
                Event::Doubt(_) => events.push((event, condition.and(!skipped.clone()))),
                _ => events.push((event, condition)),
            }
        }
        let sure = |(event, condition): (Event, Formula)| match event {
            Event::Doubt(_) => (event, condition),
            _ => (event, condition.and(!skipped.clone())),
        };
        Translation {
            events: events.into_iter().map(sure).collect(),
            holds,
            skipped,
            needs_more_levels: translator.needs_more_levels,
            needs_powers: translator.needs_powers,
        }
    }

    /// The doubts and the faults.
    pub(super) fn mishaps(&self) -> impl Iterator<Item = &(Event, Formula)> {
        (self.events.iter()).filter(|(event, _)| !matches!(event, Event::Reach(_)))
    }

    fn has_mishap(&self) -> Formula {
        Formula::any(self.mishaps().map(|mishap| mishap.1.clone()))
    }

    /// The cases in which the claim is not sure to be true or skipped.
    pub(super) fn fails(&self) -> Formula {
        ((!self.skipped.clone()).and(!self.holds.clone())).or(self.has_mishap())
    }

    /// The formula that has no model if the claim `holds`, and else has the counterexample as one.
    pub(super) fn to_be_shown(&self, holds: bool) -> Formula {
        if holds { self.fails() } else { self.is_false() }
    }

    /// The cases in which it is sure to be false.
    pub(super) fn is_false(&self) -> Formula {
        Formula::all([
            !self.skipped.clone(),
            !self.holds.clone(),
            !self.has_mishap(),
        ])
    }
}
