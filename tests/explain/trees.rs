//! Properties of the search on nested lists, against plain twins that share no code with it.

use std::fmt;

use outflank::board::random;
use outflank::explain::{Event, Finding, Order, Player, Trace, Tree, TreeError, Value};
use proptest::prelude::*;
use rand::seq::SliceRandom;

use crate::seeded;

#[derive(Clone, Debug)]
enum Plain {
    Leaf(i32),
    List(Vec<Plain>),
}

impl Plain {
    fn uniform(width: usize, depth: u32, values: &mut impl Iterator<Item = i32>) -> Self {
        match depth {
            0 => Self::Leaf(values.next().unwrap()),
            _ => Self::List((0..width).map(|_| Self::uniform(width, depth - 1, values)).collect()),
        }
    }

    fn tree(&self, first: Player) -> Tree {
        Tree::parse(&self.to_string(), first).unwrap()
    }

    fn minimax(&self, player: Player) -> i32 {
        match self {
            Self::Leaf(value) => *value,
            Self::List(items) => {
                let values = items.iter().map(|item| item.minimax(!player));
                if player == Player::Max { values.max() } else { values.min() }.unwrap()
            }
        }
    }

    /// Alpha-beta in its negamax form, noting the leaves that it reads.
    fn negamax(&self, sign: i32, mut alpha: i32, beta: i32, read: &mut Vec<i32>) -> i32 {
        match self {
            Self::Leaf(value) => {
                read.push(*value);
                sign * value
            }
            Self::List(items) => {
                for item in items {
                    if alpha < beta {
                        alpha = alpha.max(-item.negamax(-sign, -beta, -alpha, read));
                    }
                }
                alpha
            }
        }
    }

    fn leaves_read(&self, first: Player) -> Vec<i32> {
        let mut read = Vec::new();
        self.negamax(if first == Player::Max { 1 } else { -1 }, -i32::MAX, i32::MAX, &mut read);
        read
    }

    /// The tree with its lists in every possible order.
    fn reorderings(&self) -> Vec<Self> {
        let Self::List(items) = self else { return vec![self.clone()] };
        let mut lists = vec![Vec::new()];
        for item in items {
            let (forms, shorter) = (item.reorderings(), std::mem::take(&mut lists));
            for list in &shorter {
                for (form, at) in forms.iter().flat_map(|form| (0..=list.len()).map(move |at| (form, at))) {
                    lists.push([&list[..at], std::slice::from_ref(form), &list[at..]].concat());
                }
            }
        }
        lists.into_iter().map(Self::List).collect()
    }

    fn reordering_count(&self) -> f64 {
        let Self::List(items) = self else { return 1.0 };
        items.iter().zip(1..).map(|(item, places)| item.reordering_count() * f64::from(places)).product()
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Leaf(value) => write!(out, "{value}"),
            Self::List(items) => write!(out, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(",")),
        }
    }
}

/// Ragged, and with few values so that ties are common.
fn ragged(size: u32) -> impl Strategy<Value = Plain> {
    let list = |item: BoxedStrategy<Plain>| prop::collection::vec(item, 1..4).prop_map(Plain::List);
    list((-4..5).prop_map(Plain::Leaf).prop_recursive(5, size, 2, list).boxed())
}

fn players() -> impl Strategy<Value = Player> {
    prop_oneof![Just(Player::Max), Just(Player::Min)]
}

