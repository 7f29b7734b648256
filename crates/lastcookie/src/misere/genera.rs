//! The genus and the canonical form of a position, and tables of the genus.
//!
//! Each part is brought to its canonical form. If all of those are tame, the genus of their sum follows
//! from theirs. Otherwise it is read from the canonical form of the sum, which can be vast.

use dashu_int::UBig;

use super::canonical::{Canonical, FormId};
use super::order::{Order, Universe, check_member};
use super::{Genus, Temperament};
use crate::budget::Meter;
use crate::games::grounds::{Fact, Milestone, Theorem};
use crate::games::{
    Game, GameError, Halt, HeapRule, Known, Oracle, Part, Play, Position, Ruleset, Span, Status,
    Tabulation, Wanted, tabulate,
};
use crate::partizan::Sum;
use crate::partizan::arena::{Arena, GameId, Node};
use crate::text::ParseError;
use crate::{Budget, Limit, Number};

/// Where the genus is known without the canonical form, that gets so many checks of the budget.
const CHECKS_FOR_A_FORM: u64 = 1 << 10;
/// A larger Nim heap has too many followers to be added to a wild game.
const LARGEST_HEAP: usize = 1 << 15;

/// What an impartial game comes to in misère play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Simplification {
    /// Its genus, unless a limit came first.
    pub genus: Option<Genus>,
    /// Its canonical form as nested lists of options, such as `*[[2],0]`, in which a number is a Nim heap.
    /// It is absent if it is out of reach, or longer than 10,000 characters.
    pub form: Option<String>,
    /// The length of the longest play in that form, unless the form is out of reach.
    pub birthday: Option<Number>,
    /// How the genus is known.
    pub known: Known,
}

/// A part of a sum, simplified.
enum Piece {
    /// A Nim heap, whose form is not stored.
    Heap(UBig),
    Form(FormId),
}

struct Genera<'a> {
    forms: Canonical<'a>,
    theorems: Vec<Theorem>,
    meter: &'a Meter<'a>,
}

/// The genus of `position`, whether it is tame, and its misère canonical form. It fails if the position is
/// partizan, or if its rules can end play early. A cycle is a [fault](Known::fault).
///
/// ```
/// use lastcookie::{Budget, catalog, misere::simplify};
///
/// let found = simplify(&catalog::position("kayles 5")?, &Budget::new())?;
/// assert_eq!(found.genus.unwrap().to_string(), "4^146");
/// assert_eq!(found.form.unwrap(), "*[[3,2],3,2,1]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn simplify(position: &Position, budget: &Budget) -> Result<Simplification, GameError> {
    (position.parts().iter()).try_for_each(|part| check_rule(&*part.rule))?;
    let meter = &budget.start();
    let mut genera = Genera::new(Arena::new(meter), meter);
    let pieces = if position.play.passes.is_empty() {
        genera.pieces_of(position.parts().iter())
    } else {
        let game = genera.forms.arena.of_position(position);
        game.and_then(|game| Ok(vec![genera.piece_of_game(game)?]))
    };
    let mut found = genera.simplification(pieces);
    found.known = found.known.about_position(position);
    Ok(found)
}

