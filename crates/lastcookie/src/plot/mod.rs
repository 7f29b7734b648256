//! Pictures of games: SVG and PNG for a paper, and text for a terminal.
//!
//! ```
//! use lastcookie::plot::{Request, plot};
//! use lastcookie::{Budget, catalog};
//!
//! let picture = plot(&catalog::game("kayles")?, &Request::new(), &Budget::new())?;
//! assert!(picture.svg().contains("period 12, proved"));
//! println!("{}", picture.text(80));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Points are counted into a grid as they are worked out, so a picture of a billion takes no more
//! memory, and no larger a file, than one of a million.

mod axis;
mod cloud;
mod draw;
mod figure;
mod font;
mod gather;
mod heat;
mod palette;
mod request;
#[cfg(test)]
mod tests;

use std::fmt;

use self::figure::Figure;
pub use self::gather::{plot, thermograph};
pub use self::request::{PlotError, Request, Show};
use crate::games::{Known, Pattern};

/// A picture that is ready to be drawn in any format.
#[derive(Clone)]
pub struct Plot {
    figure: Figure,
    shows: Show,
    complete_to: Option<u64>,
    known: Known,
    pattern: Option<Pattern>,
}

impl Plot {
    fn new(figure: Figure, shows: Show, (known, complete_to): (Known, Option<u64>)) -> Self {
        Plot {
            figure,
            shows,
            complete_to,
            known,
            pattern: None,
        }
    }

    /// An SVG document, whose text is text.
    pub fn svg(&self) -> String {
        self.svg_within(u32::MAX)
    }

    /// The picture as SVG for a narrow screen: about `width` pixels wide at most, with text of the usual size.
    pub fn svg_within(&self, width: u32) -> String {
        draw::svg(&self.figure, width.into())
    }

    /// A PNG file, at 300 dots to the inch.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Vec<u8> {
        draw::png(&self.figure)
    }

    /// Lines of plain text for a terminal of so many `columns`, which count as 40 at least.
    pub fn text(&self, columns: usize) -> String {
        draw::text(&self.figure, columns, draw::Ink::Plain)
    }

    /// The same lines as [`text`](Self::text), with the ANSI codes of a terminal of 256 colours.
    /// Colour adds no information: every difference also shows in the characters.
    pub fn coloured_text(&self, columns: usize) -> String {
        draw::text(&self.figure, columns, draw::Ink::Coloured)
    }

    /// The line at its head. Its wording may change.
    pub fn title(&self) -> &str {
        &self.figure.title
    }

    /// What it shows.
    pub fn shows(&self) -> Show {
        self.shows
    }

    /// The greatest number, or the greatest index of a pair, up to which it shows everything.
    pub fn complete_to(&self) -> Option<u64> {
        self.complete_to
    }

    /// Proved if it shows all that was asked, else unknown.
    pub fn known(&self) -> &Known {
        &self.known
    }

    /// The period that is marked, if one is. It has a status of its own.
    pub fn pattern(&self) -> Option<&Pattern> {
        self.pattern.as_ref()
    }
}

impl fmt::Debug for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plot")
            .field("title", &self.title())
            .field("known", &self.known)
            .finish_non_exhaustive()
    }
}

/// `number` as a coordinate. No table reaches 2^63, so nothing that is drawn is ever clamped.
fn coordinate(number: u64) -> i64 {
    i64::try_from(number).unwrap_or(i64::MAX)
}
