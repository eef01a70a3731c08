//! Matching names as people type them.

use unicode_normalization::UnicodeNormalization;

/// The name in lower case and without accents.
fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    let mut plain = String::with_capacity(name.len());
    for letter in name.nfkd().flat_map(char::to_lowercase) {
        // Unicode does not take these letters apart, but people type them so.
        match letter {
            '\u{300}'..='\u{36f}' => {}
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            'ς' => plain.push('σ'),
            _ => plain.push(letter),
        }
    }
    plain.nfc().collect()
}

fn words(folded: &str) -> impl Iterator<Item = &str> {
    folded.split(|letter: char| !letter.is_alphanumeric() && letter != '*').filter(|word| !word.is_empty())
}

/// What all spellings of one name share.
pub(crate) fn name_key(name: &str) -> String {
    let folded = folded(name);
    // Signs stay, since they may be all that tells two engines apart.
    let mut words: Vec<&str> = folded.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

/// Words that a name must have, in any order and without regard to case or accents.
///
/// A word matches a whole word, so that `lee` does not find Leeuwen. With `*` at its end it matches the start of
/// one. Chinese, Japanese and Korean names are written without spaces, so in those scripts it matches any part.
///
/// ```
/// use outflank::database::NamePattern;
///
/// assert!(NamePattern::new("rene dupont").matches("DUPONT René"));
/// assert!(!NamePattern::new("dup").matches("DUPONT René"));
/// assert!(NamePattern::new("dup*").matches("DUPONT René"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamePattern(String);

impl NamePattern {
    /// The pattern for this text. Text without a letter or a digit matches only a name that is just that.
    pub fn new(text: &str) -> Self {
        Self(folded(text.trim()))
    }

    /// Whether the name has every word.
    pub fn matches(&self, name: &str) -> bool {
        const FIRST_UNSPACED_LETTER: char = '\u{2e80}';
        let name = folded(name);
        let has = |wanted: &str| match wanted.trim_end_matches('*') {
            part if part.starts_with(|letter| letter >= FIRST_UNSPACED_LETTER) => name.contains(part),
            start if start != wanted => words(&name).any(|word| word.starts_with(start)),
            _ => words(&name).any(|word| word == wanted),
        };
        name == self.0 || words(&self.0).next().is_some() && words(&self.0).all(has)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_by_their_words_in_any_spelling() {
        let matches = |(pattern, name)| NamePattern::new(pattern).matches(name);
        let same = [
            ("BJORN weiss", "Weiß, Bjørn"),
            ("e\u{301}mile", "Émile"),
            ("Michał", "michal"),
            ("jean-luc", "Roy Jean Luc"),
            ("ｔｏｋｙｏ", "Tokyo Open"),
            ("高梨", "高梨悠介"),
            ("김", "김철수"),
            ("!!", "!!"),
        ];
        assert_eq!(same.map(matches), [true; 8]);
        assert_eq!([("12", "120"), ("ann lee", "Ann Leeuwen"), ("", "Ann"), ("か", "が")].map(matches), [false; 4]);
    }
}
