//! Reading and writing positions and games.

mod typed;

const START: &str = "---------------------------OX------XO--------------------------- X";
/// Black has to pass after these moves.
const BEFORE_PASS: &str = "f5f6d3g5h5h4f7h6";
/// The shortest game: Black wins 64-0.
const WIPEOUT: &str = "f5d6c5f6e7f4g5e6e3";
