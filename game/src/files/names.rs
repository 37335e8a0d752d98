//! Names as people type them.

const LETTERS_TO_A_SLIP: usize = 4;
const MOST_SLIPS: usize = 2;

/// A name without the differences that people do not mean: letter case, and spaces for `_`.
pub(crate) fn plain_name(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join("_").replace('-', "_").to_lowercase()
}

/// The known name that is most like `name`, for a "Did you mean" in a fault.
pub fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let name = name.to_lowercase();
    let likeness = |other: &S| {
        let other = other.as_ref().to_lowercase();
        let is_one_slip = strsim::damerau_levenshtein(&name, &other) <= 1;
        f64::from(is_one_slip)
            + strsim::jaro_winkler(&name, &other)
            + strsim::normalized_damerau_levenshtein(&name, &other)
    };
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Whether someone who typed `name` may well have meant `other`.
pub(crate) fn is_slip_of(name: &str, other: &str) -> bool {
    let slips = strsim::damerau_levenshtein(&plain_name(name), other);
    slips <= (other.len() / LETTERS_TO_A_SLIP).clamp(1, MOST_SLIPS)
}
