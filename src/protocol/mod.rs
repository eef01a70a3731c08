//! The engine behind a text protocol: UGI, NBoard, GTP, Cassio or xboard. `protocol.md` is the reference.
//!
//! [`serve`] talks over any reader and writer, and reads on a thread of its own, so that `stop` and `isready` act
//! during a search. A [`Dialogue`] needs no thread: it is handed one line at a time, as on WebAssembly.
//!
//! ```
//! use outflank::engine::{Engine, Options, StopSignal};
//! use outflank::protocol::{Dialogue, Settings};
//!
//! let mut dialogue = Dialogue::new(Engine::new(Options::default())?, Settings::default(), std::io::stdout());
//! dialogue.execute("position startpos moves f5 d6", &StopSignal::new())?;
//! dialogue.execute("go depth 4", &StopSignal::new())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod cassio;
mod detection;
mod dialect;
mod dialogue;
mod gtp;
mod inbox;
mod nboard;
mod output;
mod reader;
mod request;
mod session;
mod settings;
mod ugi;
mod xboard;

pub use book::NamedBook;
pub use dialogue::{Dialogue, serve};
pub use settings::{Protocol, Settings};
pub use ugi::UgiAdapter;
