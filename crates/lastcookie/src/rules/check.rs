//! Gives the statements of a file their meaning, or says what is wrong with them.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::statements::{Declaration, Statement};
use super::{MoveRule, ParsedRules, Predicate, Rules, Summand, finite, open, orders};
use crate::expr::ParseError;
use crate::games::{Field, Shape, Standing};
use crate::limits::MAX_RULE_NUMBERS;
use crate::syntax::{
    Ast, AstClause, AstKind, Bindings, Bracket, Checked, Checker, Clause, Items, Node, StepLimit,
    Symbol, Unary, Vocabulary, span_of,
};
use crate::text::{abridged, check_limit};
use crate::words::counted;

pub(super) const CHOICES: &str = "give each move a line of its own, or list the choices with commas, as in `n - k for k in 1, 2`";

pub(super) fn rules(
    file: &ParsedRules,
    name: &str,
    values: &[Option<i64>],
    limit: &StepLimit,
) -> Checked<Rules> {
    rules_of_family(file, name, values, &[], limit)
}

/// The same, where each `param` that is `free` is a variable. Its index counts from [`MAX_RULE_NUMBERS`].
pub(super) fn rules_of_family(
    file: &ParsedRules,
    name: &str,
    values: &[Option<i64>],
    free: &[Option<usize>],
    limit: &StepLimit,
) -> Checked<Rules> {
    let text = &*file.text;
    let mut parameters = Bindings::default();
    let mut checker =
        Checker::new(text, Vocabulary::default(), &mut parameters).within(limit.clone());
    let mut rules = Rules {
        name: name.into(),
        text: file.text.clone(),
        arguments: values.to_vec(),
        shape: Shape::of_jars(0),
        is_misere: false,
        heaps: None,
        holders: Vec::new(),
        defaults: Vec::new(),
        requirements: Vec::new(),
        endings: Vec::new(),
        moves: Vec::new(),
        guessed_end: None,
        tells_zero_from_none: false,
    };
    constants(file, values, free, &mut checker)?;
    rules.read_position(file, &mut checker)?;
    rules.read_endings(file)?;
    let mut first_sum = None;
    for (span, statement) in &file.statements {
        checker.check_budget(span)?;
        match statement {
            Statement::Symmetric if !rules.shape.is_unordered() && rules.shape.any_heaps => {
                let error = rules.complain(
                    span,
                    "is for jars, and the position has a list, a set or a board",
                );
                return Err(
                    error.with_fix("remove it, and write the move for each order or direction")
                );
            }
            Statement::Goal(ast) => rules.add_test(span, Standing::Lost, ast, &mut checker)?,
            Statement::Symmetric => rules.shape.symmetric = !rules.shape.any_heaps,
            Statement::Misere => rules.is_misere = true,
            Statement::Test(standing, ast) => rules.add_test(span, *standing, ast, &mut checker)?,
            Statement::Move(side, ast) => {
                let (members, typed) = members_and_clauses(ast, Bracket::None);
                let (clauses, pieces) =
                    checker.under(typed, |checker| rules.pieces(members, checker))?;
                let is_sum = pieces.len() > 1 || pieces.iter().any(|one| !one.clauses.is_empty());
                rules.shape.splits |= is_sum || pieces.is_empty();
                first_sum = first_sum.or(is_sum.then(|| members[0].span.clone()));
                let moves = open::moves(text, span, typed, clauses, &pieces)?;
                let side = *side;
                (rules.moves).extend(moves.into_iter().map(|rule| MoveRule { side, ..rule }));
            }
            _ => {}
        }
    }
    if rules.moves.is_empty() {
        return Err(missing(file, "move", "move n - k for k in 1..3"));
    }
    if let Some(sum) = first_sum.filter(|_| rules.shape.ends_early) {
        let complaint = "is a sum, and a game with `win if`, `lose if` or `goal` has none";
        return Err(ParseError::about(text, sum, complaint)
            .with_fix("keep the parts in one position, as with `position *heaps`"));
    }
    let guessed = rules.moves.iter().find(|rule| !rule.is_exhaustive);
    let words = guessed.map(|rule| text[rule.span.clone()].split_whitespace());
    rules.guessed_end = words.map(|words| words.collect::<Vec<_>>().join(" "));
    if rules.has_terms() {
        rules.give_heaps_a_form();
    }
    rules.settle_shifts();
    if let Some(form) = rules.shape.form.as_mut().map(Arc::make_mut) {
        form.alphabet = checker.letters.iter().flatten().copied().collect();
    }
    rules.shape.finite = rules.shape.form.is_none() && finite::is_sure(&rules);
    checker.check_budget(&rules.moves[0].span)?;
    orders::fill_in(&mut rules)?;
    Ok(rules)
}

