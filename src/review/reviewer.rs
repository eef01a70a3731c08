//! The searches of a review, and how their findings become verdicts.
//!
//! Each move is searched beside its rivals, from the last move back. The move played also has a value in hindsight:
//! that of the next position, where that was searched at least as far. A move is blamed only if its own search and
//! hindsight both find a rival better, and the values are backed up along the game after every search.

use std::collections::VecDeque;

use super::book_values::BookValues;
use super::reach::Reach;
use super::{Effort, Progress, Settings, Stopped, Verdict, focus};
use crate::board::{Color, Game, Move, Position, Score, SquareSet};
use crate::engine::{Certainty, Engine, Limits, StopSignal};

/// Above every score, so that a window that ends here is open at the top.
const BEYOND_ANY_SCORE: Score = Score::from_discs(65);
/// Estimated rivals get a value down to this far below the move played, whose own value may yet fall.
const RIVAL_MARGIN: Score = Score::from_discs(1);
/// The first look at a move deepens until it has used one part in this many of the move's nodes.
/// With the step that overshoots, that leaves about three quarters for second looks.
const FIRST_LOOK_PARTS: u64 = 8;
/// A step deeper costs about this many times all that a move has had.
const STEP_GROWTH: u64 = 2;
/// The share of the work that the first looks count for, in reports of progress.
const FIRST_LOOKS_SHARE: f64 = 0.4;

/// A move's value for its player, with the line that starts with it.
#[derive(Clone)]
struct Value {
    score: Score,
    line: Vec<Move>,
    reach: Reach,
}

/// What the latest search of a move and its rivals found.
struct Finding {
    reach: Reach,
    played: Value,
    /// The best rival, if that is worth more than `floor`.
    rival: Option<Value>,
    floor: Score,
}

struct Turn {
    position: Position,
    played: Move,
    number: Option<usize>,
    forced: bool,
    rivals: SquareSet,
    /// None for a move that takes its value from the next position.
    finding: Option<Finding>,
    /// The value of the position, once it has a verdict.
    value: Option<Value>,
    looked_again: bool,
    nodes: u64,
}

pub(super) struct Reviewer<'a> {
    engine: &'a mut Engine,
    settings: &'a Settings,
    stop: &'a StopSignal,
    turns: Vec<Turn>,
    end: Position,
    book: BookValues,
    /// On the last turns. Those before them have not been reached yet.
    verdicts: VecDeque<Verdict>,
}

/// The legal moves that differ from the one played by more than a symmetry.
fn rivals(position: Position, played: Move) -> SquareSet {
    let reached = position.play(played).map(Position::canonical);
    position
        .successors()
        .filter(|(_, next)| Ok(next.canonical()) != reached)
        .filter_map(|(mv, _)| mv.square())
        .collect()
}

impl<'a> Reviewer<'a> {
    pub fn new(
        engine: &'a mut Engine,
        game: &Game,
        book: BookValues,
        settings: &'a Settings,
        stop: &'a StopSignal,
    ) -> Self {
        let mut placed = 0;
        let turn = |(position, played): (Position, Move)| {
            let forced = placed < settings.skip;
            placed += usize::from(played != Move::Pass);
            Turn {
                position,
                played,
                number: played.square().map(|_| placed),
                forced,
                rivals: if forced { SquareSet::EMPTY } else { rivals(position, played) },
                finding: None,
                value: None,
                looked_again: false,
                nodes: 0,
            }
        };
        let turns = game.turns().map(turn).collect();
        Self { engine, settings, stop, turns, end: game.position(), book, verdicts: VecDeque::new() }
    }

