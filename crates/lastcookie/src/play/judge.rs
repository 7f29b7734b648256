//! Whether the rules allow a move, and if not, why.

use dashu_int::UBig;

use super::kind::{self, Kind};
use super::moves::{self, Action, Leaves, Listed};
use super::phrases::{Phrase, Verb};
use super::{PlayError, illegal, labels, phrases, rules, typed};
use crate::budget::Meter;
use crate::games::{
    Code, Endless, Field, Form, HeapRule, Part, Play, Position, Standing, Typed, Vectors,
};
use crate::syntax::{NamedSet, Value};
use crate::words::{counted, series};
use crate::{Limit, Number};

/// This many legal moves are offered in place of an illegal one.
const MOST_OFFERED: usize = 6;
const NOTHING_TAKEN: &str = "That changes nothing, and a move must take something.";

/// What a player wants to leave of `part`, from numbers that may or may not include the memory.
pub(super) fn piece(part: &Part, numbers: &[Number]) -> Typed {
    let has_memory = part.rule.shape().width() == Some(numbers.len());
    let jars = if has_memory { part.jars() } else { numbers };
    let (jars, memory) = numbers.split_at(jars.len());
    Typed {
        jars: jars.to_vec(),
        memory: memory.iter().cloned().map(Some).collect(),
    }
}

/// The legal move that leaves the pieces of `request` in the place of `part`.
pub(super) fn leaving(
    part: &Part,
    request: Vec<Typed>,
    meter: &Meter,
) -> Result<Leaves, PlayError> {
    let (shape, kind) = (part.rule.shape(), Kind::of(part));
    let is_misfit = |piece: &Typed| !shape.any_heaps && piece.jars.len() != shape.jars.len();
    if shape.form.is_some() {
        return among_options(part, request, meter);
    } else if request.iter().any(is_misfit)
        || !shape.splits && request.len() != 1 && !kind::is_heap(part)
    {
        let numbers = counted(shape.jars.len(), "number");
        return illegal(format!("A position of this game has {numbers}."));
    } else if !kind.only_takes() {
        return among_options(part, request, meter);
    }
    let mut left: Leaves = request.into_iter().map(|piece| piece.jars).collect();
    if kind::is_heap(part) {
        left.retain(|heap| !heap[0].0.is_zero());
        left.sort_unstable();
    }
    if left.len() > 1 && !shape.splits {
        return refuse(part, "A heap cannot be split.");
    }
    let heaps = left.len();
    if left.is_empty() {
        left.push(vec![Number::default()]);
    }
    let taken = taken(part, &left)?;
    let is_allowed = match kind {
        Kind::Heap(HeapRule::TakeAndBreak(code)) => {
            return breaking(part, code, &taken[0], heaps, left);
        }
        _ if taken.iter().all(UBig::is_zero) => return illegal(NOTHING_TAKEN),
        Kind::Heap(rule) => may_take(rule, &taken[0], meter)?,
        Kind::Vectors(rule) => may_subtract(rule, &taken),
        Kind::Groups(rule) => {
            let touched = (0..).zip(&taken).filter(|(_, take)| !take.is_zero());
            rule.allows(touched.fold(0, |group, (jar, _)| group | 1 << jar))
        }
        _ => false,
    };
    match phrases::taken(part.jars(), &left[0]) {
        Some(takes) if !is_allowed => refuse(part, &format!("You cannot take {takes}.")),
        _ => Ok(left),
    }
}

/// Refuses a move with a `complaint`, followed by the rule of `part`.
fn refuse<T>(part: &Part, complaint: &str) -> Result<T, PlayError> {
    illegal(format!("{complaint} {}", rules::of_moves(part)))
}

