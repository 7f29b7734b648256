//! Discover: the first heaps of a game, each with its moves and why it wins or loses.

use lastcookie::Budget;
use lastcookie::games::{GameError, Outcome};
use lastcookie::play::{self, Match};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::input::{self, Source};
use crate::refusal::Refusal;
use crate::{Answer, shapes};

const MAX_HEAP: u64 = 60;
const MAX_MOVES_LISTED: usize = 6;

#[derive(Deserialize)]
pub(crate) struct Heaps {
    source: Source,
    to: String,
}

impl Heaps {
    pub(crate) fn worksheet(&self, budget: &Budget) -> Answer {
        let game = self.source.game()?;
        if game.jars() != 1 {
            let cause = "a worksheet needs a game on one heap, such as 1, 3, 4 or kayles";
            return Err(Refusal::of(self.source.field(), cause));
        }
        let to = input::number("to", &self.to)?;
        if !(1..=MAX_HEAP).contains(&to) {
            return Err(Refusal::of(
                "to",
                format!("choose a heap from 1 to {MAX_HEAP}"),
            ));
        }
        let mut positions = Vec::new();
        for size in 0..=to {
            match game.position([size]) {
                Ok(position) => positions.push((size, position)),
                Err(GameError::Illegal(_)) => {}
                Err(error) => return Err(Refusal::of(self.source.field(), error)),
            }
        }
        let (mut heaps, mut rules) = (Vec::new(), Vec::new());
        for (size, position) in &positions {
            let contest = Match::new(position.clone(), budget)?;
            let moves = contest.moves(MAX_MOVES_LISTED, budget)?;
            let reason = play::reason(position, budget);
            if reason.outcome == Outcome::Unknown {
                let cause = format!("the heap of {size} could not be worked out");
                return Err(Refusal::of("to", cause));
            }
            let options = moves.listed.iter().map(|turn| {
                let left = turn.after().to_string();
                let heap = positions.iter().find(|other| other.1.to_string() == left);
                json!({ "told": turn.to_string(), "heap": heap.map(|heap| heap.0) })
            });
            let mut heap = shapes::reason(&reason);
            heap["size"] = json!(size);
            heap["options"] = options.collect::<Value>();
            heap["hasMore"] = json!(moves.more);
            heaps.push(heap);
            rules = contest.rules();
        }
        if heaps.is_empty() {
            return Err(Refusal::of("to", "the rules allow none of these heaps"));
        }
        let strategy = play::strategy(&game, budget);
        Ok(
            json!({ "rules": rules, "heaps": heaps, "strategy": strategy.as_ref().map(shapes::strategy) }),
        )
    }
}
