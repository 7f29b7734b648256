//! Families of games, whose names have letters in place of numbers, as `subtract(1,n,n+1)` has.

use super::entries::{self, Make};
use super::reader::{DIALECT, Reader};
use super::{Scope, amounts, jars};
use crate::automata::{Formula, Linear};
use crate::expr::ParseError;
use crate::games::induction::{Arena, is_possible, needed_numeration};
use crate::games::{
    Game, MoveFormula, PartDefinition, Play, Region, Shape, TURN, Undefinable, has_partizan_sum,
};
use crate::limits::MAX_RULE_BYTES;
use crate::rules::{ParsedRules, refuse_mishaps};
use crate::syntax::symbolic::{Case, Translator, in_some_case};
use crate::syntax::{
    Ast, AstKind, Checked, Checker, Expr, Interpreter, Items, Logic, Node, StepLimit, Vocabulary,
    parse_list, without_needless_quotes,
};

/// A family has at most so many parameters, and one of its games has them all below this.
const MOST_PARAMETERS: usize = 3;
const FIRST_GAME_BELOW: u64 = 12;
/// A longer name is more likely a slip than a parameter, unless the claim or the rules have it too.
const LONGEST_LETTER: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Family {
    /// As it was typed.
    pub(crate) name: String,
    pub(crate) parameters: Vec<String>,
    /// That the parameters, which are its variables, name a game.
    pub(crate) is_game: Formula,
    /// The parameters are the last numbers of its positions.
    part: Result<PartDefinition, Undefinable>,
    play: Play,
    scope: Scope,
    /// What a claim assumes of the parameters. Other games are no members.
    premises: Vec<Expr>,
    /// Whether some values that meet the premises name no game.
    pub(crate) has_gaps: bool,
    /// For each other game of a claim, its own family if it has the same parameters.
    pub(crate) others: Vec<Option<Family>>,
    /// If so, its rules are those of its turns.
    pub(crate) is_partizan: bool,
}

/// What the name of a family comes to, inside any `pass` and `misere`.
type Definable = Result<(PartDefinition, Formula), Undefinable>;

impl Family {
    /// The family that `text` names. Nothing unless `text` has free letters, and names a game for some
    /// values of them. It fails if the letters are too many.
    pub(crate) fn read(text: &str, claim: &str, scope: &mut Scope) -> Checked<Option<Self>> {
        let words: Vec<&str> = claim
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .collect();
        let mut plain = scope.clone();
        let is_one_game = plain.game(text).is_ok();
        // A `param` with a default is free only if the claim speaks of it.
        if is_one_game && !plain.on_offer.iter().any(|name| words.contains(&&**name)) {
            return Ok(None);
        }
        let (mut parameters, mut own) = (Vec::new(), scope.clone());
        let items = parse_list(text, DIALECT, &scope.bindings).unwrap_or_default();
        let read = |ast| Reader::new(text, &mut own).family(ast, &words, &mut parameters);
        let Some(Ok(defined)) = items.first().map(read) else {
            return Ok(None);
        };

        let is_meant = |name: &String| {
            name.chars().count() <= LONGEST_LETTER
                || own.on_offer.contains(name)
                || words.contains(&&**name)
        };
        let count = parameters.len();
        if count == 0 || !parameters.iter().all(is_meant) || count > MOST_PARAMETERS && is_one_game
        {
            return Ok(None);
        } else if count > MOST_PARAMETERS {
            let complaint =
                format!("has {count} parameters, and a family may have {MOST_PARAMETERS}");
            let error = ParseError::about(text, 0..text.len(), &complaint);
            let fix = format!("give numbers to some of {}", parameters.join(", "));
            return Err(error.with_fix(fix).in_text(text));
        }
        let mut family = Family {
            name: without_needless_quotes(text.trim()),
            parameters,
            is_game: defined
                .as_ref()
                .map_or(true.into(), |defined| defined.1.clone()),
            part: defined.map(|defined| defined.0),
            play: Play::default(),
            scope: own,
            premises: Vec::new(),
            has_gaps: false,
            others: Vec::new(),
            is_partizan: false,
        };
        let Some((_, game)) = family.members(FIRST_GAME_BELOW).next() else {
            return Ok(None);
        };
        (family.is_partizan, family.play) = (game.is_partizan(), game.play);
        family.has_gaps = is_possible(&!family.is_game.clone());
        scope.clone_from(&family.scope);
        Ok(Some(family))
    }

