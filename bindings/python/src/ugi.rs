//! The protocol beneath `outflank.serve`.

use std::time::Duration;

use outflank::engine::{Depth, Limits};
use outflank::protocol;
use pyo3::prelude::*;

use crate::arguments::invalid;
use crate::position::{Position, PyMove};
use crate::records::{Object, record};

#[pyclass(module = "outflank._native")]
pub struct UgiAdapter(protocol::UgiAdapter);

#[pymethods]
impl UgiAdapter {
    #[new]
    fn new(name: &str) -> Self {
        Self(protocol::UgiAdapter::new(name))
    }

    /// The lines to send in reply, or None after `quit`. `choose` gets a position and the limits.
    fn answer(&mut self, line: &[u8], choose: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        self.0.answer(&String::from_utf8_lossy(line), |position, limits| {
            let PyMove(mv) = choose.call1((Position(position), limits_object(choose.py(), limits)?))?.extract()?;
            position.play(mv).map(|_| mv).map_err(|cause| invalid(format_args!("in {position}: {cause}")))
        })
    }
}

fn limits_object<'py>(py: Python<'py>, limits: &Limits) -> Object<'py> {
    let milliseconds = |time: Duration| time.as_millis() as u64;
    record!(py, "Limits", {
        "depth": (limits.depth < Depth::MAX).then(|| limits.depth.plies()),
        "nodes": limits.nodes,
        "movetime": limits.move_time.map(milliseconds),
        "time_left": limits.clock.map(|clock| milliseconds(clock.remaining)),
        "increment": limits.clock.map_or(0, |clock| milliseconds(clock.increment)),
        "moves_to_go": limits.clock.and_then(|clock| clock.moves_to_go),
    })
}
