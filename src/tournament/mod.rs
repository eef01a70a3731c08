//! A referee for matches between engines.
