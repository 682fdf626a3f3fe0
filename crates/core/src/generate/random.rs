//! The random stream. A seed must give the same maze on every platform and in every release.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::Direction;

/// A seeded stream of small numbers.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    /// The stream for a seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0x6d61_7a65))
    }

    /// A number in `0..bound`, for a bound that fits 32 bits.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// One of the four directions.
    pub fn direction(&mut self) -> Direction {
        Direction::ALL[self.below(4)]
    }
}
