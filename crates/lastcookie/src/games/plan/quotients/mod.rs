//! Misère sums of heaps of any size, from the quotient of their games: see [`Solved`].
//!
//! A quotient gives outcomes alone. The misère Grundy value of a position is the one Nim heap beside
//! which it loses, so the quotient that takes in some Nim heaps gives that too.

mod effort;
mod table;

use std::ops::ControlFlow;
use std::sync::Arc;

use dashu_int::UBig;

use self::effort::{MOST_CHECKS, attempt, checks_instead_of, moves_of_search};
use super::engine::{Engine, Starting};
use super::solution::{self, Listing, MoveList, Solution, Solving, or_stop};
use super::{Company, PositionQuery, TableQuery, Wanted};
use crate::Limit;
use crate::budget::Meter;
use crate::games::grounds::{PeriodProof, PeriodTheorem};
use crate::games::periods::Repeat;
use crate::games::queries::pattern::proved;
use crate::games::quotient::{Element, Member, NAME, Solved, Window, obstacle};
use crate::games::rulesets::heaps::HeapMoves;
use crate::games::{
    Game, GameError, HeapRule, Known, Of, Part, Pattern, PatternQuery, Play, Rule, Ruleset,
};
use crate::limits::{MAX_LISTED_PARTS, MAX_QUOTIENT_HEAP};

/// The largest Nim heaps that are taken in to find a value, one after another.
const NIM_HEAPS: [u64; 5] = [3, 7, 15, 31, 63];
/// The most checks for each of those, where the value is optional.
const CHECKS_FOR_A_VALUE: u64 = 1 << 12;
/// Where that fails, a search of no more moves is tried. Version 0.1.0 gave the value of any position that it
/// could search in the time limit, so this one gets all the time that is left.
const MOST_MOVES_FOR_A_VALUE: f64 = 1e10;
/// A position of more different games is left to the search.
const MOST_GAMES: usize = 16;
const MOVES_BETWEEN_CHECKS: u64 = 1 << 16;

pub(super) struct Quotients;

/// Whether so many `heaps` of these `rules` would otherwise be searched as a sum.
fn suits(rules: &[&dyn Ruleset], play: &Play, heaps: usize) -> bool {
    let breaks = |rule: &&dyn Ruleset| {
        rule.shape().splits || matches!(rule.as_heap(), Some(HeapRule::TakeAndBreak(_)))
    };
    play.misere
        && play.passes.is_empty()
        && rules.iter().all(|&rule| obstacle(rule).is_none())
        && (heaps > 1 || rules.iter().any(breaks))
}

/// A position, with the elements of its parts.
struct Sum<'a> {
    solved: Arc<Solved>,
    parts: &'a [Part],
    /// For each part, the index of its game.
    game_of: Vec<usize>,
    /// For each part, the product of all that follow it, and then that of none.
    suffixes: Vec<Element>,
}

impl<'a> Sum<'a> {
    /// Nothing if some part is no legal position.
    fn new(solved: Arc<Solved>, parts: &'a [Part], game_of: &[usize]) -> Option<Self> {
        let mut suffixes = vec![0; parts.len() + 1];
        for (index, part) in parts.iter().enumerate().rev() {
            let own = solved.games[game_of[index]].element_of_any(&part.numbers()[0].0)?;
            suffixes[index] = solved.monoid.times(own, suffixes[index + 1]);
        }
        Some(Sum {
            solved,
            parts,
            game_of: game_of.to_vec(),
            suffixes,
        })
    }

