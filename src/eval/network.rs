//! A small quantised network over the pattern features.
//!
//! Each feature selects a row of weights. The rows of all the views are [pooled](super::pooling) into one, and a
//! small dense head, one for each phase of the game, turns that into a score and a prediction of the score's error.

use std::io;

use bytemuck::{Pod, Zeroable};

use super::estimate::{Estimate, Uncertainty};
use super::patterns::{Features, PADDED_ROWS, Patterns, TABLES, VIEWS};
use super::pooling::{FIRST_VIEWS, Pooling};
use crate::board::Score;
use crate::simd::{Backend, DOT_LANES};
use crate::support::pages::{Pages, zeroed_box};

/// The width of a row. Halving it raises the error by 1.7%.
pub const LANES: usize = 64;
/// The width of a head's hidden layer.
pub const HIDDEN: usize = 32;
/// How many heads there are.
pub const HEADS: usize = 14;

const BLOCKS: usize = HIDDEN / DOT_LANES;
/// With more, the sums would not fit the registers of AVX2.
const CHAINS: usize = 2;

/// The integer that stands for 1.0 in a row.
pub const ROW_ONE: f32 = 128.0;
/// The integer that stands for 1.0 among a head's hidden weights.
pub const HIDDEN_ONE: f32 = 1024.0;
/// The integer that stands for the usual error among the weights that predict the error.
pub const ERROR_ONE: f32 = 1024.0;
/// Hidden sums drop this many bits before the last layer, whose weights are in hundredths of a disc.
const HIDDEN_SHIFT: u32 = 8;
const OUTPUT_SHIFT: u32 = (ROW_ONE as u32 * HIDDEN_ONE as u32).ilog2() - HIDDEN_SHIFT;
const ERROR_SHIFT: u32 = OUTPUT_SHIFT + (ERROR_ONE as u32 / Uncertainty::USUAL.0 as u32).ilog2();

/// The head for a number of empty squares. Odd and even counts differ in who moves last, so they get their own.
#[inline(always)]
pub fn head_index(empties: usize) -> usize {
    (empties.saturating_sub(4) / 7).min(HEADS / 2 - 1) * 2 + empties % 2
}

/// A loop that is sure to be unrolled, which makes each table's start a constant and so removes the bounds checks.
macro_rules! for_each_table {
    (|$table:ident| $body:block) => {
        for_each_table!($table $body 0 1 2 3 4 5 6 7 8 9 10)
    };
    ($table:ident $body:block $($number:literal)+) => {
        const { assert!([$($number),+].len() == TABLES) };
        $(let $table = $number; $body)+
    };
}

/// A sum of rows, rectified, plus twice its square as far as `limit`.
#[inline(always)]
fn activated(sum: i16, limit: i16) -> i16 {
    /// With this factor, the high half of the product is twice the square in the units of a row.
    const SCALE: i16 = ((2 << 16) / ROW_ONE as i32).isqrt() as i16;
    let rectified = sum.max(0);
    let scaled = i32::from(rectified.min(limit) * SCALE);
    rectified + ((scaled * scaled) >> 16) as i16
}

/// The weights that one feature selects.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i8; LANES]);

/// The dense layers for one phase.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// By pair of inputs, then by block of outputs, as [`Backend::multiply_add`] wants them.
    hidden: [[[[i16; 2]; DOT_LANES]; BLOCKS]; LANES / 2],
    /// In units of `ROW_ONE * HIDDEN_ONE`.
    pub hidden_bias: [[i32; DOT_LANES]; BLOCKS],
    /// Hundredths of a disc for each hidden unit.
    pub output: [[i32; DOT_LANES]; BLOCKS],
}

impl Head {
    /// The weight from a lane to a hidden unit.
    pub fn hidden_weight(&mut self, lane: usize, unit: usize) -> &mut i16 {
        &mut self.hidden[lane / 2][unit / DOT_LANES][unit % DOT_LANES][lane % 2]
    }
}

/// The weights of the whole network.
pub struct Network {
    /// One for each feature value, then padding.
    pub rows: Pages<Row>,
    /// How the views are combined.
    pub pooling: Pooling,
    /// One for each phase.
    pub heads: Box<[Head; HEADS]>,
    /// For each head, what each hidden unit adds to the usual error.
    pub errors: Box<[[i32; HIDDEN]; HEADS]>,
}

impl Network {
    /// A network whose weights are all zero.
    pub fn zeroed(pooling: Pooling) -> io::Result<Self> {
        Ok(Self { rows: Pages::zeroed(PADDED_ROWS)?, pooling, heads: zeroed_box()?, errors: zeroed_box()? })
    }

