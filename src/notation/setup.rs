//! From the symbols of a written board to a position: which are discs, which are marks, and whose turn it is.

use super::error::{ErrorKind, NotationError};
use super::options::ReadOptions;
use super::side::{CROSSES, FILLED_MARKS, HOLLOW_MARKS, cell, is_mark};
use crate::board::{Color, Position, Square, SquareSet};

pub(super) const CELLS: usize = 64;
const COLORS: [Color; 2] = [Color::Black, Color::White];

/// A board as it was written.
#[derive(Clone, Default)]
pub(super) struct Setup {
    /// Black's and White's.
    discs: [SquareSet; 2],
    /// The symbols that programs use in more than one way, each with its squares.
    marks: Vec<(char, SquareSet)>,
    /// The side to move, if words or a letter name it.
    pub side: Option<Color>,
    /// The colour of the disc that is shown as the last one played.
    pub last: Option<Color>,
}

impl Setup {
    /// A square that both sets hold is Black's.
    pub fn new(black: SquareSet, white: SquareSet, side: Option<Color>) -> Self {
        Self { discs: [black, white & !black], side, ..Self::default() }
    }

    pub fn from_symbols(symbols: &[char], side: Option<Color>) -> Self {
        let mut setup = Self { side, ..Self::default() };
        for (square, &symbol) in Square::all().zip(symbols) {
            let square = SquareSet::from(square);
            match (setup.marks.iter_mut().find(|(known, _)| *known == symbol), cell(symbol).flatten()) {
                (Some((_, squares)), _) => *squares = *squares | square,
                _ if matches!(symbol, '*' | '+' | '.') || !symbol.is_ascii() && is_mark(symbol) => {
                    setup.marks.push((symbol, square))
                }
                (_, Some(color)) => setup.discs[color as usize] = setup.discs[color as usize] | square,
                _ => {}
            }
        }
        // A `+` is an empty square beside circles, or where nothing else is.
        let has_circles = symbols.iter().any(|&symbol| !symbol.is_ascii() && cell(symbol).flatten().is_some());
        let has_blanks = symbols.iter().any(|&symbol| cell(symbol) == Some(None) && !is_mark(symbol));
        let has_black = !setup.discs[0].is_empty() || symbols.contains(&'*');
        if !has_blanks && (has_circles || has_black) {
            setup.marks.retain(|&(symbol, _)| symbol != '+');
        }
        let stands_for_black =
            |&(symbol, _): &(char, _)| symbol == '*' || !has_black && (symbol == '+' || CROSSES.contains(symbol));
        if let Some(at) = setup.marks.iter().position(stands_for_black).filter(|_| setup.discs[0].is_empty()) {
            setup.discs[0] = setup.marks.remove(at).1;
        }
        setup
    }

    pub fn has_discs_of(&self, other: &Self) -> bool {
        self.discs == other.discs
    }

    /// The side to move comes from words, the user's choice, marks, or the only side that can move, in that order.
    pub fn position(mut self, options: ReadOptions) -> Result<Position, NotationError> {
        let given = self.side.or(options.side);
        self.place_last_disc(given);
        let mut marked = None;
        for &(symbol, squares) in &self.marks {
            match self.movers_with(squares) {
                // Dots are the empty squares themselves, as often as they are marks among them.
                [None, None] if symbol == '.' => {}
                [None, None] => {
                    let cause = format!("\"{symbol}\" marks neither the legal moves nor the last disc; use X, O and -");
                    return Err(NotationError::of(ErrorKind::Ambiguous, cause));
                }
                _ if symbol == '.' && squares == self.with(Color::Black).board().empty() => {}
                [one, other] => marked = marked.or(one.xor(other)),
            }
        }
        let side = given.or(marked).or_else(|| self.evident_side(options.parity)).ok_or_else(|| {
            let cause = "the board does not say whose turn it is; add X or O after it, or give --side X, O or parity";
            NotationError::of(ErrorKind::Ambiguous, cause)
        })?;
        Ok(self.with(side))
    }

    fn evident_side(&self, trusts_parity: bool) -> Option<Color> {
        let by_parity = COLORS[self.with(Color::Black).empties() % 2];
        match COLORS.map(|side| !self.with(side).legal_moves().is_empty()) {
            [true, false] => Some(Color::Black),
            [false, true] => Some(Color::White),
            [true, true] if self.with(Color::Black) != Position::START => {
                self.last.map(|last| !last).or(trusts_parity.then_some(by_parity))
            }
            _ => Some(by_parity),
        }
    }

    /// A lone star or the like is the last disc, unless it is the only legal move. Its colour has to have a line of
    /// flipped discs beside it, and to leave the turn to the side that is given.
    fn place_last_disc(&mut self, given: Option<Color>) {
        let is_lone = |&(symbol, squares): &(char, SquareSet)| {
            squares.len() == 1
                && [FILLED_MARKS, HOLLOW_MARKS].concat().contains(symbol)
                && self.movers_with(squares) == [None; 2]
        };
        let Some(at) = self.marks.iter().position(is_lone) else { return };
        let (symbol, squares) = self.marks[at];
        let likelier = if FILLED_MARKS.contains(symbol) { Color::Black } else { Color::White };
        let placed = [likelier, !likelier].into_iter().find_map(|color| {
            let mut placed = Self { last: Some(color), ..self.clone() };
            placed.discs[color as usize] = self.discs[color as usize] | placed.marks.remove(at).1;
            let has_flipped = squares.into_iter().all(|square| starts_line(square, placed.discs[color as usize]));
            (has_flipped && (given != Some(color) || placed.with(!color).legal_moves().is_empty())).then_some(placed)
        });
        *self = placed.unwrap_or_else(|| self.clone());
    }

    /// Each side, if these are exactly its legal moves.
    fn movers_with(&self, squares: SquareSet) -> [Option<Color>; 2] {
        COLORS.map(|side| (self.with(side).legal_moves() == squares).then_some(side))
    }

    fn with(&self, side: Color) -> Position {
        Position::new(self.discs[0], self.discs[1], side).expect("the sets are disjoint")
    }
}

/// Whether two more of the discs follow the square in some direction.
fn starts_line(square: Square, discs: SquareSet) -> bool {
    let holds = |across: isize, down: isize| {
        let there = Square::at(square.column().wrapping_add_signed(across), square.row().wrapping_add_signed(down));
        there.is_some_and(|there| there != square && discs.contains(there))
    };
    (-1..=1).any(|across| (-1..=1).any(|down| holds(across, down) && holds(2 * across, 2 * down)))
}