fn missing(file: &ParsedRules, keyword: &str, example: &str) -> ParseError {
    let first = file.statements.first().map(|(span, _)| span.clone());
    ParseError::new(
        first.unwrap_or(0..0),
        format!("the rules have no `{keyword}`"),
    )
    .with_fix(format!("add a line such as `{example}`"))
}

/// Defines each `def` and each `param`.
fn constants(
    file: &ParsedRules,
    values: &[Option<i64>],
    free: &[Option<usize>],
    checker: &mut Checker,
) -> Checked<()> {
    for (_, statement) in &file.statements {
        if let Statement::Def(name, arguments, body) = statement {
            let def = Rc::new((arguments.clone(), body.clone()));
            checker.define(name, Symbol::Def(def))?;
        }
    }
    for (index, Declaration { name, default, .. }) in file.settings().enumerate() {
        if let Some(Some(parameter)) = free.get(index) {
            checker.define(
                name,
                Symbol::Value(Node::Variable(MAX_RULE_NUMBERS + parameter)),
            )?;
            continue;
        }
        let default = default.as_ref().map(|ast| checker.number(ast));
        let value = match (values.get(index), default.transpose()?) {
            (Some(&Some(given)), _) => given.into(),
            (_, Some(default)) if default.contains(&|it| matches!(it.node, Node::Variable(_))) => {
                checker.define(name, Symbol::Value(default.node))?;
                continue;
            }
            (_, Some(default)) => checker.evaluate(&default)?,
            (_, None) => {
                let word = abridged(&file.text[name.clone()]);
                let fix = format!("write `param {word} = 2`, or give it one with `--set {word}=2`");
                let error = ParseError::about(&file.text, name.clone(), "has no value");
                return Err(error.with_fix(fix));
            }
        };
        checker.define(name, Symbol::Value(Node::Number(value)))?;
    }
    Ok(())
}

/// The members and clauses of `ast` if it is a list in these brackets, and else `ast` alone.
fn members_and_clauses(ast: &Ast, bracket: Bracket) -> (&[Ast], &[AstClause]) {
    match &ast.kind {
        AstKind::List(found, members, typed) if *found == bracket => (members, typed),
        _ => (std::slice::from_ref(ast), &[]),
    }
}

impl Rules {
    pub(super) fn complain(&self, span: &Range<usize>, complaint: &str) -> ParseError {
        ParseError::about(&self.text, span.clone(), complaint)
    }

    fn read_position(&mut self, file: &ParsedRules, checker: &mut Checker) -> Checked<()> {
        let is_position =
            |(_, statement): &&(_, Statement)| matches!(statement, Statement::Position(_));
        let mut positions = file.statements.iter().filter(is_position);
        match (positions.next(), positions.next()) {
            (_, Some((span, _))) => Err(self
                .complain(span, "is a second `position`")
                .with_fix("name all numbers in one, as in `position x, y`")),
            (Some((span, Statement::Position(names))), _) => {
                check_limit(&self.text, span, names.len(), MAX_RULE_NUMBERS, "numbers")?;
                let fields = names.iter().map(|declared| self.field(declared));
                match &fields.collect::<Checked<Vec<_>>>()?[..] {
                    [Field::Heaps] if names[0].default.is_none() => {
                        let slot = checker.new_slot();
                        (self.heaps, self.shape.any_heaps) = (Some(slot), true);
                        checker.define(&names[0].name, Symbol::List(slot))
                    }
                    fields if fields.iter().all(|&field| field == Field::Number) => {
                        (names.iter()).try_for_each(|setting| self.add_number(setting, checker))
                    }
                    _ => self.read_form(names, checker),
                }
            }
            _ => Err(missing(file, "position", "position n")),
        }
    }

