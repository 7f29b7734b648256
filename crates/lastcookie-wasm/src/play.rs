//! Play: a match, rebuilt from its moves for each question.

use std::time::Duration;

use lastcookie::games::{Game, Outcome, Part, Position, evaluate};
use lastcookie::play::{self, Match, Opponent, Player, Turn};
use lastcookie::{Budget, Number};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::input::{self, Source};
use crate::jars::Take;
use crate::refusal::Refusal;
use crate::{Answer, shapes, strings};

const MAX_HEAPS: usize = 12;
const MAX_MOVES_LISTED: usize = 200;
/// The most cookies in a jar for which two jars are drawn as a board.
const MAX_ON_BOARD: u64 = 15;
/// Where every move loses, finding the one that holds out longest is worth no longer a wait.
const BRISK_REPLY: Duration = Duration::from_millis(400);

#[derive(Deserialize)]
pub(crate) struct Record {
    source: Source,
    start: String,
    /// As [`Turn::typed`] gives them.
    moves: Vec<String>,
}

#[derive(Deserialize)]
pub(crate) struct Proposal {
    record: Record,
    proposal: Gesture,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Gesture {
    Typed(String),
    Take(Take),
    Leave(Vec<u64>),
}

#[derive(Deserialize)]
pub(crate) struct Challenge {
    record: Record,
    /// Makes the opponent fallible.
    seed: Option<u64>,
}

impl Record {
    fn start(&self) -> Result<(Game, Position), Refusal> {
        let game = self.source.game()?;
        let numbers = input::numbers("start", &self.start, MAX_HEAPS)?;
        let start = game.position(numbers);
        Ok((game, start.map_err(|error| Refusal::of("start", error))?))
    }

    fn replay(&self, start: &Position, budget: &Budget) -> Result<Match, Refusal> {
        let mut contest = Match::new(start.clone(), budget)?;
        for typed in &self.moves {
            contest.play(contest.read(typed, budget)?, budget)?;
        }
        Ok(contest)
    }

    fn now(&self, budget: &Budget) -> Result<Match, Refusal> {
        self.replay(&self.start()?.1, budget)
    }

    pub(crate) fn state(&self, budget: &Budget) -> Answer {
        let (game, start) = self.start()?;
        let contest = self.replay(&start, budget)?;
        let (now, moves) = (contest.position(), contest.moves(MAX_MOVES_LISTED, budget)?);
        let layout = layout(&game, &start, now);
        let is_pointable = |turn: &Turn| match layout {
            _ if turn.part().is_none() => true,
            "words" => false,
            "board" => fits_within(turn.after(), &start),
            _ => is_one_take(now, turn.after()),
        };
        let memory = now.parts().iter().flat_map(|part| {
            let values = &part.numbers()[jars(part).len()..];
            (part.memory().iter().zip(values)).map(|(name, value)| format!("{name} = {value}"))
        });
        let label = now.parts().iter().map(|part| {
            let numbers = || strings(part.numbers()).join(", ");
            part.describe(part.numbers()).unwrap_or_else(numbers)
        });
        Ok(json!({
            "layout": layout,
            "rules": contest.rules(),
            "start": strings(heaps(&start)),
            "now": strings(heaps(now)),
            "label": strings(label).join(" + "),
            "memory": strings(memory),
            "history": contest.history().iter().map(shown).collect::<Value>(),
            "moves": moves.listed.iter().map(shown).collect::<Value>(),
            "hasMore": moves.more,
            "isPointable": moves.listed.iter().all(is_pointable),
            "isOneHeap": game.jars() == 1 && start.parts().len() == 1 && layout == "heaps",
            "toMove": seat(contest.to_move()),
            "winner": contest.winner().map(seat),
            "ending": contest.ending(),
            "repetitions": contest.repetitions(),
        }))
    }

    /// The last turn at which the loser of a finished match could still have forced a win.
    pub(crate) fn review(&self, budget: &Budget) -> Answer {
        let mut contest = self.now(budget)?;
        let winner = contest.winner();
        let mut is_sure = true;
        while let Some(turn) = contest.undo() {
            if Some(contest.to_move()) == winner {
                continue;
            }
            match evaluate(contest.position(), 0, budget).outcome {
                Outcome::Win => {
                    let made = contest.history().len();
                    let text = format!(
                        "On your move {}, you chose to {turn}. Another move there would have won.",
                        made / 2 + 1
                    );
                    return Ok(json!({ "text": text, "after": made }));
                }
                Outcome::Lose => {}
                _ => is_sure = false,
            }
        }
        let text = match is_sure {
            true => "Nowhere! None of your moves could have forced a win. Try the other side.",
            false => "The computer found no move with which you could have forced a win.",
        };
        Ok(json!({ "text": text, "after": null }))
    }

