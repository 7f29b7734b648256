//! Decides a claim, once the sets of its games are proved.

use dashu_int::{IBig, UBig};

use super::certificate::{ClaimFormula, ClaimPeriod, SolvedGame};
use super::family;
use super::solving::Solved;
use super::stated::is_at;
use super::translation::{Question, Translation, class};
use super::{Attempt, Counterexample, Stop, Theorem};
use crate::automata::{Formula, Linear, Solver};
use crate::cases::{Ask, MOST_SHOWN};
use crate::expr::ParseError;
use crate::games::grounds::{self, Fact, Obstacle, Omission};
use crate::games::induction::Gauge;
use crate::games::{Known, Side, Status, Undefinable};
use crate::syntax::symbolic::{Case, Event, Term, Translator, in_some_case};
use crate::syntax::{Call, Expr, Host, Interpreter, Node};
use crate::{Limit, Number};

/// The cases of a claim that settle it.
pub(super) struct Cases {
    pub(super) among: Formula,
    /// Why those are enough, if they are not all.
    pub(super) repeats: Option<ClaimPeriod>,
}

impl Cases {
    pub(super) fn all() -> Self {
        Cases {
            among: true.into(),
            repeats: None,
        }
    }

    pub(super) fn quotients(&self) -> u32 {
        self.repeats.as_ref().map_or(0, |repeats| repeats.quotients)
    }
}

/// Where `formula` may hold if `is_lenient`, and else where it surely does. Nothing is known of a set
/// outside its game's window, nor of a division whose quotient is above `quotients`.
pub(super) fn resolved(
    formula: &Formula,
    games: &[SolvedGame],
    quotients: u32,
    is_lenient: bool,
) -> Formula {
    formula
        .with_quotients(quotients, is_lenient)
        .resolved(is_lenient, &|atom| {
            let Formula::In(set, terms) = atom else {
                return None;
            };
            let game = games.iter().find(|it| it.values.sets().contains(set))?;
            let is_outside = game.rules.legal.clone().and(!game.window.clone());
            let are_natural = Formula::all(terms.iter().map(Linear::is_natural));
            Some((
                atom.clone().and(game.window.at(terms)),
                are_natural.and(is_outside.at(terms)),
            ))
        })
}