    /// A scope in which it names its first game, and so do the others if they can.
    pub(crate) fn first_scope(&self) -> Option<Scope> {
        let members = || self.members(FIRST_GAME_BELOW).map(|(values, _)| values);
        let suits_all = |values: &Vec<u64>| {
            (self.others.iter().flatten()).all(|other| other.member(values).is_some())
        };
        self.scope_of(&members().find(suits_all).or_else(|| members().next())?)
    }

    /// The family of the game that has this `index` in a claim, unless that is one game.
    pub(crate) fn of_game(&self, index: usize) -> Option<&Family> {
        match index {
            0 => Some(self),
            _ => self.others.get(index - 1)?.as_ref(),
        }
    }

    /// Keeps only the games that meet these `premises` of a claim in `text`, since the others may have
    /// cycles or no period. Their variables are the values of the scope, and then the parameters. It
    /// keeps all if few small games would be left, from which to guess a period.
    pub(crate) fn confine(&mut self, text: &str, premises: Vec<Expr>) {
        (self.others.iter_mut().flatten()).for_each(|other| other.confine(text, premises.clone()));
        let count = self.parameters.len();
        let condition = Translator::run(text, count, None, |translator| {
            translator.variables.splice(
                ..0,
                self.scope
                    .values()
                    .map(|(_, value)| Linear::constant(value)),
            );
            let all =
                translator.any_or_all(Logic::And, &premises, |it, premise| it.holds(premise))?;
            refuse_mishaps(translator).map(|()| all)
        });
        let mut confined = Family {
            premises: premises.clone(),
            ..self.clone()
        };
        if let (Ok(condition), Ok(part)) = (condition, &mut confined.part)
            && needed_numeration(&[], &condition) == Ok(None)
        {
            let parameters = part.game.position().split_off(part.game.width() - count);
            part.game.legal = part.game.legal.clone().and(condition.at(&parameters));
            confined.has_gaps = is_possible(&condition.clone().and(!self.is_game.clone()));
            confined.is_game = confined.is_game.and(condition);
            if confined.members(FIRST_GAME_BELOW).nth(1).is_some() {
                *self = confined;
            }
        }
    }

    fn scope_of(&self, values: &[u64]) -> Option<Scope> {
        let mut scope = self.scope.clone();
        for (name, &value) in self.parameters.iter().zip(values) {
            scope.set(name, value.try_into().ok()?);
        }
        Some(scope)
    }

    /// The game with these values of the parameters, if they name one.
    pub(crate) fn member(&self, values: &[u64]) -> Option<Game> {
        let mut scope = self.scope_of(values)?;
        let variables = Vec::from_iter(scope.values().map(|(_, value)| value.into()));
        let mut interpreter = Interpreter::new(StepLimit::default());
        (self
            .premises
            .iter()
            .all(|it| interpreter.with(&variables).holds(it) == Ok(true)))
        .then_some(())?;
        // The time for reading was counted from when the family was typed.
        scope.limit = Default::default();
        scope.game(&self.name).ok()
    }

    /// Its games with no parameter above `most`, in lexicographic order.
    pub(crate) fn members(&self, most: u64) -> impl Iterator<Item = (Vec<u64>, Game)> {
        let region = Region::below(&vec![most; self.parameters.len()]);
        let all = std::iter::successors(Some(region.first()), move |values| {
            let mut next = values.clone();
            region.advance(&mut next).then_some(next)
        });
        all.filter_map(|values| Some((values.clone(), self.member(&values)?)))
    }

    /// All its games at once, on so many heaps.
    pub(crate) fn arena(&self, heaps: usize) -> Result<Arena, Undefinable> {
        let (part, parameters) = (self.part.clone()?, self.parameters.len());
        let jars = part.game.width() - part.defaults.len() - parameters;
        if self.is_partizan && jars == 1 && heaps > 1 {
            return Err(has_partizan_sum());
        }
        Arena::new(
            part,
            if jars == 1 { heaps } else { 1 },
            &self.play,
            parameters,
        )
    }
}

