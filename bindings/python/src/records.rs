//! Making the data classes of `outflank._records`.

use pyo3::prelude::*;

/// An instance of the data class with this name.
macro_rules! record {
    ($py:expr, $class:literal, { $($field:literal: $value:expr),* $(,)? }) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<pyo3::types::PyType>> = pyo3::sync::PyOnceLock::new();
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(pyo3::intern!($py, $field), $value)?;)*
        CLASS.import($py, "outflank._records", $class)?.call((), Some(&fields))
    }};
}
pub(crate) use record;

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub fn each<'py, T>(
    items: impl IntoIterator<Item = T>,
    object: impl FnMut(T) -> Object<'py>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    items.into_iter().map(object).collect()
}
