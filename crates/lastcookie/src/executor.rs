//! The way in which a search hands pieces of its work to other machines.

/// Runs pieces of a search elsewhere. Give one to [`Budget::with_executor`](crate::Budget::with_executor).
///
/// A worker answers a piece with [`jars::search_piece`](crate::jars::search_piece), which has an
/// example. Pieces may be answered in any order, or twice: a refutation counts only once every piece
/// has its own answer. So a piece that is lost must end with an empty answer, or the search waits for it.
///
/// An executor serves one computation at a time, and ends one that it cannot serve by cancelling its
/// budget.
pub trait Executor: Send + Sync {
    /// How many pieces can run at once. It is asked often, and may change.
    fn workers(&self) -> usize;

    /// Starts a piece, and gives it a number that no other has had.
    fn submit(&self, piece: Vec<u8>) -> u64;

    /// Says that the answer to a piece is no longer needed.
    fn cancel(&self, number: u64);

    /// Waits for some pieces to end, for a fraction of a second at most. Gives the number and the
    /// answer of each. The work of one whose answer is empty is handed out again.
    fn finished(&self) -> Vec<(u64, Vec<u8>)>;
}
