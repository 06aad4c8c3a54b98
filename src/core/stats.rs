//! Percentiles, shares and sliding windows.

use std::collections::VecDeque;

/// Appends to a list that keeps only its last `length` items.
pub fn remember<T>(list: &mut VecDeque<T>, item: T, length: usize) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(length));
}

pub fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// The nearest-rank percentile of sorted values.
pub fn percentile<T: Copy>(sorted: &[T], percent: usize) -> Option<T> {
    sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied()
}
