//! Replaying a recorded solve on any number of simulated threads, by the engine's own rules for sharing moves.
//!
//! Time is counted in nodes. A move that the record never reached, as an earlier one cut its node off, is taken to be
//! as large as one that it did reach. What threads lose by not seeing each other's results in time is left out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use outflank::search::split::rules::{Offer, is_worth_sharing};

use crate::steps::{Node, Step};

// What sharing costs, in nodes of about 25 ns. These are estimates from the locks and cache lines that each step needs.
/// To offer a node's moves. Each idle thread that looks at the offer adds one.
const OFFERING: u64 = 8;
/// To take a move that is on offer.
const TAKING: u64 = 2;
/// To join a node, and for each thread whose offers have to be read first.
const JOINING: u64 = 40;
const READING_OFFERS: u64 = 2;
/// An idle thread sleeps after this long.
const SPINNING: u64 = 4000;
/// What waking a sleeper costs the caller, and how long the sleeper then takes to start.
const WAKING: u64 = 100;
const RISING: u64 = 2000;

/// A node whose moves are being searched.
struct Point<'a> {
    node: &'a Node,
    parent: Option<usize>,
    started: usize,
    running: usize,
    cut_off: bool,
    is_shared: bool,
}

impl Point<'_> {
    fn left(&self) -> usize {
        if self.cut_off || self.node.moves.is_empty() { 0 } else { self.node.legal_moves - self.started }
    }

    fn appeal(&self) -> usize {
        let (&Node { plies, expects_cut, .. }, failed) = (self.node, self.started - self.running);
        Offer { plies, expects_cut, failed, running: self.running, left: self.left() }.appeal()
    }
}

#[derive(Clone, Copy)]
enum Frame<'a> {
    /// The rest of a move of a point, and its number; or of the whole solve.
    Move(&'a [Step], Option<(usize, usize)>),
    /// Owning a point.
    Own(usize),
}

#[derive(Default)]
struct Replay<'a> {
    points: Vec<Point<'a>>,
    /// The points that are shared and not yet finished.
    offers: Vec<usize>,
    stacks: Vec<Vec<Frame<'a>>>,
    /// The threads that have nothing to do, each with the time at which it ran out.
    idle: Vec<(usize, u64)>,
    /// Whether an idle thread may now find something to do.
    has_news: bool,
    nodes: u64,
}

impl Replay<'_> {
    fn chain(&self, point: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(point, |&point| self.points[point].parent)
    }

    fn is_cut_off(&self, point: Option<usize>) -> bool {
        self.chain(point).any(|link| self.points[link].cut_off)
    }

    /// Starts the next move of a point, if there is one that is wanted, and returns how long that takes.
    fn take(&mut self, thread: usize, number: usize) -> Option<u64> {
        if self.points[number].left() == 0 || self.is_cut_off(Some(number)) {
            return None;
        }
        let (point, mut time) = (&mut self.points[number], 0);
        let may_share = self.stacks.len() > 1 && !point.is_shared && point.started > 0 && point.left() > 1;
        if may_share && is_worth_sharing(point.node.plies, point.node.reaches_end, || !self.idle.is_empty()) {
            (point.is_shared, time) = (true, OFFERING + self.idle.len() as u64);
            self.offers.push(number);
        }
        let steps = &point.node.moves[point.started % point.node.moves.len()];
        self.stacks[thread].push(Frame::Move(steps, Some((number, point.started))));
        (point.started, point.running) = (point.started + 1, point.running + 1);
        self.has_news |= point.is_shared;
        Some(time + if point.is_shared { TAKING } else { 0 })
    }

    fn join(&mut self, thread: usize, top: Option<usize>) -> Option<u64> {
        let allowed = |number| top.is_none_or(|top| self.chain(Some(number)).any(|link| link == top));
        let is_open = |&number: &usize| self.points[number].appeal() > 0 && allowed(number);
        let offers = self.offers.iter().copied().filter(is_open).filter(|&number| !self.is_cut_off(Some(number)));
        let best = offers.min_by_key(|&number| Reverse(self.points[number].appeal()))?;
        Some(self.take(thread, best)? + JOINING + READING_OFFERS * self.stacks.len() as u64)
    }

    /// Lets a thread do one thing, and returns how long that takes, or nothing if it has to wait.
    fn advance(&mut self, thread: usize) -> Option<u64> {
        match self.stacks[thread].pop() {
            None => return self.join(thread, None),
            Some(Frame::Own(number)) if self.points[number].running == 0 && self.is_finished(number) => {
                self.offers.retain(|&offer| offer != number);
            }
            Some(Frame::Own(number)) => {
                self.stacks[thread].push(Frame::Own(number));
                return self.take(thread, number).or_else(|| self.join(thread, Some(number)));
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
                        let (started, running, cut_off, is_shared) = Default::default();
                        self.points.push(Point { node, parent, started, running, cut_off, is_shared });
                    }
                }
            }
            Some(Frame::Move(_, Some((number, index)))) => {
                let point = &mut self.points[number];
                point.running -= 1;
                point.cut_off |= index + 1 == point.node.moves.len() && point.node.moves.len() < point.node.legal_moves;
                self.has_news |= point.is_shared;
                return self.take(thread, number).or(Some(0));
            }
            Some(Frame::Move(_, None)) => {}
        }
        Some(0)
    }

    fn is_finished(&self, number: usize) -> bool {
        self.points[number].left() == 0 || self.is_cut_off(Some(number))
    }

    /// Advances a thread until it does something that takes time, and returns that time; or until it has to wait.
    fn run(&mut self, thread: usize) -> Option<u64> {
        std::iter::repeat_with(|| self.advance(thread)).find(|time| *time != Some(0)).flatten()
    }
}

/// The time and the nodes that the steps take on this many threads.
pub fn replay(steps: &[Step], threads: usize) -> (u64, u64) {
    let idle = (1..threads).map(|thread| (thread, 0)).collect();
    let mut replay = Replay { stacks: vec![Vec::new(); threads], idle, ..Replay::default() };
    replay.stacks[0].push(Frame::Move(steps, None));
    let (mut busy, mut end) = (BinaryHeap::from([Reverse((0, 0))]), 0);
    while let Some(Reverse((now, thread))) = busy.pop() {
        let (own, mut waking) = (replay.run(thread), 0);
        replay.idle.extend(own.is_none().then_some((thread, now)));
        while std::mem::take(&mut replay.has_news) {
            for index in (0..replay.idle.len()).rev() {
                let (other, since) = replay.idle[index];
                let Some(time) = replay.run(other) else { continue };
                let slept = u64::from(now - since > SPINNING);
                waking += slept * WAKING;
                busy.push(Reverse((now + slept * RISING + time, other)));
                replay.idle.remove(index);
            }
        }
        busy.extend(own.map(|time| Reverse((now + waking + time, thread))));
        end = now;
    }
    assert!(replay.stacks[0].is_empty(), "the solve ends");
    (end, replay.nodes)
}
