//! `eval` of a partizan position, a form, or a sum of those and of impartial positions.

use std::io;

use lastcookie::games::{Content, Side};
use lastcookie::partizan::{self, Evaluation, Leaves, Move, Sum, Summand, Value};
use lastcookie::play::{self, Valuation};
use serde::Serialize;

use super::{Eval, Verdict};
use crate::render::json::{self, KnownFields};
use crate::render::prose::joined;
use crate::render::{Table, printable};
use crate::resources::DEFAULT_TIME_LIMIT;
use crate::{Ending, Exit, Failure, Out, Report, Session, Sink, text};

const COLUMNS: [&str; 13] = [
    "game",
    "class",
    "value",
    "left_stop",
    "right_stop",
    "mean",
    "temperature",
    "atomic_weight",
    "starts",
    "outcome",
    "winning_moves",
    "more",
    "status",
];

pub(super) fn run(
    request: &Eval,
    (sum, most): (Sum, usize),
    session: &Session,
    sink: &mut dyn Sink,
) -> Result<Ending, Failure> {
    Failure::when(
        request.remoteness,
        "--remoteness is for impartial games; in a partizan one the value says how far ahead a player is",
    )?;
    let budget = session.budget(Some(DEFAULT_TIME_LIMIT));
    let mistake = |error| Failure::typed("position", &request.position.text(), error);
    let (found, explanation) = if request.explain {
        let explained = play::explain_value(&sum, most, &budget).map_err(mistake)?;
        (explained.evaluation.clone(), Some(explained))
    } else {
        (
            partizan::evaluate(&sum, most, &budget).map_err(mistake)?,
            None,
        )
    };
    let exit = Exit::of_game(&found.known)?;
    sink.send(Box::new(PartizanReport {
        sum,
        starts: request.starts.map_or(Side::Left, Side::from),
        found,
        explanation,
    }))?;
    Ok(exit.into())
}

struct PartizanReport {
    sum: Sum,
    starts: Side,
    found: Evaluation,
    explanation: Option<Valuation>,
}

#[derive(Serialize)]
struct Line<'a> {
    game: String,
    class: Option<String>,
    value: Option<String>,
    stops: Option<[String; 2]>,
    mean: Option<String>,
    temperature: Option<String>,
    atomic_weight: Option<String>,
    starts: Side,
    outcome: Verdict,
    winning_moves: Vec<MoveFields>,
    more: bool,
    /// The same three, if the other player starts.
    opponent: ProspectFields,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<ExplanationFields<'a>>,
    #[serde(flatten)]
    known: KnownFields<'a>,
}

#[derive(Serialize)]
struct ProspectFields {
    outcome: Verdict,
    winning_moves: Vec<MoveFields>,
    more: bool,
}

#[derive(Serialize)]
struct MoveFields {
    to: Vec<Vec<Content>>,
    /// The summand that it is made in, counted from 0.
    summand: usize,
    leaves: String,
    value: Option<String>,
}

#[derive(Serialize)]
struct ExplanationFields<'a> {
    opening: &'a [String],
    steps: Vec<StepFields<'a>>,
    conclusion: &'a [String],
}

#[derive(Serialize)]
struct StepFields<'a> {
    label: &'a str,
    value: String,
    text: &'a str,
}

impl PartizanReport {
    fn move_fields(&self, step: &Move) -> MoveFields {
        let text = |text: String| vec![Content::Text(text)];
        let contents = |(index, summand): (usize, &Summand)| match (&step.leaves, summand.part()) {
            (Leaves::Form(option), _) if index == step.summand => vec![text(option.to_string())],
            (Leaves::Written(option), _) if index == step.summand => vec![text(option.clone())],
            (Leaves::Parts(all), Some(part)) if index == step.summand => {
                all.iter().map(|numbers| part.contents(numbers)).collect()
            }
            (_, Some(part)) => vec![part.contents(part.numbers())],
            (_, None) => vec![text(summand.to_string())],
        };
        let summands = self.sum.summands().iter().enumerate();
        MoveFields {
            to: summands.flat_map(contents).collect(),
            summand: step.summand,
            leaves: printable(&text::partizan::leaves(&self.sum, step)).into_owned(),
            value: step.value.as_ref().map(Value::to_string),
        }
    }

    fn prospect(&self, side: Side) -> ProspectFields {
        let prospect = self.found.prospect(side);
        let moves = prospect.winning_moves.iter();
        ProspectFields {
            outcome: prospect.outcome.into(),
            winning_moves: moves.map(|step| self.move_fields(step)).collect(),
            more: prospect.more,
        }
    }

    fn line(&self) -> Line<'_> {
        let (value, own) = (self.found.value.as_ref(), self.prospect(self.starts));
        Line {
            game: self.sum.to_string(),
            class: self.found.class().map(|class| class.to_string()),
            value: value.map(Value::to_string),
            stops: value
                .map(|value| [Side::Left, Side::Right].map(|side| value.stop(side).to_string())),
            mean: value.map(|value| value.mean().to_string()),
            temperature: value.map(|value| value.temperature().to_string()),
            atomic_weight: self.found.atomic_weight.as_ref().map(Value::to_string),
            starts: self.starts,
            outcome: own.outcome,
            winning_moves: own.winning_moves,
            more: own.more,
            opponent: self.prospect(self.starts.other()),
            explanation: self.explanation.as_ref().map(|found| ExplanationFields {
                opening: &found.opening,
                steps: Vec::from_iter(found.steps.iter().map(|step| StepFields {
                    label: &step.label,
                    value: step.value.to_string(),
                    text: &step.text,
                })),
                conclusion: &found.conclusion,
            }),
            known: (&self.found.known).into(),
        }
    }
}

impl Report for PartizanReport {
    fn json(&mut self, out: &mut Out) -> io::Result<()> {
        json::line(out, self.line())
    }

    fn text(&mut self, out: &mut Out) -> io::Result<()> {
        match &self.explanation {
            Some(explanation) => text::partizan::explain(out, &self.sum, explanation),
            None => text::partizan::write(out, &self.sum, &self.found, self.starts),
        }
    }

    fn table(&mut self, table: &mut Table) -> io::Result<()> {
        let line = self.line();
        let spell =
            |step: &MoveFields| joined(step.to.iter().map(|part| text::moves::contents(part)), ",");
        let moves = joined(line.winning_moves.iter().map(spell), "; ");
        let mut fields = serde_json::to_value(line)?;
        fields["winning_moves"] = moves.into();
        fields["left_stop"] = fields["stops"][0].clone();
        fields["right_stop"] = fields["stops"][1].clone();
        table.record(&COLUMNS, &fields)
    }
}
