//! Move generation, flips, evaluation and search on each back end: `cargo bench --bench kernels`.

mod timing;

use std::hint::black_box;

use outflank::Position;
use outflank::board::{Board, random};
use outflank::engine::{Depth, Engine, Evaluator, Limits, Options};
use outflank::eval::patterns::Patterns;
use outflank::simd::{AnyBackend, Backend};
use outflank::with_backend;

fn kernels<B: Backend>(name: &str, backend: B) {
    let boards: Vec<Board> = (0..1000).map(|seed| random::position(seed, 10 + seed as usize % 40).board()).collect();
    // `kernel` is inlined into a loop that has the back end's CPU features.
    macro_rules! time {
        ($name:expr, |$board:ident, $index:pat_param| $kernel:expr) => {
            timing::report(&format!("{name} {}", $name), boards.len() as u64, || {
                backend.enter(
                    #[inline(always)]
                    |boards: &[Board], (), ()| {
                        for ($index, &$board) in boards.iter().enumerate() {
                            black_box($kernel);
                        }
                    },
                    &boards[..],
                    (),
                    (),
                );
            });
        };
    }
    let squares: Vec<_> = boards.iter().map(|board| board.empty().nth(board.empty().len() / 2).unwrap()).collect();
    let patterns: Vec<Patterns> = boards.iter().copied().map(Patterns::new).collect();
    let (learned, simple) = (Evaluator::learned(), Evaluator::squares());
    time!("moves", |board, _| backend.moves(board));
    time!("flips", |board, index| backend.flips(board, squares[index]));
    time!("learned evaluation", |board, index| learned.value(backend, board, &patterns[index]));
    time!("squares evaluation", |board, index| simple.value(backend, board, &patterns[index]));
}

fn searches(backend: AnyBackend) {
    let mut options = Options::default();
    options.backend = backend;
    let mut engine = Engine::new(options).unwrap();
    for (name, empties, limits) in
        [("depth 10", 40, Limits::to_depth(Depth::new(10))), ("solve 16", 16, Limits::solve())]
    {
        let positions: Vec<Position> = (0..8).map(|seed| random::position(seed, empties)).collect();
        let mut search = |&position: &Position| {
            engine.clear();
            engine.search(position, &limits).nodes
        };
        let name = format!("{backend} {name}");
        timing::report(&name, positions.len() as u64, || positions.iter().map(&mut search).sum::<u64>());
    }
}

fn main() {
    for any in AnyBackend::available() {
        with_backend!(any, |backend| kernels(&any.to_string(), backend));
        searches(any);
    }
}
