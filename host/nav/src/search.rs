//! A* over polygons.

use crate::{
    Mesh, Spot,
    corridor::{Corridor, Passage},
    mesh::PolygonId,
    tile::nearest_along,
};
use glam::{Vec3, Vec3Swizzles};
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

#[derive(Clone, Copy)]
struct Visit {
    /// Where the polygon is entered, at what cost, and how.
    entry: Vec3,
    cost: f32,
    from: Option<(PolygonId, Passage)>,
    is_done: bool,
}

/// The point of an edge on the shortest way between two others. With a polygon's middle in its place, a straight walk over large
/// tiles would seem a zigzag.
fn crossing(edge: [Vec3; 2], from: Vec3, to: Vec3) -> Vec3 {
    let (origin, along) = (edge[0].xz(), (edge[1] - edge[0]).xz().normalize_or_zero());
    let [near, far] = [from, to].map(|point| along.perp_dot(point.xz() - origin).abs());
    nearest_along(edge, from.lerp(to, near / (near + far).max(1e-6)))
}

impl Mesh {
    /// The way to the point nearest `target` that can be reached. `goal` is that target on the mesh, if it is near it.
    pub(crate) fn search(&self, start: Spot, target: Vec3, goal: Option<Spot>) -> Corridor {
        let aim = goal.map_or(target, |goal| goal.position);
        // It is only ever looked into, so its order does not matter.
        let mut visits =
            HashMap::from([(start.polygon, Visit { entry: start.position, cost: 0.0, from: None, is_done: false })]);
        // The bits of numbers that are not negative sort as they do.
        let (mut open, mut best) = (BinaryHeap::from([Reverse((0, start.polygon))]), start);
        while let Some(Reverse((_, id))) = open.pop() {
            let Some(visit) = visits.get_mut(&id).filter(|visit| !visit.is_done) else { continue };
            visit.is_done = true;
            let (Visit { entry, cost, .. }, polygon) = (*visit, self.polygon(id));
            if let Some(goal) = goal.filter(|goal| goal.polygon == id) {
                best = goal;
                break;
            } else if target.distance(target.clamp(polygon.extent[0], polygon.extent[1]))
                < target.distance(best.position)
            {
                best = Some(self.spot_on(id, target))
                    .filter(|it| it.position.distance(target) < best.position.distance(target))
                    .unwrap_or(best);
            }

            let walks = (0..polygon.corners.len()).flat_map(|edge| self.portals(id, edge)).map(|portal| {
                let point = crossing(portal.ends, entry, aim);
                (Passage::Portal(portal), point, entry.distance(point))
            });
            let first = self.jumps.partition_point(|jump| jump.ends[0].polygon < id);
            let jumps = self.jumps[first..].iter().take_while(|jump| jump.ends[0].polygon == id).map(|jump| {
                let [from, to] = jump.ends.map(|end| end.position);
                (Passage::Jump(*jump), to, entry.distance(from) + from.distance(to) + jump.cost)
            });
            for (passage, entry, more) in walks.chain(jumps) {
                let visit = Visit { entry, cost: cost + more, from: Some((id, passage)), is_done: false };
                let estimate = |visit: &Visit| visit.cost + visit.entry.distance(aim);
                if visits
                    .get(&passage.leads_to())
                    .is_none_or(|known| !known.is_done && estimate(&visit) < estimate(known))
                {
                    open.push(Reverse((estimate(&visit).to_bits(), passage.leads_to())));
                    visits.insert(passage.leads_to(), visit);
                }
            }
        }
        let mut passages: Vec<Passage> =
            std::iter::successors(visits[&best.polygon].from, |(id, _)| visits[id].from).map(|it| it.1).collect();
        passages.reverse();
        Corridor { start, passages, end: best, target }
    }
}
