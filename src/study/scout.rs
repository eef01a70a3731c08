//! What a player's games show: their record, their openings and the moves that they repeat.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use crate::board::{Color, Game, Move, Position};
use crate::book::{Book, position_name};
use crate::database::{Database, Filter, NamePattern, Tally, name_key};
use crate::engine::{Engine, StopSignal};
use crate::notation::Record;
use crate::review::{Effort, Habit, ReviewError, Settings, review_with_book};

const COLORS: [Color; 2] = [Color::Black, Color::White];
/// The tree has every move this near the start, even one that was played once.
const FULL_TREE_PLIES: usize = 4;
/// Past [`FULL_TREE_PLIES`], the tree has a move only if it is in two games, and in one of this many of the games with that colour.
const RAREST_SHARE: u64 = 50;

/// Why a name picks out nobody.
#[derive(Debug)]
pub enum NameError {
    /// It fits no name. These are all the names that there are, each with its games.
    Unknown(Vec<(String, u64)>),
    /// It fits these names, of which the one with the most games is first.
    Ambiguous(Vec<(String, u64)>),
}

/// Looks for a player among games as they stream by. Whom the name means does not depend on the filter.
pub struct Scout {
    key: String,
    pattern: NamePattern,
    /// Without `against`, which is about the scouted player's opponent, and is kept below.
    filter: Filter,
    against: Option<NamePattern>,
    /// Every spelling that has been seen, with its games and whether it fits.
    names: HashMap<String, (u64, bool)>,
}

/// A move in a player's games.
pub struct Branch {
    pub turn: Move,
    /// Whether the player made it, and not the opponent.
    pub is_own: bool,
    /// The results for the player, of the games that have this position and move by any order of moves.
    pub tally: Tally,
    /// The name of the position that it leads to.
    pub opening: Option<&'static str>,
    /// Whether the tree has that position elsewhere, and goes on only there.
    pub transposes: bool,
    pub next: Vec<Branch>,
}

/// A move that a player has made in more than one game, in any symmetry.
pub struct Repeat {
    /// The first of them up to and with that move.
    game: Game,
    games: Vec<u64>,
}

/// One player's games.
pub struct PlayerGames {
    /// As it is most often spelled.
    pub name: String,
    games: Database,
    /// For each game of the database: its number in the input, and the player's colours in it.
    indexes: Vec<u64>,
    colors: Vec<[bool; 2]>,
}

impl Scout {
    pub fn new(name: &str, mut filter: Filter) -> Self {
        let against = filter.against.take();
        Self { key: name_key(name), pattern: NamePattern::new(name), filter, against, names: HashMap::new() }
    }

    /// Notes a game's names, and tells whether it may be one of the player's that the filter chooses.
    pub fn wants(&mut self, record: &Record) -> bool {
        let mut fits = false;
        for name in COLORS.into_iter().filter_map(|color| record.player(color)) {
            let known = self.names.entry(name.to_owned());
            let (games, is_match) = known.or_insert_with(|| (0, self.pattern.matches(name)));
            *games += 1;
            fits |= *is_match;
        }
        fits && self.filter.matches(record)
    }

    /// The player that the name means: the one with that full name, or else the only one that it fits.
    pub fn player(&self) -> Result<String, NameError> {
        let mut spellings: Vec<_> = self.names.iter().collect();
        spellings.sort_by_key(|&(name, &(games, _))| (Reverse(games), name));
        let is_known = spellings.iter().any(|&(_, &(_, fits))| fits);
        let mut players: BTreeMap<String, (String, u64)> = BTreeMap::new();
        for (name, (games, _)) in spellings.into_iter().filter(|&(_, &(_, fits))| fits == is_known) {
            players.entry(name_key(name)).or_insert((name.clone(), 0)).1 += games;
        }
        if let Some((name, _)) = players.remove(&self.key) {
            return Ok(name);
        }
        let mut players: Vec<(String, u64)> = players.into_values().collect();
        players.sort_by_key(|&(_, games)| Reverse(games));
        match players.len() {
            _ if !is_known => Err(NameError::Unknown(players)),
            1 => Ok(players.swap_remove(0).0),
            _ => Err(NameError::Ambiguous(players)),
        }
    }

    /// `games` are those that were wanted, and `indexes` their numbers in the input.
    pub fn finish(self, games: Database, indexes: Vec<u64>) -> Result<PlayerGames, NameError> {
        let name = self.player()?;
        let key = name_key(&name);
        let colors_in = |record: Record| {
            COLORS.map(|color| {
                let opponent_fits =
                    |against: &NamePattern| record.player(!color).is_some_and(|name| against.matches(name));
                record.player(color).is_some_and(|own| name_key(own) == key)
                    && self.against.as_ref().is_none_or(opponent_fits)
            })
        };
        let colors = (0..games.len()).map(|game| games.record(game).map_or([false; 2], colors_in)).collect();
        Ok(PlayerGames { name, games, indexes, colors })
    }
}

impl PlayerGames {
    fn has(&self, game: usize, color: Color) -> bool {
        self.colors[game][usize::from(color == Color::White)]
    }

