//! The signs of the operators, and how tightly each binds.

use super::{Binary, Comparison};

pub(super) const CHOICE: u8 = 0;
pub(super) const IMPLIES: u8 = 1;
pub(super) const OR: u8 = 2;
pub(super) const AND: u8 = 3;
pub(super) const NOT: u8 = 4;
pub(super) const COMPARE: u8 = 5;
pub(super) const PRODUCT: u8 = 11;
pub(super) const SIGNED: u8 = 12;

pub(super) fn arithmetic(sign: &str) -> Option<(Binary, u8)> {
    Some(match sign {
        "|" => (Binary::Or, 6),
        "xor" => (Binary::Xor, 7),
        "&" => (Binary::And, 8),
        "<<" => (Binary::ShiftLeft, 9),
        ">>" => (Binary::ShiftRight, 9),
        "+" => (Binary::Add, 10),
        "-" => (Binary::Subtract, 10),
        "*" => (Binary::Multiply, PRODUCT),
        "//" => (Binary::Divide, PRODUCT),
        "%" => (Binary::Modulo, PRODUCT),
        "**" => (Binary::Power, SIGNED),
        _ => return None,
    })
}

pub(super) fn comparison(sign: &str) -> Option<Comparison> {
    Some(match sign {
        "==" => Comparison::Equal,
        "!=" => Comparison::Unequal,
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Greater,
        ">=" => Comparison::AtLeast,
        _ => return None,
    })
}
