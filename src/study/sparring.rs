//! A person's game against the engine.

use crate::board::{Color, Game, IllegalMove, Move, Position};
use crate::book::{Book, BookError};
use crate::engine::{DEFAULT_MOVE_TIME, Engine, Limits, Line, Skill, StopSignal};
use crate::notation::Record;
use crate::review::{Progress, Review, ReviewError, Settings};

pub struct GameWithEngine {
    engine: Engine,
    pub opponent: Skill,
    book: Option<Book>,
    pub person: Color,
    game: Game,
    /// The game as it was before each `undo` since the person's last move.
    undone: Vec<Game>,
}

impl GameWithEngine {
    pub fn new(engine: Engine, opponent: Skill, book: Option<Book>, person: Color, game: Game) -> Self {
        Self { engine, opponent, book, person, game, undone: Vec::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays the person's move.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.game.play(mv).map(|()| self.undone.clear())
    }

    /// Plays the engine's move or either side's forced pass. There is none if the person has a move or the game is over.
    ///
    /// # Errors
    /// If the book turns out to be damaged. It is given up, so the next call has a move.
    pub fn reply(&mut self) -> Result<Option<Move>, BookError> {
        let (position, limits, stop) = (self.game.position(), Limits::for_time(DEFAULT_MOVE_TIME), StopSignal::new());
        let Self { engine, opponent, .. } = self;
        let mv = match self.book.clone() {
            _ if position.must_pass() => Some(Move::Pass),
            _ if position.is_over() || position.side_to_move() == self.person => None,
            None => opponent.choose(engine, position, &limits, &stop, |_| {}).best_move(),
            Some(book) => {
                let choice = opponent.choose_with_book(engine, &book, position, &limits, &stop, |_| {});
                choice.inspect_err(|_| self.book = None)?.report.best_move()
            }
        };
        Ok(mv.inspect(|&mv| self.game.play(mv).expect("the engine's moves are legal")))
    }

    /// The best line at full strength.
    pub fn hint(&mut self) -> Line {
        self.engine.search(self.game.position(), &Limits::for_time(DEFAULT_MOVE_TIME)).best().clone()
    }

    /// Goes back to before the person's last move, and tells whether there is one.
    pub fn undo(&mut self) -> bool {
        let is_own = |(position, mv): (Position, Move)| position.side_to_move() == self.person && mv != Move::Pass;
        let Some(length) = self.game.turns().rposition(is_own) else { return false };
        self.undone.push(self.game.clone());
        while self.game.moves().len() > length {
            self.game.undo();
        }
        true
    }

    /// Takes back the last `undo`, with the reply that the engine gave then.
    pub fn redo(&mut self) -> bool {
        self.undone.pop().map(|game| self.game = game).is_some()
    }

    /// The game so far, with the engine's name and level.
    pub fn record(&self) -> Record {
        let mut record = Record::from(self.game.clone());
        let engine = if self.person == Color::Black { &mut record.white } else { &mut record.black };
        *engine = Some(format!("Outflank level {}", self.opponent.level));
        record
    }

    pub fn review(&self, progress: impl FnMut(Progress<'_>)) -> Result<Review, ReviewError> {
        let (options, book) = (self.engine.options(), self.book.as_ref());
        super::review(options, book, &self.record(), &Settings::default(), &StopSignal::new(), progress)
    }
}
