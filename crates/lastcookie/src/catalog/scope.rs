//! What the name of a game may refer to: parameters and files.

use std::fmt;
use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::files::Files;
use super::graphs::{GraphFile, GraphFormat, GraphOptions};
use super::reader::{self, ParsedName, Reader};
use crate::expr::{self, Parameters, ParseError};
use crate::games::{Game, Position};
use crate::rules::ParsedRules;
use crate::syntax::{self, Bindings, StepLimit};
use crate::{Budget, Number};

/// Reads games and positions whose text has parameters or names files.
///
/// A parameter may stand for a number in the text, and overrides a rule file's `param` of that
/// name. A scope and its clones load each file once.
///
/// ```
/// let mut scope = lastcookie::catalog::Scope::new();
/// scope.set("n", 3);
/// assert_eq!(scope.game("subtract(2,4*n,4*n+2)")?.to_string(), "subtract(2,12,14)");
/// scope.check_used()?;
/// # Ok::<(), lastcookie::expr::ParseError>(())
/// ```
#[derive(Clone, Default)]
pub struct Scope {
    pub(super) bindings: Bindings,
    pub(super) graph_options: GraphOptions,
    /// The `param`s of the rule files that were read.
    pub(crate) on_offer: Vec<String>,
    pub(super) files: Option<Arc<Files>>,
    pub(super) limit: StepLimit,
}

impl Scope {
    /// No parameters, and no files.
    pub fn new() -> Self {
        Scope::default()
    }

    /// Lets names refer to files. `loader` gets a path as it was typed and the most bytes that the
    /// file may have. It gives the text, or fails with [`io::ErrorKind::FileTooLarge`] past that size.
    #[must_use]
    pub fn with_loader(
        mut self,
        loader: impl Fn(&str, usize) -> io::Result<String> + Send + Sync + 'static,
    ) -> Self {
        self.files = Some(Arc::new(Files::new(Box::new(loader))));
        self
    }

    /// Stops the reading of games and positions when `budget` is cancelled, or its time is up. That
    /// time runs from now, for all of them together, and is a quarter of a second at least. The error
    /// is then one that [is over a limit](ParseError::is_over_limit).
    #[must_use]
    pub fn with_budget(mut self, budget: &Budget) -> Self {
        self.limit = StepLimit::within(budget);
        self
    }

    /// Gives a parameter a value, or a new one.
    pub fn set(&mut self, name: &str, value: i64) -> &mut Self {
        self.bindings.set(name, value);
        self
    }

    /// Reads every graph file in this format, whatever its name says.
    pub fn set_graph_format(&mut self, format: GraphFormat) -> &mut Self {
        self.graph_options.format = Some(format);
        self
    }

    /// Says whether the first row of every graph file is a header. DOT and graph6 have no rows.
    pub fn set_graph_header(&mut self, has_header: bool) -> &mut Self {
        self.graph_options.has_header = Some(has_header);
        self
    }

    /// What was read from each graph file that this scope or a clone has loaded, by path.
    ///
    /// ```
    /// use lastcookie::catalog::{GraphFormat, Scope};
    ///
    /// let mut scope = Scope::new().with_loader(|_, _| Ok("u,v\na,b\nb,c".to_owned()));
    /// scope.set_graph_format(GraphFormat::Csv).set_graph_header(true);
    /// scope.game("graph(arcs)")?;
    /// let file = &scope.graph_files()[0];
    /// assert_eq!((file.vertices, file.arcs, file.header.as_deref()), (3, 2, Some("u,v")));
    /// # Ok::<(), lastcookie::expr::ParseError>(())
    /// ```
    pub fn graph_files(&self) -> Vec<GraphFile> {
        self.files
            .as_ref()
            .map_or(Vec::new(), |files| files.graphs())
    }

    /// The path and the text of each file that this scope or a clone has loaded, by path. A loader
    /// that gives them back can read the same games anywhere. A file that is longer than
    /// 1 MiB is left out.
    pub fn file_texts(&self) -> Vec<(String, String)> {
        (self.files.as_ref()).map_or(Vec::new(), |files| files.texts())
    }