    /// Notes whether a test can end play, and whether that is a `goal`.
    fn read_endings(&mut self, file: &ParsedRules) -> Checked<()> {
        let has = |test: fn(&Statement) -> bool| file.statements.iter().find(|(_, one)| test(one));
        let goal = has(|statement| matches!(statement, Statement::Goal(_)));
        let ending = has(|statement| {
            matches!(
                statement,
                Statement::Test(Standing::Won | Standing::Lost, _)
            )
        });
        let misere = has(|statement| matches!(statement, Statement::Misere));
        if let (Some(_), Some((span, _))) = (goal, ending.or(misere)) {
            let error = self.complain(
                span,
                "is for two players, and a file with a `goal` is for one",
            );
            return Err(error.with_fix("remove it; `require` keeps a puzzle out of some positions"));
        }
        self.shape.is_partizan =
            has(|statement| matches!(statement, Statement::Move(Some(_), _))).is_some();
        if let Some((span, _)) = goal.or(ending).filter(|_| self.shape.is_partizan) {
            let complaint = "ends play early, and a game with `left` and `right` ends only when a player cannot move";
            return Err(self
                .complain(span, complaint)
                .with_fix("let an `if` stop the moves there, and give the winner one last move, as in `left [] if n == 0`"));
        }
        (self.shape.is_puzzle, self.shape.ends_early) = (goal.is_some(), goal.or(ending).is_some());
        Ok(())
    }

    fn add_number(
        &mut self,
        Declaration { name, default, .. }: &Declaration,
        checker: &mut Checker,
    ) -> Checked<()> {
        let (word, index) = (self.text[name.clone()].to_owned(), self.names().count());
        match default {
            None if self.defaults.is_empty() => self.shape.jars.push(word),
            None => {
                let error = self.complain(name, "has no default, and follows a number that has");
                return Err(error.with_fix("put the numbers with defaults last"));
            }
            Some(_) if index == 0 => {
                let error = self.complain(name, "has a default, so it is memory, and of no heap");
                return Err(error.with_fix("name a heap first, as in `position n, last = 0`"));
            }
            Some(default) => {
                self.defaults.push(checker.number(default)?);
                self.shape.memory.push(word);
            }
        }
        checker.define(name, Symbol::Value(Node::Variable(index)))
    }

