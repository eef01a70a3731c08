//! What was played from a position, and how it went.

use std::cmp::Reverse;

use super::date::Date;
use super::store::Visit;
use super::{Database, Filter};
use crate::board::{Color, Game, Move, Position, Symmetry};
use crate::book::{opening_name, position_name};
use crate::engine::{ALL_LINES, Engine, Limits, Line, StopSignal};
use crate::notation::{Outcome, Record};

/// The results of some games, for the side to move in the position explored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All of them, also those with no result.
    pub games: u64,
    /// Those that it won.
    pub wins: u64,
    /// Those that it drew.
    pub draws: u64,
    /// Those that it lost.
    pub losses: u64,
    with_margin: u64,
    margins: i64,
}

impl Tally {
    /// Its mean lead in discs, over the games whose margin is known.
    pub fn mean(&self) -> Option<f64> {
        (self.with_margin > 0).then(|| self.margins as f64 / self.with_margin as f64)
    }

    /// The same games for the other side.
    pub(crate) fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, margins: -self.margins, ..self }
    }

    pub(crate) fn count(&mut self, outcome: Option<Outcome>, mover: Color) {
        self.games += 1;
        let Some(Outcome { winner, lead, .. }) = outcome else { return };
        self.wins += u64::from(winner == Some(mover));
        self.draws += u64::from(winner.is_none());
        self.losses += u64::from(winner == Some(!mover));
        if let Some(lead) = lead {
            self.with_margin += 1;
            self.margins += i64::from(if mover == Color::Black { lead } else { -lead }.get());
        }
    }
}

/// A game in which a move was played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// Its number in the database.
    pub game: usize,
    /// The game, turned so that it has the position and the move as they are listed.
    pub record: Record,
}

/// A move that was played from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// In the orientation that was asked. Of moves that are equal by symmetry, it is the one most often recorded.
    pub turn: Move,
    /// The other moves that are equal to it by symmetry.
    pub equals: Vec<Move>,
    /// The games with any of these.
    pub tally: Tally,
    /// Up to [`RECENT`](Self::RECENT) of them, the latest first: by their dates, and then by their numbers.
    pub recent: Vec<Sighting>,
    /// The engine's view, once [`Exploration::evaluate`] has been called.
    pub value: Option<Line>,
    /// The name of the position that it leads to, or the one that [`Exploration::follow`] hands on.
    pub opening: Option<&'static str>,
}

impl Continuation {
    /// How many recent games are kept.
    pub const RECENT: usize = 5;
}

/// What was played from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exploration {
    /// The position.
    pub position: Position,
    /// The games that reach it, also those that end there.
    pub tally: Tally,
    /// The moves, the most played first.
    pub moves: Vec<Continuation>,
}

impl Exploration {
    /// Gives each move the latest name of an opening that this game reaches with it. The game ends at the position.
    pub fn follow(&mut self, game: &Game) {
        let so_far = opening_name(game);
        for continuation in &mut self.moves {
            continuation.opening = self.position.play(continuation.turn).ok().and_then(position_name).or(so_far);
        }
    }

    /// Gives each move the engine's value, by one search within these limits. On `stop` it keeps the values so far.
    pub fn evaluate(&mut self, engine: &mut Engine, limits: &Limits, stop: &StopSignal) {
        if self.moves.is_empty() {
            return;
        }
        let moves = self.moves.iter().filter_map(|continuation| continuation.turn.square()).collect();
        let limits = Limits { moves, lines: ALL_LINES, window: None, ..limits.clone() };
        let report = engine.search_with(self.position, &limits, stop, |_| {});
        for continuation in &mut self.moves {
            continuation.value = report.lines.iter().find(|line| line.pv.first() == Some(&continuation.turn)).cloned();
        }
    }
}

/// The games with one move, or with any that is equal to it.
struct Branch {
    /// Each with the games that record it so.
    moves: Vec<(Move, u64)>,
    tally: Tally,
    /// The latest first.
    recent: Vec<Visit>,
}

fn recency(visit: &Visit) -> (Option<Date>, usize) {
    (visit.date, visit.game)
}

impl Branch {
    fn new(mv: Move, own_symmetries: &[Symmetry]) -> Self {
        let mut moves: Vec<(Move, u64)> =
            own_symmetries.iter().map(|&symmetry| (mv.transformed(symmetry), 0)).collect();
        moves.sort_unstable();
        moves.dedup();
        Self { moves, tally: Tally::default(), recent: Vec::new() }
    }

    /// Counts the game if its move is one of this branch.
    fn takes(&mut self, visit: &Visit, mover: Color) -> bool {
        let Some((_, games)) = self.moves.iter_mut().find(|(mv, _)| Some(*mv) == visit.played) else { return false };
        *games += 1;
        self.tally.count(visit.outcome, mover);
        let place = self.recent.iter().position(|other| recency(other) < recency(visit)).unwrap_or(self.recent.len());
        if place < Continuation::RECENT {
            self.recent.truncate(Continuation::RECENT - 1);
            self.recent.insert(place, *visit);
        }
        true
    }
}

impl Database {
    /// The moves that were played from a position, which games may reach by any order of moves and in any symmetry.
    pub fn explore(&self, position: Position) -> Exploration {
        self.explore_where(position, |_| true)
    }

    /// Like [`explore`](Self::explore), among the games that meet a filter's conditions.
    pub fn explore_among(&self, position: Position, filter: &Filter) -> Exploration {
        self.explore_where(position, |game| self.is_chosen(game, filter))
    }

    /// Like [`explore`](Self::explore), among the games whose numbers `is_chosen` accepts.
    pub(crate) fn explore_where(&self, position: Position, is_chosen: impl Fn(usize) -> bool) -> Exploration {
        let own_symmetries: Vec<Symmetry> =
            Symmetry::ALL.into_iter().filter(|&symmetry| position.transformed(symmetry) == position).collect();
        let (mover, mut tally, mut branches) = (position.side_to_move(), Tally::default(), Vec::<Branch>::new());
        for visit in self.visits(position).filter(|visit| is_chosen(visit.game)) {
            tally.count(visit.outcome, mover);
            if let Some(mv) = visit.played
                && !branches.iter_mut().any(|branch| branch.takes(&visit, mover))
            {
                let mut branch = Branch::new(mv, &own_symmetries);
                branch.takes(&visit, mover);
                branches.push(branch);
            }
        }
        let mut moves: Vec<Continuation> =
            branches.into_iter().map(|branch| self.continuation(branch, &own_symmetries)).collect();
        moves.sort_by_key(|continuation| (Reverse(continuation.tally.games), continuation.turn));
        let mut exploration = Exploration { position, tally, moves };
        exploration.follow(&Game::new(position));
        exploration
    }

    fn continuation(&self, mut branch: Branch, own_symmetries: &[Symmetry]) -> Continuation {
        branch.moves.sort_by_key(|&(_, games)| Reverse(games));
        let mv = branch.moves[0].0;
        let sighting = |visit: &Visit| {
            let onto_turn = own_symmetries
                .iter()
                .find(|&&symmetry| visit.played.map(|own| own.transformed(symmetry)) == Some(mv))?;
            let record = self.record(visit.game)?.transformed(visit.symmetry).transformed(*onto_turn);
            Some(Sighting { game: visit.game, record })
        };
        Continuation {
            turn: mv,
            equals: branch.moves[1..].iter().map(|&(mv, _)| mv).collect(),
            tally: branch.tally,
            recent: branch.recent.iter().filter_map(sighting).collect(),
            value: None,
            opening: None,
        }
    }
}
