//! A small quantised network over the pattern features.
//!
//! Each feature selects a row of weights. The rows of the two views from a corner are summed and rectified, which
//! lets the shapes around that corner interact. The four corners are summed in turn, and a small dense head, one
//! for each phase of the game, turns the sum into a score. Squared, clipped or pairwise activations are no more accurate.

use std::io;

use bytemuck::{Pod, Zeroable};

use super::patterns::{Features, PADDED_ROWS, TABLES, VIEWS};
use crate::board::Score;
use crate::simd::{Backend, DOT_LANES};
use crate::support::pages::{Pages, zeroed_box};

/// The width of a row. Half of it costs 1.7% more error.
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
/// Hidden sums drop this many bits before the last layer, whose weights are in hundredths of a disc.
const HIDDEN_SHIFT: u32 = 8;
const OUTPUT_SHIFT: u32 = (ROW_ONE as u32 * HIDDEN_ONE as u32).ilog2() - HIDDEN_SHIFT;

/// The head for a number of empty squares. Odd and even counts differ in who moves last, so they get their own.
#[inline(always)]
pub fn head_index(empties: usize) -> usize {
    (empties.saturating_sub(4) / 7).min(HEADS / 2 - 1) * 2 + empties % 2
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
    /// One for each phase.
    pub heads: Box<[Head; HEADS]>,
}

impl Network {
    /// A network whose weights are all zero.
    pub fn zeroed() -> io::Result<Self> {
        Ok(Self { rows: Pages::zeroed(PADDED_ROWS)?, heads: zeroed_box()? })
    }

    /// The value for the side to move.
    #[inline(always)]
    pub fn value(&self, backend: impl Backend, features: &Features, empties: usize) -> Score {
        let rows = &self.rows[..PADDED_ROWS];
        let mut pooled = [0i16; LANES];
        for corner in 0..VIEWS / 2 {
            let mut sum = [0i16; LANES];
            for table in 0..TABLES {
                let (a, b) = (&rows[features.row(table, 2 * corner)], &rows[features.row(table, 2 * corner + 1)]);
                for (lane, sum) in sum.iter_mut().enumerate() {
                    // Training keeps weights within half the range, so the pair fits a byte.
                    *sum = sum.wrapping_add(i16::from(a.0[lane].wrapping_add(b.0[lane])));
                }
            }
            for lane in 0..LANES {
                pooled[lane] = pooled[lane].wrapping_add(sum[lane].max(0));
            }
        }

        let head = &self.heads[head_index(empties)];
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
        let mut total = 0i32;
        for (sum, weight) in hidden.as_flattened().iter().zip(head.output.as_flattened()) {
            total = total.wrapping_add(((*sum).max(0) >> HIDDEN_SHIFT).wrapping_mul(*weight));
        }
        Score::from_centidiscs(total >> OUTPUT_SHIFT)
    }
}
