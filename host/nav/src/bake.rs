//! Bakes one tile, with rerecast.

use crate::{
    Extent, NavMesh, cache,
    regions::{MAX_CORNERS, polygons_of},
    settings::TILE_SIDE,
    tile::{Beyond, Polygon, Tile},
};
use glam::{U16Vec3, Vec3, Vec3A};
use rerecast::{Aabb3d, AreaType, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh};
use std::{error::Error, sync::Arc};
use xxhash_rust::xxh3::Xxh3;

const MAX_LEVELS: f32 = 8000.0;

/// Something that is in the way, or is walked on.
#[derive(Clone)]
pub struct Solid {
    /// Counter-clockwise from outside.
    pub triangles: Vec<[Vec3; 3]>,
    /// If so, they are all of it.
    pub is_convex: bool,
    pub is_walkable: bool,
    /// It may well be somewhere else soon.
    pub is_obstacle: bool,
}

impl Solid {
    /// A box, by its corners in the order of the bits of X, Y and Z.
    pub fn obstacle(corners: &[Vec3; 8]) -> Self {
        let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
        let triangles =
            faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|it| it.map(|at| corners[at]));
        Self { triangles: triangles.collect(), is_convex: true, is_walkable: false, is_obstacle: true }
    }

    fn contains(&self, point: Vec3) -> bool {
        let middle = self.triangles.as_flattened().iter().sum::<Vec3>() / (3 * self.triangles.len()) as f32;
        let is_behind = |&[a, b, c]: &[Vec3; 3]| {
            [point, middle].map(|it| (b - a).cross(c - a).dot(it - a)).iter().product::<f32>() >= 0.0
        };
        self.is_convex && !self.triangles.is_empty() && self.triangles.iter().all(is_behind)
    }
}

impl NavMesh {
    /// The cells round a tile that it must see, for its edges to meet those of the next.
    fn border(&self) -> u16 {
        self.radius_in_cells() + 3
    }

    fn radius_in_cells(&self) -> u16 {
        (self.radius / self.cell() - 1e-3).ceil() as u16
    }

    /// The height of a cell.
    pub(crate) fn level(&self) -> f32 {
        (self.cell() * 0.375).max(self.size.y / MAX_LEVELS)
    }

    /// All that can bear on the tile whose least corner is here.
    pub(crate) fn surroundings(&self, corner: Vec3) -> Extent {
        let (border, side) = (f32::from(self.border()) * self.cell(), f32::from(TILE_SIDE) * self.cell());
        [corner - Vec3::new(border, 0.0, border), corner + Vec3::new(side + border, self.size.y, side + border)]
    }
}

fn hash(settings: &NavMesh, corner: Vec3, solids: &[Solid]) -> u64 {
    let mut hasher = Xxh3::new();
    hasher.update(format!("{settings:?}{corner}").as_bytes());
    for solid in solids {
        hasher.update(&[solid.is_convex.into(), solid.is_walkable.into()]);
        solid.triangles.as_flattened().iter().flat_map(Vec3::to_array).for_each(|it| hasher.update(&it.to_le_bytes()));
    }
    hasher.digest()
}

pub(crate) fn tile(settings: &NavMesh, corner: Vec3, solids: &[Solid]) -> Arc<Tile> {
    let hash = hash(settings, corner, solids);
    cache::find_or(hash, solids.iter().any(|solid| solid.is_obstacle), || bake(settings, corner, solids, hash))
}

fn bake(settings: &NavMesh, corner: Vec3, solids: &[Solid], hash: u64) -> Tile {
    let polygons = if solids.is_empty() { Ok(Vec::new()) } else { polygons(settings, corner, solids) };
    let polygons = polygons.unwrap_or_else(|error| {
        log::warn!("the tile of a NavMesh at {corner} could not be baked, and has nowhere to walk: {error}");
        Vec::new()
    });
    let mut tile = Tile { hash, polygons, ..Tile::default() };
    for (index, polygon) in (0..).zip(&tile.polygons) {
        for (edge, beyond) in polygon.beyond.iter().enumerate() {
            if let Beyond::Tile(side) = beyond {
                tile.rims[usize::from(*side)].push((index, edge));
            }
        }
    }
    tile
}

