//! What `verify` does with a saved theorem.
//!
//! The checker reads only the formulas in the proof. So the text of the game and of the claim is
//! translated again here, and where that gives other formulas, the saved sets must prove those too.

use std::io;
use std::sync::Mutex;

use lastcookie::misere::QuotientCertificate;
use lastcookie::proofs::Statement;
use lastcookie_check::{Fault, Theorem, check_proof};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::verdict::{Checked, Confirmed, Label, Verdict};
use crate::commands::prove::question::Question;
use crate::pool::{Weighed, lock};
use crate::read::JsonRecord;
use crate::render::printable;
use crate::render::prose::labelled;
use crate::{Exit, Failure, Out, Session};

/// The most characters of one rule or formula that the text shows.
const LONGEST_SHOWN: usize = 400;

/// A theorem that was proved again, as its line words it.
#[derive(Serialize)]
struct Reproved {
    /// The claim, or else the formula that was found.
    claim: Option<String>,
    holds: bool,
    method: String,
    rules: Vec<String>,
    statement: Vec<String>,
}

/// Checks a theorem. `turn` is held meanwhile, since one proof may need all the memory.
pub(super) fn judge(record: &JsonRecord, session: &Session, turn: &Mutex<()>) -> Weighed<Checked> {
    #[derive(Deserialize)]
    struct Named {
        game: String,
    }
    let _turn = lock(turn);
    let named = serde_json::from_str(&record.text).ok();
    let game = named.map(|it: Named| it.game);
    let verdict = Verdict {
        label: Label::Game { game },
        line: Some(record.line),
        found: check(&record.text, session),
    };
    Weighed {
        result: verdict.checked(),
        bytes: record.text.len(),
    }
}

fn check(line: &str, session: &Session) -> Result<Reproved, Fault> {
    let (start, time) = ((session.clock)(), session.resources.time_limit(None));
    let stop =
        || session.is_cancelled() || time.is_some_and(|time| (session.clock)() - start >= time);
    let check = |line: &str| check_proof(line, session.resources.memory(), &stop);
    let mut theorem = check(line)?;
    let mut question: Question = serde_json::from_str(line).map_err(unreadable)?;
    let saved: Value = serde_json::from_str(line).map_err(unreadable)?;
    let mut vacuity = None;
    let fresh = if theorem.method == "automata" {
        let fresh;
        (fresh, vacuity) = with_fresh_formulas(&saved, &mut question, theorem.holds, session)?;
        fresh
    } else if theorem.method == "quotient" {
        require_same_moves(&saved, &question, session)?;
        saved.clone()
    } else {
        require_same_steps(&saved, &question, session)?;
        saved.clone()
    };
    if fresh != saved {
        theorem = check(&fresh.to_string()).map_err(|fault| match fault {
            Fault::TooLarge(_) => fault,
            _ => mismatch(&fault.to_string()),
        })?;
    }
    if let Some(said) = Option::<bool>::deserialize(&saved["vacuous"]).map_err(unreadable)? {
        // All else in the line has passed, so only the new formula can fail.
        let is_vacuous = match vacuity.map(|fails| check(&with_claim(fresh, fails).to_string())) {
            None | Some(Ok(_)) => false,
            Some(Err(Fault::False(_))) => true,
            Some(Err(fault)) => return Err(fault),
        };
        if said != is_vacuous {
            return Err(Fault::False(match said {
                true => "`vacuous` is true, but the theorem is not vacuous".to_owned(),
                false => "`vacuous` is false, but a premise never holds".to_owned(),
            }));
        }
    }
    let Theorem {
        holds,
        method,
        rules,
        statement,
        ..
    } = theorem;
    Ok(Reproved {
        claim: question.claim,
        holds,
        method,
        rules,
        statement,
    })
}

/// The `line`, with a claim whose formula is `fails`. Its games are left out if that is about numbers
/// alone, which spares checking them again.
fn with_claim(mut line: Value, fails: Value) -> Value {
    // These are the two atoms that need a game. A formula holds no user's text, which could mimic them.
    let text = fails.to_string();
    if !text.contains("\"in\":") && !text.contains("\"multiple\":") {
        line["states"].take();
        line["proof"]["claim"]["repeats"].take();
        (line["proof"]["games"], line["proof"]["sets"]) = (json!([]), json!([]));
    }
    line["proof"]["claim"]["fails"] = fails;
    line
}

fn mismatch(why: &str) -> Fault {
    Fault::False(format!(
        "the proof is not of the game and claim that the line names: {why}"
    ))
}

fn unreadable(error: serde_json::Error) -> Fault {
    Fault::Unreadable(format!("not a saved theorem: {error}"))
}

fn unread(failure: Failure) -> Fault {
    let cause = format!("its game or claim cannot be read: {}", failure.message);
    match failure.exit {
        Exit::Limited => Fault::TooLarge(cause),
        _ => Fault::Unreadable(cause),
    }
}

