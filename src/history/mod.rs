//! Links, page checks and what is stored, to articles, merges and sightings. No I/O and no clock.
