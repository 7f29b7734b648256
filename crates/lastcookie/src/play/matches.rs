//! A match: the moves so far, whose turn it is, and who has won.

use std::sync::Arc;

use super::moves::{self, Action, Ending, Listed};
use super::opponent::{self, Choice, Opponent};
use super::{PlayError, Turn, Turns, illegal, judge, rules, sides, typed};
use crate::games::{Part, Position, Side};
use crate::limits::MAX_LISTED_PARTS;
use crate::{Budget, Number};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The one who starts.
    First,
    /// The other.
    Second,
}

impl Player {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }
}

/// A game being played. Only [`hint`](Self::hint) and [`reply`](Self::reply) solve anything, so a
/// match is quickly rebuilt from its start and the [typed](Turn::typed) form of each move.
///
/// ```
/// use lastcookie::play::{Match, Player};
/// use lastcookie::{Budget, catalog};
///
/// let budget = Budget::new();
/// let mut game = Match::new(catalog::position("wythoff 3 5")?, &budget)?;
/// assert!(game.read("2 1", &budget).is_err());
/// for typed in ["3 3", "take 3 from both"] {
///     game.play(game.read(typed, &budget)?, &budget)?;
/// }
/// assert_eq!(game.winner(), Some(Player::Second));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    start: Arc<Position>,
    /// Who starts, if the game is partizan.
    first: Option<Side>,
    history: Vec<Turn>,
    ending: Option<Ending>,
}

fn is_same(one: &Position, other: &Position) -> bool {
    let is_equal = |(a, b): (&Part, &Part)| a.numbers() == b.numbers() && a.name() == b.name();
    let (ours, theirs) = (one.parts(), other.parts());
    one.play == other.play && ours.len() == theirs.len() && ours.iter().zip(theirs).all(is_equal)
}

impl Match {
    /// A match that has yet to begin. It fails where the moves of `start` cannot be worked out.
    /// In a partizan game, Left starts.
    pub fn new(start: Position, budget: &Budget) -> Result<Self, PlayError> {
        Match::started_by(Side::Left, start, budget)
    }

    /// A match from `start` in which the first player is `side`, if the game is partizan.
    pub fn started_by(side: Side, start: Position, budget: &Budget) -> Result<Self, PlayError> {
        let (meter, view) = (&budget.start(), start.seen_by(side));
        for part in view.parts() {
            moves::has_move(part, meter)?;
        }
        Ok(Match {
            ending: moves::ending(&view, meter)?,
            first: start.is_partizan().then_some(side),
            start: start.into(),
            history: Vec::new(),
        })
    }

    /// The side that `player` has, if the game is partizan.
    pub fn side(&self, player: Player) -> Option<Side> {
        let first = self.first?;
        Some(match player {
            Player::First => first,
            Player::Second => first.other(),
        })
    }

    /// `position` with the moves that `player` has there.
    fn view(&self, position: &Arc<Position>, player: Player) -> Arc<Position> {
        match self.side(player) {
            Some(side) => position.seen_by(side).into(),
            None => position.clone(),
        }
    }

    /// The position now, with the moves of the player whose turn it is.
    fn current_view(&self) -> Arc<Position> {
        self.view(self.current(), self.to_move())
    }

    /// The turn for an `action` in the [current view](Self::current_view).
    fn turn(&self, view: &Arc<Position>, action: Action) -> Result<Turn, PlayError> {
        Turn::new(view, action)?.in_whole(self.current())
    }

    fn current(&self) -> &Arc<Position> {
        self.history.last().map_or(&self.start, |turn| &turn.after)
    }

    /// The position, unless play is over.
    fn open(&self) -> Result<&Arc<Position>, PlayError> {
        match self.ending {
            Some(_) => illegal("The game is over."),
            None => Ok(self.current()),
        }
    }

    /// The position now. An emptied heap stays, as 0; but a rule file may leave no part at all.
    pub fn position(&self) -> &Position {
        self.current()
    }

    /// The rules, in sentences that give nothing away.
    pub fn rules(&self) -> Vec<String> {
        rules::of(&self.start)
    }

    /// How a move is typed now, in sentences, with a legal one for an example. Their wording may change.
    pub fn how_to_type(&self, budget: &Budget) -> String {
        typed::instructions(&self.current_view(), &budget.start())
    }

    /// The moves so far.
    pub fn history(&self) -> &[Turn] {
        &self.history
    }

