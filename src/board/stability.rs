//! Discs that can never be flipped again.

use super::SquareSet;

const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;
const TOP_AND_BOTTOM: u64 = 0xff00_0000_0000_00ff;
const RIM: u64 = LEFT | RIGHT | TOP_AND_BOTTOM;

/// For a row, a column and the two diagonals: the squares at which such a line ends.
pub const LINE_ENDS: [u64; 4] = [LEFT | RIGHT, TOP_AND_BOTTOM, RIM, RIM];
/// For the same lines, where a step towards higher bits lands if it has wrapped around the board.
pub const WRAPPED_UP: [u64; 4] = [LEFT, 0, LEFT, RIGHT];
/// And a step towards lower bits.
pub const WRAPPED_DOWN: [u64; 4] = [RIGHT, 0, RIGHT, LEFT];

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

/// Some of the stable ones among one side's `discs`: those that on each of their four lines lie at the rim, on a full
/// line, or next to a stable disc of their own colour. Those `known` already only make it quicker.
/// Other stable discs on the edges are left out, because a table of them saves few nodes except in lopsided solves.
#[inline(always)]
pub fn stable_discs(discs: SquareSet, empty: SquareSet, known: SquareSet) -> SquareSet {
    let (discs, empty) = (discs.bits(), empty.bits());
    let safe =
        |line: usize, stride| on_full_lines(empty, stride, WRAPPED_UP[line], WRAPPED_DOWN[line]) | LINE_ENDS[line];
    let (row, column, falling, rising) = (safe(0, 1), safe(1, 8), safe(2, 9), safe(3, 7));
    let mut stable = row & column & falling & rising & discs | known.bits();
    loop {
        // Shifts that wrap land on the rim, which is safe on that line anyway.
        let shielded = (row | stable << 1 | stable >> 1)
            & (column | stable << 8 | stable >> 8)
            & (falling | stable << 9 | stable >> 9)
            & (rising | stable << 7 | stable >> 7)
            & discs;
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
                let owner = !position.side_to_move();
                let stable = stable_discs(position.discs(owner), position.board().empty(), SquareSet::EMPTY);
                found += stable.len();
                assert!(game.turns().skip(ply).all(|(later, _)| later.discs(owner) & stable == stable));
            }
        }
        assert!(found > 10_000, "only {found} stable discs");
    }
}
