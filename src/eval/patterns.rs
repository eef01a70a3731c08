//! What the learned models see of a board: the contents of fixed groups of squares, and where each side can move.
//!
//! Each of the eight symmetries gives one *view* of the board, and every view reads the same shapes from the same
//! tables of rows. Turning the board only permutes the views, so the models are exactly symmetric.

use crate::board::{Board, Square, SquareSet, Symmetry};

/// One for each symmetry. Views 2c and 2c + 1 look out from corner c.
pub const VIEWS: usize = 8;

/// The groups of squares that a view reads, by index, as seen from a1. Each further one saves about 0.4% of the error
/// and costs at least 3% of a search's time.
const SHAPES: [&[u32]; 8] = [
    &[0, 1, 2, 3, 4, 5, 6, 7, 9],       // the edge and b2
    &[0, 1, 2, 3, 8, 9, 10, 17, 18],    // the corner block
    &[8, 9, 10, 11, 12, 13, 14, 15, 1], // the second row and b1
    &[0, 9, 18, 27, 36, 45, 54, 63],    // the long diagonal
    &[16, 17, 18, 19, 20, 21, 22, 23],  // the third row
    &[2, 3, 4, 10, 11, 12, 19, 20, 27], // the middle of the edge and what lies behind it
    &[1, 10, 19, 28, 37, 46, 55, 8],    // the diagonals through b1
    &[2, 11, 20, 29, 38, 47, 9, 16],    // the diagonals through c1
];

/// The squares on which a view notes each side's legal moves: its eighth of the board.
const OCTANT: [u32; 9] = [0, 1, 2, 3, 9, 10, 11, 18, 19];

const PLACEMENTS: usize = SHAPES.len() * VIEWS;

/// How many shapes version 1 of the weights file has.
const FIRST_SHAPES: usize = 6;
/// Its tables: those shapes, the mover's moves, the opponent's moves, and the count of empty squares.
pub const FIRST_TABLES: usize = FIRST_SHAPES + 3;
/// Those, then the other shapes. A model with fewer tables is one whose later rows are zero.
pub const TABLES: usize = SHAPES.len() + 3;

/// The number of a table's shape, if it has one.
#[inline(always)]
const fn shape_of(table: usize) -> Option<usize> {
    match table {
        ..FIRST_SHAPES => Some(table),
        FIRST_SHAPES..FIRST_TABLES => None,
        _ => Some(table - FIRST_TABLES + FIRST_SHAPES),
    }
}

/// How many squares a table's shape has, if it has a shape.
pub const fn shape_squares(table: usize) -> Option<usize> {
    match shape_of(table) {
        Some(shape) => Some(SHAPES[shape].len()),
        None => None,
    }
}

/// Where each table starts among all the rows; the last entry is where they end.
pub const TABLE_STARTS: [usize; TABLES + 1] = {
    let mut starts = [0; TABLES + 1];
    let mut table = 0;
    while table < TABLES {
        let rows = match shape_squares(table) {
            Some(squares) => 3usize.pow(squares as u32),
            None if table < FIRST_TABLES - 1 => 1 << OCTANT.len(),
            None => 65 * 17,
        };
        starts[table + 1] = starts[table] + rows;
        table += 1;
    }
    starts
};

/// How many rows there are in all.
pub const ROWS: usize = TABLE_STARTS[TABLES];

/// An array of this many rows can be indexed by any table's start plus any `u16` with no bounds check.
pub const PADDED_ROWS: usize = ROWS + (1 << 16);

/// For each square, its place value in each placement. The extra last entry is all zeros.
static PLACE_VALUES: [Patterns; 65] = {
    let mut values = [Patterns([0; PLACEMENTS]); 65];
    let mut placement = 0;
    while placement < PLACEMENTS {
        let (shape, view) = (SHAPES[placement / VIEWS], Symmetry::ALL[placement % VIEWS]);
        let mut digit = 0;
        while digit < shape.len() {
            values[view.square(Square::wrapping(shape[digit])).index()].0[placement] = 3u16.pow(digit as u32);
            digit += 1;
        }
        placement += 1;
    }
    values
};

/// The patterns of an empty board.
const EMPTY: Patterns = {
    let mut empty = Patterns([0; PLACEMENTS]);
    let mut placement = 0;
    while placement < PLACEMENTS {
        empty.0[placement] = (3u32.pow(SHAPES[placement / VIEWS].len() as u32) / 2) as u16;
        placement += 1;
    }
    empty
};

/// For a row of the board and the squares set in it, the bits that they set in each view's octant.
static OCTANT_BITS: [[[u16; VIEWS]; 256]; 8] = {
    let mut bits = [[[0; VIEWS]; 256]; 8];
    let mut entry = 0;
    while entry < VIEWS * OCTANT.len() * 256 {
        let (view, digit, row_bits) = (entry % VIEWS, entry / VIEWS % OCTANT.len(), entry / VIEWS / OCTANT.len());
        let square = Symmetry::ALL[view].square(Square::wrapping(OCTANT[digit]));
        bits[square.row()][row_bits][view] |= ((row_bits >> square.column() & 1) << digit) as u16;
        entry += 1;
    }
    bits
};

