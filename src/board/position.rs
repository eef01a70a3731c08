//! Positions with a side to move, and the moves between them.

use std::fmt;
use std::ops::Not;

use super::{Board, Discs, Square, SquareSet, Symmetry};

/// One of the two sides. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// Written `X`.
    Black,
    /// Written `O`.
    White,
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// `Black` or `White`.
impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// What a side does with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A disc is placed.
    Play(Square),
    /// The side has no move, and the other one has.
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Play(square) => Some(square),
            Self::Pass => None,
        }
    }

    /// The same move on a rotated or reflected board.
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        self.square().map_or(Self::Pass, |square| Self::Play(symmetry.square(square)))
    }
}

/// `f5` or `pass`.
impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(square) => square.fmt(out),
            Self::Pass => out.pad("pass"),
        }
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// Neither side has a move.
    #[error("the game is already over")]
    GameOver,
    /// The square holds a disc.
    #[error("{0} is occupied")]
    Occupied(Square),
    /// The square would flip nothing for this side, whose legal moves follow.
    #[error("{0} is not legal for {1}; legal moves are {2}")]
    NoFlips(Square, Color, SquareSet),
    /// This side has no move and has to pass.
    #[error("{0} has no move and must pass")]
    MustPass(Color),
    /// This side has these moves, so it may not pass.
    #[error("{0} cannot pass; legal moves are {1}")]
    CannotPass(Color, SquareSet),
}

/// Why two bitboards are no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// Both sides have a disc on these squares.
    #[error("the bitboards overlap: both sides have a disc on {0}")]
    Overlap(SquareSet),
}

/// The discs on the board and the side to move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    board: Board,
    side: Color,
}

impl Position {
    /// The usual start.
    pub const START: Self =
        Self { board: Board { mover: 0x0008_1000_0000, opponent: 0x0010_0800_0000 }, side: Color::Black };

    /// Any set-up position, unless the two sides share a square.
    pub fn new(black: SquareSet, white: SquareSet, side: Color) -> Option<Self> {
        let for_black = Board { mover: black.bits(), opponent: white.bits() };
        let board = if side == Color::Black { for_black } else { for_black.passed() };
        (black & white).is_empty().then_some(Self { board, side })
    }

    /// The position in which `side` is to move and has the discs of `mover`. Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
    ///
    /// # Errors
    /// If the two sides share a square.
    pub fn from_bitboards(mover: u64, opponent: u64, side: Color) -> Result<Self, PositionError> {
        match mover & opponent {
            0 => Ok(Self { board: Board { mover, opponent }, side }),
            shared => Err(PositionError::Overlap(SquareSet::from_bits(shared))),
        }
    }

    /// The discs of the side to move and of its opponent, as [`from_bitboards`](Self::from_bitboards) takes them.
    pub fn bitboards(self) -> (u64, u64) {
        (self.board.mover, self.board.opponent)
    }

    /// The discs as the search sees them. Unstable.
    #[doc(hidden)]
    pub fn board(self) -> Board {
        self.board
    }

    /// Whose turn it is, even if that side has to pass.
    pub fn side_to_move(self) -> Color {
        self.side
    }

    /// One side's discs.
    pub fn discs(self, color: Color) -> SquareSet {
        SquareSet::from_bits(if color == self.side { self.board.mover } else { self.board.opponent })
    }

    /// The disc on a square, if there is one.
    pub fn disc_at(self, square: Square) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// How many squares are empty.
    pub fn empties(self) -> usize {
        self.board.empty().len()
    }

    /// The squares that the side to move can play.
    pub fn legal_moves(self) -> SquareSet {
        self.board.moves()
    }

    /// Whether the side to move has no move while the other side has one.
    pub fn must_pass(self) -> bool {
        self.legal_moves().is_empty() && !self.board.passed().moves().is_empty()
    }

    /// Whether neither side has a move.
    pub fn is_over(self) -> bool {
        self.legal_moves().is_empty() && self.board.passed().moves().is_empty()
    }

