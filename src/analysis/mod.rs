//! Solving, analysing, reviewing and converting in bulk.
