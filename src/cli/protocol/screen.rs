//! The board as a player in the terminal sees it.

use std::io::{self, IsTerminal};

use crate::board::{Color, Game, Position, Square};

// The 256-colour codes name fixed colours, where the basic sixteen would follow the terminal's theme.
const BOARD_BACKGROUND: &str = "\x1b[48;5;28m";
const LAST_MOVE_BACKGROUND: &str = "\x1b[48;5;136m";
const BLACK_INK: &str = "\x1b[38;5;16m";
const WHITE_INK: &str = "\x1b[38;5;231m";
const LEGAL_INK: &str = "\x1b[38;5;226m";
const EMPTY_INK: &str = "\x1b[38;5;22m";
const RESET: &str = "\x1b[0m";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Colored,
}

impl Style {
    /// Colour on a terminal that can show it, unless `NO_COLOR` says otherwise.
    pub fn of_stdout() -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        // A console on Windows prints the codes as text unless it is asked to obey them.
        let obeys_codes = || anstyle_query::windows::enable_ansi_colors().unwrap_or(true);
        if io::stdout().is_terminal() && !refused && !dumb && obeys_codes() { Self::Colored } else { Self::Plain }
    }

    /// The board, with the legal moves starred and the last move in brackets, and the disc count under it.
    pub fn board(self, game: &Game) -> String {
        let (position, last) = (game.position(), game.moves().iter().rev().find_map(|mv| mv.square()));
        let mut picture = "   a  b  c  d  e  f  g  h\n".to_owned();
        for row in 0..8 {
            let squares = Square::all().filter(|square| square.row() == row);
            let cells: String = squares.map(|square| self.cell(position, square, last == Some(square))).collect();
            picture += &format!("{} {}\n", row + 1, cells.trim_end());
        }
        let count = |color| format!("{color} {} {}", self.disc(color), position.discs(color).len());
        format!("{picture}{}   {}", count(Color::Black), count(Color::White))
    }

    fn cell(self, position: Position, square: Square, is_last: bool) -> String {
        let (ink, mark) = match position.disc_at(square) {
            Some(color) => self.disc_mark(color),
            None if position.legal_moves().contains(square) => (LEGAL_INK, '*'),
            None => (EMPTY_INK, '.'),
        };
        let (felt, cell) =
            if is_last { (LAST_MOVE_BACKGROUND, format!("[{mark}]")) } else { (BOARD_BACKGROUND, format!(" {mark} ")) };
        if self == Self::Colored { format!("{felt}{ink}{cell}{RESET}") } else { cell }
    }

    fn disc(self, color: Color) -> String {
        let (ink, mark) = self.disc_mark(color);
        if self == Self::Colored { format!("{BOARD_BACKGROUND}{ink} {mark} {RESET}") } else { format!("({mark})") }
    }

    fn disc_mark(self, color: Color) -> (&'static str, char) {
        // The shapes differ too, so that a board that is copied as text keeps its colours.
        let (ink, disc, letter) = if color == Color::Black { (BLACK_INK, '●', 'X') } else { (WHITE_INK, '○', 'O') };
        (ink, if self == Self::Colored { disc } else { letter })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::parse_game;

    #[test]
    fn colour_tells_the_sides_and_the_last_move_apart() {
        let picture = Style::Colored.board(&parse_game("f5").unwrap());
        let count = |cell: String| picture.lines().take(9).map(|line| line.matches(&cell).count()).sum::<usize>();
        assert_eq!(count(format!("{BOARD_BACKGROUND}{BLACK_INK} ● {RESET}")), 3);
        assert_eq!(count(format!("{LAST_MOVE_BACKGROUND}{BLACK_INK}[●]{RESET}")), 1);
        assert_eq!(count(format!("{BOARD_BACKGROUND}{WHITE_INK} ○ {RESET}")), 1);
        assert_eq!(count(format!("{BOARD_BACKGROUND}{LEGAL_INK} * {RESET}")), 3);
    }
}
