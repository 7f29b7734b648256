//! What the tests of several modules share.

use fearless_simd::Level;

/// The best instruction set of this machine, the portable fallback, and those between them.
pub(crate) fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        let best = Level::new();
        levels.extend(best.as_avx512().and(best.as_avx2()).map(Level::Avx2));
        levels.extend(best.as_sse2().map(Level::Sse2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
    }
    levels
}

/// How many seeded cases a test takes: `usual`, times `LASTCOOKIE_ROUNDS` if that is set.
pub(crate) fn rounds(usual: usize) -> usize {
    let times = std::env::var("LASTCOOKIE_ROUNDS").map_or(1, |times| times.parse().unwrap());
    usual * times
}
