//! Positions, which are immutable data: parts side by side, under one set of conventions.

use std::fmt;
use std::sync::Arc;

use dashu_int::UBig;

use crate::budget::Meter;
use crate::games::induction::LargePart;
use crate::games::model::convention::{Pass, Play};
use crate::games::model::kept::Kept;
use crate::games::{Field, Game, GameError, Halt, Kind, Rule, Standing};
use crate::limits::MAX_PARTS;
use crate::{Budget, Limit, Number};

/// How often a rule may check its budget while it looks at a position that was typed.
const CHECKS_FOR_A_PART: u64 = 256;

/// One part of a position: a rule with its numbers.
#[derive(Clone, Debug)]
pub struct Part {
    name: Arc<str>,
    pub(crate) rule: Rule,
    numbers: Vec<Number>,
    /// For each number of memory, whether it is its default.
    is_default: Vec<bool>,
    source: Option<Arc<str>>,
    pub(in crate::games) kept: Kept,
}

/// Parts side by side; a move is made in one of them. It displays as it could be typed.
#[derive(Clone, Debug)]
pub struct Position {
    parts: Vec<Part>,
    pub(crate) play: Play,
}

impl Part {
    /// One part of `game`. `memory` is in the order of its shape; what is missing gets its default.
    pub(crate) fn new(
        game: &Game,
        jars: &[Number],
        memory: &[Option<Number>],
    ) -> Result<Self, GameError> {
        let rule = (game.rule.with_jars(jars.len())).unwrap_or_else(|| game.rule.clone());
        let (per_part, given) = (rule.shape().jars.len(), jars.len());
        if !rule.shape().any_heaps && given != per_part {
            return Err(GameError::WrongCount { per_part, given });
        }
        let mut part = Part {
            name: game.name.clone(),
            rule,
            numbers: jars.to_vec(),
            is_default: Vec::new(),
            source: game.source.clone(),
            kept: game.kept.clone(),
        };
        if part.rule.as_heap().is_some() {
            return Ok(part);
        } else if let Some(form) = &part.rule.shape().form {
            let given = part.small().map_err(|_| GameError::PositionTooLarge)?;
            let canonical = match &form.start {
                Some(start) if given.is_empty() => Some(start.clone()),
                Some(start)
                    if form.fields == [Field::Set]
                        && !given.iter().all(|entry| start.contains(entry)) =>
                {
                    None
                }
                _ => form.canonical(&given),
            };
            let numbers = Vec::from_iter(given.iter().map(u64::to_string)).join(",");
            let canonical =
                canonical.ok_or_else(|| GameError::Illegal(format!("{}[{numbers}]", part.name)))?;
            part.numbers = canonical.into_iter().map(Number::from).collect();
        }
        match part.complete(memory) {
            Ok(Standing::Illegal) => Err(GameError::Illegal(part.to_string())),
            // What is too large to look at may still be known by a theorem.
            Err(Halt::Limit(_)) if part.rule.shape().memory.is_empty() => Ok(part),
            Ok(_) => Ok(part),
            Err(Halt::Limit(_)) => Err(GameError::PositionTooLarge),
            Err(Halt::Fault(text) | Halt::Overflow(text)) => Err(GameError::Fault(text)),
        }
    }

    /// Adds the memory, and says what the part then is.
    fn complete(&mut self, memory: &[Option<Number>]) -> Result<Standing, Halt> {
        let budget = Budget::of_checks(CHECKS_FOR_A_PART);
        let jars = self.numbers.len();
        let halt = match self.complete_by_generator(memory, &budget.start()) {
            Err(halt @ (Halt::Limit(Limit::Size) | Halt::Overflow(_))) => halt,
            other => return other,
        };
        self.numbers.truncate(jars);
        self.is_default.clear();
        let is_written = matches!(self.rule.kind(), Kind::Other | Kind::Union(_));
        let completed = is_written.then(|| self.complete_by_formulas(memory, &budget.start()).ok());
        completed.flatten().ok_or(halt)
    }

    fn complete_by_formulas(
        &mut self,
        memory: &[Option<Number>],
        meter: &Meter,
    ) -> Result<Standing, Limit> {
        let jars = self.clone();
        let mut rules = LargePart::new(&jars, self.numbers.len(), meter)?;
        for index in 0..self.rule.shape().memory.len() {
            let default = rules.default_memory(&self.numbers);
            let number = memory
                .get(index)
                .cloned()
                .flatten()
                .map_or(default.clone(), Ok)?;
            self.is_default.push(default.as_ref() == Ok(&number));
            self.numbers.push(number);
        }
        rules.standing(&self.numbers)
    }