    /// Whose turn it is. In a [puzzle](Position::is_puzzle) it is always the first player's.
    pub fn to_move(&self) -> Player {
        if self.start.is_puzzle() {
            return Player::First;
        }
        [Player::First, Player::Second][self.history.len() % 2]
    }

    /// Who has won, once play is over. Play that runs in a circle never ends by itself. A puzzle is won
    /// at its goal, and lost where no move is left.
    pub fn winner(&self) -> Option<Player> {
        if self.start.is_puzzle() {
            return Some(if self.ending? == Ending::NoMove {
                Player::Second
            } else {
                Player::First
            });
        }
        let (mover, has_won) = (self.to_move(), self.ending?.mover_wins(self.current()));
        Some(if has_won { mover } else { mover.other() })
    }

    /// Why play is over, as a sentence.
    pub fn ending(&self) -> Option<String> {
        Some(rules::ending(&self.start, self.current(), self.ending?).to_owned())
    }

    /// How many passes are unused.
    pub fn passes_left(&self) -> usize {
        self.current().play.passes.len()
    }

    /// How often the position has stood before.
    pub fn repetitions(&self) -> usize {
        let is_now = |turn: &&Turn| is_same(&turn.before, self.current());
        self.history.iter().filter(is_now).count()
    }

    /// Up to `most` legal moves; fewer where [`MAX_LISTED_PARTS`] says so.
    pub fn moves(&self, most: usize, budget: &Budget) -> Result<Turns, PlayError> {
        let (position, meter) = (&self.current_view(), &budget.start());
        let most = most.min(MAX_LISTED_PARTS / position.parts().len().max(1));
        let Listed { moves, more } = match self.ending {
            Some(_) => Listed {
                moves: Vec::new(),
                more: false,
            },
            None => moves::listed(position, most, meter)?,
        };
        let turn = |action| meter.check().map(|()| self.turn(position, action))?;
        let listed = moves.into_iter().map(turn).collect::<Result<_, _>>()?;
        Ok(Turns { listed, more })
    }

    /// Judges a typed move: the position to leave, or on one heap that cannot split, the amount to
    /// take. It may also be `leave 23`, `heap 2: 3 1`, `pass`, a vertex, or a move's [words](Turn::words).
    pub fn read(&self, typed: &str, budget: &Budget) -> Result<Turn, PlayError> {
        let position = &self.view(self.open()?, self.to_move());
        self.turn(position, typed::read(position, typed, &budget.start())?)
    }

    /// Judges the move that leaves these parts in the place of `part`. Their memory may be left off.
    pub fn leaving(
        &self,
        part: usize,
        leaves: &[Vec<Number>],
        budget: &Budget,
    ) -> Result<Turn, PlayError> {
        let position = &self.view(self.open()?, self.to_move());
        let Some(moved) = position.parts().get(part) else {
            return illegal("The position has no such part.");
        };
        let request = leaves.iter().map(|numbers| judge::piece(moved, numbers));
        let leaves = judge::leaving(moved, request.collect(), &budget.start())?;
        self.turn(position, Action::Leave(part, leaves))
    }

    /// Makes a move, which must be one from the position now. An error changes nothing.
    pub fn play(&mut self, turn: Turn, budget: &Budget) -> Result<(), PlayError> {
        if !is_same(self.open()?, &turn.before) {
            return illegal("That move belongs to another position.");
        }
        if self.first.is_some() {
            // The same position may stand with either player to move.
            self.read(turn.typed(), budget)?;
        }
        let next = self.view(&turn.after, self.to_move().other());
        self.ending = moves::ending(&next, &budget.start())?;
        self.history.push(turn);
        Ok(())
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.history.pop()?;
        self.ending = None;
        Some(turn)
    }

    /// The best move for the player whose turn it is, and why.
    pub fn hint(&self, budget: &Budget) -> Result<Choice, PlayError> {
        self.reply(Opponent::Perfect, budget)
    }

    /// The move that `opponent` would make now. A limit on time or memory makes it guess, and say so.
    pub fn reply(&self, opponent: Opponent, budget: &Budget) -> Result<Choice, PlayError> {
        if self.start.is_puzzle() {
            return opponent::towards_goal(self.open()?, &budget.start());
        } else if let Some(side) = self.side(self.to_move()) {
            let played = self.history.len();
            return sides::choose(self.open()?, side, opponent, played, &budget.start());
        }
        opponent::choose(self.open()?, opponent, self.history.len(), &budget.start())
    }
}
