//! Fits a formula to a column of a table whose rows are named by parameters.
//!
//! Each [`Model`] is linear in its unknowns, so exact Gaussian elimination fits it. A row that fixes
//! one more unknown is *fitted*. Any other row is *held out*: the rows before it predict its value. For
//! the values 3, 8, 15, 24, 35, 48, three rows fix n**2 + 2*n and the other three confirm it.
//!
//! With enough unknowns a model fits anything, so its predictions must carry more bits than its choice
//! costs, and there must be twice as many rows as the formula has coefficients and exceptions. Of the
//! models that pass, the shortest formula is given. The method is our own.

mod data;
mod model;
mod spelling;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::IBig;
use dashu_int::ops::EstimatedLog2;
use dashu_ratio::RBig;

use self::model::{Model, Unknown};
use crate::budget::Meter;
use crate::{Budget, Integer, Limit};

/// At most so many rows may be exceptions, and no more than one in four.
const MOST_EXCEPTIONS: usize = 6;
/// The bits by which predictions must outweigh the choice of a model. A random column gets so many
/// right about once in 2^7 tries.
const MARGIN: f32 = 7.0;
/// No formula passes on fewer predictions.
const LEAST_HELD_OUT: usize = 3;

/// The numbers in one column of a table, each with the values of the parameters in its row.
///
/// ```
/// use lastcookie::Budget;
/// use lastcookie::patterns::Column;
///
/// let mut column = Column::new(&["n".to_owned()]);
/// for (n, moves) in (1..).zip([3i64, 8, 15, 24, 35, 48]) {
///     column.push(&[n], moves);
/// }
/// let fit = column.fit(&Budget::new())?.expect("a quadratic fits");
/// assert_eq!((fit.formula.as_str(), fit.held_out), ("n**2 + 2*n", 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Column {
    names: Vec<String>,
    rows: Vec<Row>,
    /// If there are any, each value is only a place among them.
    words: Vec<String>,
}

#[derive(Clone, Debug)]
struct Row {
    at: Vec<i64>,
    value: IBig,
    /// What stands in place of the value, if that is no integer.
    text: Option<String>,
}

/// A formula that gives every row of a [`Column`]. Nothing is known of other rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fit {
    /// An expression in the parameters. It states its exceptions itself, as in `4 if n == 1 else 8*n`.
    pub formula: String,
    /// How many rows fixed its coefficients.
    pub fitted: usize,
    /// How many other rows it then gave.
    pub held_out: usize,
    /// The parameters of the small rows that do not follow the rule.
    pub exceptions: Vec<Vec<i64>>,
}

/// A fit, with what is needed to work out further rows.
pub(super) struct Fitted {
    pub(super) fit: Fit,
    model: Model,
    solution: Combination,
}

impl Fitted {
    /// Its value in a row that is no exception, if it has one there.
    pub(super) fn value(&self, at: &[i64]) -> Option<IBig> {
        let terms = self.model.equation(&self.model.split.case(at), at)?;
        let known = |(unknown, factor): (_, &RBig)| Some(self.solution.get(unknown)? * factor);
        let total = (terms.iter().filter_map(known)).fold(RBig::ZERO, |total, it| total + it);
        Some(total.floor())
    }
}

impl Column {
    /// An empty column, in a table with parameters of these names.
    pub fn new(parameters: &[String]) -> Self {
        Column {
            names: parameters.to_vec(),
            rows: Vec::new(),
            words: Vec::new(),
        }
    }

    /// Adds a row that holds an integer. One that does not have a value for each parameter is left out.
    pub(crate) fn push_integer(&mut self, parameters: &[i64], value: impl Into<Integer>) {
        if parameters.len() == self.names.len() {
            let (at, value) = (parameters.to_vec(), value.into().0);
            self.rows.push(Row {
                at,
                value,
                text: None,
            });
        }
    }

    /// The same for a letter, a fraction or a game value, as it is written.
    pub(crate) fn push_text(&mut self, parameters: &[i64], text: String) {
        if parameters.len() == self.names.len() {
            let (at, value, text) = (parameters.to_vec(), IBig::ZERO, Some(text));
            self.rows.push(Row { at, value, text });
        }
    }

