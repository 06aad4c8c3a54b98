//! What the store has recorded of polls and sightings.
