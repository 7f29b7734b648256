//! What an expression comes to, for those who read it.

use std::fmt;

use dashu_int::IBig;

use crate::Integer;
use crate::formulas::Column;
use crate::games::letter;
use crate::syntax::{Type, Value};

/// An entry of a [`Row`](crate::patterns::Row), or what a name holds in a case of a claim: an integer, a truth
/// value, a letter, a game value, a list, a set or a board.
///
/// It displays as it could be typed, but a letter and a game value have no quotes. With the feature
/// `serde`, those two serialise as strings, a list or a set as its members, and a board as its rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Datum(Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
enum Kind {
    Integer(Integer),
    Truth(bool),
    Text(String),
    /// A game value or a fraction, in CGSuite's notation.
    Value(String),
    Many(Box<Many>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
struct Many {
    members: Vec<Datum>,
    #[cfg_attr(feature = "serde", serde(skip))]
    spelled: String,
}

impl Datum {
    /// A `value` of this `kind`. `of_value` gives the datum of each game value in it.
    pub(crate) fn new(
        value: &Value,
        kind: &Type,
        of_value: &mut dyn FnMut(&Value) -> Datum,
    ) -> Self {
        let Some(member) = kind.member() else {
            let number = value.number();
            return match u64::try_from(&number).ok().and_then(letter) {
                _ if *kind == Type::Value => of_value(value),
                Some(letter) => Datum::text(letter),
                None => Datum::of_integer(number),
            };
        };
        let mut members = Vec::new();
        for one in value.members() {
            members.push(Datum::new(one, member, of_value));
        }
        // A table keeps many of these, and counts only their members.
        members.shrink_to_fit();
        let mut innermost = member;
        while let Some(inner) = innermost.member().filter(|&inner| inner != innermost) {
            innermost = inner;
        }
        let spelled = match innermost {
            Type::Value => format!(
                "[{}]",
                Vec::from_iter(members.iter().map(Datum::to_string)).join(", ")
            ),
            _ => value.spelled(kind),
        };
        if *member == Type::Pair && spelled.starts_with('"') {
            members = spelled
                .trim_matches('"')
                .split('|')
                .map(Datum::text)
                .collect();
        }
        Datum(Kind::Many(Box::new(Many { members, spelled })))
    }

    pub(crate) fn value(written: String) -> Self {
        Datum(Kind::Value(written))
    }

    fn text(text: impl ToString) -> Self {
        Datum(Kind::Text(text.to_string()))
    }

    pub(crate) fn truth(is_true: bool) -> Self {
        Datum(Kind::Truth(is_true))
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let own = match &self.0 {
            Kind::Integer(integer) => integer.0.as_sign_words().1.len() * 8,
            Kind::Truth(_) => 0,
            Kind::Text(text) | Kind::Value(text) => text.len(),
            Kind::Many(many) => {
                64 + many.spelled.len()
                    + many.members.iter().map(Datum::bytes).sum::<u64>() as usize
            }
        };
        (size_of::<Datum>() + own) as u64
    }

    /// The integer that it is. True is 1 and false is 0.
    pub fn to_integer(&self) -> Option<Integer> {
        match &self.0 {
            Kind::Integer(integer) => Some(integer.clone()),
            Kind::Truth(is_true) => Some(Integer((*is_true).into())),
            _ => None,
        }
    }

    /// It as mathematics in LaTeX, without dollar signs, if it is a number or a game value.
    pub fn latex(&self) -> Option<String> {
        match &self.0 {
            Kind::Integer(integer) => Some(integer.to_string()),
            Kind::Value(written) => Some(crate::partizan::notation::latex(written)),
            _ => None,
        }
    }
}

impl Column {
    /// Adds a row, and says whether its `value` is of a kind that can be fitted: an integer, a truth value,
    /// a letter, a fraction or a game value. A row that does not have each parameter is left out.
    pub fn push(&mut self, parameters: &[i64], value: impl Into<Datum>) -> bool {
        let datum = value.into();
        match (&datum.0, datum.to_integer()) {
            (_, Some(integer)) => self.push_integer(parameters, integer),
            (Kind::Text(text) | Kind::Value(text), _) => self.push_text(parameters, text.clone()),
            _ => return false,
        }
        true
    }
}

impl From<Integer> for Datum {
    fn from(integer: Integer) -> Self {
        Datum(Kind::Integer(integer))
    }
}

impl From<i64> for Datum {
    fn from(number: i64) -> Self {
        Datum::of_integer(number)
    }
}

impl From<u64> for Datum {
    fn from(number: u64) -> Self {
        Datum::of_integer(number)
    }
}

impl Datum {
    fn of_integer(number: impl Into<IBig>) -> Self {
        Datum(Kind::Integer(Integer(number.into())))
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Integer(integer) => integer.fmt(f),
            Kind::Truth(is_true) => is_true.fmt(f),
            Kind::Text(text) | Kind::Value(text) => f.write_str(text),
            Kind::Many(many) => f.write_str(&many.spelled),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Datum {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}
