//! Putting numbered results back in order.

use std::collections::BTreeMap;

/// Holds each result back until all those before it have been delivered. Numbers start at 0.
pub struct InOrder<R> {
    next: usize,
    early: BTreeMap<usize, R>,
}

impl<R> Default for InOrder<R> {
    fn default() -> Self {
        Self { next: 0, early: BTreeMap::new() }
    }
}

impl<R> InOrder<R> {
    /// Takes a result, and yields those that are now due.
    pub fn accept(&mut self, number: usize, result: R) -> impl Iterator<Item = R> {
        self.early.insert(number, result);
        std::iter::from_fn(|| self.early.remove(&self.next).inspect(|_| self.next += 1))
    }
}
