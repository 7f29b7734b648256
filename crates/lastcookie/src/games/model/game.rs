//! Games, which are immutable data.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::Number;
use crate::games::model::convention::{Pass, Play};
use crate::games::model::kept::Kept;
use crate::games::{Field, GameError, Part, Position, Rule, Ruleset};
use crate::limits::{MAX_PARTS, MAX_TABLE_HEAPS};

/// A rule, and the conventions under which it is played. It displays as its name.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) name: Arc<str>,
    pub(crate) rule: Rule,
    pub(crate) play: Play,
    pub(in crate::games) source: Option<Arc<str>>,
    pub(in crate::games) kept: Kept,
    /// The rule on each other number of jars, kept here so that a table can borrow it.
    resized: OnceLock<Vec<OnceLock<Option<Rule>>>>,
}

impl Game {
    /// `name` is the rule's own, as it could be typed.
    pub(crate) fn new(name: &str, rule: impl Ruleset) -> Self {
        Game::sharing(name, Arc::new(rule))
    }

    pub(crate) fn sharing(name: &str, rule: Rule) -> Self {
        Game {
            name: name.into(),
            rule,
            play: Play::default(),
            source: None,
            kept: Kept::default(),
            resized: OnceLock::new(),
        }
    }

    pub(crate) fn with_source(mut self, text: &str) -> Self {
        self.source = Some(text.into());
        self
    }

    pub(crate) fn with_pass(self, pass: Pass) -> Result<Self, GameError> {
        if self.is_partizan() {
            return Err(GameError::partizan_pass());
        }
        Ok(Game {
            play: self.play.with_pass(pass)?,
            ..self
        })
    }

    pub(crate) fn misere(mut self) -> Self {
        self.play.misere = true;
        self
    }

    /// Whether the player who cannot move wins. Its values are then misère Grundy values.
    pub fn is_misere(&self) -> bool {
        self.play.misere
    }

    /// Whether Left and Right each have their own moves.
    pub fn is_partizan(&self) -> bool {
        self.rule.shape().is_partizan
    }

    /// The text of its rules, if it was written in the rule language.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// How many numbers a table runs over, unless its [`Span`](crate::games::Span) asks for more heaps.
    pub fn jars(&self) -> usize {
        let shape = self.rule.shape();
        let has_start = shape.form.as_ref().is_some_and(|form| form.start.is_some());
        if shape.any_heaps && !has_start {
            1
        } else {
            shape.jars.len()
        }
    }

    /// Whether a position holds a list, a set or a board, rather than just heaps or jars.
    pub fn has_collections(&self) -> bool {
        let mut fields = self.rule.shape().form.iter().flat_map(|form| &form.fields);
        fields.any(|field| !matches!(field, Field::Number | Field::Heaps))
    }

    /// The names of the numbers that follow the jars of a position, and have defaults.
    pub fn memory(&self) -> &[String] {
        &self.rule.shape().memory
    }

    /// The names of the numbers of a position in a table on so many [`heaps`](crate::games::Span::heaps),
    /// such as `heap`, or `x` and `y`.
    pub fn variables(&self, heaps: usize) -> Vec<String> {
        match self.rule_on(heaps).shape() {
            shape if !shape.any_heaps && (heaps == 1 || heaps == shape.jars.len()) => {
                shape.jars.clone()
            }
            _ if heaps == 1 => vec!["heap".to_owned()],
            _ => (1..=heaps).map(|heap| format!("heap{heap}")).collect(),
        }
    }

    /// Whether every order of so many `heaps` or jars plays alike.
    pub(crate) fn is_symmetric(&self, heaps: usize) -> bool {
        let shape = self.rule_on(heaps).shape();
        shape.is_unordered() || shape.symmetric || shape.jars.len() == 1
    }

    /// The rule for a table on so many heaps, where 1 leaves the number to the game.
    pub(crate) fn rule_on(&self, heaps: usize) -> &dyn Ruleset {
        if !(2..=MAX_TABLE_HEAPS).contains(&heaps) {
            return &*self.rule;
        }
        let resized = self
            .resized
            .get_or_init(|| vec![OnceLock::new(); MAX_TABLE_HEAPS + 1]);
        let resized = resized[heaps].get_or_init(|| self.rule.with_jars(heaps));
        &**resized.as_ref().unwrap_or(&self.rule)
    }

    /// The position with these numbers. A one-heap game on several heaps is their sum.
    pub fn position(
        &self,
        numbers: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Position, GameError> {
        let numbers = numbers.into_iter().take(MAX_PARTS + 1).map(Into::into);
        let (jars, memory) = (numbers.collect(), Vec::new());
        self.typed_position(&[Typed { jars, memory }])
    }

    pub(crate) fn typed_position(&self, groups: &[Typed]) -> Result<Position, GameError> {
        if groups.iter().map(|group| group.jars.len()).sum::<usize>() > MAX_PARTS {
            return Err(GameError::TooManyParts);
        }
        let (shape, mut parts) = (self.rule.shape(), Vec::new());
        for Typed { jars, memory } in groups {
            let is_sum = !shape.any_heaps && shape.jars.len() == 1 && jars.len() > 1;
            let (heaps, last) = jars.split_at(if is_sum { jars.len() - 1 } else { 0 });
            for heap in heaps.chunks(1) {
                parts.push(Part::new(self, heap, &[])?);
            }
            parts.push(Part::new(self, last, memory)?);
        }
        Position::new(parts, self.play.clone())
    }
}

/// Numbers as they were typed, and the memory that was named after the last of them.
pub(crate) struct Typed {
    pub(crate) jars: Vec<Number>,
    pub(crate) memory: Vec<Option<Number>>,
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.play.around(&self.name))
    }
}