    fn solution(self, value: usize, wanted: Wanted, meter: &'a Meter) -> Solution<'a> {
        let name = |game| {
            let part = self.game_of.iter().position(|&other| other == game)?;
            Some(Some(self.parts[part].name().to_owned()))
        };
        let known = Known::proved(self.solved.fact((0..).map_while(name))).by(NAME);
        Solution::of_value(value, wanted, known).with_moves(move |_, moves| {
            let (monoid, mut before) = (&self.solved.monoid, 0);
            for (index, part) in self.parts.iter().enumerate() {
                or_stop(meter.check())?;
                self.list(
                    index,
                    monoid.times(before, self.suffixes[index + 1]),
                    moves,
                    meter,
                )?;
                let game = &self.solved.games[self.game_of[index]];
                let own = game.element_of_any(&part.numbers()[0].0);
                before = monoid.times(before, or_stop(own.ok_or(Limit::Size))?);
            }
            ControlFlow::Continue(())
        })
    }

    /// Lists the winning moves in one part, where the `others` have this product.
    fn list(&self, index: usize, others: Element, moves: &mut MoveList, meter: &Meter) -> Listing {
        let (part, game) = (&self.parts[index], &self.solved.games[self.game_of[index]]);
        let times =
            |product, &heap: &u64| Some(self.solved.monoid.times(game.element(heap)?, product));
        let loses = |product: Option<Element>| product.is_some_and(|it| self.solved.loses(it));
        let (Some(rule), Some(period)) = (part.rule.as_heap(), game.period) else {
            let options = or_stop(solution::options(part, meter))?;
            let mut winning =
                (options.iter()).filter(|left| loses(left.flatten().try_fold(others, times)));
            return winning.try_for_each(|left| moves.generated(index, left));
        };
        // A smaller heap stands in for a large one, whose extra tokens go to the largest heap that
        // is left. It has each winning move of the large one, or else more than are wanted.
        let repeat = Repeat {
            period: period.period,
            preperiod: period.preperiod,
            saltus: 0,
        };
        let stand_in = |wanted: usize| {
            repeat.reduce(
                &part.numbers()[0].0,
                period.last_heap(wanted.min(MAX_LISTED_PARTS) as u64 + 2),
            )
        };
        let mut tried = 0u64;
        let mut each_winning = |heap, visit: &mut dyn FnMut(&[u64]) -> Listing| {
            HeapMoves::new(rule, heap).moves(heap, |left| {
                tried += 1;
                if tried.is_multiple_of(MOVES_BETWEEN_CHECKS) {
                    or_stop(meter.check())?;
                }
                match loses(left.iter().try_fold(others, times)) {
                    true => visit(left),
                    false => ControlFlow::Continue(()),
                }
            })
        };
        // Only a move that leaves two heaps past the preperiod comes again in every period.
        let mut is_endless = false;
        each_winning(stand_in(0).0, &mut |left| {
            is_endless |= matches!(left, [.., second, _] if *second >= period.preperiod);
            ControlFlow::Continue(())
        })?;
        let (small, periods) = stand_in(if is_endless { moves.most } else { 0 });
        let extra = periods * period.period;
        each_winning(small, &mut |left| {
            let mut left: Vec<UBig> = left.iter().map(|&heap| heap.into()).collect();
            left.last_mut().into_iter().for_each(|last| *last += &extra);
            moves.leave(index, left)
        })
    }
}

impl Engine for Quotients {
    /// A quotient is small, so the table is refused only if the search has to make it after all.
    fn cost(&self, query: &TableQuery) -> Option<u64> {
        table::checks(query).map(|_| 0)
    }

