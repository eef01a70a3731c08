//! From the bytes that programs save to UTF-8 with line feeds.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Bytes;

/// How many bytes tell what kind of file this is.
pub(super) const HEAD_BYTES: u64 = 4;

/// The kind of UTF-16 that a file with this head is in, if any. Files that are not text at all are refused.
pub(super) fn wide(head: &[u8]) -> Result<Option<&'static Encoding>, &'static str> {
    match head {
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => Err("UTF-32 is not supported; save the file as UTF-8"),
        [0x1f, 0x8b, ..] | b"BZh9" | b"\xfd7zX" | [0x28, 0xb5, 0x2f, 0xfd] => Err("the file is compressed; unpack it"),
        b"PK\x03\x04" => Err("this is a zip archive or a spreadsheet; unpack it, or export it as CSV"),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0] => Ok(Some(UTF_16LE)),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f] => Ok(Some(UTF_16BE)),
        _ => Ok(None),
    }
}

/// The input in an encoding of which ASCII is a part, with every kind of line end made a line feed.
pub(super) fn narrowed<'a>(input: Bytes<'a>, wide: Option<&'static Encoding>) -> Bytes<'a> {
    let input = match wide {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(input)),
        None => input,
    };
    Box::new(LineFeeds { input, after_return: false })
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

/// Decodes lines as UTF-8 where they are that, and else in the character set last declared by an SGF game.
pub(super) struct LineDecoder {
    fallback: &'static Encoding,
}

impl LineDecoder {
    /// Latin-1 as Windows extends it.
    pub const DEFAULT: Self = Self { fallback: WINDOWS_1252 };

    pub fn decode(&mut self, line: &[u8]) -> String {
        let lossy = String::from_utf8_lossy(line);
        if let Some((label, _)) = lossy.split_once("CA[").and_then(|(_, rest)| rest.split_once(']')) {
            let declared = Encoding::for_label_no_replacement(label.as_bytes());
            let usable = declared.filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible());
            self.fallback = usable.unwrap_or(WINDOWS_1252);
        }
        let text = match lossy {
            std::borrow::Cow::Borrowed(_) => lossy,
            _ => self.fallback.decode_without_bom_handling(line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line)).0,
        };
        // Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
        text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').to_owned()
    }
}
