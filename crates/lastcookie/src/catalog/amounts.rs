//! The sets of `subtract` and `allbut`.

use std::ops::ControlFlow;

use dashu_int::IBig;

use super::reader::{Call, Reader};
use crate::expr::{Expr, Node, ParseError, integer, members, natural};
use crate::formula::Sequence;
use crate::games::{Endless, Game, HeapRule};
use crate::limits::{MAX_JARS, MAX_TABLE_HEAP};
use crate::text::{abridged, nearest};

/// The endless sets by name. `powers` alone has an argument, so its set is made later.
const ENDLESS: &[(&str, Option<Endless>)] = &[
    ("squares", Some(Endless::Squares)),
    ("primes", Some(Endless::Primes)),
    ("fibonacci", Some(Endless::Fibonacci)),
    ("factorials", Some(Endless::Factorials)),
    ("triangular", Some(Endless::Triangular)),
    ("powers", None),
];

/// So many members of an endless formula are checked to rise before any game is played.
const MEMBERS_CHECKED: usize = 1000;

/// A name repeats a list of this many amounts as it was typed, and shortens a longer one.
const LONGEST_LIST: usize = 10;

pub(super) fn subtract(reader: &mut Reader, call: &Call) -> Result<Game, ParseError> {
    let items = flattened(call.arguments);
    let endless = match items.as_slice() {
        [
            item @ Expr {
                node: Node::Formula(set),
                ..
            },
        ] if set.items.is_endless() => {
            return by_formula(reader, item, set);
        }
        [only] => endless(reader, only)?,
        _ => None,
    };
    let (set, rule) = match endless {
        Some(found) => found,
        None => {
            let fix =
                "let it stand alone, or take its first members, as in `squares(10)` or `1..9`";
            let (set, amounts) = finite(reader, call, &items, fix)?;
            (set, HeapRule::subtract(amounts))
        }
    };
    Ok(Game::new(&format!("subtract({set})"), rule))
}

/// The game that takes the members of an endless formula, which must rise.
fn by_formula(reader: &Reader, item: &Expr, set: &Sequence) -> Result<Game, ParseError> {
    let (mut before, mut count) = (IBig::ZERO, 0);
    set.members(reader.text, |member| {
        if member < IBig::ONE || member < before {
            let [from, to] = [&before, &member].map(|amount| abridged(&amount.to_string()));
            let (complaint, fix) = match count {
                0 => (
                    format!("starts with {to}"),
                    "start its range later: a move takes 1 token or more",
                ),
                _ => (
                    format!("falls from {from} to {to}"),
                    "write a formula that rises, or give its range an end",
                ),
            };
            return Err(reader.complain(item, &complaint).with_fix(fix));
        }
        (before, count) = (member, count + 1);
        match count == MEMBERS_CHECKED || before > MAX_TABLE_HEAP.into() {
            true => Ok(ControlFlow::Break(())),
            false => Ok(ControlFlow::Continue(())),
        }
    })?;
    let name = format!("subtract({})", set.spelling);
    let rule = crate::rules::subtraction(&name, &set.spelling);
    let rule = rule.map_err(|error| error.moved_to(item.span.clone()))?;
    Ok(Game::sharing(&name, rule))
}

pub(super) fn all_but(reader: &mut Reader, call: &Call) -> Result<Game, ParseError> {
    let fix = "`allbut` takes a finite set, such as `squares(10)` or `1..9`";
    let (set, amounts) = finite(reader, call, &flattened(call.arguments), fix)?;
    Ok(Game::new(
        &format!("allbut({set})"),
        HeapRule::all_but(amounts),
    ))
}

/// `items` without the brackets that group them.
fn flattened(items: &[Expr]) -> Vec<&Expr> {
    let inside = |item| match item {
        &Expr {
            node: Node::List(ref inner),
            ..
        } => flattened(inner),
        _ => vec![item],
    };
    items.iter().flat_map(inside).collect()
}

/// The spelling of `item` and the rule that subtracts it, if it is an endless set.
fn endless(reader: &mut Reader, item: &Expr) -> Result<Option<(String, HeapRule)>, ParseError> {
    let (name, arguments) = match &item.node {
        Node::Name => (item, &[][..]),
        Node::Call(call) => (&call.0, call.1.as_slice()),
        Node::OpenRange(first) => {
            let first = amount(reader, first)?;
            spend(reader, item, first - 1)?;
            let rule = HeapRule::all_but((1..first).collect());
            return Ok(Some((format!("{first}.."), rule)));
        }
        _ => return Ok(None),
    };
    let word = reader.words(name).to_lowercase();
    let near = nearest(&word, ENDLESS, |known| known.0);
    match (near, arguments) {
        (Some((known, Some(set))), []) if *known == word => {
            Ok(Some((word, HeapRule::SubtractEndless(set.clone()))))
        }
        (Some(&(known, None)), _) if known == word => powers(reader, item, arguments).map(Some),
        // With arguments it is a finite family, or is faulted as one.
        (None | Some((_, Some(_))), [_, ..]) => Ok(None),
        _ => {
            let usage = |(name, set): &(&str, Option<Endless>)| {
                format!("{name}{}", if set.is_none() { "(b)" } else { "" })
            };
            let all: Vec<String> = ENDLESS.iter().map(usage).collect();
            let fix = match near {
                Some(known) => format!("did you mean `{}`?", usage(known)),
                None => format!("the endless sets are {}", all.join(", ")),
            };
            Err(reader.complain(name, "is not a known set").with_fix(fix))
        }
    }
}

