//! Answers for positions in any order, from a table that grows as far as it is asked.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::Span;
use crate::budget::Meter;
use crate::games::grounds::Milestone;
use crate::games::plan::{self, Access, Company, Entry, PositionQuery, Table, TableQuery, Wanted};
use crate::games::{Game, GameError, Halt, Known, Part, Position, Region, Slice, Typed};
use crate::{Limit, Number};

/// A closed form is tried before the table grows to a number above the first of these, if that is
/// far more than was expected, and above the second in any case.
const FAR: u64 = 1 << 12;
const VERY_FAR: u64 = 1 << 24;
/// So many positions whose table does not fit are solved alone. Each may take as long as a table.
const MOST_RESCUED: usize = 4;
const MOST_KEPT_ALONE: usize = 1 << 12;

pub(crate) struct Oracle<'a> {
    game: &'a Game,
    wanted: Wanted,
    /// Most numbers are expected to be no larger.
    to: u64,
    table: Option<Box<dyn Table + 'a>>,
    /// The largest numbers that the table has. Without a table it is empty.
    bounds: Vec<u64>,
    cell: Vec<u64>,
    alone: FxHashMap<Vec<UBig>, Entry<UBig>>,
    rescued: usize,
    /// The engine of the last table that was read.
    pub(crate) engine: Option<&'static str>,
}

impl<'a> Oracle<'a> {
    /// Fails unless `game` has positions of so many numbers.
    pub(crate) fn admits(game: &Game, count: usize) -> Result<(), GameError> {
        match (count, game.rule.shape()) {
            (_, shape) if shape.form.is_some() => Ok(()),
            (0, shape) if shape.any_heaps || shape.jars.is_empty() => Ok(()),
            (given, shape) if given == 0 || !shape.any_heaps && shape.jars.is_empty() => {
                let per_part = shape.jars.len();
                Err(GameError::WrongCount { per_part, given })
            }
            _ => {
                let at = Some(Slice::whole(count));
                Span { at, ..Span::to(0) }.for_game(game).map(drop)
            }
        }
    }

    /// For positions of one count of numbers, which `game` admits, and which are mostly `to` or less.
    pub(crate) fn new(game: &'a Game, wanted: Wanted, to: u64) -> Self {
        Oracle {
            game,
            wanted,
            to,
            table: None,
            bounds: Vec::new(),
            cell: Vec::new(),
            alone: FxHashMap::default(),
            rescued: 0,
            engine: None,
        }
    }

    /// `memory` is in the order of the game's shape; what is missing has its default. The entry is
    /// never unknown: an error says why the position is not known.
    pub(crate) fn ask(
        &mut self,
        numbers: &[UBig],
        memory: &[Option<u64>],
        meter: &Meter,
    ) -> Result<Entry<UBig>, Known> {
        self.cell.clear();
        (self.cell).extend((numbers.iter()).map(|number| number.try_into().unwrap_or(u64::MAX)));
        if self.game.rule.shape().form.is_some() {
            return self.ask_of_form(memory, meter);
        }
        let mut pairs = self.cell.iter().zip(&self.bounds);
        let is_held = !self.bounds.is_empty() && pairs.all(|(at, bound)| at <= bound);
        if !is_held {
            let largest = self.cell.iter().copied().max().unwrap_or(u64::MAX);
            let is_far = largest > FAR.max(self.reach().saturating_mul(4));
            if largest >= 1 << 63 || is_far && plan::is_best_alone(&*self.game.rule, largest) {
                return self.solve(numbers, memory, meter);
            } else if (is_far || largest > VERY_FAR || self.rescued > 0)
                && let Ok(position) = self.position(numbers, memory)
                && let query =
                    PositionQuery::new(&position, self.wanted).in_company(Company::Corner)
                && let Ok(Some(solution)) = plan::solve_by_closed_form(query, meter)
            {
                return Ok(solution.entry(self.wanted));
            }
        }
        self.look_up(is_held, memory, meter).unwrap_or_else(|halt| {
            self.forget();
            self.rescued += 1;
            match halt {
                Halt::Limit(Limit::Memory | Limit::Size) if self.rescued <= MOST_RESCUED => {
                    self.solve(numbers, memory, meter)
                }
                halt => Err(stopped(halt)),
            }
        })
    }

    /// See [`Table::bytes`].
    pub(crate) fn bytes(&self) -> u64 {
        self.table.as_ref().map_or(0, |table| table.bytes())
    }

    /// Frees its table, which is made again if it is needed.
    pub(crate) fn forget(&mut self) {
        (self.table, self.bounds) = (None, Vec::new());
    }

    /// The same for a part with lists, sets or boards. One search serves parts of every size.
    fn ask_of_form(&mut self, memory: &[Option<u64>], meter: &Meter) -> Result<Entry<UBig>, Known> {
        let shape = self.game.rule.shape();
        if self.cell.iter().any(|&number| number >= 1 << 63) {
            return Err(stopped(Limit::Size.into()));
        } else if let Some(form) = &shape.form {
            let start = form.start.clone().filter(|_| self.cell.is_empty());
            let is_among = |start: &Vec<u64>| self.cell.iter().all(|entry| start.contains(entry));
            match start.or_else(|| form.canonical(&self.cell)) {
                Some(cell) if form.start.as_ref().is_none_or(is_among) => self.cell = cell,
                _ => return Ok(Entry::Illegal),
            }
        }
        if self.table.is_none() {
            let query = TableQuery {
                rule: &*self.game.rule,
                play: &self.game.play,
                wanted: self.wanted,
                region: Region::below(&[0]),
                ascending: false,
                access: Access::Random,
            };
            self.table =
                Some(plan::table(&query, meter).map_err(|error| stopped(error.limit().into()))?);
        }
        self.look_up(true, memory, meter).unwrap_or_else(|halt| {
            self.table = None;
            Err(stopped(halt))
        })
    }

