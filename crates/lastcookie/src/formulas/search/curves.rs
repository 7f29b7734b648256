//! Finds members of a plane grid that lie along one curve, or along one on each side of the diagonal.
//!
//! The members on a side are numbered by size, and each of their two numbers is fitted as a
//! [`Column`] in that index. The pairs (0,0), (0,1), (1,3), (3,6), (6,10), ... give two consecutive
//! triangular numbers. The formulas must then give no other cell of the grid.

use super::Search;
use crate::Limit;
use crate::budget::Meter;
use crate::formulas::column::{Column, Fitted};

/// A curve has at least so many members in the grid.
const LEAST_MEMBERS: usize = 6;

impl Search<'_> {
    /// The condition, how many members it was fitted on, and how many others it predicted.
    pub(super) fn along_curves(
        &self,
        is_symmetric: bool,
        meter: &Meter,
    ) -> Result<Option<(String, [usize; 2])>, Limit> {
        let (side, [x, y]) = (self.grid.side, [&self.names[0], &self.names[1]]);
        let members = (0..side * side).filter(|&cell| self.grid.labels[cell] == 1);
        let members = members.map(|cell| [cell / side, cell % side]);
        let (above, below): (Vec<_>, Vec<_>) = members.partition(|[x, y]| x <= y);
        let sides = match is_symmetric {
            true => vec![(above, ["min", "max"].map(|it| format!("{it}({x}, {y})")))],
            false => Vec::from([above, below].map(|it| (it, [x.clone(), y.clone()]))),
        };
        let is_free = |letter: &&str| self.names.iter().all(|name| name != letter);
        let index = ["k", "j", "i"].into_iter().find(is_free).unwrap_or("k");
        let (mut conditions, mut fitted, mut predicted) = (Vec::new(), 0, 0);
        for (members, [first, second]) in sides.into_iter().filter(|it| !it.0.is_empty()) {
            let Some(both) = curve(members, side, index, meter)? else {
                return Ok(None);
            };
            fitted += spent(&both[0]).max(spent(&both[1]));
            predicted += both[0].fit.held_out.min(both[1].fit.held_out);
            let [one, other] = both.map(|it| match it.fit.formula.contains(" if ") {
                true => format!("({})", it.fit.formula),
                false => it.fit.formula,
            });
            conditions.push(format!(
                "any({first} == {one} and {second} == {other} for {index} in 0..{x} + {y})"
            ));
        }
        Ok((!conditions.is_empty()).then(|| (conditions.join(" or "), [fitted, predicted])))
    }
}

/// How many members went into a formula, as a coefficient or as an exception.
fn spent(formula: &Fitted) -> usize {
    formula.fit.fitted + formula.fit.exceptions.len()
}

/// The formulas for the two numbers of the `members`, which are all those below `side`.
fn curve(
    mut members: Vec<[usize; 2]>,
    side: usize,
    index: &str,
    meter: &Meter,
) -> Result<Option<[Fitted; 2]>, Limit> {
    members.sort_by_key(|&[x, y]| (x.max(y), x.min(y)));
    // The condition looks for the index only up to the sum of the two numbers.
    let is_in_reach = members.iter().enumerate().all(|(k, [x, y])| k <= x + y);
    if !is_in_reach || !(LEAST_MEMBERS..=side).contains(&members.len()) {
        return Ok(None);
    }
    let fit = |axis: usize| {
        let mut column = Column::new(&[index.to_owned()]);
        (0..)
            .zip(&members)
            .for_each(|(k, member)| column.push_integer(&[k], member[axis] as i64));
        // A curve has so few members that a formula which mostly repeats them is likely to be chance.
        let is_tested = |formula: &Fitted| formula.fit.held_out >= spent(formula);
        Ok::<_, Limit>(column.fit_within(meter)?.filter(is_tested))
    };
    let Some(first) = fit(0)? else {
        return Ok(None);
    };
    let Some(second) = fit(1)? else {
        return Ok(None);
    };
    let both = [first, second];
    let is_inside = |k: usize| {
        let numbers = both.each_ref().map(|it| it.value(&[k as i64]));
        (numbers.into_iter())
            .all(|number| number.is_none_or(|it| usize::try_from(it).is_ok_and(|it| it < side)))
    };
    let goes_outside = !(members.len()..2 * side).any(is_inside);
    Ok(goes_outside.then_some(both))
}
