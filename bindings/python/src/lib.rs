//! The native half of the Python package. `python/outflank` has the other half and the type stubs.

mod arguments;
mod batch;
mod book;
mod data_set;
mod database;
mod engine;
mod forks;
mod games;
mod interrupt;
mod position;
mod reader;
mod records;
mod results;
mod ugi;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::{check_boards, evaluate, legal_moves, play_moves, score_moves, step, symmetries},
        book::{Book, opening_name},
        data_set::positions,
        database::Database,
        engine::Engine,
        forks::{before_fork, in_forked_child},
        games::{game_positions, parse_game, write_game},
        position::Position,
        reader::{GameReader, read_games},
        ugi::UgiAdapter,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