/// The contents of each shape in each view as a base-3 number: 0 for the mover, 1 for empty, 2 for the opponent.
/// The loops over it are of fixed length, so that they become a few SIMD instructions on every back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Patterns([u16; PLACEMENTS]);

impl Patterns {
    /// Reads a board from scratch.
    #[inline(always)]
    pub fn new(board: Board) -> Self {
        let mut patterns = EMPTY;
        for square in SquareSet::from_bits(board.mover) {
            patterns.add(square.index(), -1);
        }
        for square in SquareSet::from_bits(board.opponent) {
            patterns.add(square.index(), 1);
        }
        patterns
    }

    #[inline(always)]
    fn add(&mut self, square_or_none: usize, change: i16) {
        for placement in 0..PLACEMENTS {
            let step = PLACE_VALUES[square_or_none].0[placement].wrapping_mul(change as u16);
            self.0[placement] = self.0[placement].wrapping_add(step);
        }
    }

    /// The index of a view's row in a table, among all the rows, if the table is that of a shape.
    #[inline(always)]
    pub fn row(&self, table: usize, view: usize) -> Option<usize> {
        shape_of(table).map(|shape| TABLE_STARTS[table] + usize::from(self.0[shape * VIEWS + view]))
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        let mut passed = *self;
        for placement in 0..PLACEMENTS {
            passed.0[placement] = (2 * EMPTY.0[placement]).wrapping_sub(self.0[placement]);
        }
        passed
    }

    /// The patterns after a move, with the other side to move.
    #[inline(always)]
    pub fn after(&self, square: Square, flips: SquareSet) -> Self {
        /// Most moves flip no more, and adding zeros is cheaper than a mispredicted loop.
        const USUAL_FLIPS: usize = 4;
        let mut next = self.passed();
        next.add(square.index(), 1);
        let mut flips = flips.bits();
        loop {
            for _ in 0..USUAL_FLIPS {
                next.add(flips.trailing_zeros() as usize, 2);
                flips &= flips.wrapping_sub(1);
            }
            if flips == 0 {
                return next;
            }
        }
    }
}

/// The row of each table that each view selects.
#[derive(Clone, Copy)]
pub struct Features([[u16; VIEWS]; TABLES]);

impl Features {
    /// The features of a board whose patterns and legal moves are known.
    #[inline(always)]
    pub fn new(board: Board, patterns: &Patterns, moves: SquareSet, opponent_moves: SquareSet) -> Self {
        let mut rows = [[0; VIEWS]; TABLES];
        let (first, others) = patterns.0.as_chunks().0.split_at(FIRST_SHAPES);
        rows[..FIRST_SHAPES].copy_from_slice(first);
        rows[FIRST_TABLES..].copy_from_slice(others);
        rows[FIRST_SHAPES] = octants(moves);
        rows[FIRST_SHAPES + 1] = octants(opponent_moves);
        let empty = board.empty();
        for (view, row) in rows[FIRST_SHAPES + 2].iter_mut().enumerate() {
            let nearby = (empty & Symmetry::ALL[view].square(Square::wrapping(0)).quadrant()).len();
            *row = 17 * empty.len() as u16 + nearby as u16;
        }
        Self(rows)
    }

    /// The index of a view's row in a table, among all the rows.
    #[inline(always)]
    pub fn row(&self, table: usize, view: usize) -> usize {
        TABLE_STARTS[table] + usize::from(self.0[table][view])
    }
}

#[inline(always)]
fn octants(squares: SquareSet) -> [u16; VIEWS] {
    let mut views = [0; VIEWS];
    for (row, bits) in squares.bits().to_le_bytes().into_iter().enumerate() {
        for view in 0..VIEWS {
            views[view] |= OCTANT_BITS[row][usize::from(bits)][view];
        }
    }
    views
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Move, plain, random};

    fn plain_patterns(board: Board) -> Patterns {
        Patterns(std::array::from_fn(|placement| {
            let squares = SHAPES[placement / VIEWS].iter().rev();
            squares.fold(0, |number, &index| {
                let bit = Symmetry::ALL[placement % VIEWS].square(Square::wrapping(index)).bit();
                3 * number + 1 + u16::from(board.opponent & bit != 0) - u16::from(board.mover & bit != 0)
            })
        }))
    }

    #[test]
    fn incremental_patterns_equal_ones_read_square_by_square() {
        for seed in 0..40 {
            let game = random::game(&mut random::generator(seed), 0);
            let mut patterns = Patterns::new(game.start().board());
            for (position, mv) in game.turns() {
                assert_eq!(patterns, plain_patterns(position.board()));
                assert_eq!(patterns, Patterns::new(position.board()));
                patterns = match mv {
                    Move::Play(square) => patterns.after(square, plain::flips(position.board(), square)),
                    Move::Pass => patterns.passed(),
                };
            }
        }
    }
}
