//! Makes a few convex hulls of a mesh, for a body that must keep its hollows.

use glam::Vec3;
use moonseed_assets::Bounds;
use rapier3d::{
    parry::transformation::vhacd::{VHACD, VHACDParameters},
    prelude::{Pose, SharedShape},
};

/// The mesh is judged on a grid of this many cells along its longest side.
const RESOLUTION: u32 = 40;
const MAX_HULLS: u32 = 32;

/// `None` for points that enclose nothing.
pub(crate) fn hull(points: &[Vec3]) -> Option<SharedShape> {
    let size = Bounds::of(points.iter().copied()).size();
    let is_solid = points.len() >= 4 && size.min_element() > size.max_element() * 1e-4;
    is_solid.then(|| SharedShape::convex_hull(points))?.filter(|hull| hull.mass_properties(1.0).mass() > 0.0)
}

pub(crate) fn decompose(points: &[Vec3], triangles: &[[u32; 3]]) -> Option<SharedShape> {
    let whole = hull(points)?;
    let settings = VHACDParameters { resolution: RESOLUTION, max_convex_hulls: MAX_HULLS, ..Default::default() };
    let parts = VHACD::decompose(&settings, points, triangles, true).compute_primitive_intersections(points, triangles);
    let hulls: Vec<_> = parts.iter().filter_map(|part| Some((Pose::IDENTITY, hull(part)?))).collect();
    Some(if hulls.len() > 1 { SharedShape::compound(hulls) } else { whole })
}
