//! From the bytes that programs save to UTF-8 with line feeds.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Bytes;

/// The input in an encoding of which ASCII is a part, with every kind of line end made a line feed.
pub(super) fn narrowed<'a>(input: Bytes<'a>, head: &[u8], chosen: Option<super::Encoding>) -> Bytes<'a> {
    // No crate tells UTF-16 without a byte-order mark, and it has always been read.
    let unmarked = match head {
        [1..=0x7f, 0, 1..=0x7f, 0] => Some(UTF_16LE),
        [0, 1..=0x7f, 0, 1..=0x7f] => Some(UTF_16BE),
        _ => None,
    };
    let encoding = chosen.map(|chosen| chosen.0).or(unmarked);
    let decoded =
        DecodeReaderBytesBuilder::new().encoding(encoding).bom_override(true).utf8_passthru(true).build(input);
    Box::new(LineFeeds { input: Box::new(decoded), after_return: false })
}

struct LineFeeds<'a> {
    input: Bytes<'a>,
    after_return: bool,
}

impl Read for LineFeeds<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.input.read(buffer)?;
            if read == 0 || !self.after_return && !buffer[..read].contains(&b'\r') {
                return Ok(read);
            }
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                let ends_pair = std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n';
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!ends_pair);
            }
            // Returning nothing would mean the end of the input.
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

/// Decodes what is not UTF-8 in the one encoding that the file declares, or that is guessed for it.
///
/// Lines of UTF-8 stay that. Joined files mix it with another encoding, and no crate reads those.
#[derive(Default)]
pub(super) struct Decoder {
    declared: Option<&'static Encoding>,
    guessed: Option<&'static Encoding>,
    /// A guess that the user has not heard of yet.
    pub note: Option<String>,
}

impl Decoder {
    /// `later` is as much of what follows as has arrived.
    pub fn decode(&mut self, line: &[u8], later: &[u8]) -> String {
        let text = match std::str::from_utf8(line) {
            Ok(text) => {
                self.take_declaration(text);
                text.into()
            }
            Err(_) => {
                self.take_declaration(&String::from_utf8_lossy(line));
                let line = line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line);
                self.declared.unwrap_or_else(|| self.guess_once(line, later)).decode_without_bom_handling(line).0
            }
        };
        // Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
        text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').to_owned()
    }

    /// An SGF game names its character set.
    fn take_declaration(&mut self, line: &str) {
        if line.contains("CA[")
            && let Some((label, _)) = line.split_once("CA[").and_then(|(_, rest)| rest.split_once(']'))
        {
            let declared = Encoding::for_label_no_replacement(label.as_bytes());
            self.declared = declared.filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible());
        }
    }

    fn guess_once(&mut self, line: &[u8], later: &[u8]) -> &'static Encoding {
        self.guessed.get_or_insert_with(|| {
            let whole_lines = later.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
            let others = whole_lines.filter(|line| std::str::from_utf8(line).is_err()).flatten();
            let sample: Vec<u8> = line.iter().chain(b"\n").chain(others).copied().collect();
            let encoding = Some(guess(&sample)).filter(|&guess| !is_latin(&sample, guess)).unwrap_or(WINDOWS_1252);
            self.note = Some(format!("reading the text as {}; --encoding overrules that", encoding.name()));
            encoding
        })
    }
}

/// The detector is made for whole pages. It misses a third of short Japanese names, and all in half-width katakana,
/// so text that is sound Shift-JIS, with no private characters, is not put to it.
fn guess(sample: &[u8]) -> &'static Encoding {
    let japanese = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(sample);
    if japanese.is_some_and(|text| !text.contains(|letter| matches!(letter, '\u{e000}'..='\u{f8ff}'))) {
        return SHIFT_JIS;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Deny)
}

/// Latin-1 has always been read, and a name or two in it can pass for any encoding. So a guess stands only if it
/// gives a letter of another script away from the Latin ones, out of bytes that Latin text does not have in a row.
fn is_latin(sample: &[u8], guess: &'static Encoding) -> bool {
    let text: Vec<char> = std::iter::once('\n').chain(guess.decode_without_bom_handling(sample).0.chars()).collect();
    let is_foreign = |letter: char| letter >= '\u{370}' && letter.is_alphabetic() || "●○".contains(letter);
    let stands_apart = |near: &[char]| is_foreign(near[1]) && !near.iter().any(char::is_ascii_alphabetic);
    let is_dense = |run: &[u8]| run.len() > 3 || run.len() == 3 && run.iter().any(|&byte| byte < 0xc0);
    let has_kana_or_kanji = guess == SHIFT_JIS && sample.iter().any(|byte| (0x81..=0x9f).contains(byte));
    !(text.windows(3).any(stands_apart) && (has_kana_or_kanji || sample.split(|&byte| byte <= 0xa0).any(is_dense)))
}
