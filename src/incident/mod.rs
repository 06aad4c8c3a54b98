//! Verdicts to incidents and notices. No I/O and no clock.
