//! Explore: the table, the picture and the pattern of the rules in the editor.

use std::collections::HashMap;

use lastcookie::games::{
    Game, Known, Mark, Of, PatternQuery, Slice, Span, Status, losing, pattern, values,
};
use lastcookie::plot::{Request, plot};
use lastcookie::{Budget, catalog};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::input::{self, Source};
use crate::refusal::Refusal;
use crate::{Answer, shapes, strings};

/// Sizes for a game in which one number runs, and for one in which two do.
const USUAL_TABLE: [u64; 2] = [39, 12];
const LARGEST_TABLE: [u64; 2] = [499, 30];
const USUAL_SEARCH: [u64; 2] = [2_000, 150];

/// A longer period is not spelt out.
const MAX_MARKS: usize = 200;

#[derive(Deserialize)]
pub(crate) struct Study {
    source: Source,
    /// The greatest number, or nothing for a size that suits the game.
    to: String,
    /// What all jars but the last two hold.
    held: String,
    /// Whether the search for a pattern goes on until it has a proof or meets a limit.
    #[serde(default)]
    further: bool,
}

struct Subject {
    game: Game,
    to: Option<u64>,
    at: Option<Slice>,
    held: Vec<u64>,
    is_plane: bool,
}

pub(crate) fn examples() -> Value {
    let files = catalog::rule_files().map(|file| json!({ "name": file.name, "rules": file.text }));
    files.collect()
}

/// A legal position from which a game is worth playing, if one is near at hand.
fn start(game: &Game) -> Vec<u64> {
    let jars = game.jars() as u64;
    let from = |least: u64| (0..jars).map(|jar| least + 2 * jar).collect::<Vec<_>>();
    let usual = [21, 7, 3][game.jars().clamp(1, 3) - 1];
    let mut near = (usual..usual + 20).chain((0..usual).rev()).map(from);
    (near.find(|start| game.position(start.clone()).is_ok())).unwrap_or_else(|| from(usual))
}

/// What cut a result short, if anything did.
fn shortfall(known: &Known) -> Result<Option<&str>, Refusal> {
    match known.fault() {
        Some(fault) => Err(Refusal::of("rules", fault)),
        None => Ok((known.status() == Status::Unknown).then(|| known.how())),
    }
}

impl Study {
    fn subject(&self) -> Result<Subject, Refusal> {
        let game = self.source.game()?;
        let to = (!self.to.trim().is_empty()).then(|| input::number("to", &self.to));
        let (mut at, mut held) = (None, Vec::new());
        if let Some(others @ 1..) = game.jars().checked_sub(2) {
            held = vec![input::number("held", &self.held)?; others];
            let held = strings(&held).join(",");
            let running = game.variables(1)[others..].join(",");
            let slice = catalog::slice(&format!("{held},{running}"));
            let slice = slice.or_else(|_| catalog::slice(&format!("{held},x,y")));
            at = Some(slice.map_err(|error| Refusal::of("held", error.cause()))?);
        }
        Ok(Subject {
            is_plane: game.jars() > 1,
            game,
            to: to.transpose()?,
            at,
            held,
        })
    }

    pub(crate) fn table(&self, budget: &Budget) -> Answer {
        let Subject {
            game,
            to,
            at,
            held,
            is_plane,
        } = self.subject()?;
        let size = usize::from(is_plane);
        let mut span = Span::to(to.unwrap_or(USUAL_TABLE[size]).min(LARGEST_TABLE[size]));
        span.at = at;
        let mut table = values(&game, span.clone(), budget).map_err(Refusal::new)?;
        let found: Vec<_> = table.by_ref().collect();
        let known = table.known();
        let note = shortfall(&known)?;
        let (side, reached) = (span.to + 1, table.span().to + 1);
        let outcomes = match found.contains(&None) && known.stopped().is_none() {
            true => outcomes(&game, &span, &held, budget)?,
            false => HashMap::new(),
        };
        let cell = |place: u64| {
            let (row, column) = (place / side, place % side);
            let is_reached = column < reached;
            let value = found
                .get((row * reached + column) as usize)
                .filter(|_| is_reached);
            let numbers = if is_plane { [row, column] } else { [column, 0] };
            match (value, outcomes.get(&numbers)) {
                (Some(Some(0)), _) => json!({ "outcome": "lose", "value": "0" }),
                (Some(Some(value)), _) => json!({ "outcome": "win", "value": value.to_string() }),
                (_, Some(outcome)) => json!({ "outcome": outcome }),
                _ => json!({ "outcome": "unknown" }),
            }
        };
        let cells: Vec<_> = (0..side.pow(1 + size as u32)).map(cell).collect();
        let has_gaps = cells.iter().any(|cell| cell["outcome"] == "unknown");
        Ok(json!({
            "axes": span.axes(&game),
            "jars": game.jars(),
            "start": strings(start(&game)).join(", "),
        "side": side,
            "cells": cells,
            "isCut": to.is_some_and(|to| to > span.to),
            "isMisere": game.is_misere(),
            "note": note.filter(|_| has_gaps),
        }))
    }

