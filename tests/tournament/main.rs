//! `outflank match`, `report` and `openings`, and the statistics behind them.

mod external;
#[cfg(unix)]
mod faults;
mod growing;
mod ladder;
mod matches;
mod openings;
mod ratings;
mod records;
mod reports;
mod sandbox;
mod statistics;
#[cfg(windows)]
mod windows;