/// How much is gone from each jar.
fn taken(part: &Part, left: &Leaves) -> Result<Vec<UBig>, PlayError> {
    let take = |(jar, held): (usize, &Number)| {
        let rest = Number(left.iter().map(|piece| &piece[jar].0).sum());
        let name = match part.jars().len() {
            1 => "The heap".to_owned(),
            _ => format!("Jar {}", jar + 1),
        };
        match held.checked_sub(&rest) {
            Some(taken) => Ok(taken.0),
            None => illegal(format!(
                "{name} holds only {held}, so you cannot leave {rest}."
            )),
        }
    };
    part.jars().iter().enumerate().map(take).collect()
}

/// Judges a move of a take-and-break game, which takes `taken` and leaves this many `heaps`.
fn breaking(
    part: &Part,
    code: &Code,
    taken: &UBig,
    heaps: usize,
    left: Leaves,
) -> Result<Leaves, PlayError> {
    let digit = usize::try_from(taken)
        .ok()
        .and_then(|take| code.digits.get(take));
    let complaint = match digit.copied().unwrap_or(0) {
        _ if taken.is_zero() && heaps < 2 => "That changes nothing.".to_owned(),
        0 if taken.is_zero() => "You cannot split a heap without taking from it.".to_owned(),
        0 if part.rule.shape().splits => {
            let pieces = labels::leaves(part, &left);
            format!("To leave {pieces} you would take {taken}, which is not allowed.")
        }
        0 => format!("You cannot take {taken}."),
        digit if heaps > 3 || digit >> heaps & 1 == 0 => match heaps {
            0 => format!("You cannot take {taken} and leave nothing."),
            _ if taken.is_zero() => format!("You cannot split a heap into {heaps}."),
            _ => format!(
                "You cannot take {taken} and leave {}.",
                counted(heaps, "heap")
            ),
        },
        _ if code.unequal && heaps == 2 && left[0] == left[1] => {
            "The two heaps must differ.".to_owned()
        }
        _ => return Ok(left),
    };
    refuse(part, &complaint)
}

fn may_take(rule: &HeapRule, amount: &UBig, meter: &Meter) -> Result<bool, Limit> {
    let small = u64::try_from(amount).map_err(|_| Limit::Size);
    let is_among = |set: &[u64]| small.is_ok_and(|amount| set.binary_search(&amount).is_ok());
    let set = match rule {
        HeapRule::Subtract(amounts) => return Ok(is_among(amounts)),
        HeapRule::AllBut(barred) => return Ok(!is_among(barred)),
        HeapRule::TakeAndBreak(_) => return Ok(false),
        HeapRule::SubtractEndless(set) => match set {
            Endless::Squares => NamedSet::Squares,
            Endless::Primes => NamedSet::Primes,
            Endless::Fibonacci => NamedSet::Fibonacci,
            Endless::Factorials => NamedSet::Factorials,
            Endless::Triangular => NamedSet::Triangular,
            Endless::Powers(base) => NamedSet::Powers(*base),
            Endless::Listed(_) => {
                set.prepare(small?, meter)?;
                return Ok(is_among(&set.up_to(small?)));
            }
        },
    };
    set.has(&amount.clone().into()).map_err(|_| Limit::Size)
}

fn may_subtract(rule: &Vectors, taken: &[UBig]) -> bool {
    let (every_subset, rays, mut steps) = rule.moves();
    let most = taken.iter().max();
    let is_on = |first: &[u64], stride: &[u64]| {
        let Some(jar) = stride.iter().position(|&step| step > 0) else {
            return false;
        };
        taken[jar] >= first[jar].into() && {
            let times = (&taken[jar] - first[jar]) / stride[jar];
            (0..taken.len()).all(|jar| &times * stride[jar] + first[jar] == taken[jar])
        }
    };
    let is_uniform = |take: &UBig| take.is_zero() || Some(take) == most;
    let is_step = |step: &[u64]| step.iter().zip(taken).all(|(&a, b)| *b == a.into());
    every_subset && taken.iter().all(is_uniform)
        || rays.iter().any(|ray| is_on(&ray.first, &ray.stride))
        || steps.any(is_step)
}

