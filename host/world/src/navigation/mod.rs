//! Keeps each `NavMesh` baked from the scenery, the obstacles and the links as they are now, and answers questions about ways.

mod agents;

use crate::{
    World,
    components::{NavLink, NavMesh, NavObstacle, Stored},
};
use glam::Vec3;
use moonseed_assets::Bounds;
use moonseed_base::{Entity, EntityMap};
use moonseed_diagnostics::profile;
use moonseed_nav::{Extent, Mesh, Solid};
use std::rc::Rc;

/// How many metres an obstacle moves before its tiles are baked again: while it is moving, and once it has stopped.
const OBSTACLE_SLACK: (f32, f32) = (0.5, 0.02);

type Corners = [Vec3; 8];

#[derive(Clone, Copy)]
struct Obstacle {
    baked: Corners,
    /// In the last tick.
    seen: Corners,
}

#[derive(Clone, Default)]
pub(crate) struct Navigation {
    /// Oldest first. One that changes gets another address.
    meshes: Vec<(Entity, Rc<Mesh>)>,
    obstacles: EntityMap<Obstacle>,
    /// Each way over each, with its cost.
    links: Vec<(Entity, [Vec3; 2], f32)>,
    routes: EntityMap<agents::Route>,
}

fn extent_of(corners: &Corners) -> Extent {
    let bounds = Bounds::of(corners.iter().copied());
    [bounds.min, bounds.max]
}

impl Navigation {
    pub fn forget_agent(&mut self, entity: Entity) {
        self.routes.remove(entity);
    }

    /// For the project's layers, which have changed.
    pub fn forget_meshes(&mut self) {
        self.meshes.clear();
    }

    /// Of those round a point, the one with the least radius that will do, or else with the most.
    fn mesh_for(&self, point: Vec3, radius: f32) -> Option<&Rc<Mesh>> {
        let around = self
            .meshes
            .iter()
            .map(|(_, mesh)| mesh)
            .filter(|mesh| point == point.clamp(mesh.extent()[0], mesh.extent()[1]));
        let misfit = |mesh: &Mesh| (mesh.settings.radius < radius - 1e-4, (mesh.settings.radius - radius).abs());
        around.min_by(|a, b| misfit(a).0.cmp(&misfit(b).0).then(misfit(a).1.total_cmp(&misfit(b).1)))
    }
}

