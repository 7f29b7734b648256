//! Shows that the truth of a claim repeats with the period of its family.
//!
//! The claim's variables are the parameters and one more, x. A formula repeats if all its members do.
//! A call repeats once its heap is past the start of the period, `x % m` does if m divides the period,
//! and for plain arithmetic the automata decide it.

use dashu_int::IBig;

use super::upper_bound;
use super::window::least;
use crate::Limit;
use crate::automata::{Formula, Linear, Solver};
use crate::proofs::certificate::{ClaimPeriod, PeriodCase, Repetition};

/// The most periods of the game that one of the claim may take.
const MOST_TIMES: u32 = 12;
const MOST_QUOTIENTS: u32 = 1 << 7;

/// How `fails` repeats, and bounds on the heaps that it asks about until it does.
pub(super) fn find(
    fails: &Formula,
    period: &Repetition,
    solver: &mut Solver,
) -> Result<Option<(ClaimPeriod, Vec<Linear>)>, Limit> {
    let (x, mut atoms) = (period.parameters, Vec::new());
    fails.walk(&mut |atom| atoms.push(atom));
    let start_for = |case: &PeriodCase| {
        upper_bound(
            atoms
                .iter()
                .filter_map(|atom| threshold(atom, x, period.heap, case)),
        )
    };
    let mut repeats = ClaimPeriod {
        variable: x,
        starts: period.cases.iter().map(start_for).collect(),
        times: 1,
        quotients: 0,
    };
    while !repeats.keeps(fails, period, solver)? {
        if repeats.times == MOST_TIMES {
            return Ok(None);
        }
        repeats.times += 1;
    }
    let heaps = heaps(fails, period, &upper_bound(repeats.ends(period)));
    let divisions = atoms.iter().filter_map(|atom| match atom {
        Formula::Multiple(modulus, term) => Some((modulus, with(term, x, &Linear::variable(x)))),
        _ => None,
    });
    let is_large: Vec<(&Linear, Linear)> = divisions.collect();
    let quotients = least(0, MOST_QUOTIENTS, |most| {
        let exceeds =
            |(modulus, term): &(&Linear, Linear)| Formula::has_large_quotient(modulus, term, most);
        let flaw = repeats
            .first_cases(period)
            .and(Formula::any(
                period.cases.iter().map(|case| case.condition.clone()),
            ))
            .and(Formula::any(is_large.iter().map(exceeds)));
        Ok(solver
            .example(&Formula::exists(flaw.free_variables(), flaw), 0)?
            .is_none())
    })?;
    // A residue that is a bound variable was left out, and adds one at most.
    Ok(quotients.map(|most| {
        (
            ClaimPeriod {
                quotients: most + 1,
                ..repeats
            },
            heaps,
        )
    }))
}

/// Bounds on the heaps that `fails` asks about, where the claim's own variable is at most `last`.
pub(super) fn heaps(fails: &Formula, period: &Repetition, last: &Linear) -> Vec<Linear> {
    let mut heaps = Vec::new();
    fails.walk(&mut |atom| {
        if let Formula::In(_, position) = atom {
            heaps.push(with(&position[period.heap], period.parameters, last));
        }
    });
    heaps
}

/// `term` with `value` for the variable `x`, and 0 for the bound variables, which come after that.
fn with(term: &Linear, x: usize, value: &Linear) -> Linear {
    term.substitute(|variable| match variable.cmp(&x) {
        std::cmp::Ordering::Less => Linear::variable(variable),
        std::cmp::Ordering::Equal => value.clone(),
        std::cmp::Ordering::Greater => Linear::constant(0),
    })
}

fn coefficient(term: &Linear, x: usize) -> IBig {
    let found = term.terms.iter().find(|(variable, _)| *variable == x);
    found.map_or(IBig::ZERO, |(_, times)| times.0.clone())
}

/// A guess at the value of `x` from which `atom` repeats.
fn threshold(atom: &Formula, x: usize, heap: usize, case: &PeriodCase) -> Option<Linear> {
    let (term, least) = match atom {
        Formula::Zero(term) | Formula::Natural(term) => (term, Linear::constant(1)),
        Formula::In(_, position) => (&position[heap], case.start.clone()),
        _ => return None,
    };
    let sign = coefficient(term, x).signum();
    (!sign.is_zero()).then(|| least - with(term, x, &Linear::constant(0)) * &sign)
}