/// Does what [`simplify`] does, for a sum that may hold forms, such as `kayles[5] + *[[2],0]`. It fails
/// unless that is impartial.
///
/// ```
/// use lastcookie::{Budget, catalog::Scope, misere::simplify_sum};
///
/// let found = simplify_sum(&Scope::new().sum("*2 + *2")?, &Budget::new())?;
/// assert_eq!(found.genus.unwrap().to_string(), "0^0");
/// # Ok::<(), lastcookie::expr::ParseError>(())
/// ```
pub fn simplify_sum(sum: &Sum, budget: &Budget) -> Result<Simplification, ParseError> {
    let meter = &budget.start();
    let mut order = Order::new(Arena::new(meter), Universe::Impartial);
    let mut games = order
        .arena
        .of_forms(sum)?
        .map(|forms| Vec::from_iter(forms.into_iter().flatten()));
    let parts = sum.summands().iter().filter_map(|summand| summand.part());
    // A position of a partizan game is impartial if the players happen to have the same options.
    let (partizan, impartial): (Vec<&Part>, Vec<&Part>) =
        parts.partition(|part| part.rule.shape().is_partizan);
    for part in partizan {
        let game = order.arena.of_part(&*part.rule, part);
        games = games.and_then(|games| Ok([games, vec![game?]].concat()));
    }
    let whole = games.clone().and_then(|games| order.arena.sum(&games));
    let checked = whole.map_or_else(
        |halt| Ok(Err(halt)),
        |game| check_member(&mut order, game, sum),
    )?;
    let mut genera = Genera::new(order.arena, meter);
    let pieces = checked.and(games).and_then(|games| {
        let mut pieces = genera.pieces_of(impartial.into_iter())?;
        for game in games {
            pieces.push(genera.piece_of_game(game)?);
        }
        Ok(pieces)
    });
    let mut found = genera.simplification(pieces);
    found.known = (sum.all_parts()).fold(found.known, |known, part| known.about(&*part.rule));
    Ok(found)
}

/// The genus of each position of `span`.
///
/// ```
/// use lastcookie::{Budget, catalog, games::Span, misere::genera};
///
/// let table = genera(&catalog::game("kayles")?, Span::to(5), &Budget::new())?;
/// assert!(table.entries.iter().flatten().map(ToString::to_string).eq(["0", "1", "2", "3", "1", "4^146"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn genera(game: &Game, span: Span, budget: &Budget) -> Result<Tabulation<Genus>, GameError> {
    /// The bytes for the sequence of an entry.
    const BYTES_AN_ENTRY: usize = 128;
    check_rule(&*game.rule)?;
    let (meter, rule) = (
        &budget.start(),
        game.rule_on(span.clone().for_game(game)?.heaps),
    );
    let mut normal = game.clone();
    normal.play = Play::default();
    let mut values = Oracle::new(&normal, Wanted::Values, span.to);
    let mut genera = Genera::new(Arena::new(meter), meter);
    tabulate(game, span, meter, |position| {
        let parts = position.parts().iter();
        let pieces = if game.play.passes.is_empty() {
            let pieces = parts.map(|part| genera.piece(rule, part, &mut values));
            pieces.collect::<Result<_, _>>()?
        } else {
            let whole = genera
                .forms
                .arena
                .of_parts(parts.map(|part| (rule, part)), &game.play)?;
            vec![genera.piece_of_game(whole)?]
        };
        genera.forms.arena.account().spend(BYTES_AN_ENTRY)?;
        genera.genus(&pieces).map(Some)
    })
}

fn check_rule(rule: &dyn Ruleset) -> Result<(), GameError> {
    match rule.shape() {
        shape if shape.is_partizan || shape.ends_early => Err(GameError::no_genus()),
        _ => Ok(()),
    }
}

impl<'a> Genera<'a> {
    fn new(arena: Arena<'a>, meter: &'a Meter<'a>) -> Self {
        Genera {
            forms: Canonical::new(arena),
            theorems: Vec::new(),
            meter,
        }
    }

    fn note(&mut self, theorem: Theorem) {
        if !self.theorems.contains(&theorem) {
            self.theorems.push(theorem);
        }
    }