impl World {
    fn active<C: Stored + 'static>(&self) -> impl Iterator<Item = (Entity, &C)> {
        C::store(&self.stores).iter().filter(|(entity, _)| self.is_active(*entity))
    }

    fn corners_of(&self, entity: Entity, settings: &NavObstacle) -> Corners {
        let (place, size) = (self.matrix(entity), settings.size.unwrap_or(Vec3::ONE));
        let own = |at: usize| {
            place.transform_point3(Vec3::from_array([1, 2, 4].map(|bit| f32::from(at & bit != 0) - 0.5)) * size)
        };
        let corners = self
            .physics
            .collider_box(entity)
            .filter(|_| settings.size.is_none())
            .unwrap_or_else(|| std::array::from_fn(own));
        corners.map(|corner| corner + place.transform_vector3(settings.offset))
    }

    /// Returns where they have changed enough to matter.
    fn follow_obstacles(&mut self, is_new_tick: bool) -> Vec<Extent> {
        let blocking = self
            .active::<NavObstacle>()
            .filter(|(_, it)| it.blocks)
            .map(|(entity, it)| (entity, self.corners_of(entity, it)));
        let blocking: Vec<(Entity, Corners)> =
            blocking.filter(|(_, corners)| corners.iter().all(|it| it.is_finite())).collect();
        let (mut before, mut changed) = (std::mem::take(&mut self.navigation.obstacles), Vec::new());
        for (entity, now) in blocking {
            let away = |other: &Corners| now.iter().zip(other).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
            let known = before.remove(entity);
            let slack =
                |it: &Obstacle| if is_new_tick && away(&it.seen) < 1e-3 { OBSTACLE_SLACK.1 } else { OBSTACLE_SLACK.0 };
            let kept = known.filter(|it| away(&it.baked) <= slack(it));
            changed.extend(
                known.map(|it| it.baked).into_iter().chain([now]).filter(|_| kept.is_none()).map(|it| extent_of(&it)),
            );
            let seen = known.filter(|_| !is_new_tick).map_or(now, |it| it.seen);
            self.navigation.obstacles.insert(entity, Obstacle { baked: kept.map_or(now, |it| it.baked), seen });
        }
        changed.extend(before.iter().map(|(_, gone)| extent_of(&gone.baked)));
        changed
    }

    /// Returns whether any has changed.
    fn follow_links(&mut self) -> bool {
        let ways = self.active::<NavLink>().flat_map(|(entity, link)| {
            let [from, to] = [Vec3::ZERO, link.to].map(|end| self.matrix(entity).transform_point3(end));
            [[from, to], [to, from]]
                .into_iter()
                .take(1 + usize::from(link.two_way))
                .map(move |ends| (entity, ends, link.cost))
        });
        let links: Vec<_> = ways.filter(|(_, ends, _)| ends.iter().all(|end| end.is_finite())).collect();
        std::mem::replace(&mut self.navigation.links, links) != self.navigation.links
    }

    /// Bakes what has changed. It blocks, since the simulation depends on it.
    pub(crate) fn refresh_navigation(&mut self, is_new_tick: bool) {
        if self.navigation.meshes.is_empty() && self.active::<NavMesh>().next().is_none() {
            return;
        }
        self.update_transforms();
        let mut wanted: Vec<(Entity, NavMesh)> =
            self.active::<NavMesh>().map(|(entity, it)| (entity, it.clone())).collect();
        wanted.retain(|(entity, _)| self.matrix(*entity).is_finite());
        wanted.sort_by_key(|(entity, _)| self.serial(*entity));
        let changed = [self.physics.take_reshaped(!wanted.is_empty()), self.follow_obstacles(is_new_tick)].concat();
        let (are_links_new, before) = (self.follow_links(), std::mem::take(&mut self.navigation.meshes));
        for (entity, settings) in wanted {
            let centre = self.matrix(entity).translation;
            let kept = before
                .iter()
                .find(|(other, mesh)| (*other, &mesh.settings, mesh.centre) == (entity, &settings, centre));
            let mesh = match kept.map(|(_, mesh)| mesh.clone()) {
                Some(kept) if changed.is_empty() && !are_links_new => kept,
                Some(kept) => self.bake(Mesh::clone(&kept), &changed, are_links_new).unwrap_or(kept),
                None => {
                    let mesh = Mesh::new(settings, centre);
                    let all = [mesh.extent()];
                    let Some(baked) = self.bake(mesh, &all, true) else { continue };
                    baked
                }
            };
            self.navigation.meshes.push((entity, mesh));
        }
    }

    /// `None` if that has changed nothing.
    fn bake(&self, mut mesh: Mesh, changed: &[Extent], are_links_new: bool) -> Option<Rc<Mesh>> {
        let _scope = profile::scope("baking navigation");
        let (physics, obstacles, layer) = (&self.physics, &self.navigation.obstacles, mesh.settings.layer.clone());
        let gather = |[min, max]: Extent| {
            let is_near = |[from, to]: Extent| from.cmple(max).all() && to.cmpge(min).all();
            let near = obstacles.iter().filter(|(_, it)| is_near(extent_of(&it.baked)));
            let mut solids = Vec::new();
            physics.scenery_in([min, max], &layer, |triangles, is_convex| {
                solids.push(Solid { triangles, is_convex, is_walkable: true, is_obstacle: false })
            });
            solids.extend(near.map(|(_, obstacle)| Solid::obstacle(&obstacle.baked)));
            solids
        };
        (self.assets.blocking(|| mesh.bake(changed, gather)) || are_links_new).then(|| {
            mesh.set_links(&self.navigation.links);
            Rc::new(mesh)
        })
    }

    /// The one that an agent of a radius would go by at a point, as the world is now.
    pub fn nav_mesh(&mut self, point: Vec3, radius: f32) -> Option<Rc<Mesh>> {
        self.refresh_navigation(false);
        self.navigation.mesh_for(point, radius).cloned()
    }

    /// Adds meshes, links and the ways of agents to this frame's sketch.
    pub fn outline_navigation(&self) {
        self.navigation.meshes.iter().for_each(|(_, mesh)| mesh.outline(&self.scene.sketch));
        let ways = self.navigation.routes.iter().filter_map(|(_, route)| route.way.as_ref());
        ways.for_each(|(mesh, corridor)| corridor.outline(mesh, &self.scene.sketch));
    }
}
