//! `lastcookie play`.

mod jars;
mod keyboard;
mod session;
mod stage;

use std::hash::{BuildHasher, RandomState};

use clap::{Args, ValueEnum};
use lastcookie::play::{Match, Opponent, PlayError, Player};

use self::session::Session;
use self::stage::Stage;
use super::naming::Settings;
use crate::arguments::Common;
use crate::diagnostics::{Failure, Status};
use crate::resources;

pub const EXAMPLES: &str = "\
Examples:
  lastcookie play 'subtract(1,2)' 25
  lastcookie play 'subtract(1,4)' 25 --starts computer
  lastcookie play nim 3 4 5 --opponent fallible
  lastcookie play wythoff 8 12 --opponent person
  lastcookie play 'misere(kayles[5] + nim[3])'

Type a move as the position to leave; on one heap that cannot split, as the amount to take.
Or type pass, moves, nudge, hint, undo, help or quit. --time-limit is for each move of the computer.";

#[derive(Args)]
pub struct PlayRequest {
    /// A game, such as kayles, or a whole position, such as 'kayles[7] + nim[3]'
    game: String,
    #[command(flatten)]
    settings: Settings,
    /// The game's jars, or its heaps side by side
    #[arg(allow_negative_numbers = true)]
    heaps: Vec<String>,
    /// Say who moves first [default: me]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    starts: Option<Starter>,
    /// Play a computer that never misses a win, one that often moves at random, or a second person
    #[arg(
        long,
        value_name = "WHO",
        ignore_case = true,
        default_value = "perfect"
    )]
    opponent: Rival,
    /// Make a fallible opponent err in the same way again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Starter {
    #[value(alias = "you")]
    Me,
    Computer,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rival {
    Perfect,
    Fallible,
    #[value(alias = "human")]
    Person,
}

impl PlayRequest {
    /// The computer's side and skill, if it plays.
    fn computer(&self) -> Result<Option<(Player, Opponent)>, Failure> {
        let side = match self.starts {
            Some(Starter::Computer) => Player::First,
            _ => Player::Second,
        };
        match self.opponent {
            Rival::Person if side == Player::First => Err(Failure::new(
                "--starts computer needs the computer to play, and --opponent person leaves it out",
            )),
            Rival::Person => Ok(None),
            Rival::Perfect => Ok(Some((side, Opponent::Perfect))),
            Rival::Fallible => {
                let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
                Ok(Some((side, Opponent::Fallible { seed })))
            }
        }
    }
}

pub fn run(request: &PlayRequest, common: &Common) -> Result<Status, Failure> {
    let start = request.settings.position(&request.game, &request.heaps)?;
    let computer = request.computer()?;
    super::text_or_json(common, "`play`")?;
    let cancel = resources::interrupt_flag()?;
    let budget = resources::budget(common, None, cancel.clone());
    // A short time limit is for the computer's thinking; it must not keep the referee from judging.
    let patient = resources::limited(budget.clone(), Some(std::time::Duration::MAX));
    let game = Match::new(start, &patient).map_err(failure)?;
    let stage = Stage::open(common, cancel)?;
    Session {
        game,
        computer,
        stage,
        thinking: budget,
        patient,
    }
    .run()
}

fn failure(error: PlayError) -> Failure {
    match error {
        PlayError::Limit(_) => Failure::with_status(Status::Limited, error.to_string()),
        _ => Failure::new(error.to_string()),
    }
}