    fn pieces_of(&mut self, parts: impl Iterator<Item = &'a Part>) -> Result<Vec<Piece>, Halt> {
        let piece = |part: &'a Part| {
            let game = part.game();
            self.piece(
                &*part.rule,
                part,
                &mut Oracle::new(&game, Wanted::Values, 0),
            )
        };
        parts.map(piece).collect()
    }

    /// `values` has the Grundy values of the part's game.
    fn piece(
        &mut self,
        rule: &'a dyn Ruleset,
        part: &Part,
        values: &mut Oracle,
    ) -> Result<Piece, Halt> {
        if rule
            .as_heap()
            .is_none_or(|rule| matches!(rule, HeapRule::TakeAndBreak(_)))
        {
            let game = self.forms.arena.of_part(rule, part)?;
            return self.piece_of_game(game);
        }
        // By Ferguson's pairing a heap of value 0 has no move, or one to a heap of value 1. So each heap
        // with a move has one to 0 or 1, and by induction it simplifies to a Nim heap.
        self.note(Theorem::Ferguson);
        match values.ask(&[part.numbers()[0].0.clone()], &[], self.meter) {
            Ok(entry) => Ok(Piece::Heap(entry.value().ok_or(Limit::Size)?)),
            Err(known) => known.into_result().and(Err(Limit::Size.into())),
        }
    }

    fn piece_of_game(&mut self, game: GameId) -> Result<Piece, Halt> {
        self.note(Theorem::MisereForm);
        if let Node::Named(named) = &*self.forms.arena.node(game) {
            return Ok(Piece::Heap(named.nimber.clone()));
        }
        self.forms.of_game(game).map(Piece::Form)
    }

    fn genus_of_piece(&self, piece: &Piece) -> Genus {
        match piece {
            Piece::Heap(size) => {
                Genus::tame(size.clone(), *size <= UBig::ONE, Temperament::NimHeap)
            }
            Piece::Form(form) => self.forms.genus(*form),
        }
    }

    fn genus(&mut self, pieces: &[Piece]) -> Result<Genus, Halt> {
        let all = Vec::from_iter(pieces.iter().map(|piece| self.genus_of_piece(piece)));
        if !all.iter().all(|genus| genus.temperament.is_tame()) {
            let form = self.form(pieces)?;
            return Ok(self.forms.genus(form));
        } else if all.len() > 1 {
            self.note(Theorem::TameSum);
        }
        // A Nim heap has no parts but itself, 1 and their sum.
        let is_heap = |genus: &&Genus| genus.temperament == Temperament::NimHeap;
        let large = all
            .iter()
            .filter(|genus| !is_heap(genus) || genus.grundy.0 > UBig::ONE);
        let temperament = match large.clone().count() <= 1 && large.clone().all(|it| is_heap(&it)) {
            true => Temperament::NimHeap,
            false => Temperament::Tame,
        };
        let grundy = all
            .iter()
            .fold(UBig::ZERO, |xor, genus| xor ^ &genus.grundy.0);
        let is_fickle = all.iter().all(|genus| genus.sequence[0] != genus.grundy);
        Ok(Genus::tame(grundy, is_fickle, temperament))
    }

    fn form(&mut self, pieces: &[Piece]) -> Result<FormId, Halt> {
        let form = |piece: &Piece| match piece {
            Piece::Form(form) => Ok(*form),
            Piece::Heap(size) => match usize::try_from(size) {
                Ok(size @ ..=LARGEST_HEAP) => self.forms.nim_heap(size),
                _ => Err(Limit::Size),
            },
        };
        let forms = pieces.iter().map(form).collect::<Result<Vec<_>, _>>()?;
        self.forms.sum(&forms)
    }

    fn simplification(&mut self, pieces: Result<Vec<Piece>, Halt>) -> Simplification {
        let (genus, pieces) = match pieces.and_then(|pieces| Ok((self.genus(&pieces)?, pieces))) {
            Ok(found) => found,
            Err(halt) => {
                let known = Known::halted_before(&halt, Milestone::Genus);
                return Simplification {
                    genus: None,
                    form: None,
                    birthday: None,
                    known,
                };
            }
        };
        let (form, birthday) = if genus.temperament == Temperament::NimHeap {
            (
                Some(format!("*[{}]", genus.grundy)),
                Some(genus.grundy.clone()),
            )
        } else {
            let form = self
                .meter
                .within_checks(CHECKS_FOR_A_FORM, || self.form(&pieces))
                .ok();
            let birthday = form.map(|form| self.forms.form(form).birthday.into());
            (form.and_then(|form| self.forms.written(form)), birthday)
        };
        let known = Known::new(
            Status::Proved,
            self.theorems.iter().copied().map(Fact::Theorem),
        );
        Simplification {
            genus: Some(genus),
            form,
            birthday,
            known,
        }
    }
}
