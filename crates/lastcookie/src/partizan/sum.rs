//! Forms and positions side by side.

use std::fmt;
use std::ops::Range;

use super::notation::{Expression, Term};
use crate::games::{GameError, Part, Position};
use crate::limits::MAX_PARTS;
use crate::text::{ParseError, check_limit};

/// A game as it was written, such as `domineering[grid(4,4)] - nim[3] + {2|1}`. A move is made in one
/// of its summands. [`Scope::sum`](crate::catalog::Scope::sum) reads one, and it displays as it could
/// be typed.
#[derive(Clone, Debug)]
pub struct Sum {
    /// It has no terms if the sum was made from a position.
    pub(crate) expression: Expression,
    /// The position at each term that is one, by the term's place, ascending.
    pub(crate) positions: Vec<(usize, Position)>,
    /// For each term, whether it is a form among the summands, or lies inside one.
    pub(crate) is_in_form: Vec<bool>,
    summands: Vec<Summand>,
    is_misere: bool,
    name: String,
}

/// One of the games that a [`Sum`] adds up. It displays with its sign.
#[derive(Clone, Debug)]
pub struct Summand {
    pub(crate) body: Body,
    is_negated: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Part(Part),
    /// The term of the expression at this place, and its text.
    Form(usize, String),
}

impl Summand {
    /// Its part, unless it is a form.
    pub fn part(&self) -> Option<&Part> {
        match &self.body {
            Body::Part(part) => Some(part),
            Body::Form(..) => None,
        }
    }

    /// Whether it is subtracted, so that each player has the other's moves in it.
    pub fn is_negated(&self) -> bool {
        self.is_negated
    }
}

impl fmt::Display for Summand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_negated { "-" } else { "" };
        match &self.body {
            Body::Part(part) => write!(f, "{sign}{part}"),
            // The sign of a number is its own, so the negative of `1^` is not `-1^`.
            Body::Form(_, text) if self.is_negated && needs_brackets(text) => {
                write!(f, "-({text})")
            }
            Body::Form(_, text) => write!(f, "{sign}{text}"),
        }
    }
}

fn needs_brackets(text: &str) -> bool {
    let is_number = text.chars().all(|c| c.is_ascii_digit() || c == '/');
    !is_number && text.starts_with(|c: char| c.is_ascii_digit() || "+-±−".contains(c))
}

/// Fails unless `position` can stand in a sum, with or without its misère play.
fn check_summable(position: &Position) -> Result<(), GameError> {
    if (position.parts().iter()).any(|part| part.rule.shape().ends_early) {
        Err(GameError::NoSum)
    } else if !position.play.passes.is_empty() {
        Err(GameError::partizan_pass())
    } else {
        Ok(())
    }
}

fn summands_of(position: &Position, is_negated: bool) -> impl Iterator<Item = Summand> {
    position.parts().iter().map(move |part| Summand {
        body: Body::Part(part.clone()),
        is_negated,
    })
}

impl TryFrom<Position> for Sum {
    type Error = GameError;

    /// It fails if the position has a pass, or if its rules can end play early.
    fn try_from(position: Position) -> Result<Self, GameError> {
        check_summable(&position)?;
        Ok(Sum {
            expression: Expression {
                text: String::new(),
                terms: Vec::new(),
            },
            positions: Vec::new(),
            is_in_form: Vec::new(),
            summands: summands_of(&position, false).collect(),
            is_misere: position.is_misere(),
            name: position.to_string(),
        })
    }
}

impl Sum {
    /// The sum that `expression` stands for. `read` gives the position at a span of its text.
    pub(crate) fn new(
        expression: Expression,
        mut read: impl FnMut(Range<usize>) -> Result<Position, ParseError>,
    ) -> Result<Self, ParseError> {
        let (text, terms) = (&expression.text, &expression.terms);
        let (mut positions, mut parts) = (Vec::new(), 0);
        let (mut name, mut copied) = (String::new(), 0);
        for (place, (term, span)) in terms.iter().enumerate() {
            if !matches!(term, Term::Position) {
                continue;
            }
            let position = read(span.clone())?;
            let summable = match position.is_misere() {
                true => Err(GameError::ConventionOnPart),
                false => check_summable(&position),
            };
            summable.map_err(|error| ParseError::new(span.clone(), error.to_string()))?;
            parts += position.parts().len();
            check_limit(text, span, parts, MAX_PARTS, "parts")?;
            name.extend([&text[copied..span.start], &spelled(&position)]);
            copied = span.end;
            positions.push((place, position));
        }
        name += &text[copied..];
        let mut sum = Sum {
            is_in_form: vec![true; terms.len()],
            expression,
            positions,
            summands: Vec::new(),
            is_misere: false,
            name: name.trim().to_owned(),
        };
        sum.find_summands()?;
        Ok(sum)
    }

    /// Goes down from the whole through sums and negatives.
    fn find_summands(&mut self) -> Result<(), ParseError> {
        let Expression { text, terms } = &self.expression;
        let mut whole = terms.len() - 1;
        while let Term::Misere(inner) = terms[whole].0 {
            (self.is_misere, self.is_in_form[whole], whole) = (true, false, inner);
        }
        let is_misere = |(term, _): &&(Term, _)| matches!(term, Term::Misere(_));
        if let Some((_, span)) = terms[..whole].iter().find(is_misere) {
            let cause = GameError::ConventionOnPart.to_string();
            return Err(ParseError::new(span.clone(), cause));
        }
        let mut waiting = vec![(whole, false)];
        while let Some((place, is_negated)) = waiting.pop() {
            let (term, span) = &terms[place];
            self.is_in_form[place] = false;
            match term {
                // A name such as `2Tiny(1)` is a sum too, but its terms have no text of their own.
                Term::Sum(parts) if terms[parts[0]].1.end < span.end => {
                    waiting.extend(parts.iter().rev().map(|&part| (part, is_negated)));
                }
                Term::Negative(inner) => waiting.push((*inner, !is_negated)),
                Term::Position => {
                    let summands = summands_of(position_at(&self.positions, place), is_negated);
                    self.summands.extend(summands);
                }
                _ => {
                    self.is_in_form[place] = true;
                    let body = Body::Form(place, text[span.clone()].trim().to_owned());
                    self.summands.push(Summand { body, is_negated });
                }
            }
            check_limit(
                text,
                &(0..text.len()),
                self.summands.len(),
                MAX_PARTS,
                "summands",
            )?;
        }
        Ok(())
    }

    /// The position at the term with this place, which must be one.
    pub(crate) fn position(&self, place: usize) -> &Position {
        position_at(&self.positions, place)
    }

    /// Every part that it names, among its summands or inside a form.
    pub(crate) fn all_parts(&self) -> impl Iterator<Item = &Part> {
        let inner = self.positions.iter().filter(|it| self.is_in_form[it.0]);
        (self.summands.iter().filter_map(Summand::part)).chain(inner.flat_map(|it| it.1.parts()))
    }

    /// What it adds up, in the order given. A position of several parts gives one summand for each.
    pub fn summands(&self) -> &[Summand] {
        &self.summands
    }

    /// Whether the player who cannot move wins. It then has a class, but no value.
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }
}

fn position_at(positions: &[(usize, Position)], place: usize) -> &Position {
    &positions[positions.partition_point(|it| it.0 < place)].1
}

/// `position` as one term, so that a sign before it is for all its parts.
fn spelled(position: &Position) -> String {
    match position.parts() {
        [_] => position.to_string(),
        _ => format!("({position})"),
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