    /// Reads a new parameter and its value, such as `n=10^3`. The value may use earlier parameters.
    pub fn assign(&mut self, text: &str) -> Result<(), ParseError> {
        syntax::assign(text, &mut self.bindings)
    }

    /// The value of a parameter, which then counts as used.
    pub(crate) fn value(&mut self, name: &str) -> Option<i64> {
        self.bindings.take(name)
    }

    pub(crate) fn is_used(&self, name: &str) -> bool {
        self.bindings.used().any(|used| used == name)
    }

    /// A copy in which the parameters with these `names` have these `values`.
    pub(crate) fn with_values(&self, names: &[String], values: &[i64]) -> Scope {
        let mut scope = self.clone();
        for (name, &value) in names.iter().zip(values) {
            scope.set(name, value);
        }
        scope
    }

    /// Counts the parameters as used that were used in a copy of this scope.
    pub(crate) fn take_uses_from(&mut self, copy: &Scope) {
        for name in copy.bindings.used() {
            self.bindings.take(name);
        }
    }

    /// Every parameter with its value, in the order first set.
    pub fn values(&self) -> impl Iterator<Item = (&str, i64)> {
        self.bindings.iter()
    }

    /// A number that changes with the text of any file that was loaded, however long. Put it in the
    /// question of a [`Checkpoint`](crate::Checkpoint), so that saved work is not used for a changed game.
    pub fn digest_of_files(&self) -> u64 {
        (self.files.as_ref()).map_or(0, |files| files.digest.load(Ordering::Relaxed))
    }

    /// Fails if a parameter is set that nothing has used. Call it after all texts are read.
    pub fn check_used(&self) -> Result<(), ParseError> {
        if self.graph_options != GraphOptions::default() && self.graph_files().is_empty() {
            let cause = "a format or a header is given for a graph file, but the game names none";
            return Err(ParseError::new(0..0, cause));
        }
        self.bindings.check_used(&self.on_offer)
    }

    /// Like [`game`](super::game).
    pub fn game(&mut self, text: &str) -> Result<Game, ParseError> {
        ParsedName::new(text, self).game(self)
    }

    /// Like [`position`](super::position).
    pub fn position(&mut self, text: &str) -> Result<Position, ParseError> {
        reader::position(text, self)
    }

    /// The game that `text` describes in the rule language. It and its errors go by `name`.
    ///
    /// ```
    /// use lastcookie::games::{Outcome, evaluate};
    ///
    /// let rules = "position n\nmove n - k for k in 1..2";
    /// let game = lastcookie::catalog::Scope::new().rules("mine", rules)?;
    /// let found = evaluate(&game.position([24u32])?, 0, &lastcookie::Budget::new());
    /// assert_eq!(found.outcome, Outcome::Lose);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules(&mut self, name: &str, text: &str) -> Result<Game, ParseError> {
        let file = ParsedRules::parse(text).map_err(|error| error.in_file(name, text))?;
        Reader::new(text, self).instance(&file, name, name, Vec::new())
    }

    /// Like [`parse_number`](expr::parse_number).
    pub fn number(&mut self, text: &str) -> Result<Number, ParseError> {
        expr::number(text, &mut self.bindings)
    }

    /// Like [`parse_set`](expr::parse_set).
    pub fn numbers(&mut self, text: &str) -> Result<Vec<Number>, ParseError> {
        expr::set(text, &mut self.bindings)
    }

    /// Reads the ranges of new parameters, such as `a=1..100`, `b=a+1..100` and `c=2,4,8`. They may use
    /// those that are set, but not their names. With no text there is one, empty, combination.
    pub fn over(
        &mut self,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Parameters, ParseError> {
        Parameters::beside(texts, &mut self.bindings)
    }
}

impl fmt::Debug for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.values()).finish()
    }
}
