//! The order of partizan games in misère play, within a universe.
//!
//! G ≥ H if Left does at least as well in G + X as in H + X, for every X of the universe. That has a
//! test which needs no X (Larsson, Nowakowski and Santos, "Absolute combinatorial game theory",
//! arXiv:1606.01975):
//!
//! - *Maintenance.* Each Right option of G has a Left option ≥ H, or is ≥ some Right option of H. Each
//!   Left option of H has a Right option ≤ G, or is ≤ some Left option of G.
//! - *The proviso.* Call a game strong for a player who wins it by starting, beside any game of the
//!   universe in which that player has no move. If H is strong for Left then so is G, and if G is strong
//!   for Right then so is H.
//!
//! Among dicots the only such game is 0. Among dead-ending games the worst is a "perfect murder"
//! (Larsson, Milley, Nowakowski, Renault and Santos, arXiv:1807.11297). Among all games, only a game in
//! which the player has no move is strong.
//!
//! **Example.** * + * is {*|*}, and either player's move can be answered by one to 0. Both it and 0 are won
//! by whoever starts, so they are equal among dicots. Among all games 0 is strong, and * + * is not.

use std::fmt;

use crate::games::{Halt, Side};
use crate::partizan::arena::recursion::{Account, Memo, Recursive, Stop, recursive};
use crate::partizan::arena::{Arena, GameId, Games, Node};
use crate::partizan::{OfSum, Sum};
use crate::text::{ParseError, abridged};

/// The games that may stand beside two that are compared in misère play.
///
/// With the feature `serde` it serialises as it displays: `impartial`, `dicot`, `dead-ending` or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "kebab-case")
)]
pub enum Universe {
    /// Both players always have the same moves.
    Impartial,
    /// Whenever one player has a move, so has the other.
    Dicot,
    /// A player who has no move never has one again.
    DeadEnding,
    /// Every game that must end.
    All,
}

impl fmt::Display for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Universe::Impartial => "impartial",
            Universe::Dicot => "dicot",
            Universe::DeadEnding => "dead-ending",
            Universe::All => "all",
        })
    }
}

/// Asks for the game tree of a game, and for its birthday. Equal trees are one node.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Tree(GameId);

/// Asks whether the first tree is at least as good for Left as the second.
#[derive(Clone, PartialEq, Eq, Hash)]
struct AtLeast(GameId, GameId);

/// Asks for a follower that breaks the universe's rule.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Flaw(GameId);

/// Asks for the adjoint of a tree: a dicot whose sum with the tree is lost by whoever starts.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Adjoint(GameId);

pub(super) struct Order<'a> {
    pub(super) arena: Arena<'a>,
    pub(super) universe: Universe,
    /// For each player, the perfect murders so far in which that player has no move.
    murders: [Vec<GameId>; 2],
    trees: Memo<Tree, (GameId, usize)>,
    comparisons: Memo<AtLeast, bool>,
    flaws: Memo<Flaw, Option<GameId>>,
    adjoints: Memo<Adjoint, GameId>,
}

recursive!(Order, Tree => (GameId, usize), trees, find_tree);
recursive!(Order, AtLeast => bool, comparisons, find_order);
recursive!(Order, Flaw => Option<GameId>, flaws, find_flaw);
recursive!(Order, Adjoint => GameId, adjoints, find_adjoint);

impl<'a> Order<'a> {
    pub(super) fn new(arena: Arena<'a>, universe: Universe) -> Self {
        Order {
            arena,
            universe,
            murders: [vec![GameId::ZERO], vec![GameId::ZERO]],
            trees: Memo::default(),
            comparisons: Memo::default(),
            flaws: Memo::default(),
            adjoints: Memo::default(),
        }
    }