impl Solved<'_> {
    pub(super) fn decide(mut self, question: &Question, cases: &Cases) -> Attempt<Theorem> {
        let (claim, width) = (question.translate(&self.labellings())?, question.width());
        let (mut facts, solver) = (self.facts(), &mut self.solver);
        if question.subjects.iter().any(|subject| subject.is_partizan) {
            facts.insert(0, Fact::Theorem(grounds::Theorem::Turns));
        }
        let variables = Vec::from_iter((0..width).map(Linear::variable));
        let among = |formula: &Formula, is_lenient| {
            let formula = resolved(formula, &self.games, cases.quotients(), is_lenient);
            // Its bound variables are numbered anew, so that the solver knows the parts that it has met.
            cases.among.clone().and(formula.at(&variables))
        };
        let (mut first, surely) = (None, |formula: &Formula| among(formula, false));
        if solver
            .example(&among(&claim.fails(), true), width)?
            .is_some()
        {
            first = solver
                .first_examples(&surely(&claim.is_false()), width, 1)?
                .pop();
            if first.is_none() {
                return Err(mishap(question, &claim, &surely, solver)?);
            }
        }
        let mut is_possible =
            |formula: &Formula| Ok::<_, Limit>(solver.example(&surely(formula), width)?.is_some());
        let mut vacuous = false;
        facts.push(Fact::Decided {
            holds: first.is_none(),
        });
        if first.is_none() {
            if !is_possible(&!claim.skipped.clone())? {
                return Err(Obstacle::AllSkipped.into());
            }
            let is_game = question
                .family
                .map_or(true.into(), |family| family.is_game.clone());
            if is_possible(&claim.skipped.clone().and(is_game))? {
                facts.push(Fact::Omitted {
                    what: Omission::IllegalCases,
                });
            }
            vacuous = self.is_vacuous(question, &claim, cases)?;
        }
        let mut certificate = self.certificate();
        let labellings: Vec<_> = certificate
            .games
            .iter()
            .map(|game| game.values.clone())
            .collect();
        certificate.claim = Some(ClaimFormula {
            variables: question.claim.variables().to_vec(),
            fails: question
                .translate(&labellings)?
                .to_be_shown(first.is_none()),
            repeats: cases.repeats.clone(),
        });
        let first = first.map(|values| Counterexample {
            calls: self.calls_at(question, &values),
            values: values.into_iter().map(Number).collect(),
        });
        Ok(Theorem {
            holds: Some(first.is_none()),
            vacuous,
            first,
            ..Theorem::proved(certificate, Known::new(Status::Proved, facts))
        })
    }

    /// The same for the one case in which the claim asks about this position, if it is false there.
    pub(super) fn refute(
        mut self,
        question: &Question,
        position: &[UBig],
    ) -> Attempt<Option<Theorem>> {
        let asks_here = |translator: &mut Translator, _, _, asked: Vec<Linear>| {
            translator.note(Event::Skip, !is_at(position).at(&asked));
            Case::only(Term::constant(0))
        };
        let among = !question.translate_with(0, &asks_here)?.skipped;
        let is_false = question.translate(&self.labellings())?.is_false();
        let found = self
            .solver
            .example(&among.clone().and(is_false), question.width())?;
        let cases = Cases {
            among,
            repeats: None,
        };
        found.map(|_| self.decide(question, &cases)).transpose()
    }

    /// Whether some premise of a `claim` that holds is never true.
    ///
    /// The `cases` that settle the claim need not settle a premise, as when its conclusion is plainly
    /// true. So one that is not seen to hold must be shown to repeat too, or to hold in no case at all.
    fn is_vacuous(
        &mut self,
        question: &Question,
        claim: &Translation,
        cases: &Cases,
    ) -> Attempt<bool> {
        let (games, solver, width) = (&self.games, &mut self.solver, question.width());
        let variables = Vec::from_iter((0..width).map(Linear::variable));
        let mut is_open = false;
        for premise in question.premises_met(claim) {
            let met = |is_lenient| {
                resolved(&premise, games, cases.quotients(), is_lenient).at(&variables)
            };
            if solver.example(&met(false), width)?.is_some() {
                continue;
            }
            let Some(period) = question.subjects.iter().find_map(|it| it.period.as_ref()) else {
                return Ok(true);
            };
            let mut may_be_met = met(true);
            if let Some(repeats) = &cases.repeats
                && repeats.keeps(&premise, period, solver)?
            {
                may_be_met = cases.among.clone().and(may_be_met);
            }
            if solver.example(&may_be_met, width)?.is_none() {
                return Ok(true);
            }
            is_open = true;
        }
        match is_open {
            true => Err(family::does_not_repeat().into()),
            false => Ok(false),
        }
    }

    /// What the claim asks in the case with these `values`, such as `g(5) = 2`.
    fn calls_at(&mut self, question: &Question, values: &[UBig]) -> Vec<String> {
        let values: Vec<IBig> = values.iter().cloned().map(IBig::from).collect();
        let variables = [&question.claim.parameters[..], &values].concat();
        let host = Lookup {
            solved: self,
            question,
            values,
            shown: Vec::new(),
        };
        let mut interpreter = Interpreter::new(host);
        // A limit here only shortens the list.
        _ = interpreter
            .with(&variables)
            .holds(&question.claim.formula.tree);
        interpreter.host.shown
    }
}

