//! The native half of the Python package. `python/outflank` has the other half and the type stubs.

mod arguments;
mod batch;
mod book;
mod database;
mod engine;
mod games;
mod interrupt;
mod position;
mod records;
mod results;
mod ugi;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::{check_boards, evaluate, legal_moves, play_moves, score_moves, symmetries},
        book::{Book, opening_name},
        database::Database,
        engine::Engine,
        games::{GameReader, game_positions, parse_game, read_games, write_game},
        position::Position,
        ugi::UgiAdapter,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