    /// The names of the numbers in `position`.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let fields = (self.shape.form.iter()).flat_map(|form| form.names.iter().zip(&form.fields));
        let numbers = fields
            .filter(|(_, field)| **field == Field::Number)
            .map(|(name, _)| name);
        (self
            .shape
            .jars
            .iter()
            .chain(numbers)
            .chain(&self.shape.memory))
        .map(String::as_str)
    }

    fn add_test(
        &mut self,
        span: &Range<usize>,
        standing: Standing,
        ast: &Ast,
        checker: &mut Checker,
    ) -> Checked<()> {
        let (mut condition, mut tests) = (checker.condition(ast)?, &mut self.endings);
        if standing == Standing::Illegal {
            condition.node = Node::Unary(Unary::Not, Box::new(condition.clone()));
            tests = &mut self.requirements;
        }
        tests.push(Predicate {
            span: span.clone(),
            condition,
            standing,
            orders: Vec::new(),
        });
        Ok(())
    }

    /// What stands between `move` and its clauses.
    fn pieces(&self, members: &[Ast], checker: &mut Checker) -> Checked<Vec<Summand>> {
        let span = span_of(members);
        if let [only] = members
            && let Some(sum) = self.typed_sum(only, checker)?
        {
            return Ok(sum);
        }
        let (sum, typed) = match members {
            [only] if matches!(only.kind, AstKind::List(Bracket::Square, ..)) => {
                members_and_clauses(only, Bracket::Square)
            }
            [only] => return Ok(vec![self.part(only, checker)?]),
            _ => return Ok(vec![self.numbers(&span, members, checker)?]),
        };
        if let Some(width) = self.shape.width().filter(|&width| width > 1)
            && sum.len() == width
            && !sum
                .iter()
                .any(|member| matches!(member.kind, AstKind::List(..)))
        {
            let names = self.names().collect::<Vec<_>>().join(", ");
            let fix = format!(
                "remove the brackets, or write each position as in `[({names}), ({names})]`"
            );
            let complaint = format!("is a sum of positions, and each needs {width} numbers");
            return Err(self.complain(&span, &complaint).with_fix(fix));
        }
        let (clauses, mut pieces) = checker.under(typed, |checker| {
            let pieces = sum.iter().map(|member| self.summand(member, checker));
            pieces.collect::<Checked<Vec<_>>>()
        })?;
        if clauses.iter().any(Clause::is_endless) {
            return Err((self.complain(&span, "never ends"))
                .with_fix("give the range an end, as in `[p for p in 1..n]`"));
        } else if sum.len() > 1 && !clauses.is_empty() {
            return Err(
                (self.complain(&span, "has several members before its clauses"))
                    .with_fix("close the bracket before `for` and `if`"),
            );
        }
        for piece in &mut pieces {
            piece.clauses.splice(..0, clauses.iter().cloned());
        }
        Ok(pieces)
    }

    fn summand(&self, member: &Ast, checker: &mut Checker) -> Checked<Summand> {
        match (&member.kind, self.shape.width()) {
            (AstKind::Starred(_), None) => Err(self
                .complain(
                    &member.span,
                    "spreads heaps into a sum of independent positions",
                )
                .with_fix("remove the square brackets, or put each position in round ones")),
            (AstKind::Range(..) | AstKind::Starred(_), Some(1)) => {
                let (items, slot) = (checker.items(member)?, checker.new_slot());
                let (span, node) = (member.span.clone(), Node::Local(slot));
                Ok(Summand {
                    clauses: vec![Clause::For(slot, items)],
                    numbers: vec![Items::One(crate::syntax::Expr { span, node })],
                })
            }
            _ => self.part(member, checker),
        }
    }

    /// One position, in round brackets or not.
    fn part(&self, ast: &Ast, checker: &mut Checker) -> Checked<Summand> {
        let members = match members_and_clauses(ast, Bracket::Round) {
            (members, []) => members,
            _ => std::slice::from_ref(ast),
        };
        self.numbers(&ast.span, members, checker)
    }

    fn numbers(
        &self,
        span: &Range<usize>,
        members: &[Ast],
        checker: &mut Checker,
    ) -> Checked<Summand> {
        if let Some(form) = &self.shape.form {
            return self.typed_part(form, span, members, checker);
        }
        // Memory may well be a truth value, as in `move n - 1, used or last`.
        let is_whole = self.shape.width() == Some(members.len());
        let jars = if is_whole {
            self.shape.jars.len()
        } else {
            members.len()
        };
        for member in &members[..jars] {
            checker.refuse_english(member, CHOICES)?;
        }
        let number = |member| match self.heaps {
            Some(_) => checker.items(member),
            None => checker.number(member).map(Items::One),
        };
        let numbers = members.iter().map(number).collect::<Checked<_>>()?;
        self.counted(span, members, numbers)
    }

    /// The part with these `numbers`, which were typed as `members`, if it has the right count.
    pub(super) fn counted(
        &self,
        span: &Range<usize>,
        members: &[Ast],
        numbers: Vec<Items>,
    ) -> Checked<Summand> {
        let (given, clauses) = (numbers.len(), Vec::new());
        let Some(width) = self.shape.width().filter(|&width| width != given) else {
            return Ok(Summand { clauses, numbers });
        };
        let shown = abridged(&self.text[span.clone()]);
        let names = self.names().collect::<Vec<_>>();
        let fix = match names.get(given..) {
            _ if given == 0 => "write `[]` for nothing left".to_owned(),
            Some(rest) => {
                let shown = abridged(&self.text[span_of(members)]);
                format!("give them all, as in `{shown}, {}`", rest.join(", "))
            }
            None if width == 1 => format!("for a sum of heaps, write `[{shown}]`"),
            None => format!("give one for each of {}", names.join(", ")),
        };
        let complaint = format!(
            "is {}, and a position has {width}",
            counted(given, "number")
        );
        Err(self.complain(span, &complaint).with_fix(fix))
    }
}

impl MoveRule {
    pub(super) fn new(span: &Range<usize>, clauses: Vec<Clause>, pieces: &[Summand]) -> Self {
        MoveRule {
            span: span.clone(),
            side: None,
            stops: vec![Vec::new(); clauses.len()],
            clauses,
            is_exhaustive: true,
            pieces: pieces.to_vec(),
            orders: Vec::new(),
        }
    }
}