/// What goes wrong in a case in which the claim is neither true, false nor skipped.
fn mishap(
    question: &Question,
    claim: &Translation,
    surely: &dyn Fn(&Formula) -> Formula,
    solver: &mut Solver,
) -> Attempt<Stop> {
    for (event, condition) in claim.mishaps() {
        let Some(values) = solver
            .first_examples(&surely(condition), question.width(), 1)?
            .pop()
        else {
            continue;
        };
        return Ok(match event.clone() {
            Event::Fault(span, cause) => {
                let named = (question.claim.variables().iter().zip(values))
                    .map(|(name, value)| format!("{name} = {value}"));
                let complaint = format!("{cause} at {}", named.collect::<Vec<_>>().join(", "));
                let text = question.claim.text();
                let error = ParseError::about(text, span, complaint.trim_end_matches(" at "));
                Stop::Fault(
                    error
                        .with_fix("leave such cases out, as in `n > 0 implies ...`")
                        .in_text(text),
                )
            }
            Event::Doubt(Undefinable(what)) => Obstacle::OutsideLogic { game: None, what }.into(),
            _ => continue,
        });
    }
    Ok(family::does_not_repeat().into())
}

/// Answers the calls of a claim from the automata.
struct Lookup<'a, 'b> {
    solved: &'a mut Solved<'b>,
    question: &'a Question<'a>,
    values: Vec<IBig>,
    shown: Vec<String>,
}

impl Lookup<'_, '_> {
    /// The answer to what is asked, and whether it is exact. Otherwise it is the least that it may be.
    fn value(
        &mut self,
        (subject, ask): (usize, Ask),
        mover: Side,
        call: &Call,
        arguments: &[IBig],
    ) -> Option<(UBig, bool)> {
        let constants = |all: &[IBig]| Vec::from_iter(all.iter().cloned().map(Linear::constant));
        let expr = Expr {
            span: 0..0,
            node: Node::Call(call.clone()),
        };
        let labelling = &self.solved.games[subject].values;
        let subject = &self.question.subjects[subject];
        let is_value = Translator::run("", 1, None, |translator| {
            translator.variables = constants(&self.values);
            let positions = subject.position(translator, (&expr, call), &constants(arguments))?;
            let values = translator.then(positions, |translator, it| {
                let position = subject.with_turn(it, mover);
                Ok(subject.answer(translator, labelling, ask, position))
            })?;
            let tests = translator.then(values, |_, value| {
                Case::only(Linear::variable(0).equals(match value {
                    Term::Linear(value) | Term::Logarithm(value) => value,
                    _ => Linear::constant(labelling.sets().len()),
                }))
            });
            tests.map(in_some_case)
        });
        let value = self
            .solved
            .solver
            .example(&is_value.ok()?, 1)
            .ok()??
            .pop()?;
        Some(match (ask, subject.gauge, labelling.levels()) {
            (Ask::Grundy, Some(Gauge::PowerOfTwo), _) => (value.trailing_zeros()?.into(), true),
            (Ask::Grundy, _, Some(levels)) => (value.clone(), value < levels.into()),
            _ => (value, true),
        })
    }
}

impl Host for Lookup<'_, '_> {
    type Stop = ();

    fn call(&mut self, call: &Call, arguments: &[IBig]) -> Result<IBig, ()> {
        let (subject, ask) = self
            .question
            .meaning(call)
            .filter(|_| self.shown.len() < MOST_SHOWN)
            .ok_or(())?;
        let mut answer = |ask, side| self.value((subject, ask), side, call, arguments).ok_or(());
        let (value, is_exact) = match ask {
            // Play is proved to end.
            Ask::Drawn => (IBig::ZERO, answer(Ask::Losing, Side::Left).map(|_| true)?),
            Ask::Class => {
                let [left, right] = Side::BOTH.map(|side| answer(Ask::Losing, side));
                (class([left?.0.is_zero(), right?.0.is_zero()]).into(), true)
            }
            _ => answer(ask, Side::Left).map(|(value, is_exact)| (value.into(), is_exact))?,
        };
        let mut line = self.question.claim.show(call, arguments, &value);
        if !is_exact {
            line += " or more";
        }
        if !self.shown.contains(&line) {
            self.shown.push(line);
        }
        Ok(value)
    }

    fn check(&mut self) -> Result<(), ()> {
        // The claim may run over a range as long as its numbers.
        Err(())
    }
}
