//! Reading lines in bounded memory.

use std::io::{self, BufRead, Read};

/// The longest line that any input may have, in bytes, without its line feed.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// What [`read_line`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineRead {
    /// The buffer holds a line, without its LF or CRLF. The input's last line may have had none.
    Line,
    /// The line was over [`MAX_LINE_BYTES`] and has been skipped. The buffer holds its beginning.
    TooLong,
    /// The input has ended.
    End,
}

/// Replaces the contents of `line` with the next line.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<LineRead> {
    line.clear();
    let limit = MAX_LINE_BYTES as u64 + 1;
    if input.by_ref().take(limit).read_until(b'\n', line)? == 0 {
        return Ok(LineRead::End);
    }
    line.pop_if(|byte| *byte == b'\n');
    if line.len() > MAX_LINE_BYTES {
        input.skip_until(b'\n')?;
        return Ok(LineRead::TooLong);
    }
    line.pop_if(|byte| *byte == b'\r');
    Ok(LineRead::Line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_costs_only_itself() {
        let longest = "x".repeat(MAX_LINE_BYTES);
        let text = format!("a\r\n{longest}\n{longest}yy\nb");
        let (mut input, mut line) = (text.as_bytes(), Vec::new());
        let mut next = || (read_line(&mut input, &mut line).unwrap(), line.len());
        assert_eq!(next(), (LineRead::Line, 1));
        assert_eq!(next(), (LineRead::Line, MAX_LINE_BYTES));
        assert_eq!(next(), (LineRead::TooLong, MAX_LINE_BYTES + 1));
        assert_eq!(next(), (LineRead::Line, 1));
        assert_eq!(next(), (LineRead::End, 0));
    }
}
