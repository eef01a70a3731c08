//! Which leaves of a book are most worth more work.
//!
//! A position matters as much as perfect players are likely to reach it, and its [odds](super::odds) tell how likely its
//! value is to be wrong. That value rests on a proof tree: one move of the side that is said to reach a result, and
//! every reply. If it is wrong, so is a leaf of that tree. A leaf is in doubt by its share of the blame, for the time that
//! it takes to find out.

use std::array::from_fn;

use super::bounds::{Bound, Bounds, Test};
use super::odds::{BookOdds, Choice, LeafFacts, Odds, RESULTS, all_of, level_of};
use super::searches::TO_END;
use crate::board::{Board, Score};
use crate::book::Graph;

/// How much a position matters, as a share of the one before it on a best line.
const NEXT_MOVE_SHARE: f32 = 0.9375;
/// The time of each search to the end, as a multiple of the first one's.
const TO_END_COSTS: [f32; TO_END.len()] = [1.0, 5.0, 70.0];
/// A search to the end takes this many times longer for each empty square.
const COST_PER_EMPTY: f32 = 1.65;
/// Each disc between a leaf's value and a bound saves each search as much time as this many empty squares fewer.
const EMPTIES_PER_DISC: [f32; TO_END.len()] = [1.25, 0.9, 0.15];
/// Setting up a search takes about this share of a quick search to the end.
const MIN_COST: f32 = 0.1;
/// The cost of settling an estimate by making its line longer. One more move takes less, but tells only a little.
const EXPANSION_COST: f32 = 4.0;
/// The doubt of the estimate that a position's first choices lead to, beyond its blame. However sure the result is, the
/// position shows that estimate until it has been replaced.
const SHOWN_ESTIMATE_DOUBT: f32 = 0.05;

/// Following the best lines until a search to the end of the game values them, in place of drop-out expansion.
#[derive(Clone, Copy, Debug)]
pub struct ToEnd {
    /// A position with this many empty squares or fewer is searched to the end.
    pub empties: usize,
    /// Twice as much also takes the leaves that are half as much in doubt. It is at least 1.
    pub effort: u32,
    /// Positions matter up to this many moves from a root. Passes do not count.
    pub moves: u8,
    /// No round begins after this many searches for values.
    pub searches: u64,
}

/// How to make a leaf surer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Give it a surer search if one is within reach, and otherwise make its line a move longer.
    Improve,
    /// Confirm a bound, or else find the value.
    Test(Test),
}

/// Whether a run can do this task for this entry.
type IsPossible<'a> = &'a dyn Fn(usize, Task) -> bool;

/// How much an entry or a move counts.
#[derive(Clone, Copy, Default, PartialEq)]
struct Weight {
    /// How much it matters itself.
    own: f32,
    /// For how many more moves the positions after it matter.
    moves: u8,
    /// How much the positions matter that show its value as theirs.
    shown: f32,
    /// For each of its results, the chance that a position that matters is wrong because this value is on the wrong side
    /// of the gap above that result. It is a sum over those positions.
    blame: [f32; RESULTS],
}

/// The chance that all moves but one have at most this result.
fn others_at_most(choices: &[Choice], chosen: usize, result: i32) -> f32 {
    let others = choices.iter().enumerate().filter(|&(place, _)| place != chosen);
    all_of(others.map(|(_, other)| other.odds.at_most(result)))
}

/// The share of each move in the blame, if their position's value is on the wrong side of the gap above this result.
fn shares_of_blame(choices: &[Choice], result: i32) -> Vec<f32> {
    let at_most = |place: usize| choices[place].odds.at_most(result).max(f32::EPSILON);
    let better = (0..choices.len()).filter(|&place| choices[place].value.score() >= Score::from_discs(result + 1));
    // All the better moves would have to be wrong, so it is enough to look at the surest.
    if let Some(surest) = better.min_by(|&one, &other| at_most(one).total_cmp(&at_most(other))) {
        return (0..choices.len()).map(|place| f32::from(place == surest)).collect();
    }
    let odds = (0..choices.len()).map(|place| 1.0 / at_most(place) - 1.0);
    let sum = odds.clone().sum::<f32>().max(f32::MIN_POSITIVE);
    odds.map(|odds| odds / sum).collect()
}

