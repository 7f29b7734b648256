//! A part as it is given to scripts and drawn for players.

use crate::Number;
use crate::games::{Field, LETTERS, Part, letter};

/// One member of the [`contents`](Part::contents) of a part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Content {
    /// A heap, a jar, an entry of a list or a set, or memory.
    Number(Number),
    /// A letter of a word, or a row of a board, with `.` for a cell and `#` for none.
    Text(String),
    /// A list, a set or a board among other names; or a cell of a board that is too sparse to draw.
    List(Vec<Content>),
}

fn of_field(field: Field, entries: &[u64]) -> Vec<Content> {
    let entry = |&entry: &u64| {
        letter(entry).map_or(Content::Number(entry.into()), |it| Content::Text(it.into()))
    };
    match (field, field.rows(entries)) {
        (Field::Cells, Some(rows)) => rows.into_iter().map(Content::Text).collect(),
        (Field::Cells, None) => (entries
            .chunks(2)
            .map(|cell| Content::List(of_field(Field::List, cell))))
        .collect(),
        _ => entries.iter().map(entry).collect(),
    }
}

impl Part {
    /// Each field of a part of the same game with these `numbers`, if it has a form.
    fn fields(&self, numbers: &[Number]) -> Option<Vec<(Field, Vec<u64>)>> {
        let form = self.rule.shape().form.as_ref()?;
        let jars = numbers.get(..numbers.len().checked_sub(form.memory)?)?;
        let jars: Vec<u64> = jars.iter().map(Number::to_u64).collect::<Option<_>>()?;
        Some(
            form.fields
                .iter()
                .copied()
                .zip(form.split(&jars)?)
                .collect(),
        )
    }

    /// What a part of the same game with these `numbers` holds. That is just its numbers, unless it has
    /// letters, a board or several lists.
    pub fn contents(&self, numbers: &[Number]) -> Vec<Content> {
        let plain =
            |numbers: &[Number]| Vec::from_iter(numbers.iter().cloned().map(Content::Number));
        let Some(fields) = self.fields(numbers) else {
            return plain(numbers);
        };
        let content = |(field, entries): &(Field, Vec<u64>)| match of_field(*field, entries) {
            members if fields.len() > 1 && *field != Field::Number => vec![Content::List(members)],
            members => members,
        };
        let memory = plain(&numbers[numbers.len() - self.memory().len()..]);
        fields.iter().flat_map(content).chain(memory).collect()
    }

    /// The rows of its picture, if it is one board, or one partition that is small enough to draw. A cell
    /// is `.`, and a square that is no cell is `#`. A partizan game with pieces on its board has their letters.
    pub fn picture(&self) -> Option<Vec<String>> {
        const MOST_SQUARES: u64 = 64;
        match &self.fields(self.numbers())?[..] {
            [(Field::Cells, entries)] => Field::Cells.rows(entries),
            [(Field::List, word)]
                if word.contains(&(LETTERS + u64::from('|'))) && self.rule.shape().is_partizan =>
            {
                // A word may hold any text, but only letters and signs can be drawn as squares.
                let is_square = |c: char| c.is_ascii_graphic() || c.is_alphanumeric();
                let word = &Field::List.rows(word)?[0];
                let rows = word.split('|').map(str::to_owned);
                word.chars().all(is_square).then(|| rows.collect())
            }
            [(Field::Partition, rows)]
                if *rows.first()? <= MOST_SQUARES && rows.len() as u64 <= MOST_SQUARES =>
            {
                let row = |&length: &u64| {
                    ".".repeat(length as usize) + &"#".repeat((rows[0] - length) as usize)
                };
                Some(rows.iter().map(row).collect())
            }
            _ => None,
        }
    }
}
