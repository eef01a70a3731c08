//! Progress bars.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar with the time left, or a counter if the total is unknown. It shows only if stderr is a terminal.
pub fn progress_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{bar:30} {percent}% {elapsed} gone, {eta} left {msg}"),
        None => (ProgressBar::no_length(), "{spinner} {pos} done in {elapsed} {msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
