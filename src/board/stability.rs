//! Discs that can never be flipped again.

use super::bitboard::INNER_COLUMNS;
use super::{Board, SquareSet};

const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;
const TOP_AND_BOTTOM: u64 = 0xff00_0000_0000_00ff;
const RIM: u64 = LEFT | RIGHT | TOP_AND_BOTTOM;

/// The squares whose line in one direction is full. `stride` is the distance between the line's bits,
/// and a step towards higher bits must not land in `wrapped_up`, nor one towards lower bits in `wrapped_down`.
#[inline(always)]
fn on_full_lines(empty: u64, stride: u32, wrapped_up: u64, wrapped_down: u64) -> u64 {
    let (mut up, mut down, mut may_go_up, mut may_go_down) = (empty, empty, !wrapped_up, !wrapped_down);
    for distance in [stride, 2 * stride, 4 * stride] {
        up |= may_go_up & up << distance;
        down |= may_go_down & down >> distance;
        may_go_up &= may_go_up << distance;
        may_go_down &= may_go_down >> distance;
    }
    !(up | down)
}

/// Some of the opponent's stable discs: those that on each of their four lines
/// lie at the rim, on a full line, or next to a stable disc of their own colour.
/// A table of the other stable discs on edges would save a solve only 0.1% of its nodes.
#[inline(always)]
pub fn stable_opponent_discs(board: Board) -> SquareSet {
    let empty = board.empty().bits();
    let row = on_full_lines(empty, 1, LEFT, RIGHT) | !INNER_COLUMNS;
    let column = on_full_lines(empty, 8, 0, 0) | TOP_AND_BOTTOM;
    let falling = on_full_lines(empty, 9, LEFT, RIGHT) | RIM;
    let rising = on_full_lines(empty, 7, RIGHT, LEFT) | RIM;
    let mut stable = row & column & falling & rising & board.opponent;
    loop {
        // Shifts that wrap land on the rim, which is safe on that line anyway.
        let shielded = (row | stable << 1 | stable >> 1)
            & (column | stable << 8 | stable >> 8)
            & (falling | stable << 9 | stable >> 9)
            & (rising | stable << 7 | stable >> 7)
            & board.opponent;
        if shielded == stable {
            return SquareSet::from_bits(stable);
        }
        stable = shielded;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::random;

    #[test]
    fn stable_discs_keep_their_colour_to_the_end() {
        let mut found = 0;
        for seed in 0..500 {
            let game = random::game(&mut random::generator(seed), 0);
            for (ply, (position, _)) in game.turns().enumerate() {
                let (stable, owner) = (stable_opponent_discs(position.board()), !position.side_to_move());
                found += stable.len();
                assert!(game.turns().skip(ply).all(|(later, _)| later.discs(owner) & stable == stable));
            }
        }
        assert!(found > 10_000, "only {found} stable discs");
    }
}