    /// The player's games with a colour, each with its number in the input.
    fn records(&self, color: Color) -> impl Iterator<Item = (u64, Record)> {
        let own = (0..self.games.len()).filter(move |&game| self.has(game, color));
        own.filter_map(|game| Some((self.indexes[game], self.games.record(game)?)))
    }

    /// The player's results with a colour.
    pub fn tally(&self, color: Color) -> Tally {
        let mut tally = Tally::default();
        self.records(color).for_each(|(_, record)| tally.count(record.outcome(), color));
        tally
    }

    /// The first moves of the player's games with a colour, up to this many plies deep, the most played first.
    pub fn tree(&self, color: Color, plies: usize) -> Vec<Branch> {
        let fewest = (self.records(color).count() as u64 / RAREST_SHARE).max(2);
        self.branches(Position::START, color, 0..plies, fewest, &mut HashSet::new())
    }

    fn branches(
        &self,
        position: Position,
        color: Color,
        mut plies: std::ops::Range<usize>,
        fewest: u64,
        seen: &mut HashSet<Position>,
    ) -> Vec<Branch> {
        let Some(ply) = plies.next() else { return Vec::new() };
        let (found, is_own) =
            (self.games.explore_where(position, |game| self.has(game, color)), position.side_to_move() == color);
        let shown = found.moves.into_iter().filter(|played| ply < FULL_TREE_PLIES || played.tally.games >= fewest);
        let branch = |played: crate::database::Continuation| {
            let after = position.play(played.turn).ok()?;
            let transposes = !seen.insert(after.canonical());
            let next = if transposes { Vec::new() } else { self.branches(after, color, plies.clone(), fewest, seen) };
            let tally = if is_own { played.tally } else { played.tally.reversed() };
            Some(Branch { turn: played.turn, is_own, tally, opening: position_name(after), transposes, next })
        };
        shown.filter_map(branch).collect()
    }

    /// The moves that the player chose in more than one game, the most repeated first.
    pub fn repeats(&self) -> Vec<Repeat> {
        // By the canonical positions before and after the move: its first game, its place there, and all its games.
        let mut moves: HashMap<(Position, Position), (usize, usize, Vec<u64>)> = HashMap::new();
        for (number, record) in (0..self.games.len()).filter_map(|game| Some((game, self.games.record(game)?))) {
            let dealt_until = record.game.start().empties().saturating_sub(record.dealt);
            for (ply, (position, mv)) in record.game.turns().enumerate() {
                let is_choice = position.empties() <= dealt_until && position.legal_moves().len() > 1;
                if let Ok(after) = position.play(mv)
                    && is_choice
                    && self.has(number, position.side_to_move())
                {
                    let known = moves.entry((position.canonical(), after.canonical()));
                    known.or_insert((number, ply, Vec::new())).2.push(self.indexes[number]);
                }
            }
        }
        let mut repeated: Vec<_> = moves.into_values().filter(|(.., games)| games.len() > 1).collect();
        repeated.sort_by_key(|(first, ply, games)| (Reverse(games.len()), *ply, *first));
        let repeat = |(first, ply, games): (usize, usize, Vec<u64>)| {
            let mut game = self.games.record(first)?.rotated().game;
            while game.moves().len() > ply + 1 {
                game.undo();
            }
            Some(Repeat { game, games })
        };
        repeated.into_iter().filter_map(repeat).collect()
    }

    /// The player's latest games, each with its number in the input and the player's colour.
    pub fn latest(&self, count: usize) -> Vec<(u64, Color, Record)> {
        let entry = |game: usize| {
            let color = COLORS.into_iter().find(|&color| self.has(game, color))?;
            Some((self.indexes[game], color, self.games.record(game)?.rotated()))
        };
        self.games.latest(usize::MAX).into_iter().filter_map(entry).take(count).collect()
    }
}

impl Repeat {
    /// Half a review's usual effort for each move, so that some hundred moves take seconds.
    pub fn settings() -> Settings {
        Settings { exact_empties: 20, ..Settings::with_effort(Effort::times(0.5)) }
    }

    /// The move as a habit, if a review of it finds a mistake.
    pub fn judge(
        &self,
        engine: &mut Engine,
        book: Option<&Book>,
        stop: &StopSignal,
    ) -> Result<Option<Habit>, ReviewError> {
        let Some((position, mv)) = self.game.turns().next_back() else { return Ok(None) };
        let mut game = Game::new(position);
        game.play(mv).expect("the move was played there");
        let mut review = review_with_book(engine, book, &game.into(), &Self::settings(), stop, |_| {})?;
        let reached_by = self.game.moves()[..self.game.moves().len() - 1].to_vec();
        Ok(review.verdicts.pop().filter(|verdict| verdict.is_mistake()).map(|mut verdict| {
            verdict.ply = self.game.moves().len();
            verdict.number = Some(self.game.start().empties() - self.game.position().empties());
            Habit { verdict, reached_by, games: self.games.clone() }
        }))
    }
}
