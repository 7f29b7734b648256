//! The options of a picture.

use lastcookie::games::Slice;
use lastcookie::plot::{PlotError, Request};

use crate::failure::{Failure, refusal};
use crate::games::{count, heap, slice};

/// The part of a game to draw.
pub struct Sizes {
    pub from: Option<String>,
    pub to: Option<String>,
    pub heaps: Option<String>,
    pub at: Option<String>,
    pub fix: Option<String>,
    pub first: Option<String>,
}

impl Sizes {
    /// Reads the options, and refuses an empty picture.
    pub fn request(&self) -> Result<Request, Failure> {
        let number = |option, text: &Option<String>| {
            text.as_deref().map(|text| heap(option, text)).transpose()
        };
        let mut request = Request::new();
        request.from = number("--from", &self.from)?.unwrap_or(0);
        request.to = number("--to", &self.to)?;
        request.heaps = (self.heaps.as_deref()).map_or(Ok(1), |text| count("--heaps", text))?;
        request.at = self.at.as_deref().map(slice).transpose()?;
        request.fix = number("--fix", &self.fix)?;
        request.first = number("--first", &self.first)?;
        match request {
            Request {
                from, to: Some(to), ..
            } if from > to => Err(Failure::new(format!(
                "--from {from} is above --to {to}, so the picture would be empty"
            ))),
            Request { heaps: 0, .. } => {
                Err(Failure::new("--heaps: a picture needs one heap at least"))
            }
            Request { first: Some(0), .. } => {
                Err(Failure::new("--first: a picture needs one pair at least"))
            }
            _ => Ok(request),
        }
    }
}

/// `error`, with what to type instead.
pub fn advice(error: PlotError, request: &Request) -> Failure {
    let remedy = match &error {
        PlotError::Table(error) => return refusal(error.clone()),
        PlotError::Shape { numbers: 3, .. } if request.at.is_none() => {
            "draw a layer, as with --fix 1, or a slice, as with --at 1,2,n".to_owned()
        }
        PlotError::Shape {
            numbers: numbers @ ..=32,
            ..
        } => {
            let jars = request.at.as_ref().map_or(*numbers, Slice::jars);
            format!(
                "hold the others still, as with --at {}x,y",
                "1,".repeat(jars - 2)
            )
        }
        PlotError::NeedsLayer => "add --fix, as in: plot 'cookie(3)' --fix 1".to_owned(),
        PlotError::NotOfPairs if request.from > 0 => "leave out --from".to_owned(),
        PlotError::NotOfPairs => "use --to in place of --first".to_owned(),
        _ => return Failure::new(error.to_string()),
    };
    Failure::new(format!("{error}; {remedy}"))
}
