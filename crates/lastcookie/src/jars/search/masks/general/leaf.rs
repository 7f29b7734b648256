//! The end of a branch: every sum has its mask, and amounts are picked from the polytope.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::super::int::Int;
use super::super::polytope::Vertex;
use super::node::Node;
use super::{MAX_MASKS, MaskSearch};
use crate::jars::search::dfs::{Dfs, Exit, SearchResult};
use crate::jars::search::packing::pack;

impl<T: Int> MaskSearch<'_, T> {
    /// Looks for amounts anywhere in the polytope, once every sum has its mask. Where they must be
    /// whole, it fixes the amount with the fewest values, and tries those nearest the middle.
    pub(super) fn find_point(&self, dfs: &mut Dfs, node: &Node<T>) -> SearchResult {
        let vertices = &node.polytope.vertices;
        dfs.charge(100 * vertices.len() * T::COST);
        self.meter.check().map_err(|_| Exit::Overflow)?;
        if let Some(point) = vertices
            .iter()
            .find(|it| !self.is_whole || it.denominator == 1)
        {
            return self.offer(dfs, point);
        }
        let mut narrowest = None;
        for index in 0..self.moves {
            let quotients = || {
                vertices
                    .iter()
                    .map(|it| it.numerators[index].divide(it.denominator))
            };
            let (least, greatest) = quotients()
                .min()
                .zip(quotients().max())
                .expect("a node has a vertex");
            let width = greatest.0.combine(1, &least.0, -1)?;
            let is_fixed = least == greatest && least.1 == 0;
            if !is_fixed
                && narrowest
                    .as_ref()
                    .is_none_or(|(known, _, _)| width < *known)
            {
                narrowest = Some((width, index, least.0));
            }
        }
        let (width, index, least) = narrowest.expect("some amount of a vertex is a fraction");
        let (edges, middle) = (
            node.polytope.edges(node.rank),
            least.plus(&width.divide(2).0)?,
        );
        let only = std::array::from_fn(|at| i64::from(at == index));
        dfs.branch(
            usize::try_from(width.scaled(0))
                .unwrap_or(usize::MAX)
                .min(MAX_MASKS)
                + 1,
            |dfs, turn| {
                let offset = if turn % 2 == 0 {
                    -(turn as i64)
                } else {
                    turn as i64 + 1
                } / 2;
                dfs.charge(100 * T::COST);
                match node.cut(&edges, &only, &middle.plus(&offset.into())?)? {
                    Some(part) if turn < MAX_MASKS => self.find_point(dfs, &part),
                    None if turn < MAX_MASKS => Ok(()),
                    _ => Err(Exit::Overflow),
                }
            },
        )
    }

    /// Reports the amounts at `point`, if they fall into the groups of every partition.
    fn offer(&self, dfs: &mut Dfs, point: &Vertex<T>) -> SearchResult {
        let mut found = Vec::from_iter(point.numerators[..self.moves].iter().map(T::to_natural));
        found.sort_unstable_by(|a, b| b.cmp(a));
        let amounts = Vec::from_iter(found.iter().cloned().map(RBig::from));
        let denominator = UBig::from(point.denominator.unsigned_abs());
        for parts in &self.question.partitions {
            let mut rooms =
                Vec::from_iter(parts.iter().map(|part| RBig::from(part * &denominator)));
            let step = &mut || {
                dfs.charge(100);
                self.meter.check()
            };
            if pack(&amounts, &mut rooms, step)
                .map_err(|_| Exit::Overflow)?
                .is_none()
            {
                return Ok(());
            }
        }
        found.push(denominator);
        dfs.found(found)
    }
}