fn value(number: i32) -> Value {
    Value::new(number.into()).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_order_finds_the_minimax_value(plain in ragged(200), first in players()) {
        let tree = plain.tree(first);
        for &order in Order::all_for(&tree) {
            let trace = Trace::record(&tree, order);
            prop_assert_eq!(trace.value, value(plain.minimax(first)));
            prop_assert!(trace.best_line().all(|id| tree[id].value == trace.value));
            prop_assert!(tree[trace.best_line().last().unwrap()].is_leaf());
        }
    }

    #[test]
    fn the_natural_order_reads_the_leaves_that_negamax_reads(plain in ragged(200), first in players()) {
        let tree = plain.tree(first);
        let steps = Trace::record(&tree, Order::Natural).steps;
        let read: Vec<_> = steps.iter().filter(|step| step.event == Event::Leaf).map(|step| tree[step.node].value).collect();
        prop_assert_eq!(read, plain.leaves_read(first).into_iter().map(value).collect::<Vec<_>>());
    }

    #[test]
    fn every_step_tells_the_truth(plain in ragged(200), first in players()) {
        let tree = plain.tree(first);
        for &order in Order::all_for(&tree) {
            let trace = Trace::record(&tree, order);
            let (mut pruned, mut windows) = (0, std::collections::HashMap::new());
            for step in &trace.steps {
                let node = &tree[step.node];
                windows.insert(&node.name, step.window);
                match &step.event {
                    Event::Return(Finding::Exactly(found)) => prop_assert_eq!(node.value, *found),
                    Event::Return(Finding::AtLeast(found)) => prop_assert!(node.value >= *found),
                    Event::Return(Finding::AtMost(found)) => prop_assert!(node.value <= *found),
                    Event::Prune { children, rival } => {
                        pruned += children.iter().map(|&child| tree[child].leaves).sum::<usize>();
                        let (rival, held) = (&tree[*rival], windows[&tree[*rival].name]);
                        prop_assert!(step.window.is_closed() && rival.player != node.player);
                        match rival.player {
                            Player::Max => prop_assert!(held.alpha == step.window.alpha && rival.value >= held.alpha),
                            Player::Min => prop_assert!(held.beta == step.window.beta && rival.value <= held.beta),
                        }
                    }
                    Event::Enter { .. } | Event::Leaf => prop_assert!(!step.window.is_closed()),
                    Event::Improve { child, .. } => prop_assert_eq!(tree[*child].parent, Some(step.node)),
                }
            }
            prop_assert_eq!(trace.leaves_visited() + pruned, tree.root().leaves);
        }
    }

    #[test]
    fn no_order_beats_the_best(
        plain in ragged(24).prop_filter("too many orders to try", |plain| plain.reordering_count() < 2000.0),
        first in players(),
    ) {
        let fewest = plain.reorderings().iter().map(|other| other.leaves_read(first).len()).min().unwrap();
        prop_assert_eq!(Trace::record(&plain.tree(first), Order::Best).leaves_visited(), fewest);
    }

    #[test]
    fn the_best_order_meets_the_known_minimum(width in 1..5usize, depth in 0..6u32, seed: u64, first in players()) {
        let mut values: Vec<i32> = (0..width.pow(depth) as i32).collect();
        values.shuffle(&mut random::generator(seed));
        let tree = Plain::uniform(width, depth, &mut values.into_iter()).tree(first);
        let minimum = width.pow(depth.div_ceil(2)) + width.pow(depth / 2) - 1;
        prop_assert_eq!(Trace::record(&tree, Order::Best).leaves_visited(), minimum);
    }

    #[test]
    fn the_worst_order_prunes_nothing_at_depth_two(width in 1..8usize, seed: u64, first in players()) {
        let mut rows: Vec<Vec<i32>> = (0..width as i32).map(|row| (0..8).map(|column| 10 * row + column).collect()).collect();
        let mut generator = random::generator(seed);
        rows.shuffle(&mut generator);
        rows.iter_mut().for_each(|row| row.shuffle(&mut generator));
        let tree = Tree::parse(&format!("{rows:?}"), first).unwrap();
        prop_assert_eq!(Trace::record(&tree, Order::Worst).leaves_visited(), 8 * width);
    }

    #[test]
    fn a_damaged_tree_is_read_or_refused_at_a_place_in_it(plain in ragged(24), at: prop::sample::Index, stray: char) {
        let mut text = plain.to_string();
        text.insert(at.index(text.len()), stray);
        if let Err(TreeError::Malformed { line, column, cause }) = Tree::parse(&text, Player::Max) {
            prop_assert!(column <= text.split('\n').nth(line - 1).unwrap().chars().count() + 1);
            prop_assert!(!cause.contains(char::is_control));
        }
    }
}

#[test]
fn names_are_unique_in_wide_trees() {
    let wide = Plain::List(vec![Plain::List(vec![Plain::List(vec![Plain::Leaf(0); 28]); 11]); 28]).tree(Player::Max);
    let names: std::collections::HashSet<_> = wide.nodes().map(|(_, node)| node.name.as_str()).collect();
    assert_eq!(names.len(), wide.nodes().len());
    assert!(names.contains("AB11ab"));
}