/// The line, with the formulas that its text translates to. The checker has accepted its shape.
/// A formula that was found becomes the claim of `question`. For a claim that holds, it also gives
/// the formula that says that it is vacuous.
fn with_fresh_formulas(
    saved: &Value,
    question: &mut Question,
    holds: bool,
    session: &Session,
) -> Result<(Value, Option<Value>), Fault> {
    let games = saved["proof"]["games"].as_array().into_iter().flatten();
    let levels = games.map(|game| game["values"]["levels"].as_array().map(Vec::len));
    let levels = Vec::from_iter(levels);
    let translate = |question: &Question| {
        let goal = question.goal(session).map_err(unread)?;
        let statement = Statement::of_goal(&goal, holds, &levels);
        let statement = statement.ok_or_else(|| mismatch("they do not translate to such sets"))?;
        serde_json::to_value(statement).map_err(unreadable)
    };
    let mut statement = translate(question)?;
    let vacuity = Some(statement["vacuous"].take()).filter(|formula| !formula.is_null());
    if let Some(formula) = saved["formula"].as_str() {
        let value = question.value.take().unwrap_or(0);
        (question.claim, question.heaps) = (Some(formula.to_owned()), None);
        let games = std::mem::replace(&mut statement, translate(question)?)["games"].take();
        if levels != [Some(value as usize + 1)] || games != statement["games"] {
            return Err(mismatch("its formula is about other positions"));
        }
    }
    let mut line = saved.clone();
    let fresh = |pointer: &str| statement.pointer(pointer).cloned();
    let mut set = |pointer: &str, value: Option<Value>| {
        match (line["proof"].pointer_mut(pointer), value) {
            (Some(place), Some(value)) => *place = value,
            (None, None) => {}
            _ => return Err(mismatch("they have other parts")),
        }
        Ok(())
    };
    // The fresh claim numbers the sets from 0, game by game.
    let mut sets = 0..;
    for (index, levels) in levels.iter().enumerate() {
        let values = match levels {
            Some(count) => json!({"levels": Vec::from_iter(sets.by_ref().take(*count))}),
            None => json!({"grundy": sets.next()}),
        };
        set(&format!("/games/{index}/values"), Some(values))?;
        let rules = format!("/games/{index}/rules");
        set(&rules, fresh(&rules))?;
    }
    for pointer in ["/claim/variables", "/claim/fails"] {
        set(pointer, fresh(pointer))?;
    }
    Ok((line, vacuity))
}

/// Fails unless the line's game is the layer, or has the steps, of its proof against Wythoff's game.
fn require_same_steps(saved: &Value, question: &Question, session: &Session) -> Result<(), Fault> {
    #[derive(Deserialize, PartialEq)]
    struct Variant {
        layer: Option<u64>,
        steps: Vec<[u64; 2]>,
    }
    let proved = Variant::deserialize(&saved["proof"]).map_err(unreadable)?;
    let game = question.read_game(session).map_err(unread)?;
    let meant = serde_json::to_value(Statement::of_bands(&game, saved["fix"].as_u64()));
    let meant: Option<Variant> = meant.and_then(serde_json::from_value).map_err(unreadable)?;
    if question.claim.is_some() || meant != Some(proved) {
        return Err(mismatch("it is about other moves, or another question"));
    }
    Ok(())
}

/// Fails unless the line's game has the rules that its quotient was checked against.
fn require_same_moves(saved: &Value, question: &Question, session: &Session) -> Result<(), Fault> {
    let game = question.read_game(session).map_err(unread)?;
    let last = saved["checked_to"].as_u64().unwrap_or(0);
    let fresh = QuotientCertificate::new(&game, last, &session.budget(None)).map_err(|error| {
        if error.is_over_limit() {
            unread(error.into())
        } else {
            mismatch(&error.to_string())
        }
    })?;
    if question.claim.is_some()
        || serde_json::to_value(fresh).map_err(unreadable)? != saved["proof"]
    {
        return Err(mismatch("it is about other moves"));
    }
    Ok(())
}

impl Confirmed for Reproved {
    fn summary(&self) -> String {
        match self.holds {
            true => "the theorem was proved again".to_owned(),
            false => "the claim does fail at its counterexample".to_owned(),
        }
    }

    fn details(&self, out: &mut Out) -> io::Result<()> {
        let parts = [
            ("Claim", self.claim.as_slice()),
            ("Rules", &self.rules),
            ("Proved", &self.statement),
        ];
        for (heading, lines) in parts {
            for (index, line) in lines.iter().enumerate() {
                let heading = if index == 0 { heading } else { "" };
                let line = match line.char_indices().nth(LONGEST_SHOWN) {
                    Some((end, _)) => format!("{} ... (--json shows the rest)", &line[..end]),
                    None => line.clone(),
                };
                labelled(out, &format!("  {heading:7}- "), &printable(&line))?;
            }
        }
        Ok(())
    }
}
