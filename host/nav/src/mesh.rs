//! A grid of tiles, and the questions about where one is on it and what lies next to that.

use crate::{
    Extent, NavMesh, Solid, bake,
    settings::TILE_SIDE,
    tile::{Beyond, Polygon, SIDES, Tile, nearest_along, turn},
};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use moonseed_base::Entity;
use rayon::prelude::*;
use std::{collections::BTreeSet, sync::Arc};

/// Edges that share less, in metres, do not meet.
const SEAM: f32 = 0.01;
const MAX_TRACED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PolygonId {
    tile: u32,
    index: u16,
}

/// A point on a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub(crate) polygon: PolygonId,
    pub position: Vec3,
}

/// One way over a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub link: Entity,
    pub ends: [Spot; 2],
    pub cost: f32,
}

/// Where one can step from a polygon to another.
#[derive(Clone, Copy)]
pub(crate) struct Portal {
    pub to: PolygonId,
    /// The turn from the first to the second is positive for one who goes through.
    pub ends: [Vec3; 2],
}

/// A copy shares the tiles.
#[derive(Clone)]
pub struct Mesh {
    pub settings: NavMesh,
    pub centre: Vec3,
    counts: IVec2,
    pub(crate) tiles: Vec<Arc<Tile>>,
    /// By the polygons that they start from.
    pub(crate) jumps: Vec<Jump>,
}

/// A straight walk over a mesh.
pub(crate) struct Trace {
    pub portals: Vec<Portal>,
    /// Where it met a wall, and the unit vector into that.
    pub wall: Option<(Vec3, Vec2)>,
}

impl Mesh {
    /// It has nowhere to walk until it is baked.
    pub fn new(settings: NavMesh, centre: Vec3) -> Self {
        let counts = Vec2::from(settings.tile_counts()).as_ivec2();
        Self {
            settings,
            centre,
            counts,
            tiles: vec![Arc::default(); counts.element_product() as usize],
            jumps: Vec::new(),
        }
    }

    fn tile_side(&self) -> f32 {
        self.settings.cell() * f32::from(TILE_SIDE)
    }

    pub fn extent(&self) -> Extent {
        let across = self.counts.as_vec2() * self.tile_side();
        let half = Vec3::new(across.x, self.settings.size.y, across.y) / 2.0;
        [self.centre - half, self.centre + half]
    }

    fn corner_of(&self, tile: u32) -> Vec3 {
        let cell = IVec2::new(tile as i32 % self.counts.x, tile as i32 / self.counts.x).as_vec2() * self.tile_side();
        self.extent()[0] + Vec3::new(cell.x, 0.0, cell.y)
    }

    fn tiles_under(&self, [min, max]: Extent) -> impl Iterator<Item = u32> + use<> {
        let [min, max] = [min, max].map(|it| ((it - self.extent()[0]).xz() / self.tile_side()).floor().as_ivec2());
        let (min, max, columns) = (min.max(IVec2::ZERO), max.min(self.counts - 1), self.counts.x);
        (min.y..=max.y).flat_map(move |z| (min.x..=max.x).map(move |x| (z * columns + x) as u32))
    }

    /// Bakes the tiles that changes in these places bear on, from what `gather` finds in a box. Returns whether any is now different.
    pub fn bake(&mut self, changed: &[Extent], gather: impl Fn(Extent) -> Vec<Solid> + Sync) -> bool {
        let border = -self.settings.surroundings(Vec3::ZERO)[0];
        let stale: BTreeSet<u32> =
            changed.iter().flat_map(|[min, max]| self.tiles_under([min - border, max + border])).collect();
        let baked = stale.into_par_iter().map(|tile| {
            let corner = self.corner_of(tile);
            (tile as usize, bake::tile(&self.settings, corner, &gather(self.settings.surroundings(corner))))
        });
        let mut baked: Vec<_> = baked.collect();
        baked.retain(|(index, tile)| self.tiles[*index].hash != tile.hash);
        baked.iter().for_each(|(index, tile)| self.tiles[*index] = tile.clone());
        !baked.is_empty()
    }

    /// Takes each link's entity, ends and cost. One whose ends are not both near the mesh leads nowhere.
    pub fn set_links(&mut self, links: &[(Entity, [Vec3; 2], f32)]) {
        let reach = 2.0 * self.settings.radius + 0.5;
        let jumps = links.iter().filter_map(|&(link, [from, to], cost)| {
            Some(Jump { link, ends: [self.nearest(from, reach)?, self.nearest(to, reach)?], cost })
        });
        self.jumps = jumps.collect();
        self.jumps.sort_by_key(|jump| jump.ends[0].polygon);
    }

    pub(crate) fn polygon(&self, id: PolygonId) -> &Polygon {
        &self.tiles[id.tile as usize].polygons[usize::from(id.index)]
    }

    pub(crate) fn spot_on(&self, polygon: PolygonId, point: Vec3) -> Spot {
        Spot { polygon, position: self.polygon(polygon).nearest(point) }
    }