    /// The entry in the table, or why that holds none. An error is the end of the table.
    fn look_up(
        &mut self,
        is_held: bool,
        memory: &[Option<u64>],
        meter: &Meter,
    ) -> Result<Result<Entry<UBig>, Known>, Halt> {
        if !is_held {
            self.grow(meter)?;
        }
        let table = self.table.as_mut().ok_or(Limit::Size)?;
        table.give_memory(memory);
        let entry = table.entry(&self.cell, meter);
        self.engine = Some(table.name());
        Ok(match entry? {
            Entry::Unknown => Err(table.known()),
            entry => Ok(entry.map(UBig::from)),
        })
    }

    /// Claims often look a little past their variables, so a table is made with room for that.
    fn reach(&self) -> u64 {
        self.to + self.to / 64 + if self.cell.len() == 1 { 256 } else { 4 }
    }

    /// Widens the table to take the cell, by enough that all the smaller tables cost little.
    fn grow(&mut self, meter: &Meter) -> Result<(), Limit> {
        let (count, to, reach) = (self.cell.len(), self.to, self.reach());
        let growth = if count == 1 { 8 } else { 2 };
        self.bounds.resize(count, 0);
        for (bound, &number) in self.bounds.iter_mut().zip(&self.cell) {
            // On many jars, a little room on each side would multiply the box.
            let cap = if count > 2 && number <= to { to } else { reach };
            *bound = match number {
                _ if number <= *bound => *bound,
                _ if number > cap => number.max(*bound + *bound / count.min(2) as u64),
                _ if *bound > cap / (2 * growth) => cap,
                _ => number.max(growth * *bound),
            };
        }
        if (self.table.as_mut()).is_some_and(|table| table.widen(&self.bounds)) {
            return Ok(());
        }
        self.table = None;
        let start = |bounds: &[u64]| {
            let query = TableQuery {
                rule: self.game.rule_on(count),
                play: &self.game.play,
                wanted: self.wanted,
                region: Region::below(bounds),
                ascending: false,
                access: Access::Random,
            };
            plan::table(&query, meter)
        };
        let table = start(&self.bounds).or_else(|_| {
            // The room to spare must not be what keeps the table from fitting.
            let pairs = self.bounds.iter_mut().zip(&self.cell);
            pairs.for_each(|(bound, &number)| *bound = number.max(to.min(*bound)));
            start(&self.bounds)
        });
        self.table = Some(table.map_err(|error| error.limit())?);
        Ok(())
    }

    fn position(&self, numbers: &[UBig], memory: &[Option<u64>]) -> Result<Position, GameError> {
        let jars: Vec<Number> = numbers.iter().cloned().map(Number).collect();
        if memory.is_empty() {
            return self.game.position(jars);
        }
        let given: Vec<_> = memory.iter().map(|one| one.map(Number::from)).collect();
        let part = Part::new(self.game, &jars, &given)?;
        Position::new(vec![part], self.game.play.clone())
    }

    /// Solves several parts side by side, or none, by themselves.
    pub(crate) fn ask_of_sum(
        game: &Game,
        wanted: Wanted,
        parts: &[Typed],
        meter: &Meter,
    ) -> Result<Entry<UBig>, Known> {
        let position = match game.typed_position(parts) {
            _ if parts.is_empty() && wanted == Wanted::Remoteness => {
                return Ok(Entry::Value(UBig::ZERO));
            }
            _ if parts.is_empty() => return Ok(Entry::Value(game.play.end_value().into())),
            Ok(position) => position,
            Err(GameError::Fault(text)) => return Err(stopped(Halt::Fault(text))),
            Err(error) if error.is_over_limit() => return Err(stopped(Limit::Size.into())),
            Err(_) => return Ok(Entry::Illegal),
        };
        let solution =
            plan::solve(PositionQuery::new(&position, wanted), meter).map_err(stopped)?;
        match solution.entry(wanted) {
            Entry::Unknown => Err(solution.found.known),
            entry => Ok(entry),
        }
    }

    /// Solves a position by itself, as [`evaluate`](crate::games::evaluate) would.
    fn solve(
        &mut self,
        numbers: &[UBig],
        memory: &[Option<u64>],
        meter: &Meter,
    ) -> Result<Entry<UBig>, Known> {
        if let Some(entry) = self.alone.get(numbers).filter(|_| memory.is_empty()) {
            return Ok(entry.clone());
        }
        let position = match self.position(numbers, memory) {
            Ok(position) => position,
            Err(GameError::Illegal(_)) => return Ok(Entry::Illegal),
            Err(GameError::Fault(text)) => return Err(stopped(Halt::Fault(text))),
            Err(_) => return Err(stopped(Limit::Size.into())),
        };
        let query = PositionQuery::new(&position, self.wanted);
        let solution = plan::solve(query, meter).map_err(stopped)?;
        let entry = solution.entry(self.wanted);
        if entry == Entry::Unknown {
            return Err(solution.found.known);
        } else if memory.is_empty() && self.alone.len() < MOST_KEPT_ALONE {
            self.alone.insert(numbers.to_vec(), entry.clone());
        }
        Ok(entry)
    }
}

fn stopped(halt: Halt) -> Known {
    Known::halted_before(&halt, Milestone::AllCases)
}
