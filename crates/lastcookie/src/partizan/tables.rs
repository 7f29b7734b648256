//! The classes and the values of many positions of one game, and the period of the classes.

use super::subtraction::Subtraction;
use super::{Class, FormId, Forms, Solver, Value};
use crate::budget::Meter;
use crate::games::grounds::{Fact, Obstacle, PeriodProof};
use crate::games::{
    Classes, Game, GameError, Halt, Of, Pattern, PatternQuery, Side, Span, Tabulation, tabulate,
    tabulate_grundy,
};
use crate::limits::MAX_TABLE_HEAP;
use crate::{Budget, Limit};

/// About how many bytes a value takes for each of its followers.
const BYTES_A_FOLLOWER: u64 = 160;
/// With no end given, the tables in which a period is looked for double from the first size to the last.
const SIZES: [u64; 2] = [1 << 7, 1 << 12];

/// With no end given, a formula is sought in a table of about so many cells. The table stops growing
/// sooner once it has taken so many checks of the budget.
const CELLS_FOR_A_FORMULA: f64 = 65_536.0;
const COSTLY: u64 = 1 << 15;

/// What a table of [`values`] holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The canonical form.
    #[default]
    Value,
    /// Its [mean](Value::mean).
    Mean,
    /// Its [temperature](Value::temperature).
    Temperature,
    /// Its [atomic weight](Value::atomic_weight), if it has one.
    AtomicWeight,
}

impl Measure {
    fn of(self, form: FormId, forms: &mut Forms) -> Result<Option<FormId>, Limit> {
        let number = match self {
            Measure::Value => return Ok(Some(form)),
            Measure::AtomicWeight => return forms.atomic_weight(form),
            Measure::Mean => forms.thermograph(form)?.mean,
            Measure::Temperature => forms.thermograph(form)?.temperature,
        };
        forms.number(number).map(Some)
    }
}

/// The value of each position of `span`, or a `measure` of it. An impartial position is a nimber.
///
/// ```
/// use lastcookie::partizan::{Measure, values};
/// use lastcookie::{Budget, catalog, games::Span};
///
/// let game = catalog::game("partizan(subtract(1,3), subtract(2,3))")?;
/// let table = values(&game, Span::to(2), Measure::Value, &Budget::new())?;
/// assert!(table.entries.iter().flatten().map(ToString::to_string).eq(["0", "1", "{1|0}"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn values(
    game: &Game,
    span: Span,
    measure: Measure,
    budget: &Budget,
) -> Result<Tabulation<Value>, GameError> {
    if game.is_misere() {
        return Err(GameError::misere_values());
    }
    let meter = &budget.start();
    let (mut solver, mut bytes) = (Solver::new(meter), 0);
    let mut exported = rustc_hash::FxHashMap::<FormId, Option<Value>>::default();
    let mut entry = |form: FormId, forms: &mut Forms| -> Result<Option<Value>, Halt> {
        if let Some(known) = exported.get(&form) {
            return Ok(known.clone());
        }
        let measured = measure.of(form, forms)?;
        bytes += measured.map_or(0, |it| forms.followers(it).len() as u64) * BYTES_A_FOLLOWER;
        meter.allow(bytes + forms.bytes())?;
        let value = measured.map(|it| forms.export(it));
        exported.insert(form, value.clone());
        Ok(value)
    };
    match game.is_partizan() {
        true => tabulate(game, span, meter, |position| {
            entry(solver.value(position.parts())?, solver.forms())
        }),
        false => tabulate_grundy(game, span, meter, |grundy| {
            entry(solver.forms().nimber(grundy)?, solver.forms())
        }),
    }
}

/// The class of each position of `span`, in normal or misère play.
///
/// ```
/// use lastcookie::{Budget, catalog, games::Span, partizan::classes};
///
/// let game = catalog::game("partizan(subtract(1,3), subtract(2,3))")?;
/// let table = classes(&game, Span::to(5), &Budget::new())?;
/// assert_eq!(String::from_iter(table.entries.iter().flatten().map(ToString::to_string)), "PLNNLL");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn classes(game: &Game, span: Span, budget: &Budget) -> Result<Tabulation<Class>, GameError> {
    let meter = &budget.start();
    if !game.is_partizan() {
        let class = |grundy| Ok(Some(Class::of_wins([grundy > 0; 2])));
        return tabulate_grundy(game, span, meter, class);
    }
    let mut solver = Solver::new(meter);
    tabulate(game, span, meter, |it| solver.class_of(it).map(Some))
}

