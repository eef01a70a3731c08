//! The protocol beneath `outflank.serve`.

use outflank::protocol;
use pyo3::prelude::*;

use crate::arguments::invalid;
use crate::position::{Position, Turn};

#[pyclass(module = "outflank._native")]
pub struct UgiAdapter(protocol::UgiAdapter);

#[pymethods]
impl UgiAdapter {
    #[new]
    fn new(name: &str) -> Self {
        Self(protocol::UgiAdapter::new(name))
    }

    /// The lines to send in reply, or None after `quit`.
    fn answer(&mut self, line: &[u8], choose: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        self.0.answer(&String::from_utf8_lossy(line), |position, _| {
            let Turn(turn) = choose.call1((Position(position),))?.extract()?;
            position.play(turn).map(|_| turn).map_err(|cause| invalid(format_args!("in {position}: {cause}")))
        })
    }
}
