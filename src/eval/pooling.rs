//! How the network combines its eight views. They are summed in pairs, and each sum passes a nonlinearity, which
//! lets the shapes of a pair interact.

use super::patterns::VIEWS;

/// One view from each pair, whichever way they are paired: those that turn the board and do not mirror it.
pub const FIRST_VIEWS: [usize; VIEWS / 2] = [0, 3, 5, 6];
/// For each of the first views, the other one from its corner.
const SAME_CORNER: [usize; VIEWS / 2] = [1, 2, 4, 7];
/// For each of the first views, the one from the other end of its edge.
const SAME_EDGE: [usize; VIEWS / 2] = [2, 7, 1, 4];

/// The pairs and the nonlinearity that a network was trained with. Its number is what a weights file stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pooling {
    /// Every lane is summed by corner and rectified, as in files before version 5.
    Corners = 1,
    /// The second half of the lanes is summed by edge, and a positive sum *x* becomes *x* + 2*x*².
    CornersAndEdges = 2,
}

impl Pooling {
    /// The one with this number.
    pub fn numbered(number: u32) -> Option<Self> {
        [Self::Corners, Self::CornersAndEdges].into_iter().find(|&pooling| pooling as u32 == number)
    }

    /// For each half of the lanes, the views that are added to the [`FIRST_VIEWS`].
    #[inline(always)]
    pub fn second_views(self) -> [&'static [usize; VIEWS / 2]; 2] {
        [&SAME_CORNER, if self == Self::Corners { &SAME_CORNER } else { &SAME_EDGE }]
    }

    /// The largest sum that is squared, in the units of a row. A larger one adds the square of this.
    #[inline(always)]
    pub fn square_limit(self) -> i16 {
        if self == Self::Corners { 0 } else { 511 }
    }
}