/// The proof of the period of the classes of `game`, if one shows within a little over `to` heaps.
pub(crate) fn proved_period(game: &Game, to: u64, meter: &Meter) -> Option<PeriodProof> {
    let mut games = Vec::new();
    let heaps = Subtraction::among(&mut games, &*game.rule, game.is_misere())?;
    heaps
        .reach(to.saturating_add(1 << 10).saturating_mul(2), meter)
        .ok()?;
    heaps.classes.proof.clone()
}

/// The pattern in the classes of a partizan `game`: a period on one number, which is proved for a
/// subtraction game, and a formula on several.
pub(crate) fn pattern(
    game: &Game,
    query: &PatternQuery,
    budget: &Budget,
) -> Result<Pattern, GameError> {
    let span = |to| query.span(to).for_game(game);
    let whole = span(query.to.unwrap_or(0))?;
    if query.formula_of == Some(Of::Values) {
        return Err(GameError::partizan_pattern());
    }
    let letters = query.slice_of(game)?.letters.len();
    let (meter, mut games) = (&budget.start(), Vec::new());
    if whole.at.is_none()
        && letters == 1
        && let Some(heaps) = Subtraction::among(&mut games, &*game.rule, game.is_misere())
    {
        let stopped = heaps.reach(query.to.unwrap_or(MAX_TABLE_HEAP), meter).err();
        let (entries, span) = (&heaps.classes.entries, &whole);
        return Ok(match heaps.classes.proof.clone() {
            Some(proof) => Classes { entries, span }.proved(proof),
            None => Classes { entries, span }.observed(true, stopped),
        });
    }
    if letters > 1 {
        return formula(game, query, letters, meter);
    }
    let mut solver = Solver::new(meter);
    let mut look = |to: u64| -> Result<Pattern, GameError> {
        let table = tabulate(game, span(to)?, meter, |it| solver.class_of(it).map(Some))?;
        let (entries, span) = (&codes(&table), &table.span);
        Ok(Classes { entries, span }.observed(false, table.known.stopped()))
    };
    let mut to = query.to.unwrap_or(SIZES[0]);
    let mut best = look(to)?;
    while query.to.is_none() && best.known.stopped().is_none() {
        to *= 2;
        let found = look(to)?;
        let has_lasted = found.period.is_some() && found.period == best.period;
        if found.checked_to >= best.checked_to {
            best = found;
        } else {
            best.known.stop(found.known.stopped());
        }
        if best.known.stopped().is_none() && (has_lasted || to >= SIZES[1]) {
            best.known.add(Fact::Unproved(Obstacle::DefaultSize));
            break;
        }
    }
    best.known = best.known.about(&*game.rule);
    Ok(best)
}

/// The entries of `table`, as [`Classes`] has them.
fn codes(table: &Tabulation<Class>) -> Vec<u32> {
    let bit = |class: Class, side: Side| u32::from(class.is_win_for(side)) << side as u32;
    let code = |class| bit(class, Side::Left) | bit(class, Side::Right);
    let entries = table.entries.iter();
    entries
        .map(|it| it.map_or(Classes::ILLEGAL, code))
        .collect()
}

/// A formula for the classes on so many `letters`. With no end given, the table grows until it is costly.
fn formula(
    game: &Game,
    query: &PatternQuery,
    letters: usize,
    meter: &Meter,
) -> Result<Pattern, GameError> {
    let last =
        (query.to).unwrap_or((CELLS_FOR_A_FORMULA.powf(1.0 / letters as f64) as u64).max(3) - 1);
    let (mut solver, mut whole, mut stopped) = (Solver::new(meter), None, None);
    for halvings in (0..4).rev() {
        let span = Span {
            at: Some(query.slice_of(game)?),
            ..query.span(last >> halvings)
        };
        let table = tabulate(game, span, meter, |it| solver.class_of(it).map(Some))?;
        stopped = table.known.stopped();
        whole = Some(table).filter(|_| stopped.is_none()).or(whole);
        if stopped.is_some() || query.to.is_none() && meter.checks() > COSTLY {
            break;
        }
    }
    let mut found = match &whole {
        Some(table) => Classes {
            entries: &codes(table),
            span: &table.span,
        }
        .described(meter),
        None => Classes {
            entries: &[],
            span: &query.span(0).for_game(game)?,
        }
        .observed(false, stopped),
    };
    found.known.stop(stopped);
    found.known = found.known.about(&*game.rule);
    Ok(found)
}