    /// The shortest formula that fits and passes its test, if there is one.
    pub fn fit(&self, budget: &Budget) -> Result<Option<Fit>, Limit> {
        match self.rows.iter().any(|row| row.text.is_some()) {
            true => self.fit_data(&budget.start()),
            false => self.fit_integers(&budget.start()),
        }
    }

    fn fit_integers(&self, meter: &Meter) -> Result<Option<Fit>, Limit> {
        let found = self.fit_within(meter)?.map(|found| found.fit);
        Ok(found.or_else(|| self.fit_period()))
    }

    pub(super) fn fit_within(&self, meter: &Meter) -> Result<Option<Fitted>, Limit> {
        let mut rows = Vec::from_iter(&self.rows);
        let size = |row: &Row| row.at.iter().map(|&it| i128::from(it).abs()).sum::<i128>();
        rows.sort_by(|a, b| (size(a), &a.at, &a.value).cmp(&(size(b), &b.at, &b.value)));
        rows.dedup_by(|a, b| a.at == b.at && a.value == b.value);
        let trial = Trial::new(&self.names, &self.words, rows);
        let mut best: Option<Fitted> = None;
        for by_degree in model::all(&self.names, &trial.rows) {
            // There is no arithmetic on words, so each case of their model is a constant.
            let suits = |model: &Model| self.words.is_empty() || model.terms.len() == 1;
            for model in by_degree.into_iter().filter(suits) {
                let Some(found) = trial.run(model, meter)? else {
                    continue;
                };
                let is_exact = found.fit.exceptions.is_empty();
                if is_exact && found.model.is_polynomial() {
                    return Ok(Some(found));
                }
                let rank = |fit: &Fit| (fit.formula.len(), fit.exceptions.len());
                if best
                    .as_ref()
                    .is_none_or(|best| rank(&found.fit) < rank(&best.fit))
                {
                    best = Some(found);
                }
                if is_exact {
                    break;
                }
            }
        }
        Ok(best)
    }
}

/// A column, made ready for one model after another.
struct Trial<'a> {
    names: &'a [String],
    words: &'a [String],
    /// The smallest parameters come first.
    rows: Vec<&'a Row>,
    /// The order in which the rows are used. The smallest come last, since they may be exceptions.
    order: Vec<usize>,
    /// The rows before this one may be exceptions.
    small: usize,
    /// How much one right prediction is worth: as a rule, and from a plain polynomial.
    bits: [f32; 2],
}

impl<'a> Trial<'a> {
    fn new(names: &'a [String], words: &'a [String], rows: Vec<&'a Row>) -> Self {
        let small = (rows.len() * 2 / 5).min(MOST_EXCEPTIONS.pow(2));
        let mut order = Vec::from_iter((0..rows.len()).rev());
        // A wrong model then fails at once, even where the values change seldom.
        fastrand::Rng::with_seed(1).shuffle(&mut order[..rows.len() - small]);
        // Chance could get a value right by itself, or by its step from the row before.
        let steps = rows[small..]
            .windows(2)
            .map(|pair| &pair[1].value - &pair[0].value);
        let of_a_value = bits(rows.iter().map(|row| row.value.clone()).collect());
        let of_a_step = bits(steps.chain([IBig::ZERO]).collect());
        Trial {
            names,
            words,
            rows,
            order,
            small,
            bits: [of_a_value.min(of_a_step), of_a_value],
        }
    }