/// The chance that no other move is better than this one.
fn chance_of_best(choices: &[Choice], chosen: usize) -> f32 {
    let odds = choices[chosen].odds;
    let chance = |result| {
        let with_others = |own| all_of([odds.at_most(own), others_at_most(choices, chosen, result)].into_iter());
        with_others(result) - with_others(result - 2)
    };
    odds.results().into_iter().map(chance).sum()
}

/// The place of the move that gives an entry its value.
fn first_choice(choices: &[Choice]) -> Option<usize> {
    (0..choices.len()).max_by_key(|&place| choices[place].value)
}

/// How much each move matters beside the first choice. That falls faster than its chance of being best, since far more
/// lines have one lesser move than none.
fn shares_of_play(choices: &[Choice], first: usize) -> Vec<f32> {
    let chances: Vec<f32> = (0..choices.len()).map(|place| chance_of_best(choices, place)).collect();
    chances.iter().map(|chance| (chance / chances[first]).min(1.0)).map(|ratio| ratio * ratio).collect()
}

/// The task for a leaf that is worth most for its time, and that worth. The leaf's position has `extra_empties` more
/// empty squares than those that are searched to the end.
fn doubt(leaf: LeafFacts, odds: Odds, weight: Weight, extra_empties: f32, can_improve: bool) -> (f32, Task) {
    let size = |empties: f32| libm::powf(COST_PER_EMPTY, empties).max(MIN_COST);
    let (level, results) = (level_of(leaf.value), odds.results());
    let blame: [f32; RESULTS] = from_fn(|at| weight.blame[at] + weight.own * odds.against(leaf.value, results[at]));
    let blamed = || results.into_iter().zip(blame).filter(|&(result, blame)| blame > 0.0 && leaf.missed(result) > 0.0);
    // The blame that a search settles, from the share of the errors at each result that it misses.
    let settled = |missed: &dyn Fn(i32) -> f32| -> f32 {
        blamed().map(|(result, blame)| blame * (1.0 - missed(result) / leaf.missed(result)).max(0.0)).sum()
    };
    let improvement = if level == 0 {
        // One more move changes an estimate by little, so it tells less about a result the further off that is. It also
        // loses what the tests have shown.
        let worths = blamed().map(|(result, blame)| blame * leaf.missed(result) / (1.0 + leaf.lead(result).abs()));
        worths.sum::<f32>() / EXPANSION_COST + SHOWN_ESTIMATE_DOUBT * weight.shown
    } else {
        let cost = TO_END_COSTS.get(level).map(|cost| cost * size(extra_empties));
        cost.map_or(0.0, |cost| settled(&|_| leaf.repeated_by(level + 1)) / cost)
    };
    let mut best = (if can_improve { improvement } else { 0.0 }, Task::Improve);
    // A bound next to the value takes almost as long as the value, which the book can keep.
    for result in results.into_iter().filter(|&result| leaf.lead(result).abs() > 1.0) {
        for (search, cost) in TO_END_COSTS.into_iter().enumerate().skip(level) {
            let test = Test { bound: Bound::towards(leaf.value.score(), result), search };
            let size = size(extra_empties - EMPTIES_PER_DISC[search] * leaf.lead(result).abs());
            let worth = settled(&|result| leaf.missed_by(test, result)) / (cost * size);
            best = if worth > best.0 { (worth, Task::Test(test)) } else { best };
        }
    }
    best
}