fn powers(
    reader: &Reader,
    item: &Expr,
    arguments: &[Expr],
) -> Result<(String, HeapRule), ParseError> {
    const FIX: &str = "write `powers(2)` for 1, 2, 4, 8, ...";
    let [base] = arguments else {
        return Err(reader.complain(item, "needs one base").with_fix(FIX));
    };
    if natural(reader.text, base)? < 2u8.into() {
        return Err(reader.complain(base, "is too low a base").with_fix(FIX));
    }
    let base = amount(reader, base)?;
    let rule = HeapRule::SubtractEndless(Endless::Powers(base));
    Ok((format!("powers({base})"), rule))
}

/// The spelling of a finite set, and its amounts.
fn finite(
    reader: &mut Reader,
    call: &Call,
    items: &[&Expr],
    fix_for_endless: &str,
) -> Result<(String, Vec<u64>), ParseError> {
    let (mut amounts, mut spellings) = (Vec::new(), Vec::new());
    for &item in items {
        if endless(reader, item)?.is_some() {
            let error = reader.complain(item, "is an endless set");
            return Err(error.with_fix(fix_for_endless));
        }
        let found =
            members(reader.text, std::slice::from_ref(item)).map_err(|error| {
                match error.is_over_limit() {
                    true => too_large(reader, item),
                    false => error,
                }
            })?;
        spend(reader, item, found.len() as u64)?;
        for member in found {
            amounts.push(checked(reader, item, member.to_u64())?);
        }
        spellings.push(spelling(reader, item)?);
    }
    if amounts.is_empty() {
        let error = ParseError::about(reader.text, call.span.clone(), "has an empty set");
        return Err(error.with_fix(format!("write it as in `{}`", call.entry.usage())));
    }
    if spellings.len() == amounts.len() && amounts.len() > LONGEST_LIST {
        spellings = runs(&amounts);
    }
    // Without the space, `1..3,100` could be read as thousands.
    let is_plain = spellings.iter().all(|item| item.parse::<u64>().is_ok());
    Ok((spellings.join(if is_plain { "," } else { ", " }), amounts))
}

/// `amounts`, with three or more in a row as a range.
fn runs(amounts: &[u64]) -> Vec<String> {
    let spell = |run: &[u64]| match run {
        [first, _, .., last] => vec![format!("{first}..{last}")],
        _ => run.iter().map(u64::to_string).collect(),
    };
    amounts
        .chunk_by(|a, b| a + 1 == *b)
        .flat_map(spell)
        .collect()
}

/// `item` with its arithmetic done. A range or a family stays one, so that names stay short.
fn spelling(reader: &Reader, item: &Expr) -> Result<String, ParseError> {
    let number = |expr| integer(reader.text, expr).map(|value| value.to_string());
    Ok(match &item.node {
        Node::Range(ends) => format!("{}..{}", number(&ends[0])?, number(&ends[1])?),
        Node::Formula(set) => format!("{{{}}}", set.spelling),
        Node::Call(call) => {
            let arguments: Result<Vec<_>, _> = call.1.iter().map(number).collect();
            let name = reader.words(&call.0).to_lowercase();
            format!("{name}({})", arguments?.join(","))
        }
        _ => number(item)?,
    })
}

fn amount(reader: &Reader, expr: &Expr) -> Result<u64, ParseError> {
    checked(reader, expr, natural(reader.text, expr)?.try_into().ok())
}

/// `amount`, which comes from `source`, if a move can take it.
fn checked(reader: &Reader, source: &Expr, amount: Option<u64>) -> Result<u64, ParseError> {
    match amount {
        Some(0) => Err(
            ParseError::new(source.span.clone(), "a move cannot take 0 tokens")
                .with_fix("use amounts of 1 or more; for a game with a pass, write `pass(G)`"),
        ),
        Some(amount @ ..=MAX_TABLE_HEAP) => Ok(amount),
        _ => Err(too_large(reader, source)),
    }
}

/// Counts `count` more amounts against the limit, which holds for all the sets of a text together.
fn spend(reader: &mut Reader, source: &Expr, count: u64) -> Result<(), ParseError> {
    let left = usize::try_from(count)
        .ok()
        .and_then(|count| reader.amounts_left.checked_sub(count));
    reader.amounts_left = left.ok_or_else(|| too_large(reader, source))?;
    Ok(())
}

fn too_large(reader: &Reader, source: &Expr) -> ParseError {
    let why = format!("the limit is {MAX_JARS} amounts, each {MAX_TABLE_HEAP} at most");
    ParseError::refused(reader.text, source.span.clone(), why)
}
