//! Telling forked processes apart in a way that is the same in every run, as their process ids are not.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicU64, Ordering};

use pyo3::prelude::*;

/// How often this process and those that it descends from have forked.
static FORKS: AtomicU64 = AtomicU64::new(0);
/// Stands for the forks that led to this process.
static LINEAGE: AtomicU64 = AtomicU64::new(0);

fn mix(one: u64, other: u64) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((one, other))
}

#[pyfunction]
pub fn before_fork() {
    FORKS.fetch_add(1, Ordering::Relaxed);
}

#[pyfunction]
pub fn in_forked_child() {
    LINEAGE.store(mix(LINEAGE.load(Ordering::Relaxed), FORKS.load(Ordering::Relaxed)), Ordering::Relaxed);
}

/// A seed for this process in place of one that it has inherited.
pub fn own_seed(inherited: u64) -> u64 {
    mix(inherited, LINEAGE.load(Ordering::Relaxed))
}