    fn run(&self, model: Model, meter: &Meter) -> Result<Option<Fitted>, Limit> {
        let (mut system, mut exceptions) = (System::default(), Vec::new());
        // For each case, how many of its rows were held out.
        let mut tested = BTreeMap::new();
        let (mut held_out, mut evidence) = (0, 0.0);
        for (step, &index) in self.order.iter().enumerate() {
            if step % 32 == 0 {
                meter.check()?;
            }
            let row = self.rows[index];
            let case = model.split.case(&row.at);
            let equation = model.equation(&case, &row.at);
            match equation.map(|terms| system.add(terms, row.value.clone().into())) {
                Some(Added::New) => _ = tested.entry(case).or_insert(0),
                Some(Added::Implied) => {
                    *tested.entry(case).or_insert(0) += 1;
                    held_out += 1;
                    evidence += if exceptions.is_empty() { 1.0 } else { 0.0 };
                }
                _ if index < self.small && exceptions.len() < self.most_exceptions() => {
                    exceptions.push(row)
                }
                _ => return Ok(None),
            }
        }
        // A plain polynomial is no choice among many, so it needs less.
        let is_plain = model.is_polynomial() && exceptions.is_empty();
        let needed = match system.equations.len() {
            0..=2 if is_plain => MARGIN - 3.0,
            _ if is_plain => MARGIN - 2.0,
            _ => MARGIN + model.cost + exceptions.len().saturating_sub(1) as f32,
        };
        evidence *= self.bits[usize::from(is_plain)];
        if held_out < LEAST_HELD_OUT
            || evidence < needed
            || tested.values().any(|&count| count == 0)
        {
            return Ok(None);
        }
        let solution = system.solution();
        let mut terms = solution.keys().map(|&(term, _)| &model.terms[term]);
        if terms.any(|term| self.only_interpolates(&term.factors))
            || self.rows.len() < 2 * (solution.len() + exceptions.len())
        {
            return Ok(None);
        }
        exceptions.reverse();
        let cases = Vec::from_iter(tested.into_keys());
        let rule = spelling::rule(&model, [self.names, self.words], &cases, &solution);
        let fit = Fit {
            formula: spelling::with_exceptions(rule, self.names, self.words, &exceptions),
            fitted: system.equations.len(),
            held_out,
            exceptions: exceptions.iter().map(|row| row.at.clone()).collect(),
        };
        Ok(Some(Fitted {
            fit,
            model,
            solution,
        }))
    }

    /// Whether the product of these parameters has so high a power of one that any values along it
    /// would fit. A line through two values is let pass.
    fn only_interpolates(&self, factors: &[usize]) -> bool {
        factors.chunk_by(|a, b| a == b).any(|power| {
            let values = BTreeSet::from_iter(self.rows.iter().map(|row| row.at[power[0]]));
            power.len() > 1 && power.len() + 2 > values.len()
        })
    }

    fn most_exceptions(&self) -> usize {
        MOST_EXCEPTIONS.min(self.rows.len() / 4)
    }
}

/// The bits that it takes to name one whole number in the range of `numbers`; one at least.
fn bits(numbers: Vec<IBig>) -> f32 {
    let ends = numbers.iter().min().zip(numbers.iter().max());
    let count = ends.map_or(IBig::ONE, |(least, greatest)| greatest - least + 1u8);
    count.log2_est().max(1.0)
}

/// The coefficients of some unknowns, none of them zero.
type Combination = BTreeMap<Unknown, RBig>;

/// Linear equations in echelon form. Each is kept under its first unknown, whose coefficient is 1 and
/// is left out.
#[derive(Default)]
struct System {
    equations: BTreeMap<Unknown, (Combination, RBig)>,
}

enum Added {
    New,
    Implied,
    Contradicted,
}

impl System {
    fn add(&mut self, mut terms: Combination, mut total: RBig) -> Added {
        while let Some((first, factor)) = terms.pop_first() {
            let Some((rest, known)) = self.equations.get(&first) else {
                terms.values_mut().for_each(|it| *it /= &factor);
                self.equations.insert(first, (terms, total / factor));
                return Added::New;
            };
            total -= known * &factor;
            for (unknown, coefficient) in rest {
                *terms.entry(unknown.clone()).or_default() -= coefficient * &factor;
            }
            terms.retain(|_, coefficient| !coefficient.is_zero());
        }
        if total.is_zero() {
            Added::Implied
        } else {
            Added::Contradicted
        }
    }

    /// The solution in which every free unknown is zero. Those are the later, more complex terms.
    fn solution(&self) -> Combination {
        let mut solution = Combination::new();
        for (first, (rest, total)) in self.equations.iter().rev() {
            let known = |(unknown, factor): (_, &RBig)| Some(solution.get(unknown)? * factor);
            let value = (rest.iter().filter_map(known)).fold(total.clone(), |left, it| left - it);
            if !value.is_zero() {
                solution.insert(first.clone(), value);
            }
        }
        solution
    }
}