    /// `None` if it is further away than `reach`.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Spot> {
        let (mut best, mut nearest) = (reach * reach, None);
        for tile in self.tiles_under([point - reach, point + reach]) {
            for (index, polygon) in (0..).zip(&self.tiles[tile as usize].polygons) {
                if point.distance_squared(point.clamp(polygon.extent[0], polygon.extent[1])) <= best {
                    let spot = self.spot_on(PolygonId { tile, index }, point);
                    let distance = spot.position.distance_squared(point);
                    (best, nearest) = if distance <= best { (distance, Some(spot)) } else { (best, nearest) };
                }
            }
        }
        nearest
    }

    /// Those on one edge of a polygon.
    pub(crate) fn portals(&self, id: PolygonId, edge: usize) -> impl Iterator<Item = Portal> {
        let polygon = self.polygon(id);
        let [a, b] = polygon.edge(edge);
        let ends = if turn(polygon.centre, a, b) > 0.0 { [a, b] } else { [b, a] };
        let (inner, outer) = match polygon.beyond[edge] {
            Beyond::Wall => (None, None),
            Beyond::Polygon(index) => (Some(Portal { to: PolygonId { index, ..id }, ends }), None),
            Beyond::Tile(side) => {
                let cell = IVec2::new(id.tile as i32 % self.counts.x, id.tile as i32 / self.counts.x)
                    + IVec2::from(SIDES[usize::from(side)]);
                let is_there = cell.min_element() >= 0 && cell.cmplt(self.counts).all();
                (None, is_there.then_some(((cell.y * self.counts.x + cell.x) as u32, usize::from(side + 2) % 4)))
            }
        };
        let facing = outer
            .into_iter()
            .flat_map(|(tile, side)| self.tiles[tile as usize].rims[side].iter().map(move |rim| (tile, *rim)));
        inner.into_iter().chain(facing.filter_map(move |(tile, (index, edge))| {
            let to = PolygonId { tile, index };
            let mut shared = self.polygon(to).edge(edge).map(|end| nearest_along(ends, end));
            (turn(polygon.centre, shared[0], shared[1]) < 0.0).then(|| shared.swap(0, 1));
            let rise = || {
                [id, to]
                    .map(|it| self.polygon(it).nearest(shared[0].midpoint(shared[1])).y)
                    .into_iter()
                    .reduce(|a, b| a - b)
            };
            let is_level =
                || rise().is_some_and(|it| it.abs() <= self.settings.step_height + 4.0 * self.settings.level());
            (shared[0].xz().distance(shared[1].xz()) > SEAM && is_level()).then_some(Portal { to, ends: shared })
        }))
    }

    pub(crate) fn trace(&self, from: Spot, to: Vec3) -> Trace {
        // From a corner, a line could as well leave by either edge.
        let start = from.position + (self.polygon(from.polygon).centre - from.position).clamp_length_max(SEAM / 4.0);
        let (way, mut id, mut portals) = ((to - start).xz(), from.polygon, Vec::new());
        loop {
            let polygon = self.polygon(id);
            let exits = (0..polygon.corners.len()).filter_map(|edge| {
                let outwards = polygon.outwards(edge);
                (outwards.dot(way) > 0.0)
                    .then(|| (outwards.dot((polygon.corners[edge] - start).xz()) / outwards.dot(way), edge))
            });
            let exits: Vec<(f32, usize)> = exits.collect();
            let Some(&(share, edge)) =
                exits.iter().min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| (1.0 - it.0) * way.length() > SEAM)
            else {
                return Trace { portals, wall: None };
            };
            // Edges may lie in one line.
            let point = start.lerp(to, share);
            let mut near =
                exits.iter().filter(|it| (it.0 - share) * way.length() < SEAM).flat_map(|it| self.portals(id, it.1));
            match near
                .find(|it| nearest_along(it.ends, point).xz().distance(point.xz()) < SEAM / 8.0)
                .filter(|_| portals.len() < MAX_TRACED)
            {
                Some(portal) => {
                    id = portal.to;
                    portals.push(portal);
                }
                None => {
                    return Trace {
                        portals,
                        wall: Some((polygon.nearest(point), polygon.outwards(edge).normalize_or_zero())),
                    };
                }
            }
        }
    }

    /// How far one gets from a spot straight towards a point, and whether that is all the way.
    pub fn walk(&self, from: Spot, to: Vec3) -> (Vec3, bool) {
        let Trace { portals, wall } = self.trace(from, to);
        let end = self.spot_on(portals.last().map_or(from.polygon, |portal| portal.to), to).position;
        wall.map_or((end, (end.y - to.y).abs() < self.settings.height), |(point, _)| (point, false))
    }

    /// Takes from a velocity what would lead into a wall within some seconds.
    pub fn slide(&self, from: Spot, velocity: Vec3, seconds: f32) -> Vec3 {
        let wall = |velocity: Vec3| self.trace(from, from.position + velocity * seconds).wall;
        let Some((_, into)) = wall(velocity) else { return velocity };
        let along = velocity.reject_from_normalized(Vec3::new(into.x, 0.0, into.y));
        wall(along).map_or(along, |(point, _)| ((point - from.position) / seconds).with_y(0.0))
    }
}
