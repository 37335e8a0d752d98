/// Outside strings and comments, mends what TOML refuses but can only mean one thing:
/// `True`, and the odd spaces and minus signs that come with text pasted from a page.
pub(super) fn forgive(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '"' | '\'' => string_length(rest),
            _ if first.is_ascii_alphabetic() => {
                rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len())
            }
            _ => first.len_utf8(),
        };
        let (piece, after) = rest.split_at(length);
        let flag = ["true", "false"].into_iter().find(|flag| flag.eq_ignore_ascii_case(piece));
        mended.push_str(match first {
            '\u{200B}' | '\u{FEFF}' => "",
            '\u{2212}' => "-",
            _ if first.is_whitespace() && first != '\n' => " ",
            _ => flag.unwrap_or(piece),
        });
        rest = after;
    }
    mended
}

/// The length of the string that `text` starts with, quotes included.
fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_long = bytes.starts_with(&[bytes[0]; 3]);
    let fence = &bytes[..if is_long { 3 } else { 1 }];
    let mut at = fence.len();
    while at < bytes.len() {
        if bytes[at..].starts_with(fence) {
            return at + fence.len();
        }
        at += if bytes[at] == b'\\' && bytes[0] == b'"' { 2 } else { 1 };
    }
    text.len()
}