    pub(crate) fn explain(&self, budget: &Budget) -> Answer {
        let found = play::explain(&self.start()?.1, budget);
        let columns = found.columns.map(|columns| {
            let rows = columns.rows.iter().chain([&columns.total]).map(|row| {
                json!({ "label": row.label, "heap": row.nim_heap.to_string(), "binary": row.binary })
            });
            json!({ "before": columns.before, "rows": rows.collect::<Value>(), "after": columns.after })
        });
        Ok(json!({
            "opening": found.opening,
            "steps": found.steps.iter().map(shapes::reason).collect::<Value>(),
            "bridge": found.bridge,
            "columns": columns,
            "strategy": found.strategy.as_ref().map(shapes::strategy),
            "conclusion": found.conclusion,
        }))
    }
}

impl Proposal {
    pub(crate) fn judge(&self, budget: &Budget) -> Answer {
        let contest = self.record.now(budget)?;
        let leaving = |part, jars: &[u64]| {
            let jars = jars.iter().copied().map(Number::from).collect();
            contest.leaving(part, &[jars], budget)
        };
        let turn = match &self.proposal {
            Gesture::Typed(text) => contest.read(text, budget),
            Gesture::Leave(jars) => leaving(0, jars),
            Gesture::Take(take) => {
                let position = contest.position();
                let small = heaps(position).map(|heap| heap.to_u64().unwrap_or(u64::MAX));
                let left = take.leaves(&small.collect::<Vec<_>>())?;
                match (position.parts(), take.from.as_slice()) {
                    ([_], _) => leaving(0, &left),
                    (parts, &[heap]) if parts.len() == left.len() && heap < left.len() => {
                        leaving(heap, &left[heap..=heap])
                    }
                    _ => return Err(Refusal::new("a move is made in just one heap")),
                }
            }
        };
        Ok(shown(&turn?))
    }
}

impl Challenge {
    pub(crate) fn reply(&self, budget: &Budget) -> Answer {
        let opponent = (self.seed).map_or(Opponent::Perfect, |seed| Opponent::Fallible { seed });
        let contest = self.record.now(budget)?;
        let choice = match contest.reply(opponent, &crate::budget(BRISK_REPLY)) {
            Ok(choice) if choice.outcome == Outcome::Lose => choice,
            _ => contest.reply(opponent, budget)?,
        };
        Ok(json!({
            "move": shown(&choice.turn),
            "nudge": choice.nudge,
            "why": choice.why,
            "isGuess": self.seed.is_none() && choice.outcome == Outcome::Unknown,
        }))
    }
}

fn seat(player: Player) -> u8 {
    (player == Player::Second).into()
}

fn shown(turn: &Turn) -> Value {
    json!({
        "typed": turn.typed(),
        "words": turn.words(),
        "told": turn.to_string(),
        "isPass": turn.part().is_none(),
        "after": strings(heaps(turn.after())),
    })
}

/// A part's numbers, without its memory.
fn jars(part: &Part) -> &[Number] {
    &part.numbers()[..part.numbers().len() - part.memory().len()]
}

fn heaps(position: &Position) -> impl Iterator<Item = &Number> {
    position.parts().iter().flat_map(jars)
}

/// How the page should draw the position `now`.
fn layout(game: &Game, start: &Position, now: &Position) -> &'static str {
    let is_coded = |part: &Part| part.describe(part.numbers()).is_some();
    let fits = |jar: &Number| jar.to_u64().is_some_and(|jar| jar <= MAX_ON_BOARD);
    match game.jars() {
        _ if start.parts().iter().any(is_coded) || heaps(now).count() > 4 * MAX_HEAPS => "words",
        1 if heaps(start).count() == start.parts().len() || game.source().is_some() => "heaps",
        2 if heaps(start).count() == 2 && heaps(start).all(fits) && fits_within(now, start) => {
            "board"
        }
        _ if now.parts().len() == 1 => "jars",
        _ => "words",
    }
}

fn fits_within(position: &Position, bound: &Position) -> bool {
    heaps(position).count() == heaps(bound).count()
        && heaps(position).zip(heaps(bound)).all(|(a, b)| a <= b)
}

/// Whether the same amount went from some heaps, and the others are as they were.
fn is_one_take(before: &Position, after: &Position) -> bool {
    let changed = heaps(before).zip(heaps(after)).filter(|(a, b)| a != b);
    let mut amounts = changed.map(|(before, after)| before.checked_sub(after));
    fits_within(after, before)
        && (amounts.next()).is_some_and(|first| amounts.all(|amount| amount == first))
}
