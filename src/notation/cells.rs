//! What the symbols of a written board stand for, and whose turn it is.

use crate::board::{Color, Position, Square, SquareSet};

pub(super) const CELLS: usize = 64;

/// A board as it was written.
#[derive(Clone, Copy)]
pub(super) struct Setup {
    pub position: Position,
    pub side: Evidence,
}

/// How the side to move is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    Given,
    /// The board marks that side's legal moves, or the other side's last one.
    Marks,
    /// It is a guess, which holds until someone passes.
    Parity,
}

impl Setup {
    /// A square that both sets hold is Black's.
    pub fn new(black: SquareSet, white: SquareSet, side: Option<Color>) -> Self {
        let by_parity = if (black | white).len().is_multiple_of(2) { Color::Black } else { Color::White };
        let position = position(black, white, side.unwrap_or(by_parity));
        Self { position, side: if side.is_some() { Evidence::Given } else { Evidence::Parity } }
    }

    /// Reads 64 symbols. `*` and `+` are black discs to some programs, and to others legal moves or empty squares.
    /// Beside another symbol for Black they are discs only in a bare string, and only if they are not the legal moves.
    pub fn from_symbols(symbols: &[char], is_drawn: bool) -> Self {
        let [mut black, mut white, mut stars, mut pluses, mut dots, mut blanks] = [0u64; 6];
        for (index, &symbol) in symbols.iter().enumerate().take(CELLS) {
            *match (symbol, cell(symbol)) {
                ('*', _) => &mut stars,
                ('+', _) => &mut pluses,
                ('.', _) => &mut dots,
                (_, Some(Some(Color::Black))) => &mut black,
                (_, Some(Some(Color::White))) => &mut white,
                _ => &mut blanks,
            } |= 1 << index;
        }
        let set = SquareSet::from_bits;
        let mover_with = |black: u64, marks: u64| {
            let has_them = |side| marks != 0 && position(set(black), set(white), side).legal_moves() == set(marks);
            [Color::Black, Color::White].map(|side| has_them(side).then_some(side))
        };
        let has_circles = symbols.iter().any(|symbol| !symbol.is_ascii() && matches!(cell(*symbol), Some(Some(_))));
        let mut movers = [None; 2];
        for (marks, fills_board) in [(stars, false), (pluses, dots | blanks == 0)] {
            let marked = mover_with(black, marks);
            if marked != [None; 2] {
                movers = marked;
            } else if !has_circles && (black == 0 || !is_drawn && !fills_board) {
                black |= marks;
            }
        }
        if movers == [None; 2] && blanks != 0 {
            movers = mover_with(black, dots);
        }
        let setup = Self::new(set(black), set(white), None);
        match movers {
            [Some(side), None] | [None, Some(side)] => setup.with(side, Evidence::Marks),
            _ => setup,
        }
    }

    /// The same discs with this side to move, unless one was given already.
    pub fn or_side(self, side: Option<Color>) -> Self {
        side.filter(|_| self.side != Evidence::Given).map_or(self, |side| self.with(side, Evidence::Given))
    }

    pub fn with(self, side: Color, evidence: Evidence) -> Self {
        let discs = |color| self.position.discs(color);
        Self { position: position(discs(Color::Black), discs(Color::White), side), side: evidence }
    }
}

fn position(black: SquareSet, white: SquareSet, side: Color) -> Position {
    Position::new(black, white & !black, side).expect("the sets are disjoint")
}

/// The squares of a board whose cells hold this colour.
pub(super) fn discs(cells: &[Option<Color>], color: Color) -> SquareSet {
    Square::all().zip(cells).filter(|&(_, &cell)| cell == Some(color)).map(|(square, _)| square).collect()
}

/// What a [folded](super::typed::fold) character on its own says about a square, if it is a cell at all.
pub(super) fn cell(character: char) -> Option<Option<Color>> {
    match character {
        'X' | 'x' | '*' | 'B' | 'b' | '+' | '●' | '⚫' | '⬤' | '黒' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | 'w' | '○' | '⚪' | '◯' | '〇' | '白' => Some(Some(Color::White)),
        '-' | '.' | '_' | '・' | '･' | '·' | '∙' | '□' | '◻' | '▫' | '⬜' | '🟩' | '十' | '口' | 'ー' => {
            Some(None)
        }
        // The corners and crossings of a grid, light and heavy.
        '\u{250c}'..='\u{254b}' => Some(None),
        _ => None,
    }
}

/// A side written as a disc or as a word.
pub(crate) fn side(word: &str) -> Option<Color> {
    let mut characters = word.chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => cell(only)?,
        _ if word.eq_ignore_ascii_case("black") => Some(Color::Black),
        _ if word.eq_ignore_ascii_case("white") => Some(Color::White),
        _ => None,
    }
}
