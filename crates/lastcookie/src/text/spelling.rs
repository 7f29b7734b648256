//! Finds the name that a misspelt word was meant to be.

/// The one of `choices` whose name is most like `word`, if any is much like it.
pub(crate) fn nearest<'a, T>(
    word: &str,
    choices: &'a [T],
    name: impl Fn(&T) -> &str,
) -> Option<&'a T> {
    let word: String = word.chars().take(30).flat_map(char::to_lowercase).collect();
    let (likeness, nearest) = choices
        .iter()
        .map(|choice| (strsim::jaro_winkler(&word, name(choice)), choice))
        .max_by(|a, b| a.0.total_cmp(&b.0))?;
    (word.len() >= 3 && likeness > 0.8).then_some(nearest)
}
