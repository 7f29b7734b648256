//! What the tests of several modules share.

use fearless_simd::Level;

/// The best instruction set of this machine, AVX2 if that is less, and the portable fallback.
pub(crate) fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels
}

/// How many seeded cases a test takes: `usual`, times `LASTCOOKIE_ROUNDS` if that is set.
pub(crate) fn rounds(usual: usize) -> usize {
    let times = std::env::var("LASTCOOKIE_ROUNDS").map_or(1, |times| times.parse().unwrap());
    usual * times
}