fn polygons(settings: &NavMesh, corner: Vec3, solids: &[Solid]) -> Result<Vec<Polygon>, Box<dyn Error>> {
    let (cell, level, [min, max]) = (settings.cell(), settings.level(), settings.surroundings(corner));
    // From the tile's corner, so that it is as exact far from the origin.
    let aabb = Aabb3d { min: min - corner, max: max - corner };
    let (headroom, step) =
        (((settings.height / level).ceil() as u16).max(3), (settings.step_height / level + 1e-3) as u16);
    let mut field = HeightfieldBuilder { aabb, cell_size: cell, cell_height: level }.build()?;
    let steepest = libm::cosf(settings.max_slope) - 1e-4;
    for (solid, &[a, b, c]) in solids.iter().flat_map(|solid| solid.triangles.iter().map(move |it| (solid, it))) {
        let is_walkable = solid.is_walkable && (b - a).cross(c - a).normalize_or_zero().y >= steepest;
        let area = if is_walkable { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        field.rasterize_triangle([a, b, c].map(|it| Vec3A::from(it - corner)), area, step.min(2))?;
    }
    field.filter_low_hanging_walkable_obstacles(step);
    field.filter_ledge_spans(headroom, step);
    field.filter_walkable_low_height_spans(headroom);
    let mut field = field.into_compact(headroom, step)?;
    field.erode_walkable_area(settings.radius_in_cells());
    let (mesh, field) = polygons_of(&field, settings.border())?;
    let detail = DetailNavmesh::new(&mesh, &field, 6.0 * cell, 2.0 * level)?;

    let mut all: Vec<Polygon> = (0..mesh.polygon_count()).map(|index| convert(&mesh, &detail, index, corner)).collect();
    // Only surfaces are baked, so a floor goes on inside a pillar that stands on it.
    let is_buried = |it: &Polygon| {
        solids.iter().any(|solid| solid.contains(it.nearest(it.centre) + Vec3::Y * (settings.step_height + level)))
    };
    let numbers: Vec<Option<u16>> =
        all.iter().scan(0, |count, it| Some((!is_buried(it)).then(|| std::mem::replace(count, *count + 1)))).collect();
    for beyond in all.iter_mut().flat_map(|polygon| &mut polygon.beyond) {
        if let Beyond::Polygon(other) = *beyond {
            *beyond = numbers[usize::from(other)].map_or(Beyond::Wall, Beyond::Polygon);
        }
    }
    Ok(all.into_iter().zip(numbers).filter_map(|(polygon, number)| number.map(|_| polygon)).collect())
}

fn convert(mesh: &PolygonNavmesh, detail: &DetailNavmesh, index: usize, corner: Vec3) -> Polygon {
    let stretch = index * usize::from(MAX_CORNERS)..(index + 1) * usize::from(MAX_CORNERS);
    let used = mesh.polygons[stretch.clone()].iter().take_while(|vertex| **vertex != PolygonNavmesh::NO_INDEX);
    let cells: Vec<U16Vec3> = used.map(|vertex| mesh.vertices[usize::from(*vertex)]).collect();
    let beyond = mesh.polygon_neighbors[stretch].iter().take(cells.len()).map(|&neighbour| match neighbour {
        PolygonNavmesh::NO_CONNECTION => Beyond::Wall,
        side if side & 0x8000 != 0 => Beyond::Tile(side as u8 & 3),
        other => Beyond::Polygon(other),
    });
    // A cell's top is rounded up, and the detail is a cell higher still.
    let (size, sink) = (Vec3::new(mesh.cell_size, mesh.cell_height, mesh.cell_size), Vec3::Y * mesh.cell_height);
    let corners: Vec<Vec3> = cells.iter().map(|cell| corner + cell.as_vec3() * size - sink / 2.0).collect();
    let part = &detail.meshes[index];
    let (points, triangles) =
        (&detail.vertices[part.base_vertex_index as usize..], &detail.triangles[part.base_triangle_index as usize..]);
    let triangles = triangles[..part.triangle_count as usize]
        .iter()
        .map(|it| it.map(|at| corner + points[usize::from(at)] - sink * 1.5));
    let mut triangles: Vec<[Vec3; 3]> = triangles.collect();
    if triangles.is_empty() {
        triangles.extend(corners[1..].array_windows().map(|[b, c]| [corners[0], *b, *c]));
    }
    let all = || triangles.as_flattened().iter().copied();
    let (centre, extent) = (
        corners.iter().sum::<Vec3>() / corners.len() as f32,
        [all().fold(Vec3::MAX, Vec3::min), all().fold(Vec3::MIN, Vec3::max)],
    );
    Polygon { beyond: beyond.collect(), corners, triangles, centre, extent }
}