impl ClaimPeriod {
    /// For each case, where the claim's first period ends.
    fn ends<'a>(&'a self, period: &'a Repetition) -> impl Iterator<Item = Linear> {
        (self.starts.iter().zip(&period.cases))
            .map(|(start, case)| start.clone() + case.period.clone() * &self.times.into())
    }

    /// The cases up to the end of the first period, and those for whose parameters there is no period.
    pub(in crate::proofs) fn first_cases(&self, period: &Repetition) -> Formula {
        let conditions = || period.cases.iter().map(|case| case.condition.clone());
        let is_early = |(condition, end): (Formula, Linear)| {
            condition.and(end.exceeds(Linear::variable(self.variable)))
        };
        Formula::any(conditions().zip(self.ends(period)).map(is_early))
            .or(!Formula::any(conditions()))
    }

    /// Whether `formula` is shown to repeat in this way.
    pub(in crate::proofs) fn keeps(
        &self,
        formula: &Formula,
        period: &Repetition,
        solver: &mut Solver,
    ) -> Result<bool, Limit> {
        let Some(flaws) = self.flaws(formula, period) else {
            return Ok(false);
        };
        for flaw in flaws {
            let flaw = Formula::exists(flaw.free_variables(), flaw);
            if solver.example(&flaw, 0)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Formulas of which none may have a model. Nothing if `fails` has no form that could repeat.
    pub(in crate::proofs) fn flaws(
        &self,
        fails: &Formula,
        period: &Repetition,
    ) -> Option<Vec<Formula>> {
        let mut all = Vec::new();
        for (start, case) in self.starts.iter().zip(&period.cases) {
            let (mut flaws, step) = (Vec::new(), case.period.clone() * &self.times.into());
            self.add_flaws(fails, period, case, &step, &mut flaws)?;
            let is_late = case
                .condition
                .clone()
                .and(Linear::variable(self.variable).at_least(start.clone()));
            all.extend(flaws.into_iter().map(|flaw| is_late.clone().and(flaw)));
        }
        Some(all)
    }

    fn add_flaws(
        &self,
        formula: &Formula,
        period: &Repetition,
        case: &PeriodCase,
        step: &Linear,
        flaws: &mut Vec<Formula>,
    ) -> Option<()> {
        let (x, free, mut is_plain) = (self.variable, formula.free_variables(), true);
        formula
            .walk(&mut |atom| is_plain &= !matches!(atom, Formula::In(..) | Formula::Multiple(..)));
        let has_x = |term: &Linear| !coefficient(term, x).is_zero();
        let flaw = match formula {
            _ if !free.contains(&x) => return Some(()),
            _ if is_plain => {
                let mut later: Vec<Linear> = (0..=*free.last()?).map(Linear::variable).collect();
                later[x] = Linear::variable(x) + step.clone();
                formula.clone().differs_from(formula.at(&later))
            }
            Formula::In(_, position) => {
                let heap = &position[period.heap];
                let is_shifted =
                    coefficient(heap, x) > IBig::ZERO && heap.variables().all(|other| other <= x);
                (is_shifted && position.iter().filter(|term| has_x(term)).count() == 1)
                    .then_some(())?;
                case.start.clone().exceeds(heap.clone())
            }
            Formula::Multiple(modulus, term) if !has_x(modulus) => {
                let shift = step.clone() * &coefficient(term, x);
                let size = |term: &Linear| {
                    term.terms
                        .first()
                        .map_or(&term.constant, |it| &it.1)
                        .0
                        .clone()
                };
                let times = (!size(modulus).is_zero()).then(|| size(&shift) / size(modulus))?;
                let differs = |times: IBig| !shift.clone().equals(modulus.clone() * &times);
                // For an exceptional game the period is a constant, though the modulus is none.
                let small = (1..=MOST_TIMES)
                    .filter(|_| shift.terms.is_empty())
                    .map(IBig::from);
                Formula::all(small.chain([times]).map(differs))
            }
            Formula::Multiple(..) => return None,
            _ => {
                return formula
                    .children()
                    .iter()
                    .try_for_each(|it| self.add_flaws(it, period, case, step, flaws));
            }
        };
        if !flaws.contains(&flaw) {
            flaws.push(flaw);
        }
        Some(())
    }
}
