//! A game: a start position and the legal moves played from it.

use super::{IllegalMove, Move, Position, Symmetry};

/// A start position and the moves played from it. Passes are always recorded, even when they were not announced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    moves: Vec<Move>,
    /// The position before each move.
    earlier: Vec<Position>,
    position: Position,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { moves: Vec::new(), earlier: Vec::new(), position: start }
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.earlier.first().copied().unwrap_or(self.position)
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The moves, passes included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position it was played in.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = (Position, Move)> + ExactSizeIterator + '_ {
        self.earlier.iter().copied().zip(self.moves.iter().copied())
    }

    /// Plays a move. If the side to move has to pass and the move is a square, the pass is played first.
    ///
    /// # Errors
    /// If the rules do not allow the move. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let Some(next) = self.position.after(mv) else { return self.play_after_pass(mv) };
        self.push(mv, next);
        Ok(())
    }

    #[cold]
    fn play_after_pass(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let passed = self.position.after(Move::Pass);
        let next = passed.unwrap_or(self.position).play(mv)?;
        passed.into_iter().for_each(|passed| self.push(Move::Pass, passed));
        self.push(mv, next);
        Ok(())
    }

    /// Takes back the last move, which may be a pass.
    pub fn undo(&mut self) -> Option<Move> {
        self.position = self.earlier.pop()?;
        self.moves.pop()
    }

    /// The same game on a rotated or reflected board. Its start is transformed too.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self {
            moves: self.moves.iter().map(|mv| mv.transformed(symmetry)).collect(),
            earlier: self.earlier.iter().map(|position| position.transformed(symmetry)).collect(),
            position: self.position.transformed(symmetry),
        }
    }

    #[inline(always)]
    fn push(&mut self, mv: Move, next: Position) {
        if self.moves.len() == self.moves.capacity() {
            self.grow();
        }
        self.moves.push(mv);
        self.earlier.push(std::mem::replace(&mut self.position, next));
    }

    #[cold]
    fn grow(&mut self) {
        /// A game that outgrows an opening gets room for all its moves and a few passes at once.
        const OPENING: usize = 8;
        let room = if self.moves.len() < OPENING { OPENING } else { self.position.empties() + 3 };
        self.moves.reserve_exact(room);
        self.earlier.reserve_exact(room);
    }
}

/// A game from the usual start.
impl Default for Game {
    fn default() -> Self {
        Self::new(Position::START)
    }
}