    /// The sum of each pair of views after its nonlinearity, added up.
    ///
    /// Widening bytes is slow, so two lanes are added as one 16-bit word, and the odd ones once more on their own.
    /// Taking those away then leaves the even lanes.
    #[inline(always)]
    fn pooled(&self, features: &Features) -> [i16; LANES] {
        /// Makes an even lane unsigned, so that it borrows nothing from its neighbour.
        const BIAS: i16 = 128;
        let rows = &self.rows[..PADDED_ROWS];
        let mut pooled = [[0i16; LANES / 2]; 2];
        let (limit, second_views) = (self.pooling.square_limit(), self.pooling.second_views());
        for (index, first) in FIRST_VIEWS.into_iter().enumerate() {
            let (low, high) = (second_views[0][index] % VIEWS, second_views[1][index] % VIEWS);
            let (mut words, mut odd) = ([-BIAS * TABLES as i16; LANES / 2], [0i16; LANES / 2]);
            for_each_table!(|table| {
                let (mut pair, mut other) = (rows[features.row(table, first)], rows[features.row(table, low)]);
                other.0[LANES / 2..].copy_from_slice(&rows[features.row(table, high)].0[LANES / 2..]);
                for lane in 0..LANES {
                    // Training keeps weights within half the range, so the pair fits a byte.
                    pair.0[lane] = pair.0[lane].wrapping_add(other.0[lane]);
                }
                let pair: [i16; LANES / 2] = bytemuck::cast(pair);
                for lane in 0..LANES / 2 {
                    words[lane] = words[lane].wrapping_add(pair[lane] ^ BIAS);
                    odd[lane] = odd[lane].wrapping_add(pair[lane] >> 8);
                }
            });
            for lane in 0..LANES / 2 {
                pooled[0][lane] += activated(words[lane].wrapping_sub(odd[lane] << 8), limit);
                pooled[1][lane] += activated(odd[lane], limit);
            }
        }
        let mut in_order = [0; LANES];
        for lane in 0..LANES / 2 {
            (in_order[2 * lane], in_order[2 * lane + 1]) = (pooled[0][lane], pooled[1][lane]);
        }
        in_order
    }

    /// Starts loading the rows of the shapes. They seldom lie in the nearest caches, and the sums alone would ask for
    /// only a few at a time.
    #[inline(always)]
    pub fn prefetch(&self, backend: impl Backend, patterns: &Patterns) {
        let rows = &self.rows[..PADDED_ROWS];
        for_each_table!(|table| {
            for view in 0..VIEWS {
                if let Some(row) = patterns.row(table, view) {
                    backend.prefetch(&rows[row]);
                }
            }
        });
    }

    /// The value for the side to move, and its likely error.
    #[inline(always)]
    pub fn estimate(&self, backend: impl Backend, features: &Features, empties: usize) -> Estimate {
        let pooled = self.pooled(features);
        // Spreading an input over a vector is free from memory. The compiler would take two shuffles to do it.
        let pooled = std::hint::black_box(&pooled);
        let (head, errors) = (&self.heads[head_index(empties)], &self.errors[head_index(empties)]);
        // Each multiplication waits for the sum before it, so the inputs are shared out among several sums.
        let mut sums = [[[0; DOT_LANES]; BLOCKS]; CHAINS];
        sums[0] = head.hidden_bias;
        let (inputs, weights) =
            (pooled.as_chunks::<2>().0.as_chunks::<CHAINS>().0, head.hidden.as_chunks::<CHAINS>().0);
        for (inputs, weights) in inputs.iter().zip(weights) {
            for chain in 0..CHAINS {
                for block in 0..BLOCKS {
                    backend.multiply_add(&mut sums[chain][block], inputs[chain], &weights[chain][block]);
                }
            }
        }
        let mut hidden = sums[0];
        for other in &sums[1..] {
            for (sum, part) in hidden.as_flattened_mut().iter_mut().zip(other.as_flattened()) {
                *sum = sum.wrapping_add(*part);
            }
        }
        let (hidden, output) = (hidden.as_flattened(), head.output.as_flattened());
        let (mut value, mut error) = (0i32, 0i32);
        for unit in 0..HIDDEN {
            let active = hidden[unit].max(0) >> HIDDEN_SHIFT;
            value = value.wrapping_add(active.wrapping_mul(output[unit]));
            error = error.wrapping_add(active.wrapping_mul(errors[unit]));
        }
        Estimate {
            value: Score::from_centidiscs(value >> OUTPUT_SHIFT),
            uncertainty: Uncertainty::above_usual(error >> ERROR_SHIFT),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::board::{Square, Symmetry, random};
    use crate::eval::patterns::ROWS;

    /// The other view that sees a1 where this one does, or that sees it where this one sees h1.
    fn partner(view: usize, by_edge: bool) -> usize {
        let seen = |view: usize, square| Symmetry::ALL[view].square(Square::wrapping(square));
        let second_square = if by_edge { 6 } else { 8 };
        (0..VIEWS).find(|&other| seen(other, 1) == seen(view, second_square)).unwrap()
    }

    #[test]
    fn rows_added_in_words_equal_rows_added_lane_by_lane() {
        let mut network = Network::zeroed(Pooling::Corners).unwrap();
        random::generator(1).fill(bytemuck::cast_slice_mut::<Row, u8>(&mut network.rows[..ROWS]));
        for seed in 0..200 {
            let has_edges = seed % 2 == 1;
            network.pooling = if has_edges { Pooling::CornersAndEdges } else { Pooling::Corners };
            let board = random::position(seed, 1 + seed as usize % 59).board();
            let features = Features::new(board, &Patterns::new(board), board.moves(), board.passed().moves());
            let weight = |table, view, lane: usize| network.rows[features.row(table, view)].0[lane];
            let activated = |view, lane| {
                let other = partner(view, has_edges && lane >= LANES / 2);
                let pair = |table| weight(table, view, lane).wrapping_add(weight(table, other, lane));
                let sum = (0..TABLES).map(|table| i32::from(pair(table))).sum::<i32>().max(0);
                sum + if has_edges { 2 * sum.min(511).pow(2) / ROW_ONE as i32 } else { 0 }
            };
            // Each pair is met from both of its views.
            let plain = std::array::from_fn(|lane| (0..VIEWS).map(|view| activated(view, lane)).sum::<i32>() / 2);
            assert_eq!(network.pooled(&features).map(i32::from), plain);
        }
    }
}
