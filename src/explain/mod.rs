//! Alpha-beta, step by step.
