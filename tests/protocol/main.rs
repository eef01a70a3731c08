//! The program's protocols and its game in the terminal, driven as their clients drive them.

mod cassio;
mod client;
mod dialogues;
mod gtp;
mod in_turn;
mod line_loop;
mod nboard;
mod play;
mod soak;
mod study;
mod ugi;
mod xboard;

/// After these moves Black has to pass, and White can play e3 or f6.
const FORCED_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";
/// After these moves White has no disc left.
const WIPE_OUT: &str = "d3 c3 b3 d2 e1 d6 d7 e3 f4";
/// The first FFO problem: Black wins by 18 with g8, and by 12 with h1.
const PROBLEM: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";
