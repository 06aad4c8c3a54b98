//! The rules on sources, each both ways.
