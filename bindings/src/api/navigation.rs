use crate::Host;
use glam::Vec3;
use moonseed_base::{Entity, Reflect, api};
use moonseed_nav::{Mesh, Spot};
use std::rc::Rc;

/// Whose way a question is about.
#[derive(Reflect)]
pub(crate) struct NavOptions {
    /// Chooses among meshes, as an agent's does.
    #[field(min = 0.0, unit = "m")]
    radius: f32,
    /// How far from the mesh the first point may be. Left out, it is the mesh's height and twice its radius.
    #[field(min = 0.0, max = 1000.0, unit = "m")]
    reach: Option<f32>,
}

/// One point of a `NavPath`.
#[derive(Reflect)]
pub(crate) struct NavPoint {
    /// In world space.
    #[field(unit = "m")]
    position: Vec3,
    /// The entity of the `NavLink` that leads on to the next point, if that is not walked to.
    link: Option<Entity>,
}

/// A way over a mesh.
#[derive(Reflect)]
pub(crate) struct NavPath {
    /// Its start, where it bends, and its end.
    points: Vec<NavPoint>,
    /// Along those.
    #[field(unit = "m")]
    length: f32,
    /// False if it ends only as near as one can get.
    complete: bool,
}

fn locate(host: &mut Host, point: Vec3, options: Option<NavOptions>) -> Option<(Rc<Mesh>, Spot)> {
    let NavOptions { radius, reach } = options.unwrap_or_default();
    let mesh = host.world.nav_mesh(point, radius)?;
    mesh.nearest(point, reach.unwrap_or(mesh.reach())).map(|spot| (mesh, spot))
}

/// Questions to the world's `NavMesh`es. They see what was spawned or moved earlier in the same tick. Each gives nil if its
/// first point is not near a mesh.
#[api(module = "engine.navigation")]
impl NavigationModule {
    /// The way from one point to another, or as near to it as one can get.
    fn path(host: &mut Host, from: Vec3, to: Vec3, options: Option<NavOptions>) -> Option<NavPath> {
        let (mesh, start) = locate(host, from, options)?;
        let (corridor, mut points) = (mesh.plan(start, to), vec![NavPoint { position: start.position, link: None }]);
        for waypoint in corridor.waypoints(&mesh) {
            points.push(NavPoint { position: waypoint.position, link: waypoint.jump.map(|jump| jump.link) });
            points.extend(waypoint.jump.map(|jump| NavPoint { position: jump.ends[1].position, link: None }));
        }
        let length = points.array_windows().map(|[a, b]| a.position.distance(b.position)).sum();
        Some(NavPath { points, length, complete: corridor.is_complete(&mesh) })
    }

    /// The nearest point where an agent can stand.
    fn nearest(host: &mut Host, point: Vec3, options: Option<NavOptions>) -> Option<Vec3> {
        locate(host, point, options).map(|(_, spot)| spot.position)
    }

    /// How far an agent gets from one point straight towards another, and whether that is all the way.
    fn walk(host: &mut Host, from: Vec3, to: Vec3, options: Option<NavOptions>) -> (Option<Vec3>, bool) {
        locate(host, from, options)
            .map(|(mesh, start)| mesh.walk(start, to))
            .map_or((None, false), |(end, is_whole)| (Some(end), is_whole))
    }
}
