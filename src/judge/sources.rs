//! What is wrong with a source's answer.
