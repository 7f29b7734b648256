//! Slices of a table, such as `10,n`.

use dashu_int::IBig;

use crate::expr::{Expr, Node, ParseError, integer, parse_items};
use crate::games::{Slice, Term};
use crate::limits::{MAX_TABLE_HEAP, MAX_TABLE_HEAPS};

const FORMS: &str =
    "write a number or a letter for each jar, as in `10,n`, `n,n`, `n,2*n+1` or `1,x,y`";

/// `start + step * letter`.
struct Linear<'a> {
    start: IBig,
    step: IBig,
    letter: Option<&'a str>,
}

pub(super) fn read(text: &str) -> Result<Slice, ParseError> {
    let items = parse_items(text)?;
    let items = match items.as_slice() {
        [
            Expr {
                node: Node::List(inner),
                ..
            },
        ] => inner,
        items => items,
    };
    if items.len() > MAX_TABLE_HEAPS {
        let why = format!("a table has {MAX_TABLE_HEAPS} jars at most");
        return Err(ParseError::refused(text, 0..text.len(), why));
    }
    let (mut letters, mut terms) = (Vec::<String>::new(), Vec::new());
    for item in items {
        let Linear {
            start,
            step,
            letter,
        } = linear(text, item)?;
        let small = |number: &IBig| match u64::try_from(number) {
            Ok(small @ ..=MAX_TABLE_HEAP) => Ok(small),
            _ if *number < IBig::ZERO => {
                Err(ParseError::about(text, item.span.clone(), "can be negative").with_fix(FORMS))
            }
            _ => Err(too_large(text, item)),
        };
        let (start, step) = (small(&start)?, small(&step)?);
        let letter = letter.filter(|_| step > 0).map_or(0, |letter| {
            letters
                .iter()
                .position(|known| known == letter)
                .unwrap_or_else(|| {
                    letters.push(letter.to_owned());
                    letters.len() - 1
                })
        });
        terms.push(Term {
            start,
            step,
            letter,
        });
    }
    let running = || terms.iter().filter(|term| term.step > 0);
    let is_box = running().count() == letters.len() && running().all(|term| term.step == 1);
    let complaint = match letters.len() {
        0 => "has no letter to run over",
        2.. if !is_box => "has several letters, so each must stand for one jar, with no factor",
        _ => return Ok(Slice { letters, terms }),
    };
    Err(ParseError::about(text, 0..text.len(), complaint).with_fix(FORMS))
}

fn too_large(text: &str, expr: &Expr) -> ParseError {
    ParseError::refused(
        text,
        expr.span.clone(),
        format!("the limit is {MAX_TABLE_HEAP}"),
    )
}

fn linear<'a>(text: &'a str, expr: &Expr) -> Result<Linear<'a>, ParseError> {
    let constant = |start| Linear {
        start,
        step: IBig::ZERO,
        letter: None,
    };
    let bent =
        || ParseError::about(text, expr.span.clone(), "is not a straight line").with_fix(FORMS);
    match &expr.node {
        _ if !has_letter(expr) => integer(text, expr).map(constant),
        // With an `in` after it, the printed slice would read as a formula.
        Node::Name if &text[expr.span.clone()] == "for" => {
            Err(ParseError::about(text, expr.span.clone(), "is a keyword").with_fix(FORMS))
        }
        Node::Name => Ok(Linear {
            step: IBig::ONE,
            letter: Some(&text[expr.span.clone()]),
            ..constant(IBig::ZERO)
        }),
        Node::List(items) if items.len() == 1 => linear(text, &items[0]),
        Node::Negative(inner) => linear(text, inner).map(|inner| inner.times(&IBig::NEG_ONE)),
        Node::Sum(terms) => terms.iter().try_fold(constant(IBig::ZERO), |sum, term| {
            let term = linear(text, term)?;
            match (sum.letter, term.letter) {
                (Some(one), Some(other)) if one != other => Err(bent()),
                _ => Ok(Linear {
                    start: sum.start + term.start,
                    step: sum.step + term.step,
                    letter: sum.letter.or(term.letter),
                }),
            }
        }),
        Node::Product(factors) => {
            factors
                .iter()
                .try_fold(constant(IBig::ONE), |product, factor| {
                    let product = match (product, linear(text, factor)?) {
                        (
                            line,
                            Linear {
                                start,
                                letter: None,
                                ..
                            },
                        )
                        | (
                            Linear {
                                start,
                                letter: None,
                                ..
                            },
                            line,
                        ) => line.times(&start),
                        _ => return Err(bent()),
                    };
                    match i128::try_from(&product.start).and(i128::try_from(&product.step)) {
                        Ok(_) => Ok(product),
                        Err(_) => Err(too_large(text, expr)),
                    }
                })
        }
        _ => Err(bent()),
    }
}

impl Linear<'_> {
    fn times(self, factor: &IBig) -> Self {
        Linear {
            start: self.start * factor,
            step: self.step * factor,
            ..self
        }
    }
}

fn has_letter(expr: &Expr) -> bool {
    match &expr.node {
        Node::Name => true,
        Node::List(items) | Node::Sum(items) | Node::Product(items) => items.iter().any(has_letter),
        Node::Power(pair) => pair.iter().any(has_letter),
        Node::Negative(inner) => has_letter(inner),
        _ => false,
    }
}