    fn table<'a>(&self, query: &TableQuery<'a>, meter: &Meter) -> Starting<'a> {
        table::start(query, meter)
    }

    fn is_closed_form(&self) -> bool {
        true
    }

    fn must_prove_first(&self) -> bool {
        true
    }

    fn solve<'a>(&self, query: PositionQuery<'a>, meter: &'a Meter) -> Solving<'a> {
        let is_wanted = match query.wanted {
            Wanted::Values => query.company == Company::Alone,
            wanted => wanted == Wanted::Outcomes,
        };
        if !(is_wanted && query.play.misere) {
            return Ok(None);
        }
        let (parts, distinct) = (query.parts, query.rules());
        if distinct.rules.len() > MOST_GAMES || !suits(&distinct.rules, query.play, parts.len()) {
            return Ok(None);
        }
        let size = |part: &Part| part.numbers()[0].to_u64().unwrap_or(u64::MAX);
        let sizes: Vec<u64> = parts.iter().map(size).collect();
        let moves = moves_of_search(&sizes, parts.iter().any(|part| part.rule.shape().splits));
        let in_table = (query.company == Company::Cell).then_some(MOST_CHECKS);
        let Some(mut checks) = in_table.or(checks_instead_of(moves)) else {
            return Ok(None);
        };
        let mut wanted: Vec<(Rule, u64)> = Vec::new();
        for ((part, &game), &size) in parts.iter().zip(&distinct.of_part).zip(&sizes) {
            match wanted.get_mut(game) {
                Some((_, to)) => *to = size.max(*to),
                None => wanted.push((part.rule.clone(), size)),
            }
        }
        let sum = |wanted: &[(Rule, u64)], checks| {
            let solved = effort::quotient(&parts[0], wanted, checks, meter)?;
            Ok::<_, Limit>(solved.and_then(|it| Sum::new(it, parts, &distinct.of_part)))
        };
        let Some(plain) = sum(&wanted, checks)? else {
            return Ok(None);
        };
        let wins = !plain.solved.loses(plain.suffixes[0]);
        if query.wanted == Wanted::Outcomes || !wins {
            return Ok(Some(plain.solution(wins.into(), Wanted::Outcomes, meter)));
        } else if query.is_optional {
            checks = checks.min(CHECKS_FOR_A_VALUE);
        }
        for to in NIM_HEAPS {
            let nim: Rule = Arc::new(HeapRule::all_but(Vec::new()));
            let Some(sum) = sum(&[&wanted[..], &[(nim, to)]].concat(), checks)? else {
                break;
            };
            let (solved, own) = (&sum.solved, sum.suffixes[0]);
            let mut heaps = solved.games[wanted.len()].elements.iter().flatten();
            if let Some(value) = heaps.position(|&it| solved.loses(solved.monoid.times(own, it))) {
                return Ok(Some(sum.solution(value, Wanted::Values, meter)));
            }
        }
        if !query.is_optional || moves > MOST_MOVES_FOR_A_VALUE {
            return Ok(None);
        }
        let query = PositionQuery {
            is_optional: false,
            ..query
        };
        super::solve_in_full(query, meter).map(Some)
    }

    /// Where no period is proved, the tables are left to show one.
    fn pattern(
        &self,
        game: &Game,
        query: &PatternQuery,
        meter: &Meter,
    ) -> Option<Result<Pattern, GameError>> {
        (query.of == Of::Outcomes && query.is_of_one_heap()).then_some(())?;
        let (rule, to) = (&*game.rule, query.to.unwrap_or(u64::MAX));
        self.reach_of_proof(game, 1)?;
        let (solved, _) = attempt(&[Member { rule, to }], MOST_CHECKS, meter);
        let period = solved.games[0].period?;
        let proof = PeriodProof {
            theorem: PeriodTheorem::PlambeckSiegel,
            game: Some(game.to_string()),
            of: Of::Outcomes,
            period: period.period,
            saltus: 0,
            window: [period.preperiod, period.last_heap(1) - period.period],
            passes: false,
        };
        let mut found = proved(Of::Outcomes, &table::outcomes(&solved)?, proof);
        (found.known).open_with(solved.fact([Some(game.name.to_string())]));
        found.known = found.known.by(NAME);
        Some(Ok(found))
    }

    /// A quotient is too dear to be looked for where no heap is asked about.
    fn reach_of_proof(&self, game: &Game, to: u64) -> Option<u64> {
        Window::of(&*game.rule).filter(|_| to > 0 && suits(&[&*game.rule], &game.play, 1))?;
        Some(3 * to.min(MAX_QUOTIENT_HEAP) + (1 << 12))
    }
}
