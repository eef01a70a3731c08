//! xboard's FEN, in which every disc is a pawn: `8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1`.

use crate::board::Position;
use crate::notation::parse_position;
use crate::support::text::quoted;

/// Row 8 comes first, and `p` is Black. Text with no slash is taken for a board string.
pub fn position(text: &str) -> Result<Position, String> {
    let mut words = text.split_whitespace();
    let Some(rows) = words.next().filter(|rows| rows.contains('/')) else {
        return parse_position(text).map_err(|cause| cause.to_string());
    };
    let rows: Vec<String> = rows.rsplit('/').map(row).collect::<Result<_, _>>()?;
    let side = match words.next() {
        Some("b") => 'X',
        Some("w") => 'O',
        _ => return Err("the side to move must be b or w".to_owned()),
    };
    if rows.len() != 8 {
        return Err(format!("a board has 8 rows, not {}", rows.len()));
    }
    parse_position(&format!("{} {side}", rows.concat())).map_err(|cause| cause.to_string())
}

fn row(text: &str) -> Result<String, String> {
    let cells = text.bytes().map(|byte| match byte {
        b'p' => Some("X"),
        b'P' => Some("O"),
        b'1'..=b'8' => Some(&"--------"[..usize::from(byte - b'0')]),
        _ => None,
    });
    let cells = cells.collect::<Option<String>>().filter(|cells| cells.len() == 8);
    cells.ok_or_else(|| format!("{} is not a row of 8 squares", quoted(text)))
}
