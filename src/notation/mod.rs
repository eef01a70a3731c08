//! Every text and file form of a position or a game, in and out.