/// The doubt of each entry's leaf, and what to do about it.
fn doubts(graph: &Graph, book: &BookOdds, roots: &[usize], to_end: ToEnd, is_possible: IsPossible) -> Vec<(f32, Task)> {
    let (mut weights, moves) = (vec![Weight::default(); graph.len()], to_end.moves);
    let mut doubts = vec![(0.0, Task::Improve); graph.len()];
    roots.iter().for_each(|&root| weights[root] = Weight { own: 1.0, moves, ..Weight::default() });
    for index in graph.parents_first() {
        let (Weight { own, moves, shown, mut blame }, odds) = (weights[index], book.entries[index]);
        let Some(value) = graph[index].value.filter(|_| weights[index] != Weight::default()) else { continue };
        for (blame, result) in blame.iter_mut().zip(odds.results()) {
            *blame += own * odds.against(value, result);
        }
        let choices = book.choices(index);
        let Some(first) = first_choice(&choices) else { continue };
        let shares = odds.results().map(|result| shares_of_blame(&choices, result));
        let play = (moves > 0).then(|| shares_of_play(&choices, first));
        let moves = moves.saturating_sub(u8::from(!graph[index].board.moves().is_empty()));
        for (place, choice) in choices.iter().enumerate() {
            let on_result = |result| odds.place(result).map(|at| blame[at] * shares[at][place]);
            let weight = Weight {
                own: play.as_ref().map_or(0.0, |play| own * NEXT_MOVE_SHARE * play[place]),
                moves,
                shown: if place == first { own + shown } else { 0.0 },
                blame: choice.odds.results().map(|result| on_result(result).unwrap_or(0.0)),
            };
            let Some(next) = choice.link.map(|link| &mut weights[link]) else {
                let extra_empties = graph[index].board.empty().len() as f32 - to_end.empties as f32;
                let (leaf, can_improve) = (book.leaf_facts(index, choice.value), is_possible(index, Task::Improve));
                doubts[index] = doubt(leaf, choice.odds, weight, extra_empties, can_improve);
                continue;
            };
            (next.own, next.moves) = (next.own.max(weight.own), next.moves.max(weight.moves));
            next.shown += weight.shown;
            // The opponent's results are in the opposite order.
            next.blame.iter_mut().rev().zip(weight.blame).for_each(|(sum, more)| *sum += more);
        }
    }
    doubts
}

/// The entry at the end of the first choices from this one, if its leaf has not been solved.
fn unsolved_end(book: &BookOdds, index: usize) -> Option<usize> {
    let choices = book.choices(index);
    match &choices[first_choice(&choices)?] {
        Choice { link: Some(link), .. } => unsolved_end(book, *link),
        leaf => (level_of(leaf.value) < TO_END.len()).then_some(index),
    }
}

