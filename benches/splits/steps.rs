//! A recorded solve as a tree of the work that could be shared.

use outflank::search::split::trace::Event;

/// A piece of one thread's work.
pub enum Step {
    /// So many nodes that cannot be shared.
    Alone(u64),
    Node(Box<Node>),
}

pub struct Node {
    pub plies: usize,
    pub reaches_end: bool,
    pub expects_cut: bool,
    pub legal_moves: usize,
    /// The moves that were searched.
    pub moves: Vec<Vec<Step>>,
}

/// The steps of a trace.
pub fn steps(trace: &[(u64, Event)]) -> Vec<Step> {
    let (mut all, mut open, mut before) = (Vec::new(), Vec::<(Node, Vec<Step>)>::new(), 0);
    for &(nodes, event) in trace {
        all.push(Step::Alone(nodes - std::mem::replace(&mut before, nodes)));
        if let Event::Open { plies, reaches_end, expects_cut, moves } = event {
            let node = Node { plies, reaches_end, expects_cut, legal_moves: moves, moves: Vec::new() };
            open.push((node, std::mem::take(&mut all)));
            continue;
        }
        let (mut node, mut outer) = open.pop().expect("a node is open");
        // What comes before the first move belongs to the parent.
        node.moves.last_mut().unwrap_or(&mut outer).append(&mut all);
        if event == Event::Move {
            node.moves.push(Vec::new());
            open.push((node, outer));
        } else {
            outer.push(Step::Node(Box::new(node)));
            all = outer;
        }
    }
    all
}