impl Reader<'_> {
    /// The rules that `ast` names, whose free letters go to `names`. The claim has the `claimed` words.
    fn family(
        &mut self,
        ast: &Ast,
        claimed: &[&str],
        names: &mut Vec<String>,
    ) -> Checked<Definable> {
        let (name, arguments) = match &ast.kind {
            AstKind::Call(name, arguments) => (&**name, &arguments[..]),
            _ => (ast, &[][..]),
        };
        if matches!(name.kind, AstKind::Path(_)) {
            let file = self.load(name, MAX_RULE_BYTES, ParsedRules::parse)?;
            return self.family_of_rules(&file, name, arguments, claimed, names);
        }
        let entry = entries::named(self.text, name)?;
        match (&entry.make, arguments) {
            (Make::Pass | Make::Misere, [inner, ..]) => return self.family(inner, claimed, names),
            (Make::Rules(text), _) => {
                return self.family_of_rules(
                    &ParsedRules::parse(text)?,
                    name,
                    arguments,
                    claimed,
                    names,
                );
            }
            (_, [left, right]) if entry.name() == "partizan" => {
                return self.family_of_sides([left, right], claimed, names);
            }
            _ => {}
        }
        let earlier = names.clone();
        let earlier = Vec::from_iter(earlier.iter().map(String::as_str));
        let free = Vocabulary {
            variables: &earlier,
            has_free_variables: true,
            ..Vocabulary::default()
        };
        let mut checker = Checker::new(self.text, free, self.checker.parameters);
        let lists: Vec<Vec<&Ast>> = match entry.name() {
            "rays" | "steps" => (jars::vector_items(self.text, arguments).iter())
                .map(|item| item.members().map_or(vec![item], Vec::from_iter))
                .collect(),
            _ => vec![amounts::flattened(arguments)],
        };
        let mut list = |asts: &Vec<&Ast>| asts.iter().map(|ast| checker.any_items(ast)).collect();
        let lists: Vec<Vec<Items>> = lists.iter().map(&mut list).collect::<Checked<_>>()?;
        *names = checker.into_variables();
        let whole = Expr {
            span: ast.span.clone(),
            node: Node::Number(0.into()),
        };
        let jars = match entry.name() {
            "rays" | "steps" => lists.first().map_or(1, Vec::len),
            name => 1 + usize::from(name == "wythoff"),
        };
        let width = jars + names.len();
        Ok(Translator::run(self.text, width, None, |translator| {
            translator.variables.drain(..jars);
            let (moves, is_game) = match entry.name() {
                "subtract" | "allbut" => {
                    amounts_taken(translator, &whole, &lists[0], entry.name() == "allbut")?
                }
                "rays" | "steps" => {
                    vectors_taken(translator, &whole, &lists, entry.name() == "rays")?
                }
                "wythoff" => wythoff_taken(translator, &whole, &lists[0])?,
                _ => return Err(translator.outside(&whole, "in which only numbers may stand")),
            };
            refuse_mishaps(translator)?;
            let moves = moves
                .into_iter()
                .map(|way| MoveFormula::taking(width, &way.guard, way.value));
            let mut part = PartDefinition::of_moves(
                [Shape::of_jars(jars).jars, names.clone()].concat(),
                moves.collect(),
            );
            part.game.legal = is_game.clone();
            let own = (0..width).map(|number| Linear::variable(number.saturating_sub(jars)));
            Ok((part, is_game.at(&Vec::from_iter(own))))
        }))
    }

    /// The rules of `partizan(G, H)`. Each side is read twice, since it must know the letters of the other.
    fn family_of_sides(
        &mut self,
        sides: [&Ast; 2],
        claimed: &[&str],
        names: &mut Vec<String>,
    ) -> Checked<Definable> {
        for side in sides {
            _ = self.family(side, claimed, names)?;
        }
        let [left, right] = sides.map(|side| self.family(side, claimed, names));
        let (left, right) = (left?, right?);
        Ok(left.and_then(|(left, one)| {
            let (right, other) = right?;
            // Only a side that is partizan itself has a turn already.
            if [&left, &right]
                .iter()
                .any(|side| side.game.names.iter().any(|name| name == TURN))
            {
                return Err(Undefinable("a partizan game inside another".to_owned()));
            }
            Ok((
                PartDefinition::by_turns([left, right], names.len()),
                one.and(other),
            ))
        }))
    }

    /// A `param` is free if it is given a letter, or has no value, or has only a default and is in the claim.
    fn family_of_rules(
        &mut self,
        file: &ParsedRules,
        game: &Ast,
        arguments: &[Ast],
        claimed: &[&str],
        names: &mut Vec<String>,
    ) -> Checked<Definable> {
        let letter_for = |argument: &Ast| match &argument.kind {
            AstKind::Keyword(pair) if matches!(pair[1].kind, AstKind::Name(_)) => {
                let [name, letter] = [0, 1].map(|side| self.words(&pair[side]));
                self.checker
                    .parameters
                    .get(letter)
                    .is_none()
                    .then_some((name, letter))
            }
            _ => None,
        };
        let letters: Vec<(&str, &str)> = arguments.iter().filter_map(letter_for).collect();
        let fixed: Vec<Ast> = arguments
            .iter()
            .filter(|it| letter_for(it).is_none())
            .cloned()
            .collect();
        let (mut values, mut free) = (self.parameters(file, game, &fixed)?, Vec::new());
        for (index, (parameter, has_default)) in file.defaults().enumerate() {
            let letter = letters
                .iter()
                .find(|given| given.0 == parameter)
                .map(|given| given.1);
            if letter.is_none() && values[index].is_none() {
                values[index] = self.checker.parameters.take(parameter);
            }
            let letter = letter.or((values[index].is_none()
                && (!has_default || claimed.contains(&parameter)))
            .then_some(parameter));
            free.push(letter.map(|letter| {
                if names.iter().all(|name| name != letter) {
                    names.push(letter.to_owned());
                }
                names
                    .iter()
                    .position(|name| name == letter)
                    .unwrap_or_default()
            }));
            self.on_offer.push(parameter.to_owned());
        }
        let part = file.family(&values, &free, names, &self.checker.limit())?;
        Ok(part.map(|part| (part, true.into())))
    }
}

