//! Sums, tables and periods, against play on the whole game tree.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::moves::Tally;
use super::{Class, Leaves, Solver, Sum, Value, classes, evaluate, pattern};
use crate::budget::Meter;
use crate::catalog::{self, Scope};
use crate::games::{Mark, Of, Outcome, Part, PatternQuery, Side, Span, Status};
use crate::play::{Match, Opponent, Player};
use crate::testing::rounds;
use crate::{Budget, Number};

fn budget() -> Budget {
    Budget::of_checks(1 << 22).with_memory(1 << 28)
}

#[derive(Clone)]
enum Piece {
    /// A part, and whether it is subtracted.
    Part(Part, bool),
    Form(Value),
}

/// Plays every line out, and knows nothing of values.
struct Twin<'a> {
    meter: Meter<'a>,
    is_misere: bool,
    known: HashMap<(Vec<String>, Side), bool>,
}

impl Twin<'_> {
    /// What each move of `side` in `piece` leaves.
    fn options(&self, piece: &Piece, side: Side) -> Vec<Vec<Piece>> {
        match piece {
            Piece::Form(value) => {
                let options = value.options(side).unwrap().into_iter();
                options.map(|it| vec![Piece::Form(it)]).collect()
            }
            Piece::Part(part, is_negated) => {
                let side = if *is_negated { side.other() } else { side };
                let options = part.options_for(side, &self.meter).unwrap().into_iter();
                let pieces = |parts: Vec<Part>| {
                    parts
                        .into_iter()
                        .map(|it| Piece::Part(it, *is_negated))
                        .collect()
                };
                options.map(pieces).collect()
            }
        }
    }

    /// Each winning move, as its piece and what it leaves; and whether there is any move at all.
    fn winning(&mut self, pieces: &[Piece], mover: Side) -> (Vec<(usize, Vec<Piece>)>, bool) {
        let (mut found, mut has_move) = (Vec::new(), false);
        for (index, piece) in pieces.iter().enumerate() {
            for left in self.options(piece, mover) {
                has_move = true;
                let after = [&pieces[..index], &left, &pieces[index + 1..]].concat();
                if !self.wins(&after, mover.other()) {
                    found.push((index, left));
                }
            }
        }
        (found, has_move)
    }

    fn wins(&mut self, pieces: &[Piece], mover: Side) -> bool {
        let mut names = Vec::from_iter(pieces.iter().map(|piece| match piece {
            Piece::Part(part, is_negated) => format!("{is_negated} {part}"),
            Piece::Form(value) => value.to_string(),
        }));
        names.sort_unstable();
        let key = (names, mover);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let (moves, has_move) = self.winning(pieces, mover);
        let wins = !moves.is_empty() || self.is_misere && !has_move;
        self.known.insert(key, wins);
        wins
    }
}

fn twin(budget: &Budget, is_misere: bool) -> Twin<'_> {
    Twin {
        meter: budget.start(),
        is_misere,
        known: HashMap::new(),
    }
}

fn pieces(sum: &Sum) -> Vec<Piece> {
    let piece = |summand: &super::Summand| match summand.part() {
        Some(part) => Piece::Part(part.clone(), summand.is_negated()),
        None => Piece::Form(Value::parse(&summand.to_string(), &budget()).unwrap()),
    };
    sum.summands().iter().map(piece).collect()
}

fn leaves(pieces: &[Piece]) -> String {
    let numbers = |piece: &Piece| match piece {
        Piece::Part(part, _) => part.numbers().to_vec(),
        Piece::Form(_) => Vec::<Number>::new(),
    };
    match pieces {
        [Piece::Form(value)] => format!("{:?}", Leaves::Form(value.clone())),
        _ => format!("{:?}", Leaves::Parts(pieces.iter().map(numbers).collect())),
    }
}

fn amounts(random: &mut fastrand::Rng) -> String {
    let all = (0..random.usize(1..4)).map(|_| random.u8(1..7).to_string());
    Vec::from_iter(all).join(",")
}