/// A part that a move leaves.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    jars: Vec<u64>,
    /// A player may leave some of it unsaid.
    memory: Vec<Option<u64>>,
}

/// The pieces in a canonical form, which is the same for all that are equal as positions.
fn canonical(part: &Part, mut pieces: Vec<Piece>) -> Vec<Piece> {
    let shape = part.rule.shape();
    if let Some(form) = &shape.form {
        return loose(form, pieces);
    }
    for Piece { jars, .. } in &mut pieces {
        jars.retain(|&heap| heap > 0 || !shape.any_heaps);
        // A rule file may write its jars in any order, but elsewhere each keeps its place.
        if shape.any_heaps || shape.symmetric && part.is_from_rules() {
            jars.sort_unstable();
        }
    }
    if shape.splits || kind::is_heap(part) {
        pieces.retain(|piece| piece.jars.iter().any(|&heap| heap > 0));
    }
    pieces.sort_unstable();
    pieces
}

/// The same for lists, sets and boards. A board counts as its components, however they are grouped.
fn loose(form: &Form, pieces: Vec<Piece>) -> Vec<Piece> {
    let mut all = Vec::new();
    for Piece { jars, memory } in pieces {
        let parts = match form.fields[..] {
            [Field::Cells] => Value::components(&form.canonical(&jars).unwrap_or_default()),
            _ => vec![jars],
        };
        let parts = parts.iter().filter_map(|part| form.canonical(part));
        let piece = |jars| Piece {
            jars,
            memory: memory.clone(),
        };
        all.extend(parts.filter(|jars| !jars.is_empty()).map(piece));
    }
    all.sort_unstable();
    all
}

/// Finds the requested move among all that the generator gives: as it was typed, or else up to order
/// and empty heaps.
fn among_options(part: &Part, request: Vec<Typed>, meter: &Meter) -> Result<Leaves, PlayError> {
    // No move leaves the greatest number, so it stands for all that are too large.
    let small = |number: &Number| number.to_u64().unwrap_or(u64::MAX);
    let as_requested = |piece: &Typed| {
        let memory = piece.memory.iter().map(|given| given.as_ref().map(small));
        Piece {
            jars: piece.jars.iter().map(small).collect(),
            memory: memory.collect(),
        }
    };
    let as_generated = |numbers: &[u64]| {
        let (jars, memory) = numbers.split_at(numbers.len() - part.memory().len());
        Piece {
            jars: jars.to_vec(),
            memory: memory.iter().copied().map(Some).collect(),
        }
    };
    let fits = |(wanted, found): (&Piece, &Piece)| {
        let mut memory = wanted.memory.iter().zip(&found.memory);
        wanted.jars == found.jars
            && memory.all(|(wanted, found)| wanted.is_none() || wanted == found)
    };
    let options = match moves::generated(part, meter) {
        Ok(options) => options,
        Err(error) => return among_formulas(part, &request, error, meter),
    };
    let as_typed = |_: &Part, pieces| pieces;
    for form in [as_typed, canonical] {
        let wanted = form(part, request.iter().map(as_requested).collect());
        let mut matches: Vec<(Vec<Piece>, Leaves)> = Vec::new();
        for (count, option) in options.iter().enumerate() {
            if count.is_multiple_of(1 << 12) {
                meter.check()?;
            }
            let found = form(part, option.map(as_generated).collect());
            if found.len() == wanted.len()
                && wanted.iter().zip(&found).all(fits)
                && matches.len() < MOST_OFFERED
                && matches.iter().all(|other| other.0 != found)
            {
                matches.push((found, moves::leaves(option)));
            }
        }
        if !matches.is_empty() {
            return only(part, matches.into_iter().map(|it| it.1).collect());
        }
    }
    refuse_request(part, &request, meter)
}

