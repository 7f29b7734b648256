//! The operators and the functions of one or two numbers, which typed and checked formulas share.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Invert,
    Not,
    Abs,
    Isqrt,
    Popcount,
    V2,
    IsPrime,
    IsSquare,
    Fib,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Gcd,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CompareOp {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Logic {
    And,
    Or,
}

impl CompareOp {
    pub(crate) fn holds<T: Ord>(self, left: &T, right: &T) -> bool {
        match self {
            CompareOp::Equal => left == right,
            CompareOp::Unequal => left != right,
            CompareOp::Less => left < right,
            CompareOp::AtMost => left <= right,
            CompareOp::Greater => left > right,
            CompareOp::AtLeast => left >= right,
        }
    }
}