    /// The verdicts, and the nodes that they took.
    pub fn run(
        mut self,
        loser: Option<Color>,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<(Vec<Verdict>, u64), Stopped> {
        let count = self.turns.len();
        for index in (0..count).rev() {
            self.first_look(index)?;
            self.back_up(index);
            let done = FIRST_LOOKS_SHARE * ((count - index) as f64 / count as f64);
            progress(Progress { verdicts: self.verdicts.make_contiguous(), done });
        }
        let (budget, first_looks) = (self.budget(), self.spent());
        let mut verdicts = self.with_book_values();
        progress(Progress { verdicts: &verdicts, done: FIRST_LOOKS_SHARE });
        loop {
            let spare = budget.saturating_sub(self.spent());
            let Some((index, reach)) = self.owed_search().or_else(|| self.best_buy(&verdicts, loser, spare)) else {
                break;
            };
            let turn = &mut self.turns[index];
            turn.looked_again |= turn.finding.as_ref().is_some_and(|finding| reach > finding.reach);
            self.search(index, reach)?;
            self.back_up(index);
            let used = (self.spent() - first_looks) as f64 / budget.saturating_sub(first_looks).max(1) as f64;
            let done = FIRST_LOOKS_SHARE + (1.0 - FIRST_LOOKS_SHARE) * used.min(1.0);
            verdicts = self.with_book_values();
            progress(Progress { verdicts: &verdicts, done });
        }
        Ok((verdicts, self.turns.iter().map(|turn| turn.nodes).sum()))
    }

    /// The verdicts on the whole game, with the book's values where no search has seen as far.
    fn with_book_values(&mut self) -> Vec<Verdict> {
        let reach = |index: usize| Some(self.turns.get(index)?.value.as_ref()?.reach);
        let solved_reply = |index: usize| reach(index + 1).filter(|reach| reach.is_end());
        self.book.keep_better_founded(|index| reach(index).max(solved_reply(index)).unwrap_or(Reach::PROOF));
        let mut verdicts: Vec<Verdict> = self.verdicts.iter().cloned().collect();
        self.book.apply(&mut verdicts);
        verdicts
    }

    /// The searched turns that did not have to be solved, which are those that the effort pays for.
    fn open_turns(&self) -> impl Iterator<Item = &Turn> {
        self.turns.iter().filter(|turn| turn.finding.is_some() && turn.position.empties() > self.settings.exact_empties)
    }

    fn budget(&self) -> u64 {
        match self.settings.effort {
            Effort::Nodes(each) => each.saturating_mul(self.open_turns().count() as u64),
            Effort::Depth(_) => 0,
        }
    }

    fn spent(&self) -> u64 {
        self.open_turns().map(|turn| turn.nodes).sum()
    }

    fn first_look(&mut self, index: usize) -> Result<(), Stopped> {
        let Turn { position, rivals, .. } = self.turns[index];
        let needs_no_search =
            |later: Value| rivals.is_empty() || later.reach == Reach::PROOF && later.score == Score::MAX;
        if self.hindsight(index).is_some_and(needs_no_search) {
            return Ok(());
        }
        match self.settings.effort {
            _ if position.empties() <= self.settings.exact_empties => self.search(index, Reach::PROOF),
            Effort::Depth(depth) => self.search(index, Reach::of_depth(position, depth)),
            Effort::Nodes(each) => {
                let mut next = Some(Reach::first(position));
                while let Some(reach) = next {
                    self.search(index, reach)?;
                    next = self.deeper(index).filter(|_| self.turns[index].nodes < each / FIRST_LOOK_PARTS);
                }
                Ok(())
            }
        }
    }

    /// The next step for a move. Proofs spread back from the end without a gap, so no estimate follows one.
    fn deeper(&self, index: usize) -> Option<Reach> {
        let may_prove = self.hindsight(index).is_none_or(|later| later.reach == Reach::PROOF);
        self.turns[index].finding.as_ref()?.reach.deeper(may_prove)
    }

    /// The latest search that is due whatever the budget: a second look at a mistake, or a new look at rivals
    /// that were dismissed before the move played lost its value.
    fn owed_search(&self) -> Option<(usize, Reach)> {
        self.turns.iter().zip(&self.verdicts).enumerate().rev().find_map(|(index, (turn, verdict))| {
            let finding = turn.finding.as_ref().filter(|_| !self.book.settles(index))?;
            let has_fallen = verdict.score < finding.floor;
            if has_fallen && finding.rival.is_none() && !turn.rivals.is_empty() {
                return Some((index, finding.reach));
            }
            Some((index, self.deeper(index).filter(|_| verdict.is_mistake() && !turn.looked_again)?))
        })
    }

    /// The step that `spare` nodes can pay for, at the move that has had the least for its importance.
    fn best_buy(&self, verdicts: &[Verdict], loser: Option<Color>, spare: u64) -> Option<(usize, Reach)> {
        let weights = focus::weights(verdicts, loser);
        let open = (0..self.turns.len()).filter(|&index| !self.book.settles(index));
        let affordable = open.filter(|&index| self.turns[index].nodes * STEP_GROWTH < spare);
        let had = |index: usize| self.turns[index].nodes as f64 / weights[index];
        let steps = affordable.filter_map(|index| Some((index, self.deeper(index)?)));
        steps.min_by(|one, other| had(one.0).total_cmp(&had(other.0)))
    }

    /// The value of the move played by what came after it.
    fn hindsight(&self, index: usize) -> Option<Value> {
        let played = self.turns[index].played;
        let Some(next) = self.turns.get(index + 1) else {
            let score = self.end.result_for(!self.end.side_to_move()).into();
            return self.end.is_over().then(|| Value { score, line: vec![played], reach: Reach::PROOF });
        };
        let reply = next.value.as_ref()?;
        Some(Value { score: -reply.score, line: [&[played], &reply.line[..]].concat(), reach: reply.reach })
    }

    fn search(&mut self, index: usize, reach: Reach) -> Result<(), Stopped> {
        let Turn { position, played, rivals, .. } = self.turns[index];
        let later = self.hindsight(index).filter(|later| later.reach >= reach);
        let limits = reach.limits(position);
        let played = match &later {
            // The search of the next position was this very search of the move.
            Some(later) if reach.is_end() => later.clone(),
            _ => {
                let moves = played.square().map_or(SquareSet::EMPTY, SquareSet::from);
                self.best_of(index, reach, &Limits { moves, ..limits.clone() })?.0
            }
        };
        let margin = if reach.is_end() { Score::ZERO } else { RIVAL_MARGIN };
        let floor = later.map_or(played.score, |later| later.score.min(played.score)) - margin;
        let mut finding = Finding { reach: played.reach, played, rival: None, floor };
        if !rivals.is_empty() && floor < Score::MAX {
            let limits = Limits { moves: rivals, window: Some((floor, BEYOND_ANY_SCORE)), ..limits };
            let (rival, is_value) = self.best_of(index, reach, &limits)?;
            finding.reach = finding.reach.min(rival.reach);
            finding.rival = is_value.then_some(rival);
        }
        self.turns[index].finding = Some(finding);
        Ok(())
    }

    /// The best of the moves that the limits allow, and whether its score is a value and no bound.
    fn best_of(&mut self, index: usize, reach: Reach, limits: &Limits) -> Result<(Value, bool), Stopped> {
        let turn = &mut self.turns[index];
        let report = self.engine.search_with(turn.position, limits, self.stop, |_| {});
        turn.nodes += report.nodes;
        if self.stop.is_stopped() {
            return Err(Stopped);
        }
        let best = report.best();
        // An engine that does not prune proves whatever it searches to the end.
        let reach = if best.certainty == Certainty::Exact { Reach::PROOF } else { reach };
        Ok((Value { score: best.score, line: best.pv.clone(), reach }, best.bound.is_none()))
    }

    /// Gives a move its verdict, and renews those before it.
    fn back_up(&mut self, from: usize) {
        let first = from.min(self.turns.len() - self.verdicts.len());
        for index in (first..=from).rev() {
            let (played, best) = weigh(self.turns[index].finding.as_ref(), self.hindsight(index));
            let Turn { position, played: mv, number, forced, .. } = self.turns[index];
            let verdict = Verdict {
                is_from_book: false,
                ply: index + 1,
                number,
                position,
                played: mv,
                score: played.score,
                best: best.line[0],
                best_score: best.score,
                certainty: best.reach.certainty(),
                forced,
                line: best.line.clone(),
                refutation: played.line,
            };
            match (index + self.verdicts.len()).checked_sub(self.turns.len()) {
                Some(place) => self.verdicts[place] = verdict,
                None => self.verdicts.push_front(verdict),
            }
            self.turns[index].value = Some(best);
        }
    }
}

/// The values of the move played and of the best move.
fn weigh(finding: Option<&Finding>, hindsight: Option<Value>) -> (Value, Value) {
    let Some(Finding { reach, played: searched, rival, .. }) = finding else {
        let played = hindsight.expect("a move with no hindsight is searched");
        return (played.clone(), played);
    };
    let mut played = hindsight.filter(|later| later.reach >= *reach).unwrap_or_else(|| searched.clone());
    let mut best_score = played.score;
    if let Some(rival) = rival.as_ref().filter(|rival| rival.score > played.score) {
        let searched_loss = (rival.score - searched.score).max(Score::ZERO);
        if reach.is_end() || searched_loss >= Verdict::MISTAKE {
            best_score = rival.score;
        } else if played.reach.is_end() {
            // The estimate of the move played was too high, and its rivals' are likely to be as far off.
            best_score = rival.score.min(played.score + searched_loss);
        } else {
            best_score = rival.score;
            played.score = played.score.max(rival.score - searched_loss);
        }
    }
    let line = rival.as_ref().filter(|_| best_score > played.score).map_or(&played.line, |rival| &rival.line).clone();
    (played, Value { score: best_score, line, reach: *reach })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;

    const ESTIMATE: Reach = Reach::Discs(40);

    /// The score and the best score, for a move and a rival that were estimated together.
    fn weighed(searched: i32, rival: i32, later: i32, later_reach: Reach) -> (f64, f64) {
        let value = |discs, square, reach| Value {
            score: Score::from_discs(discs),
            line: vec![Move::Play(Square::new(square).unwrap())],
            reach,
        };
        let (played, rival) = (value(searched, 0, ESTIMATE), Some(value(rival, 1, ESTIMATE)));
        let finding = Finding { reach: ESTIMATE, played, rival, floor: -Score::MAX };
        let (played, best) = weigh(Some(&finding), Some(value(later, 0, later_reach)));
        assert_eq!(played.line == best.line, played.score == best.score);
        (played.score.discs(), best.score.discs())
    }

    #[test]
    fn hindsight_clears_a_move_but_does_not_condemn_one_alone() {
        assert_eq!(weighed(-5, 0, 1, ESTIMATE), (1.0, 1.0));
        assert_eq!(weighed(1, 0, -6, ESTIMATE), (0.0, 0.0));
        assert_eq!(weighed(-1, 0, -6, ESTIMATE), (-1.0, 0.0));
        assert_eq!(weighed(-2, 0, -6, ESTIMATE), (-6.0, 0.0));
    }

    #[test]
    fn a_proof_corrects_the_estimates_before_it_and_a_lesser_search_does_not() {
        assert_eq!(weighed(1, 0, -6, Reach::PROOF), (-6.0, -6.0));
        assert_eq!(weighed(-1, 0, -6, Reach::PROOF), (-6.0, -5.0));
        assert_eq!(weighed(1, 0, -6, Reach::Discs(38)), (1.0, 1.0));
    }
}
