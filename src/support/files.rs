//! Reading a short file whole.

use std::io::{self, Read};

use encoding_rs::UTF_8;

/// The most bytes in a text that is read whole.
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// All of a short text, in UTF-8 or in the encoding that its byte-order mark names. Invalid bytes are replaced.
pub fn read_text(input: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if input.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_TEXT_BYTES {
        return Err(io::Error::other(format!("too long; the limit is {MAX_TEXT_BYTES} bytes")));
    }
    Ok(UTF_8.decode(&bytes).0.into_owned())
}

/// Reads a file from an offset of its own. The file's offset is shared with other threads and with forked processes.
pub struct ReadAt<'a> {
    /// The file.
    pub file: &'a std::fs::File,
    /// Where the next byte is.
    pub offset: u64,
}

impl Read for ReadAt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let length = std::os::unix::fs::FileExt::read_at(self.file, buffer, self.offset)?;
        #[cfg(windows)]
        let length = std::os::windows::fs::FileExt::seek_read(self.file, buffer, self.offset)?;
        // WebAssembly has neither threads nor forks.
        #[cfg(not(any(unix, windows)))]
        let length =
            io::Seek::seek(&mut self.file, io::SeekFrom::Start(self.offset)).and_then(|_| self.file.read(buffer))?;
        self.offset += length as u64;
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_read_as_its_byte_order_mark_says() {
        for bytes in [&b"[1]"[..], b"\xef\xbb\xbf[1]", b"\xff\xfe[\x001\0]\0", b"\xfe\xff\0[\x001\0]"] {
            assert_eq!(read_text(bytes).unwrap(), "[1]");
        }
        assert!(read_text(io::repeat(b' ')).unwrap_err().to_string().starts_with("too long"));
    }
}