    pub(crate) fn picture(&self, budget: &Budget) -> Answer {
        let Subject { game, to, at, .. } = self.subject()?;
        let mut request = Request::new();
        (request.to, request.at) = (to, at);
        let picture = plot(&game, &request, budget).map_err(Refusal::new)?;
        Ok(json!({ "svg": picture.svg(), "title": picture.title() }))
    }

    pub(crate) fn pattern(&self, budget: &Budget) -> Answer {
        let Subject {
            game,
            to,
            at,
            is_plane,
            ..
        } = self.subject()?;
        let mut query = PatternQuery::of(Of::Values);
        let usual = USUAL_SEARCH[usize::from(is_plane)];
        query.to = (!self.further).then(|| to.map_or(usual, |to| to.max(usual)));
        query.at = at;
        let found = pattern(&game, &query, budget).map_err(Refusal::new)?;
        shortfall(&found.known)?;
        let spell = |mark: &Mark| match (found.of, mark) {
            (Of::Outcomes, Mark::Value(0)) => "L".to_owned(),
            (Of::Outcomes, Mark::Value(_)) => "W".to_owned(),
            (_, Mark::Value(value)) => value.to_string(),
            (_, Mark::Draw) => "D".to_owned(),
            _ => "–".to_owned(),
        };
        let period = found.period.as_ref().map(|period| {
            let opening = period.opening.as_ref().filter(|all| all.len() <= MAX_MARKS);
            let cycle = opening.and_then(|all| all.get(period.preperiod as usize..));
            json!({
                "length": period.period.to_string(),
                "from": period.preperiod.to_string(),
                "rise": period.saltus.to_string(),
                "cycle": cycle.map(|cycle| strings(cycle.iter().map(spell))),
            })
        });
        Ok(json!({
            "of": if found.of == Of::Values { "values" } else { "outcomes" },
            "period": period,
            "guess": found.guess,
            "status": shapes::status(found.known.status()),
            "how": found.known.how(),
        }))
    }
}

/// The outcome at each position of `span`, for those with no Grundy value: they are not legal, or
/// play from them can run in a circle.
fn outcomes(
    game: &Game,
    span: &Span,
    held: &[u64],
    budget: &Budget,
) -> Result<HashMap<[u64; 2], &'static str>, Refusal> {
    let mut list = losing(game, span.clone(), budget).map_err(Refusal::new)?;
    let (is_plane, is_mirrored) = (game.jars() > 1, list.is_ascending());
    let mut outcomes = HashMap::new();
    let mut note = |numbers: &[u64], outcome| match *numbers {
        [.., row, column] if is_plane => {
            outcomes.insert([row, column], outcome);
            if is_mirrored {
                outcomes.insert([column, row], outcome);
            }
        }
        [heap] => drop(outcomes.insert([heap, 0], outcome)),
        _ => {}
    };
    while let Some(numbers) = list.next_position() {
        note(numbers, "lose");
    }
    list.draws().for_each(|numbers| note(numbers, "draw"));
    list.unknown().for_each(|numbers| note(numbers, "unknown"));
    if list.known().stopped().is_some() {
        return Ok(outcomes);
    }
    for row in 0..=span.to {
        for column in 0..=if is_plane { span.to } else { 0 } {
            let running = &[row, column][..1 + usize::from(is_plane)];
            let is_legal = game.position(held.iter().chain(running).copied()).is_ok();
            (outcomes.entry([row, column])).or_insert(if is_legal { "win" } else { "illegal" });
        }
    }
    Ok(outcomes)
}
