//! Replaying a recorded solve on any number of simulated threads, by the engine's own rules for sharing moves.
//!
//! Time is counted in nodes. A move that the record never reached, as an earlier one cut its node off, is taken to be
//! as large as one that it did reach. What threads lose by not seeing each other's results in time is left out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use outflank::search::split::rules::Offer;
use outflank::search::split::trace::Event;

/// What it costs to find a job and join it, in nodes.
const JOINING: u64 = 40;

/// A piece of one thread's work.
pub enum Step {
    /// So many nodes that cannot be shared.
    Alone(u64),
    Node(Node),
}

pub struct Node {
    plies: usize,
    expects_cut: bool,
    legal_moves: usize,
    /// The moves that were searched.
    moves: Vec<Vec<Step>>,
}

/// The steps of a trace.
pub fn steps(trace: &[(u64, Event)]) -> Vec<Step> {
    let (mut all, mut open, mut before) = (Vec::new(), Vec::<(Node, Vec<Step>)>::new(), 0);
    for &(nodes, event) in trace {
        all.push(Step::Alone(nodes - std::mem::replace(&mut before, nodes)));
        if let Event::Open { plies, expects_cut, moves } = event {
            open.push((Node { plies, expects_cut, legal_moves: moves, moves: Vec::new() }, std::mem::take(&mut all)));
            continue;
        }
        let (mut node, mut outer) = open.pop().expect("a node is open");
        // What comes before the first move belongs to the parent.
        node.moves.last_mut().unwrap_or(&mut outer).append(&mut all);
        if event == Event::Move {
            node.moves.push(Vec::new());
            open.push((node, outer));
        } else {
            outer.push(Step::Node(node));
            all = outer;
        }
    }
    all
}

struct Point<'a> {
    node: &'a Node,
    parent: Option<usize>,
    started: usize,
    running: usize,
    cut_off: bool,
}

impl Point<'_> {
    fn left(&self) -> usize {
        if self.cut_off || self.node.moves.is_empty() { 0 } else { self.node.legal_moves - self.started }
    }

    fn appeal(&self) -> usize {
        let (&Node { plies, expects_cut, .. }, failed) = (self.node, self.started - self.running);
        if failed == 0 {
            0
        } else {
            Offer { plies, expects_cut, failed, running: self.running, left: self.left() }.appeal()
        }
    }
}

#[derive(Clone, Copy)]
enum Frame<'a> {
    /// The rest of a move of a point, and its number; or of the whole solve.
    Move(&'a [Step], Option<(usize, usize)>),
    /// Owning a point.
    Own(usize),
}

struct Replay<'a> {
    points: Vec<Point<'a>>,
    stacks: Vec<Vec<Frame<'a>>>,
    nodes: u64,
}

impl Replay<'_> {
    fn chain(&self, point: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(point, |&point| self.points[point].parent)
    }

    fn is_cut_off(&self, point: Option<usize>) -> bool {
        self.chain(point).any(|link| self.points[link].cut_off)
    }

    /// Starts the next move of a point, if there is one that is wanted.
    fn take(&mut self, thread: usize, number: usize) -> bool {
        let wanted = self.points[number].left() > 0 && !self.is_cut_off(Some(number));
        if wanted {
            let point = &mut self.points[number];
            let steps = &point.node.moves[point.started % point.node.moves.len()];
            self.stacks[thread].push(Frame::Move(steps, Some((number, point.started))));
            (point.started, point.running) = (point.started + 1, point.running + 1);
        }
        wanted
    }

    fn join(&mut self, thread: usize, top: Option<usize>) -> Option<u64> {
        let owned = |frame: &Frame| if let Frame::Own(number) = *frame { Some(number) } else { None };
        let allowed = |number| top.is_none_or(|top| self.chain(Some(number)).any(|link| link == top));
        let open = self.stacks.iter().flatten().filter_map(owned);
        let offers = open
            .filter(|&number| self.points[number].appeal() > 0 && allowed(number) && !self.is_cut_off(Some(number)));
        let best = offers.max_by_key(|&number| self.points[number].appeal())?;
        self.take(thread, best).then_some(JOINING)
    }

    /// Lets a thread do one thing, and returns how long that takes, or nothing if it has to wait.
    fn advance(&mut self, thread: usize) -> Option<u64> {
        match self.stacks[thread].pop() {
            None => return self.join(thread, None),
            Some(Frame::Own(number)) => {
                self.stacks[thread].push(Frame::Own(number));
                if !self.take(thread, number) {
                    if self.points[number].running > 0 {
                        return self.join(thread, Some(number));
                    }
                    self.stacks[thread].pop();
                }
            }
            Some(Frame::Move([step, rest @ ..], place)) if !self.is_cut_off(place.map(|(number, _)| number)) => {
                self.stacks[thread].push(Frame::Move(rest, place));
                match step {
                    Step::Alone(nodes) => {
                        self.nodes += nodes;
                        return Some(*nodes);
                    }
                    Step::Node(node) => {
                        self.stacks[thread].push(Frame::Own(self.points.len()));
                        let parent = place.map(|(number, _)| number);
                        self.points.push(Point { node, parent, started: 0, running: 0, cut_off: false });
                    }
                }
            }
            Some(Frame::Move(_, Some((number, index)))) => {
                let point = &mut self.points[number];
                point.running -= 1;
                point.cut_off |= index + 1 == point.node.moves.len() && point.node.moves.len() < point.node.legal_moves;
                self.take(thread, number);
            }
            Some(Frame::Move(_, None)) => {}
        }
        Some(0)
    }
}

/// The time and the nodes that the steps take on this many threads.
pub fn replay(steps: &[Step], threads: usize) -> (u64, u64) {
    let mut replay = Replay { points: Vec::new(), stacks: vec![Vec::new(); threads], nodes: 0 };
    replay.stacks[0].push(Frame::Move(steps, None));
    let (mut busy, mut idle) = (BinaryHeap::from([Reverse((0, 0))]), Vec::from_iter(1..threads));
    let mut end = 0;
    while let Some(Reverse((now, thread))) = busy.pop() {
        idle.push(thread);
        // The thread goes first, and may leave something for the idle ones.
        for thread in std::mem::take(&mut idle).into_iter().rev() {
            match std::iter::repeat_with(|| replay.advance(thread)).find(|time| *time != Some(0)).flatten() {
                Some(time) => busy.push(Reverse((now + time, thread))),
                None => idle.push(thread),
            }
        }
        end = now;
        if busy.is_empty() && !replay.stacks[0].is_empty() {
            busy.extend(idle.pop().map(|thread| Reverse((now, thread))));
        }
    }
    (end, replay.nodes)
}
