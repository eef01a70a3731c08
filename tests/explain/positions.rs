//! The trees of real positions, against the engine.

use outflank::board::random;
use outflank::engine::{Depth, Engine, Evaluator, Limits, Options};
use outflank::eval::MAX_ESTIMATE;
use outflank::explain::{Event, MAX_NODES, Order, SquareSum, Trace, Tree, Value};
use outflank::search::plain;
use outflank::{Move, Position};
use proptest::prelude::*;

use crate::seeded;

/// Half of them lie near the end, where passes and finished games are common.
fn positions() -> impl Strategy<Value = Position> {
    (any::<u64>(), prop_oneof![0..9usize, 9..61usize]).prop_map(|(seed, empties)| random::position(seed, empties))
}

/// The tree to this depth, or to the depth that the refusal offers.
fn largest_tree(position: Position, depth: usize, evaluator: &Evaluator) -> (Tree, Depth) {
    match Tree::of_position(position, Depth::new(depth), evaluator) {
        Ok(tree) => (tree, Depth::new(depth)),
        Err(refusal) => largest_tree(position, refusal.depth, evaluator),
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_order_agrees_with_the_engine(position in positions(), depth in 1..5usize, learned: bool) {
        let mut options = Options::default();
        options.evaluator = if learned { Evaluator::learned() } else { Evaluator::squares() };
        (options.selectivity, options.hash_mb) = (false, 1);
        let (tree, depth) = largest_tree(position, depth, &options.evaluator);
        prop_assert_eq!(tree.root().value, Value::from(plain::minimax(position, depth, &options.evaluator)));

        let score = Engine::new(options).unwrap().search(position, &Limits::to_depth(depth)).best().score;
        for &order in Order::all_for(&tree) {
            prop_assert_eq!(Trace::record(&tree, order).value, Value::from(score), "{} order", order);
        }
    }

    #[test]
    fn no_heuristic_beats_the_best_order(position in positions()) {
        let (tree, _) = largest_tree(position, 3, &Evaluator::squares());
        let visited = |order| Trace::record(&tree, order).leaves_visited();
        prop_assert_eq!(Order::all_for(&tree).iter().map(|&order| visited(order)).min(), Some(visited(Order::Best)));
    }

    #[test]
    fn the_terms_of_a_leaf_add_up_to_its_value(position in positions(), depth in 1..3usize) {
        let (tree, _) = largest_tree(position, depth, &Evaluator::squares());
        for (_, leaf) in tree.nodes().filter(|(_, node)| node.is_leaf()) {
            let end = leaf.place.unwrap().position;
            let expected = match SquareSum::of(leaf) {
                Some(sum) => sum.total().clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
                None => end.result_for(position.side_to_move()).into(),
            };
            prop_assert_eq!(leaf.value, Value::from(expected));
        }
    }
}

#[test]
fn a_pass_is_a_node_that_uses_no_depth() {
    let position = (0..).map(|seed| random::position(seed, 4)).find(|position| position.must_pass()).unwrap();
    let (tree, _) = largest_tree(position, 1, &Evaluator::squares());
    let [pass] = tree.root().children[..] else { panic!("a pass is the only move") };
    assert_eq!(tree[pass].turn(), Some(Move::Pass));
    assert_eq!(tree[pass].children.len(), position.play(Move::Pass).unwrap().legal_moves().len());
    assert!(tree[pass].children.iter().all(|&reply| tree[reply].is_leaf()));
}

#[test]
fn a_refusal_offers_the_greatest_depth_that_fits() {
    let (position, evaluator) = (random::position(1, 40), Evaluator::squares());
    let refusal = Tree::of_position(position, Depth::MAX, &evaluator).unwrap_err();
    let size = |depth| Tree::of_position(position, Depth::new(depth), &evaluator).map(|tree| tree.nodes().len());
    assert!(refusal.nodes <= MAX_NODES);
    assert_eq!((size(refusal.depth), size(refusal.depth + 1)), (Ok(refusal.nodes), Err(refusal)));
}

#[test]
fn the_heuristics_save_leaves() {
    let trees: Vec<Tree> =
        (0..20).map(|seed| largest_tree(random::position(seed, 30), 3, &Evaluator::squares()).0).collect();
    let visited = |order| trees.iter().map(|tree| Trace::record(tree, order).leaves_visited()).sum::<usize>();
    assert!(visited(Order::Squares) < visited(Order::Natural));
    assert!(visited(Order::Killer) < visited(Order::Natural));
    assert!(visited(Order::Natural) < visited(Order::Worst));
}

#[test]
fn a_killer_has_caused_a_cut_off_at_its_level() {
    let (tree, _) = largest_tree(random::position(3, 40), 3, &Evaluator::squares());
    let steps = Trace::record(&tree, Order::Killer).steps;
    let (mut refutations, mut killers_tried) = (Vec::new(), 0);
    for (step, next) in steps.iter().zip(&steps[1..]) {
        let identity = |id| (tree[id].level, tree[id].turn());
        match step.event {
            Event::Improve { child, .. } if step.window.is_closed() => refutations.push(identity(child)),
            Event::Enter { killer_first: true } => {
                assert!(refutations.contains(&identity(next.node)));
                killers_tried += 1;
            }
            _ => {}
        }
    }
    assert!(killers_tried > 0);
}