/// The same for a part whose generator failed with this `error`.
fn among_formulas(
    part: &Part,
    request: &[Typed],
    error: PlayError,
    meter: &Meter,
) -> Result<Leaves, PlayError> {
    let ([piece], false) = (request, part.rule.shape().any_heaps) else {
        return Err(error);
    };
    let jars = piece.jars.iter().cloned().map(Some);
    let wanted: Vec<_> = jars.chain(piece.memory.iter().cloned()).collect();
    match moves::by_formulas(part, &wanted, MOST_OFFERED, error, meter)?.moves {
        none if none.is_empty() => refuse_request(part, request, meter),
        matches => only(part, matches),
    }
}

/// The move that fits a request, unless several do.
fn only(part: &Part, matches: Vec<Leaves>) -> Result<Leaves, PlayError> {
    <[Leaves; 1]>::try_from(matches)
        .map(|[only]| only)
        .or_else(|matches| {
            let quoted = |leaves: &Leaves| format!("`{}`", typed::leaves(part, leaves));
            let ways = series(matches.iter().map(quoted), "or");
            illegal(format!(
                "More than one move leaves that. Say which: {ways}."
            ))
        })
}

fn refuse_request(part: &Part, request: &[Typed], meter: &Meter) -> Result<Leaves, PlayError> {
    let complaint = complaint(part, request, meter);
    illegal(format!("{complaint} {}", offer(part, meter)?))
}

/// Why no move leaves what was requested.
fn complaint(part: &Part, request: &[Typed], meter: &Meter) -> String {
    let here = labels::numbers(part, part.numbers());
    let pieces = request.iter().map(|piece| labels::jars(&piece.jars));
    let target = match (request, Kind::of(part)) {
        ([], _) => "nothing".to_owned(),
        ([only], Kind::Graph(_)) => {
            let there = labels::numbers(part, &only.jars);
            return format!("No arrow leads from {here} to {there}.");
        }
        (_, kind) if kind.is_coded() => return "No move leaves that.".to_owned(),
        _ => series(pieces.take(MOST_OFFERED), "and"),
    };
    let rule = rules::of_moves(part);
    if let ([only], []) = (request, part.memory())
        && let Ok(numbers) = part.holding(&only.jars).small()
        && part.rule.generator().standing(&numbers, meter) == Ok(Standing::Illegal)
    {
        format!("The rules never allow {target}. {rule}")
    } else if let ([only], true) = (request, kind::is_heap(part) && !part.rule.shape().splits)
        && let Some(amount) = phrases::taken(part.jars(), &only.jars)
    {
        format!("You cannot take {amount} from {here}. {rule}")
    } else {
        format!("No move leads from {here} to {target}. {rule}")
    }
}

/// A sentence that names a few legal moves in `part`.
pub(super) fn offer(part: &Part, meter: &Meter) -> Result<String, PlayError> {
    let Listed { moves, more } = moves::in_part(part, MOST_OFFERED, meter)?;
    let alone = Position::new(vec![part.clone()], Play::default());
    let alone = alone.map_err(|error| error.limit())?;
    let is_simple = moves.iter().all(|leaves| leaves.len() <= 1);
    let phrase = |leaves| phrases::of(&alone, &Action::Leave(0, leaves));
    let phrases: Vec<Phrase> = moves.into_iter().map(phrase).collect();
    let Some(&Phrase { verb, .. }) = phrases.first() else {
        return Ok("No move is possible there.".to_owned());
    };
    // "take 1 or take 2" reads better as "take 1 or 2".
    let shares_verb = matches!(verb, Verb::Take | Verb::MoveTo | Verb::Select)
        && phrases.iter().all(|phrase| phrase.verb == verb);
    let list = if is_simple && shares_verb {
        let objects = phrases.iter().map(|phrase| &phrase.object);
        format!("{} {}", verb.words(), series(objects, "or"))
    } else {
        series(phrases.iter().map(Phrase::words), "or")
    };
    let opening = if more { "For example, you" } else { "You" };
    Ok(format!("{opening} can {list}."))
}