    fn complete_by_generator(
        &mut self,
        memory: &[Option<Number>],
        meter: &Meter,
    ) -> Result<Standing, Halt> {
        let mut generator = self.rule.generator();
        let mut numbers = self.small()?;
        for index in 0..self.rule.shape().memory.len() {
            let default = generator.default_memory(index, &numbers, meter);
            let number = match memory.get(index) {
                Some(Some(given)) => given
                    .to_u64()
                    .filter(|&it| it < 1 << 63)
                    .ok_or(Limit::Size)?,
                _ => default.clone()?,
            };
            self.is_default.push(default == Ok(number));
            self.numbers.push(number.into());
            numbers.push(number);
        }
        generator.standing(&numbers, meter)
    }

    /// Its numbers, if a search can take them.
    pub(crate) fn small(&self) -> Result<Vec<u64>, Limit> {
        let small = |number: &Number| number.to_u64().filter(|&small| small < 1 << 63);
        let numbers = self.numbers.iter().map(small).collect::<Option<_>>();
        numbers.ok_or(Limit::Size)
    }

    /// These `numbers` as a move would leave them: unordered heaps ascend, with no empty ones.
    pub(in crate::games) fn normal_form(&self, mut numbers: Vec<UBig>) -> Vec<Number> {
        if self.rule.shape().any_heaps {
            numbers.retain(|heap| !heap.is_zero());
            numbers.sort_unstable();
        }
        numbers.into_iter().map(Number).collect()
    }

    /// Its numbers as a search takes them.
    pub(crate) fn code(&self) -> Result<Vec<u64>, Limit> {
        self.rule.shape().pack(&self.small()?)
    }

    /// Its [negative](Self::negative), under a name that says so, such as `-(domineering)`.
    pub(crate) fn subtracted(&self) -> Self {
        let mut part = self.negative();
        if self.rule.shape().is_partizan {
            part.name = format!("-({})", self.name).into();
        }
        part
    }

    /// The name of its rule.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its numbers: the heap or the jars, and then any memory. A list or a set is its entries, and a
    /// board is the row and the column of each cell. Where a position has several names, each list, set
    /// or board opens with its count of numbers.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// The names of the last of its numbers, which are memory.
    pub fn memory(&self) -> &[String] {
        &self.rule.shape().memory
    }

    /// Words for a part of the same game with these `numbers`, if numbers are only a code there.
    /// A vertex of a graph is given by its name, for example, and a board as its rows. Heaps and jars
    /// have no such words.
    pub fn describe(&self, numbers: &[Number]) -> Option<String> {
        let numbers: Option<Vec<u64>> = numbers.iter().map(Number::to_u64).collect();
        let (shape, numbers) = (self.rule.shape(), numbers?);
        let Some(form) = &shape.form else {
            return (shape.width() == Some(numbers.len())).then(|| self.rule.describe(&numbers))?;
        };
        let (jars, memory) = numbers.split_at(numbers.len().checked_sub(form.memory)?);
        let words = (self.rule.describe(&numbers)).or_else(|| form.spell(jars, true))?;
        let memory = shape.memory.iter().zip(memory);
        Some(memory.fold(words, |words, (name, number)| {
            format!("{words} {name}={number}")
        }))
    }

    /// Words such as "3 from both jars" for the move that leaves `after`, if it takes tokens and adds
    /// none. `spell` writes each amount.
    pub fn describe_take(
        &self,
        after: &[Number],
        spell: impl Fn(&Number) -> String,
    ) -> Option<String> {
        crate::words::taken(self.numbers(), after, spell)
    }

    /// Whether its game was written in the rule language.
    pub fn is_from_rules(&self) -> bool {
        self.source.is_some()
    }

    /// The text of those rules.
    pub(crate) fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// Its numbers, without the memory.
    pub(crate) fn jars(&self) -> &[Number] {
        &self.numbers[..self.numbers.len() - self.memory().len()]
    }

    /// Its game, in normal play.
    pub(crate) fn game(&self) -> Game {
        let mut game = Game::sharing(&self.name, self.rule.clone());
        game.kept = self.kept.clone();
        game
    }