impl ToEnd {
    /// The entries of a book that is backed up whose leaves are worth more work, with the most doubtful first. If there is
    /// none, the roots' best lines are left to be solved.
    pub(super) fn tasks(
        self,
        (graph, bounds): (&Graph, &Bounds),
        roots: &[Board],
        is_possible: IsPossible,
    ) -> Vec<(usize, Task)> {
        let (book, roots) =
            (BookOdds::new(graph, bounds), Vec::from_iter(roots.iter().filter_map(|&it| graph.find(it))));
        let (doubts, least) =
            (doubts(graph, &book, &roots, self, is_possible), SHOWN_ESTIMATE_DOUBT / self.effort as f32);
        let mut leaves: Vec<usize> =
            (0..graph.len()).filter(|&it| doubts[it].0 >= least && is_possible(it, doubts[it].1)).collect();
        leaves.sort_by(|&one, &other| doubts[other].0.total_cmp(&doubts[one].0));
        if leaves.is_empty() {
            let ends = roots.iter().filter_map(|&root| unsolved_end(&book, root));
            return ends.map(|end| (end, Task::Improve)).filter(|&(end, task)| is_possible(end, task)).collect();
        }
        leaves.into_iter().map(|index| (index, doubts[index].1)).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::board::random;
    use crate::book::entry::{BookEntry, Leaf, Value, canonical, children};
    use crate::engine::Certainty;

    /// Leaves of 36 empty squares are then far from a search to the end.
    const EARLY: ToEnd = ToEnd { empties: 10, effort: 1, moves: u8::MAX, searches: u64::MAX };
    const LATE: ToEnd = ToEnd { empties: 36, ..EARLY };

    /// A root with two moves, each with two replies, after each of which the leaf has one of these values. The third leaf
    /// has passed these tests. The result is the tasks, with the places of their leaves in `values`.
    fn tasks_of(plan: ToEnd, values: [Value; 4], passed: &[Test]) -> Vec<(usize, Task)> {
        let root = canonical(random::position(1, 38).board());
        let middle: Vec<Board> = children(root).take(2).map(|(_, child)| child).collect();
        let ends: Vec<Board> = middle.iter().flat_map(|&board| children(board).take(2)).map(|(_, end)| end).collect();
        let leaf = |place: usize| Leaf { value: values[place], turn: children(ends[place]).next().unwrap().0 };
        let leaves = (0..4).map(|place| BookEntry { leaf: Some(leaf(place)), ..BookEntry::new(ends[place]) });
        let mut graph = Graph::new(leaves.chain(middle.into_iter().chain([root]).map(BookEntry::new)).collect());
        graph.negamax();
        let mut bounds = Bounds::default();
        passed.iter().for_each(|&test| bounds.add(ends[2], leaf(2), test));
        let place = |index: usize| ends.iter().position(|&end| end == graph[index].board).unwrap();
        plan.tasks((&graph, &bounds), &[root], &|_, _| true)
            .into_iter()
            .map(|(index, task)| (place(index), task))
            .collect()
    }

    fn doubted(plan: ToEnd, values: [Value; 4]) -> Vec<usize> {
        tasks_of(plan, values, &[]).into_iter().map(|(place, _)| place).collect()
    }

    fn estimate(centidiscs: i32) -> Value {
        Value::new(Score::from_centidiscs(centidiscs), 18, Certainty::Estimate)
    }

    fn to_end(discs: i32, search: usize) -> Value {
        Value::new(Score::from_discs(discs), TO_END[search].depth, Certainty::Probable)
    }

    /// The least effort at which the third leaf has a task, and that task.
    fn first_task(plan: ToEnd, values: [Value; 4], bounds: &[Test]) -> Option<(u32, Task)> {
        (0..24).map(|power| 1 << power).find_map(|effort| {
            let tasks = tasks_of(ToEnd { effort, ..plan }, values, bounds);
            tasks.into_iter().find(|&(place, _)| place == 2).map(|(_, task)| (effort, task))
        })
    }

    /// A solved draw, and a move that this value refutes.
    fn with_rival(value: Value) -> [Value; 4] {
        [to_end(0, 2), to_end(20, 2), value, to_end(20, 2)]
    }

    #[test]
    fn of_two_refutations_only_the_surer_is_doubted() {
        let plan = ToEnd { effort: 1 << 20, moves: 0, ..EARLY };
        assert_eq!(doubted(plan, [to_end(0, 2), to_end(20, 2), estimate(-250), estimate(-400)]), [3]);
    }

    #[test]
    fn a_surer_search_takes_more_effort_to_be_doubted() {
        let with = |rival| first_task(LATE, with_rival(rival), &[]).map(|(effort, _)| effort);
        let [first, second, third] = [estimate(-200), to_end(-2, 0), to_end(-2, 1)].map(|it| with(it).unwrap());
        assert!(first < second && second < third, "{first} {second} {third}");
        assert_eq!(with(to_end(-2, 2)), None);
    }

    #[test]
    fn a_clear_refutation_near_the_end_has_its_bound_tested_ever_more_carefully() {
        let (plan, values) = (ToEnd { empties: 32, moves: 0, ..EARLY }, with_rival(estimate(-500)));
        assert_eq!(first_task(ToEnd { empties: 10, ..plan }, values, &[]).unwrap().1, Task::Improve);
        let mut passed = Vec::new();
        while let Some((_, Task::Test(test))) = first_task(plan, values, &passed) {
            assert!(!passed.contains(&test));
            passed.push(test);
        }
        let test = |result, search| Test { bound: Bound::AtMost(result), search };
        assert_eq!((&passed[..2], passed.last()), (&[test(0, 0), test(-2, 0)][..], Some(&test(0, 2))));
    }

    #[test]
    fn a_move_that_can_at_best_be_equal_is_doubted_only_if_the_next_position_matters() {
        let values = [to_end(0, 2), to_end(20, 2), estimate(-100), to_end(0, 2)];
        assert_eq!([0, 1].map(|moves| doubted(ToEnd { effort: 1000, moves, ..EARLY }, values)), [vec![], vec![2]]);
    }

    #[test]
    fn the_best_line_is_solved_last() {
        let (plan, won) = (ToEnd { effort: 8, ..LATE }, to_end(20, 2));
        assert_eq!(doubted(plan, [to_end(0, 1), won, estimate(-150), won]), [2]);
        assert_eq!(doubted(plan, [to_end(0, 1), won, estimate(-1500), won]), [0]);
        assert_eq!(doubted(plan, [to_end(0, 2), won, estimate(-1500), won]), [0; 0]);
    }

    #[test]
    fn the_estimate_at_the_end_of_the_best_line_is_always_doubted() {
        let mut generator = random::generator(1);
        for _ in 0..50 {
            let values = [(); 4].map(|()| estimate(generator.random_range(-400..400)));
            let best = values[0].min(values[1]).max(values[2].min(values[3]));
            assert!(doubted(EARLY, values).into_iter().any(|place| values[place] == best), "{values:?}");
        }
    }
}
