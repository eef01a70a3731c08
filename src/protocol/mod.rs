//! The line loop, and the dialects that it speaks.