    /// The same rule with other jars, and the default memory.
    pub(crate) fn with_jars(&self, jars: &[Number]) -> Option<Self> {
        let source = self.source.clone();
        let part = Part::new(&self.game(), jars, &[]).ok()?;
        Some(Part { source, ..part })
    }

    /// The same rule with the `numbers` that a move leaves.
    pub(crate) fn holding(&self, numbers: &[Number]) -> Self {
        let (jars, memory) = numbers.split_at(numbers.len() - self.memory().len());
        let mut part = Part {
            numbers: jars.to_vec(),
            is_default: Vec::new(),
            ..self.clone()
        };
        if !memory.is_empty() {
            // This only finds out which of the memory need not be shown.
            _ = part.complete(&memory.iter().cloned().map(Some).collect::<Vec<_>>());
            part.is_default.resize(memory.len(), false);
            part.numbers = numbers.to_vec();
        }
        part
    }
}

impl Position {
    /// Only a move can leave no part at all.
    pub(crate) fn new(parts: Vec<Part>, play: Play) -> Result<Self, GameError> {
        if parts.len() > MAX_PARTS {
            return Err(GameError::TooManyParts);
        } else if parts.len() > 1 && parts.iter().any(|part| part.rule.shape().ends_early) {
            return Err(GameError::NoSum);
        }
        Ok(Position { parts, play })
    }

    /// The same conventions, with each part changed.
    pub(crate) fn with_each_part(&self, change: impl Fn(&Part) -> Part) -> Self {
        Position {
            parts: self.parts.iter().map(change).collect(),
            play: self.play.clone(),
        }
    }

    /// Both positions side by side.
    pub(crate) fn plus(mut self, other: Position) -> Result<Self, GameError> {
        if !(self.play.is_normal() && other.play.is_normal()) {
            return Err(GameError::ConventionOnPart);
        }
        self.parts.extend(other.parts);
        Position::new(self.parts, self.play)
    }

    pub(crate) fn with_pass(self, pass: Pass) -> Result<Self, GameError> {
        if self.is_partizan() {
            return Err(GameError::partizan_pass());
        }
        Ok(Position {
            play: self.play.with_pass(pass)?,
            ..self
        })
    }

    pub(crate) fn misere(mut self) -> Self {
        self.play.misere = true;
        self
    }

    /// Its parts, in the order given.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Whether Left and Right have their own moves in some part.
    pub fn is_partizan(&self) -> bool {
        self.parts.iter().any(|part| part.rule.shape().is_partizan)
    }

    /// Whether it is for one player: its rules have a `goal`, and it has no pass or misère play.
    pub fn is_puzzle(&self) -> bool {
        self.play.is_normal() && self.parts.iter().any(|part| part.rule.shape().is_puzzle)
    }

    /// Whether the player who cannot move wins. Its value is then a misère Grundy value.
    pub fn is_misere(&self) -> bool {
        self.play.misere
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Kind::Graph(graph) = self.rule.kind()
            && let Some(vertex) = self.numbers[0]
                .to_u64()
                .and_then(|vertex| graph.name(vertex))
        {
            let is_word = vertex.starts_with(char::is_alphabetic)
                && vertex.chars().all(|c| c.is_alphanumeric() || c == '_');
            if is_word {
                return write!(f, "{}[{vertex}]", self.name);
            }
            return write!(f, "{}[\"{}\"]", self.name, vertex.replace('"', "\"\""));
        }
        let (jars, memory) = (self.numbers).split_at(self.numbers.len() - self.is_default.len());
        let memory = (self.memory().iter().zip(memory).zip(&self.is_default))
            .filter(|(_, is_default)| !**is_default)
            .map(|((name, number), _)| format!("{name}={number}"));
        let mut words: Vec<String> = jars.iter().map(Number::to_string).collect();
        if let (Some(form), Ok(numbers)) = (&self.rule.shape().form, self.small()) {
            if form.start.as_ref() == Some(&numbers) {
                return f.write_str(&self.name);
            }
            words = Vec::from_iter(form.spell(
                &numbers[..jars.len()],
                !self.is_default.is_empty() && jars.is_empty(),
            ));
        }
        words.extend(memory);
        if words.is_empty() && !self.rule.shape().any_heaps {
            return f.write_str(&self.name);
        }
        write!(f, "{}[{}]", self.name, words.join(","))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.parts.iter().map(Part::to_string).collect();
        f.write_str(&self.play.around(&parts.join(" + ")))
    }
}
