//! `outflank perft` and `outflank bench`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::Failure;
use super::failure::note;
use super::shared_args::{EngineArgs, within};
use crate::board::Position;
use crate::engine::{Depth, Engine, Limits, Options};
use crate::notation::parse_position;
use crate::simd::AnyBackend;
use crate::simd::perft::perft;
use crate::with_backend;

/// From self-play: twelve to search to a depth, then twelve to solve.
const POSITIONS: &str = include_str!("positions.txt");
/// Bench positions with no more empty squares than this are solved.
const SOLVED_EMPTIES: usize = 22;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the move sequences of N plies, to test move generation; a pass counts as a ply
    #[command(after_help = "Example:\n  outflank perft 11")]
    Perft {
        /// The number of plies
        #[arg(value_name = "N", value_parser = within(0..=128u32))]
        plies: u32,
        /// A board string, a transcript or an opening's name to start from
        #[arg(long, allow_hyphen_values = true, value_parser = super::input::position)]
        position: Option<Position>,
        /// The instruction set to use: auto, portable, avx2, avx512 or neon
        #[arg(long, value_name = "NAME", default_value = "auto")]
        backend: AnyBackend,
    },
    /// Search a fixed set of positions, and print the node count, speed and CPU back end
    #[command(after_help = "Example:\n  outflank bench --backend portable")]
    #[command(mut_arg("threads", |threads| threads.help("Threads to use [default: 1]")))]
    Bench {
        /// Search depth for the midgame positions
        #[arg(long, default_value = "16")]
        depth: Depth,
        #[command(flatten)]
        engine: EngineArgs,
    },
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Perft { plies, position, backend } => {
            let (started, board) = (Instant::now(), position.unwrap_or(Position::START).board());
            writeln!(io::stdout(), "{}", with_backend!(backend, |backend| perft(backend, board, plies)))?;
            note(format_args!("{:.3} s on {backend}", started.elapsed().as_secs_f64()));
            Ok(())
        }
        Command::Bench { depth, engine } => {
            bench(Options { threads: engine.cores.threads.unwrap_or(1), ..engine.options()? }, depth)
        }
    }
}

fn bench(options: Options, depth: Depth) -> Result<(), Failure> {
    let positions: Vec<Position> =
        POSITIONS.lines().map(parse_position).collect::<Result<_, _>>().map_err(Failure::run)?;
    let (endgame, midgame): (Vec<_>, Vec<_>) =
        positions.into_iter().partition(|position| position.empties() <= SOLVED_EMPTIES);
    let mut out = io::stdout().lock();
    writeln!(out, "backend {}\nweights {}\nthreads {}", options.backend, options.evaluator.name(), options.threads)?;
    let mut engine = Engine::new(options)?;
    engine.warm_up();
    let (mut all_nodes, mut all_time) = (0, Duration::ZERO);
    for (name, positions, limits) in
        [("midgame", midgame, Limits::to_depth(depth)), ("endgame", endgame, Limits::solve())]
    {
        let (mut nodes, mut time) = (0, Duration::ZERO);
        for position in positions {
            engine.clear();
            let report = engine.search(position, &limits);
            (nodes, time) = (nodes + report.nodes, time + report.time);
        }
        writeln!(out, "{name} {nodes} in {:.3} s", time.as_secs_f64())?;
        (all_nodes, all_time) = (all_nodes + nodes, all_time + time);
    }
    Ok(writeln!(out, "nps {:.0}\nnodes {all_nodes}", all_nodes as f64 / all_time.as_secs_f64())?)
}
