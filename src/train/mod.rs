//! Learning the weights from self-play.