    fn account(&mut self) -> &mut Account<'a> {
        self.arena.account()
    }

    fn options(&mut self, game: GameId) -> Result<[Games; 2], Halt> {
        Ok([
            self.arena.options(game, Side::Left)?,
            self.arena.options(game, Side::Right)?,
        ])
    }

    /// What `change` makes of each option of each player.
    fn map_options<T, E: From<Halt>>(
        &mut self,
        game: GameId,
        mut change: impl FnMut(&mut Self, GameId) -> Result<T, E>,
    ) -> Result<[Vec<T>; 2], E> {
        let mut changed = [Vec::new(), Vec::new()];
        for (list, options) in changed.iter_mut().zip(self.options(game)?) {
            for &option in &*options {
                list.push(change(self, option)?);
            }
        }
        Ok(changed)
    }

    pub(super) fn tree(&mut self, game: GameId) -> Result<GameId, Halt> {
        Ok(self.solve(Tree(game))?.0)
    }

    fn find_tree(&mut self, &Tree(game): &Tree) -> Result<(GameId, usize), Stop> {
        let options = self.map_options(game, |order, option| order.call(Tree(option)))?;
        let birthday = options.iter().flatten().map(|option| option.1 + 1).max();
        let trees = options.map(|list| list.iter().map(|option| option.0).collect());
        Ok((self.arena.braces(trees)?, birthday.unwrap_or(0)))
    }

    /// Whether `game` ≥ `other`. Both must lie in the universe, which is a partizan one.
    pub(super) fn is_at_least(&mut self, game: GameId, other: GameId) -> Result<bool, Halt> {
        let question = AtLeast(self.tree(game)?, self.tree(other)?);
        self.solve(question)
    }

    fn find_order(&mut self, &AtLeast(high, low): &AtLeast) -> Result<bool, Stop> {
        if high == low {
            return Ok(true);
        }
        // For each player, `own` is the game that is to be the better for that player.
        let roles = [(Side::Left, high, low), (Side::Right, low, high)];
        for (side, own, other) in roles {
            if self.is_strong(other, side)? && !self.is_strong(own, side)? {
                return Ok(false);
            }
        }
        for (side, own, other) in roles {
            let question = |better, worse| match side {
                Side::Left => AtLeast(better, worse),
                Side::Right => AtLeast(worse, better),
            };
            let matches = self.arena.options(own, side)?;
            'options: for &option in &*self.arena.options(other, side)? {
                let replies = self.arena.options(option, side.other())?;
                let matched = matches.iter().map(|&better| question(better, option));
                for excuse in matched.chain(replies.iter().map(|&reply| question(own, reply))) {
                    if self.call(excuse)? {
                        continue 'options;
                    }
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_strong(&mut self, game: GameId, side: Side) -> Result<bool, Halt> {
        let is_end = self.arena.options(game, side)?.is_empty();
        if is_end || self.universe == Universe::All || !self.arena.wins(game, side)? {
            return Ok(is_end);
        } else if self.universe != Universe::DeadEnding {
            return Ok(true);
        }
        let birthday = self.solve(Tree(game))?.1;
        let murder = self.murder(side, birthday - 1)?;
        let sum = self.arena.sum(&[game, murder])?;
        self.arena.wins(sum, side)
    }

    /// The game in which `victim` never moves, and the opponent may end it now or within `rank` moves.
    pub(super) fn murder(&mut self, victim: Side, rank: usize) -> Result<GameId, Halt> {
        let murders = &mut self.murders[victim as usize];
        while murders.len() <= rank {
            let options = vec![GameId::ZERO, murders[murders.len() - 1]];
            murders.push(self.arena.braces(victim.pair(Vec::new(), options))?);
        }
        Ok(murders[rank])
    }

    pub(super) fn adjoint(&mut self, game: GameId) -> Result<GameId, Halt> {
        let tree = self.tree(game)?;
        self.solve(Adjoint(tree))
    }

    fn find_adjoint(&mut self, &Adjoint(game): &Adjoint) -> Result<GameId, Stop> {
        let [left, right] = self.map_options(game, |order, option| order.call(Adjoint(option)))?;
        let or_zero = |list: Vec<GameId>| {
            if list.is_empty() {
                vec![GameId::ZERO]
            } else {
                list
            }
        };
        Ok(self.arena.braces([right, left].map(or_zero))?)
    }

    /// A follower of `game` that keeps it out of the universe, if there is one.
    pub(super) fn flaw(&mut self, game: GameId) -> Result<Option<GameId>, Halt> {
        self.solve(Flaw(game))
    }

    fn find_flaw(&mut self, &Flaw(game): &Flaw) -> Result<Option<GameId>, Stop> {
        let followers = match &*self.arena.node(game) {
            _ if self.universe == Universe::All => return Ok(None),
            Node::Part(rule, _) if !self.arena.is_partizan(*rule) => return Ok(None),
            Node::Named(named) if named.number.is_zero() && named.ups.is_zero() => return Ok(None),
            Node::Passing(..) => return Ok(None),
            // Each part is a follower of the sum, and a universe is closed under sums.
            Node::Sum(parts) => parts.to_vec(),
            _ if self.breaks_rule(game)? => return Ok(Some(game)),
            _ => self.options(game)?.concat(),
        };
        for follower in followers {
            if let flaw @ Some(_) = self.call(Flaw(follower))? {
                return Ok(flaw);
            }
        }
        Ok(None)
    }

    fn breaks_rule(&mut self, game: GameId) -> Result<bool, Halt> {
        let [left, right] = self.options(game)?;
        if left.is_empty() == right.is_empty() {
            if self.universe != Universe::Impartial || left == right {
                return Ok(false);
            }
            let tree = self.tree(game)?;
            return self.options(tree).map(|[left, right]| left != right);
        } else if self.universe != Universe::DeadEnding {
            return Ok(true);
        }
        let stuck = if left.is_empty() {
            Side::Left
        } else {
            Side::Right
        };
        for &option in left.iter().chain(&*right) {
            if !self.arena.options(option, stuck)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Why a game with this `flaw` lies outside the universe, as a clause.
    pub(super) fn reason(&mut self, game: GameId, flaw: GameId) -> Result<String, Halt> {
        let place = match self.arena.short_name(flaw)? {
            _ if flaw == game => "in it".to_owned(),
            Some(name) => format!("play can reach `{name}`, where"),
            None => "play can reach a position where".to_owned(),
        };
        let options = self.options(flaw)?;
        let stuck = (Side::BOTH.into_iter()).find(|&side| options[side as usize].is_empty());
        Ok(match (stuck, self.universe) {
            (None, _) => format!("{place} Left and Right have different options"),
            (Some(side), Universe::DeadEnding) => {
                format!(
                    "{place} {side} has no move, but gets one after a move by {}",
                    side.other()
                )
            }
            (Some(side), _) => format!("{place} {} has a move and {side} has none", side.other()),
        })
    }
}

/// Fails with the reason if `game`, which is `sum` or some of its summands, lies outside the universe.
pub(super) fn check_member(order: &mut Order, game: GameId, sum: &Sum) -> OfSum<()> {
    let flaw = order.flaw(game);
    let reason = match flaw.and_then(|flaw| flaw.map(|flaw| order.reason(game, flaw)).transpose()) {
        Ok(Some(reason)) => reason,
        other => return Ok(other.map(drop)),
    };
    let kind = match order.universe {
        Universe::Dicot => "a dicot".to_owned(),
        universe => universe.to_string(),
    };
    let cause = format!("`{}` is not {kind}: {reason}", abridged(&sum.to_string()));
    Err(ParseError::new(0..sum.expression.text.len(), cause))
}