    /// A side's lead if the game ends here. Empty squares go to the winner.
    pub fn result_for(self, color: Color) -> Discs {
        if color == self.side { self.board.result() } else { -self.board.result() }
    }

    /// The position after a move. A forced pass has to be played; [`Game`](super::Game) can fill it in.
    ///
    /// # Errors
    /// If the rules do not allow the move.
    pub fn play(self, mv: Move) -> Result<Self, IllegalMove> {
        self.after(mv).ok_or_else(|| self.refusal(mv))
    }

    /// None if the rules do not allow the move.
    #[inline(always)]
    pub(super) fn after(self, mv: Move) -> Option<Self> {
        let board = match mv {
            Move::Pass => self.must_pass().then(|| self.board.passed()),
            Move::Play(square) => Some(self.board.flips(square))
                .filter(|flips| !flips.is_empty() && self.board.empty().contains(square))
                .map(|flips| self.board.after(square, flips)),
        };
        board.map(|board| Self { board, side: !self.side })
    }

    #[cold]
    fn refusal(self, mv: Move) -> IllegalMove {
        let legal = self.legal_moves();
        match mv {
            _ if self.is_over() => IllegalMove::GameOver,
            Move::Pass => IllegalMove::CannotPass(self.side, legal),
            Move::Play(square) if self.disc_at(square).is_some() => IllegalMove::Occupied(square),
            Move::Play(_) if legal.is_empty() => IllegalMove::MustPass(self.side),
            Move::Play(square) => IllegalMove::NoFlips(square, self.side, legal),
        }
    }

    /// Every legal move with the position it leads to: just a pass if that is forced, and nothing once the game is over.
    pub fn successors(self) -> impl Iterator<Item = (Move, Self)> {
        let moves = self.legal_moves().map(Move::Play).chain(self.must_pass().then_some(Move::Pass));
        moves.filter_map(move |mv| Some((mv, self.play(mv).ok()?)))
    }

    /// The position rotated or reflected.
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        let moved = |discs| symmetry.squares(SquareSet::from_bits(discs)).bits();
        Self { board: Board { mover: moved(self.board.mover), opponent: moved(self.board.opponent) }, ..self }
    }

    /// The one form that this position shares with all its rotations and reflections.
    pub fn canonical(self) -> Self {
        self.canonical_with_symmetry().0
    }

    /// The [`canonical`](Self::canonical) form, and the first of [`Symmetry::ALL`] that turns this position into it.
    /// That symmetry's [`inverse`](Symmetry::inverse) brings the form and its moves back.
    ///
    /// ```
    /// let position = outflank::notation::parse_game("f5d6")?.position();
    /// let (form, symmetry) = position.canonical_with_symmetry();
    /// assert_eq!(form.transformed(symmetry.inverse()), position);
    /// for (turn, _) in form.successors() {
    ///     assert!(position.play(turn.transformed(symmetry.inverse())).is_ok());
    /// }
    /// # Ok::<(), outflank::notation::NotationError>(())
    /// ```
    pub fn canonical_with_symmetry(self) -> (Self, Symmetry) {
        let (movers, opponents) = (Symmetry::images(self.board.mover), Symmetry::images(self.board.opponent));
        let (mut least, mut chosen) = (u128::MAX, 0);
        for index in 0..8 {
            // One number in the order of boards, so that the choice needs no branch.
            let form = u128::from(movers[index]) << 64 | u128::from(opponents[index]);
            (least, chosen) = std::hint::select_unpredictable(form < least, (form, index), (least, chosen));
        }
        let board = Board { mover: movers[chosen], opponent: opponents[chosen] };
        (Self { board, ..self }, Symmetry::ALL[chosen])
    }
}

/// 64 of `X`, `O` and `-` from a1 to h8, a space, and the side to move.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = [b'-'; 66];
        text[64] = b' ';
        text[65] = if self.side == Color::Black { b'X' } else { b'O' };
        self.discs(Color::Black).for_each(|square| text[square.index()] = b'X');
        self.discs(Color::White).for_each(|square| text[square.index()] = b'O');
        out.pad(str::from_utf8(&text).expect("the letters are ASCII"))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