const SPLITTING: &str =
    "position n\nleft [a, n - a] for a in 1..n // 2\nright n - 2\nmove [] if n == 1";
const ON_A_LIST: &str = "position row: list\nleft row[1:] if len(row) > 0 and row[0] == 1\nright row[:-1] if len(row) > 0";

fn random_term(random: &mut fastrand::Rng) -> String {
    let heap = random.u8(..6);
    match random.u8(..8) {
        0 | 1 => format!(
            "partizan(subtract({}), subtract({}))[{heap}]",
            amounts(random),
            amounts(random)
        ),
        2 => format!("partizan(kayles, subtract({}))[{heap}]", amounts(random)),
        3 => format!("splitting.game[{heap}]"),
        4 => format!("list.game[1,{},1]", random.u8(1..3)),
        5 => format!("{}[{}]", ["nim", "kayles"][random.usize(..2)], heap % 4),
        _ => ["1/2", "^", "*2", "{1|-1}", "1v*", "-1", "Tiny(1)"][random.usize(..7)].to_owned(),
    }
}

fn scope() -> Scope {
    Scope::new().with_loader(|path, _| {
        Ok(if path == "list.game" {
            ON_A_LIST
        } else {
            SPLITTING
        }
        .to_owned())
    })
}

#[test]
fn classes_and_winning_moves_are_those_of_play() {
    let mut random = fastrand::Rng::with_seed(19);
    for _ in 0..rounds(60) {
        let mut text = "0".to_owned();
        for _ in 0..random.usize(1..4) {
            text += [" + ", " - "][random.usize(..2)];
            text += &random_term(&mut random);
        }
        let (sum, budget) = (scope().sum(&text).unwrap(), &budget());
        let (mut twin, pieces) = (twin(budget, false), pieces(&sum));
        let found = evaluate(&sum, usize::MAX, budget).unwrap();
        assert_eq!(
            found.class(),
            found.value.as_ref().map(Value::class),
            "{text}"
        );
        // The same again by the search for the winner, as if no partizan value were in reach.
        let solver = &mut Solver::new(&budget.start());
        let tally = Tally::new(solver.easy_values(&sum).unwrap().unwrap(), solver).unwrap();
        for side in Side::BOTH {
            let moves = twin.winning(&pieces, side).0.into_iter();
            let mut expected = Vec::from_iter(moves.map(|(index, left)| (index, leaves(&left))));
            let prospect = found.prospect(side);
            let listed = prospect
                .winning_moves
                .iter()
                .map(|it| (it.summand, format!("{:?}", it.leaves)));
            let (mut listed, mut searched) = (Vec::from_iter(listed), Vec::new());
            let is_whole = tally.winning_moves(&sum, side, solver, |_, (index, leaves, _)| {
                searched.push((index, format!("{leaves:?}")));
                ControlFlow::Continue(())
            });
            [&mut expected, &mut listed, &mut searched]
                .into_iter()
                .for_each(|all| all.sort());
            assert_eq!(
                (&listed, &searched),
                (&expected, &expected),
                "{side} in {text}"
            );
            assert_eq!((is_whole, prospect.more), (Ok(true), false));
            assert_eq!(
                prospect.outcome == Outcome::Win,
                !expected.is_empty(),
                "{text}"
            );
            assert_eq!(
                tally.wins(&sum, side, solver),
                Ok(!expected.is_empty()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_proved_period_is_the_least_and_reaches_any_heap() {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..rounds(40) {
        let (left, right) = (amounts(&mut random), amounts(&mut random));
        let name = format!("partizan(subtract({left}), subtract({right}))");
        let name = if round % 2 == 0 {
            name
        } else {
            format!("misere({name})")
        };
        let (game, budget) = (catalog::game(&name).unwrap(), &budget());
        let mut twin = twin(budget, game.is_misere());
        let played = Vec::from_iter((0..120u32).map(|heap| {
            let piece = [Piece::Part(
                game.position([heap]).unwrap().parts()[0].clone(),
                false,
            )];
            Class::of_wins(Side::BOTH.map(|side| twin.wins(&piece, side)))
        }));
        let table = classes(&game, Span::to(119), budget).unwrap();
        assert!(table.entries.iter().flatten().eq(&played), "{name}");

        let found = pattern(&game, &PatternQuery::of(Of::Outcomes), budget).unwrap();
        assert_eq!(found.known.status(), Status::Proved);
        let found = found.period.unwrap();
        let (period, start) = (found.period as usize, found.preperiod as usize);
        let holds = |period: usize, start: usize| {
            (start..120 - period).all(|n| played[n] == played[n + period])
        };
        assert!(
            holds(period, start) && (start == 0 || !holds(period, start - 1)),
            "{name}"
        );
        assert!(!(1..period).any(|shorter| holds(shorter, start)), "{name}");
        assert!(
            played[..start + period]
                .iter()
                .map(|&class| Mark::Class(class))
                .eq(found.opening.unwrap())
        );

        let far = Scope::new()
            .sum(&format!("{name}[{period} * 10^30 + {start}]"))
            .unwrap();
        assert_eq!(
            evaluate(&far, 5, budget).unwrap().class(),
            Some(played[start]),
            "{name}"
        );
    }
}

#[test]
fn a_window_that_cannot_fit_is_refused_at_once() {
    let sum = Scope::new().sum("partizan(subtract(1,10^15), subtract(2))[10^20]");
    let found = evaluate(&sum.unwrap(), 1, &budget().with_memory(1 << 40)).unwrap();
    assert_eq!(found.known.stopped(), Some(crate::Limit::Memory));
}

#[test]
fn a_huge_impartial_part_still_has_its_winning_moves() {
    let sum = Scope::new().sum("nim[10^30] + * + ^").unwrap();
    let found = evaluate(&sum, 3, &budget()).unwrap();
    assert_eq!(found.class(), Some(Class::Left));
    let first = &found.prospect(Side::Left).winning_moves[0];
    assert_eq!(first.leaves, Leaves::Parts(vec![vec![1u8.into()]]));
    assert!(found.prospect(Side::Left).more);
}

#[test]
fn the_computer_wins_whenever_its_side_can() {
    let mut random = fastrand::Rng::with_seed(3);
    for seed in 0..rounds(30) as u64 {
        let text = format!(
            "partizan(subtract({}), kayles)[{}] + splitting.game[{}] + list.game[1,2,1]",
            amounts(&mut random),
            random.u8(..7),
            random.u8(..7)
        );
        let (start, budget) = (scope().position(&text).unwrap(), &budget());
        let class = evaluate(&start.clone().try_into().unwrap(), 0, budget)
            .unwrap()
            .class()
            .unwrap();
        let first = Side::BOTH[random.usize(..2)];
        let winner = if class.is_win_for(first) {
            Player::First
        } else {
            Player::Second
        };
        let mut game = Match::started_by(first, start, budget).unwrap();
        while game.winner().is_none() {
            let opponent = match game.to_move() == winner {
                true => Opponent::Perfect,
                false => Opponent::Fallible { seed },
            };
            let turn = game.reply(opponent, budget).unwrap().turn;
            game.play(game.read(turn.typed(), budget).unwrap(), budget)
                .unwrap();
        }
        assert_eq!(game.winner(), Some(winner), "{first} starts {text}");
    }
}

#[test]
fn left_and_right_may_still_be_names() {
    let rules = "position\n  left, right\ndef both = left +\n  right\nmove left - 1, right if both > 0\nmove left,\n  right - 1";
    let game = Scope::new().rules("old", rules).unwrap();
    assert!(!game.is_partizan() && game.jars() == 2);
    let rules = "position left, right\nleft left - 1, right\nright left, right - 1";
    let start = Scope::new()
        .rules("new", rules)
        .unwrap()
        .position([5u8, 2])
        .unwrap();
    let found = evaluate(&start.try_into().unwrap(), 0, &budget()).unwrap();
    assert_eq!(found.value.unwrap().to_string(), "3");
}

#[test]
fn a_heap_beside_a_form_has_the_class_of_their_values() {
    let (game, budget) = ("partizan(subtract(1,6), subtract(2,3))", budget());
    for form in ["1", "-1/2", "{1|-2}", "^*", "*2"] {
        let sum = |heap: &str| {
            Scope::new()
                .sum(&format!("{game}[{heap}] + {form}"))
                .unwrap()
        };
        let mut solver = Solver::new(&budget.start());
        let rest = solver
            .forms()
            .import(&Value::parse(form, &budget).unwrap())
            .unwrap();
        for heap in 0..40 {
            let sum = sum(&heap.to_string());
            let part = [sum.summands()[0].part().unwrap().clone()];
            let wins = Side::BOTH.map(|side| solver.wins(&part, rest, side).unwrap());
            let value = evaluate(&sum, 0, &budget).unwrap().value.unwrap();
            assert_eq!(Class::of_wins(wins), value.class(), "{sum}");
        }
        assert!(
            evaluate(&sum("10^100"), 1, &budget)
                .unwrap()
                .class()
                .is_some()
        );
    }
}

#[test]
fn a_nimber_with_too_many_options_is_refused_by_its_limit() {
    let sum = Scope::new().sum("*5000 + Tiny(1)").unwrap();
    let error = evaluate(&sum, 0, &budget()).unwrap_err();
    assert!(error.is_over_limit() && error.cause().ends_with("*4096"));
    let [tiny, nimber] = ["Tiny(1)", "*5000"].map(|text| Scope::new().sum(text).unwrap());
    let refusal = super::compare(&tiny, &nimber, &budget()).unwrap_err();
    assert!(refusal.operand == 1 && refusal.error.is_over_limit());
}

#[test]
fn large_numbers_and_nimbers_follow_the_small_ones() {
    let value = |text: &str| Value::parse(text, &budget()).expect(text).to_string();
    assert_eq!(value("*5000 + {2|-1/2}"), "{2*5000|-1/2*5000}");
    assert_eq!(value("ordinal(1, 5000)"), "5001");
    // A Hackenbush stalk is the ordinal sum of its lower part and its upper part.
    let stalk = |word: &str| {
        let sum = Scope::new()
            .sum(&format!("hackenbush[\"{word}\"]"))
            .unwrap();
        evaluate(&sum, 0, &budget())
            .unwrap()
            .value
            .unwrap()
            .to_string()
    };
    let words = ["l", "r", "ll", "lr", "rrl", "llrl", "rlrr"];
    for (base, top) in words.iter().flat_map(|base| words.map(|top| (base, top))) {
        let sum = format!("ordinal({}, {})", stalk(base), stalk(top));
        assert_eq!(value(&sum), stalk(&format!("{base}{top}")), "{sum}");
    }
}

#[test]
fn a_sum_that_is_played_keeps_its_class() {
    for text in [
        "{1|0} - nim[2]",
        "domineering[grid(2,3)] - domineering[grid(2,2)] - 1/2",
        "misere({-1|1} + * - toads-and-frogs[\"t.f\"])",
    ] {
        let (sum, budget) = (Scope::new().sum(text).unwrap(), budget());
        let played = Sum::try_from(sum.to_position(&budget).unwrap()).unwrap();
        let [before, after] = [sum, played].map(|sum| evaluate(&sum, 0, &budget).unwrap());
        assert_eq!(
            (before.class(), before.value),
            (after.class(), after.value),
            "{text}"
        );
    }
}

#[test]
fn a_cooled_game_is_not_played_and_normal_play_is_not_blamed() {
    let sum = Scope::new().sum("cool({3|0}, 1)").unwrap();
    let error = sum.to_position(&budget()).unwrap_err();
    assert!(error.cause().ends_with("no moves written out"), "{error}");
}
