//! Small helpers for text that people read.

/// One line of users' text that can move no cursor and give a CI runner no command.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '\t' => safe.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => {
                safe.extend(symbol.escape_unicode())
            }
            _ if symbol.is_control() => safe.extend(symbol.escape_default()),
            '[' if safe.ends_with("##") => safe.push_str(" ["),
            ':' if safe.ends_with(':') && safe.trim_start() == ":" => safe.push_str(" :"),
            _ => safe.push(symbol),
        }
    }
    safe
}

/// [`printable`], cut to about `width` characters.
pub fn excerpt(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// A number and its noun, such as `1 case` or `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Every line that has text, moved right by `prefix`, and each ended by a line break.
pub fn indent(text: &str, prefix: &str) -> String {
    text.lines()
        .map(|line| {
            if line.is_empty() {
                "\n".into()
            } else {
                format!("{prefix}{line}\n")
            }
        })
        .collect()
}

/// A word that a shell passes on unchanged.
pub fn shell_word(word: &str) -> String {
    let plain = !word.is_empty()
        && word
            .chars()
            .all(|symbol| symbol.is_alphanumeric() || "/._-+=:,@".contains(symbol));
    if plain {
        word.to_owned()
    } else {
        format!("'{}'", printable(word).replace('\'', r"'\''"))
    }
}

/// The one of `names` that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| name.to_lowercase().replace(['_', '-'], "");
    let typed = plain(typed);
    let scored = names
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &plain(name)), name));
    scored
        .filter(|(score, _)| *score >= 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