/// The amounts that a move may take from each jar, and that the parameters name a game.
type Taken = Result<(Vec<Case<Vec<Linear>>>, Formula), Undefinable>;

fn amounts_taken(
    translator: &mut Translator,
    whole: &Expr,
    items: &[Items],
    is_all_but: bool,
) -> Taken {
    let members = translator.members(whole, &Items::Joined(items.to_vec()))?;
    let amounts = translator.then(members, |translator, member| {
        translator.plain(whole, member.term)
    })?;
    let mut some =
        |test: &dyn Fn(Linear) -> Formula| translator.test(amounts.clone(), |_, it| Ok(test(it)));
    let is_game =
        some(&|_| true.into())?.and(!some(&|amount| Linear::constant(1).exceeds(amount))?);
    if !is_all_but {
        return Ok((
            translator.then(amounts, |_, amount| Case::only(vec![amount]))?,
            is_game,
        ));
    }
    let (variable, taken) = translator.fresh();
    let is_barred = translator.test(amounts, |_, amount| Ok(amount.equals(taken.clone())))?;
    let guard = taken.clone().exceeds(Linear::constant(0)).and(!is_barred);
    Ok((vec![Case::new([variable], guard, vec![taken])], is_game))
}

fn numbers(
    translator: &mut Translator,
    whole: &Expr,
    items: &[Items],
) -> crate::syntax::symbolic::Cases<Vec<Linear>> {
    translator.each_of(items, |translator, items| match items {
        Items::One(number) => translator.linear(number),
        _ => Err(translator.outside(whole, "in which a set stands for a number")),
    })
}

fn vectors_taken(
    translator: &mut Translator,
    whole: &Expr,
    vectors: &[Vec<Items>],
    are_rays: bool,
) -> Taken {
    let (mut moves, mut is_game) = (Vec::new(), Formula::from(true));
    for vector in vectors {
        let cases = numbers(translator, whole, vector)?;
        let is_legal = translator.then(cases.clone(), |_, vector| {
            let is_natural = Formula::all(vector.iter().map(Linear::is_natural));
            Case::only(is_natural.and(Linear::sum(vector).exceeds(Linear::constant(0))))
        });
        is_game = is_game.and(in_some_case(is_legal?));
        moves.extend(translator.then(cases, |translator, vector| {
            if !are_rays {
                return Case::only(vector);
            }
            let (variable, times) = translator.fresh();
            let multiples = vector
                .iter()
                .map(|step| Some(times.clone() * step.as_constant()?));
            let why = || translator.outside(whole, "whose moves are products of two variables");
            let taken = multiples.collect::<Option<_>>().ok_or_else(why)?;
            Ok(vec![Case::new(
                [variable],
                times.exceeds(Linear::constant(0)),
                taken,
            )])
        })?);
    }
    Ok((moves, is_game))
}

fn wythoff_taken(translator: &mut Translator, whole: &Expr, items: &[Items]) -> Taken {
    let (spreads, zero) = (numbers(translator, whole, items)?, || Linear::constant(0));
    let is_game = translator.test(spreads.clone(), |_, it| Ok(Linear::sum(it).exceeds(zero())))?;
    let moves = translator.then(spreads, |translator, spread| {
        let ((first, x), (second, y), spread) =
            (translator.fresh(), translator.fresh(), Linear::sum(spread));
        let gaps = [x.clone() - y.clone(), y.clone() - x.clone()];
        let is_near = Formula::all(gaps.map(|gap| spread.clone().exceeds(gap)));
        let is_allowed =
            Formula::any([is_near, x.clone().equals(zero()), y.clone().equals(zero())]);
        let guard = is_allowed.and((x.clone() + y.clone()).exceeds(zero()));
        Ok(vec![Case::new([first, second], guard, vec![x, y])])
    })?;
    Ok((moves, is_game))
}
