//! Steers agents, once in a tick: along their ways, round one another, and over links.

use crate::{
    RayFilter, World,
    components::{CharacterController, NavAgent, NavLink, Stored},
    look_rotation,
    news::Detail,
};
use glam::{Vec3, Vec3Swizzles};
use moonseed_base::{Entity, Value};
use moonseed_diagnostics::profile;
use moonseed_nav::{Corridor, Crossing, Mesh, NavStatus, Walker, Waypoint, avoid};
use std::rc::Rc;

const DEFAULT_RADIUS: f32 = 0.4;
/// A search may visit the whole mesh, so a target that keeps moving gets one in this many seconds.
const SEARCH_INTERVAL: f64 = 0.2;
/// In metres: how near it must come to the end of its way, and to either end of a link.
const END_REACH: f32 = 0.05;
const LINK_REACH: f32 = 0.25;
/// A script that has not got its agent over a link so many seconds after it might have, has failed to.
const LINK_PATIENCE: f32 = 3.0;
/// How many seconds ahead an agent that makes way looks for walls.
const WALL_SIGHT: f32 = 0.15;
/// Of an agent's character with nothing under it, in m/s.
const FALLING_SPEED: f32 = 8.0;

#[derive(Clone)]
pub(super) struct Route {
    pub way: Option<(Rc<Mesh>, Corridor)>,
    /// When that was searched for.
    planned_at: f64,
    /// Where it was in the last tick.
    position: Vec3,
}

impl Route {
    /// Brings its way up to date. Off the mesh there is none.
    fn update(&mut self, mesh: Option<&Rc<Mesh>>, destination: Vec3, now: f64) {
        let (before, spot) = (self.way.take(), mesh.and_then(|mesh| mesh.nearest(self.position, mesh.reach())));
        let Some((mesh, spot)) = mesh.zip(spot) else { return };
        let kept = before.filter(|(other, _)| Rc::ptr_eq(other, mesh)).and_then(|(_, mut corridor)| {
            let may_lag = now - self.planned_at < SEARCH_INTERVAL
                && corridor.target.distance(destination) < 0.25 * spot.position.distance(destination);
            let is_good = corridor.target == destination || corridor.retarget(mesh, destination) || may_lag;
            (is_good && corridor.follow(mesh, spot)).then_some(corridor)
        });
        self.planned_at = if kept.is_some() { self.planned_at } else { now };
        let mut corridor = kept.unwrap_or_else(|| mesh.plan(spot, destination));
        corridor.straighten(mesh, 1);
        self.way = Some((mesh.clone(), corridor));
    }
}

fn flat(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

impl World {
    fn agent_radius(&self, entity: Entity, agent: &NavAgent) -> f32 {
        agent.radius.or(self.component::<CharacterController>(entity).map(|it| it.radius)).unwrap_or(DEFAULT_RADIUS)
    }

    /// Sets an agent's status, and the velocity that it would like.
    fn find_way(&self, entity: Entity, agent: &mut NavAgent, route: &mut Route) {
        let (position, rate) = (route.position, self.settings.tick_rate as f32);
        if let Some(crossing) = &mut agent.crossing {
            crossing.seconds += 1.0 / rate;
            let (way, expected) = (crossing.to - position, crossing.from.distance(crossing.to) / agent.speed.max(0.1));
            let has_landed = flat(way).length() < LINK_REACH && way.y.abs() < LINK_REACH;
            let is_over = if agent.moves_entity { crossing.seconds - 1.0 / rate >= expected } else { has_landed };
            if !is_over && crossing.seconds < expected + LINK_PATIENCE {
                agent.velocity = (flat(way) * rate).clamp_length_max(agent.speed);
                return;
            }
            agent.crossing = None;
        }
        let Some(destination) = agent.destination else {
            (agent.status, agent.velocity, agent.remaining, route.way) = Default::default();
            return;
        };
        route.update(self.navigation.mesh_for(position, self.agent_radius(entity, agent)), destination, self.seconds());
        let (waypoints, shortfall) = match &route.way {
            Some((mesh, corridor)) => {
                (corridor.waypoints(mesh), (!corridor.is_complete(mesh)).then_some(corridor.end.position))
            }
            None => (vec![Waypoint { position: destination.with_y(position.y), jump: None }], None),
        };
        let stops =
            waypoints.iter().flat_map(|it| [it.position].into_iter().chain(it.jump.map(|jump| jump.ends[1].position)));
        agent.remaining = stops.fold((0.0, position), |(sum, from), to| (sum + from.xz().distance(to.xz()), to)).0;
        let next =
            waypoints.iter().find(|it| it.jump.is_some() || flat(it.position - position).length() > END_REACH / 2.0);
        let is_on_foot = waypoints.iter().all(|it| it.jump.is_none());
        let is_near = agent.remaining + shortfall.map_or(0.0, |end| end.distance(destination)) <= agent.within;
        (agent.status, agent.velocity) = match next {
            _ if is_near && is_on_foot => (NavStatus::Arrived, Vec3::ZERO),
            Some(&Waypoint { position: edge, jump: Some(jump) }) if flat(edge - position).length() < LINK_REACH => {
                agent.crossing =
                    Some(Crossing { link: Some(jump.link), from: position, to: jump.ends[1].position, seconds: 0.0 });
                route.way = None;
                (NavStatus::Crossing, flat(jump.ends[1].position - position).normalize_or_zero() * agent.speed)
            }
            Some(next) if agent.remaining > END_REACH || !is_on_foot => {
                // It does not step past a corner, and so off the mesh.
                (NavStatus::Walking, (flat(next.position - position) * rate).clamp_length_max(agent.speed))
            }
            _ => (if shortfall.is_some() { NavStatus::Blocked } else { NavStatus::Arrived }, Vec3::ZERO),
        };
    }

    /// After `update`, so that scripts can move by the result in `before_pose`.
    pub fn steer_agents(&mut self) {
        self.refresh_navigation(true);
        let mut agents: Vec<(Entity, NavAgent)> =
            self.active::<NavAgent>().map(|(entity, it)| (entity, it.clone())).collect();
        agents.retain(|(entity, _)| self.matrix(*entity).is_finite());
        if agents.is_empty() {
            return;
        }
        let _scope = profile::scope("agents");
        let (rate, mut routes) = (self.settings.tick_rate as f32, std::mem::take(&mut self.navigation.routes));
        let mut walkers = Vec::with_capacity(agents.len());
        for (entity, agent) in &mut agents {
            let position = self.matrix(*entity).translation;
            (!routes.contains(*entity)).then(|| routes.insert(*entity, Route { way: None, planned_at: 0.0, position }));
            let Some(route) = routes.get_mut(*entity) else { continue };
            let moved = (position - std::mem::replace(&mut route.position, position)) * rate;
            // One that something else moves may have been teleported.
            let velocity =
                if agent.status == NavStatus::Walking { agent.velocity } else { moved.clamp_length_max(10.0) };
            self.find_way(*entity, agent, route);
            let wish = (agent.avoids && agent.status == NavStatus::Walking).then_some(agent.velocity);
            walkers.push(Walker { position, velocity, radius: self.agent_radius(*entity, agent), wish });
        }
        for ((entity, mut agent), velocity) in agents.into_iter().zip(avoid(&walkers, 1.0 / rate)) {
            let way = routes.get(entity).and_then(|route| route.way.as_ref());
            if let Some(velocity) = velocity.filter(|velocity| *velocity != agent.velocity) {
                agent.velocity =
                    way.map_or(velocity, |(mesh, corridor)| mesh.slide(corridor.start, velocity, WALL_SIGHT));
            }
            if agent.moves_entity {
                self.move_agent(entity, &agent, way.map(|(_, corridor)| corridor.start.position.y));
            }
            self.report_agent(entity, agent);
        }
        self.navigation.routes = routes;
    }

    fn report_agent(&mut self, entity: Entity, agent: NavAgent) {
        let (status, link) =
            (agent.status, agent.crossing.as_ref().filter(|it| it.seconds == 0.0).and_then(|it| it.link));
        let Some(before) = self.component_mut::<NavAgent>(entity).map(|stored| std::mem::replace(stored, agent)) else {
            return;
        };
        if let Some(link) = link {
            self.announce(entity, "link_reached", Detail::Argument(Value::Entity(link)));
        } else if status == NavStatus::Arrived && before.status != status {
            self.announce(entity, "destination_reached", Detail::Nothing);
        }
    }

    /// `ground` is how high the mesh is under it.
    fn move_agent(&mut self, entity: Entity, agent: &NavAgent, ground: Option<f32>) {
        let (seconds, position) = (1.0 / self.settings.tick_rate as f32, self.matrix(entity).translation);
        // Under a parent of no size there is nowhere to go.
        let _ = match &agent.crossing {
            Some(Crossing { link, from, to, seconds }) => {
                let share = (seconds * agent.speed.max(0.1) / from.distance(*to).max(1e-3)).min(1.0);
                let arc = link.and_then(|link| self.component::<NavLink>(link)).map_or(0.0, |link| link.arc);
                // It clears the edge of a ledge, whether it goes up or down.
                let rise = (arc + (to.y - from.y).abs() / 2.0) * 4.0 * share * (1.0 - share);
                self.set_world_position(entity, from.lerp(*to, share) + Vec3::Y * rise * f32::from(arc > 0.0))
            }
            None if agent.destination.is_some() && self.has(entity, CharacterController::KIND) => {
                self.move_character(entity, (agent.velocity - Vec3::Y * FALLING_SPEED) * seconds).map(drop)
            }
            None if agent.velocity == Vec3::ZERO => Ok(()),
            None => {
                let next = (position + agent.velocity * seconds).with_y(ground.unwrap_or(position.y));
                // The mesh is only near the ground.
                let hit = ground.and_then(|_| {
                    self.raycast((next + Vec3::Y * 0.4, Vec3::NEG_Y, 0.8), &RayFilter::past(entity)).ok()?
                });
                self.set_world_position(entity, hit.filter(|hit| hit.distance > 0.0).map_or(next, |hit| hit.position))
            }
        };
        if let Some(facing) =
            look_rotation(agent.velocity, Vec3::Y).filter(|_| agent.velocity.length() > 0.1 * agent.speed)
        {
            let turned = self.world_transform(entity).rotation.rotate_towards(facing, agent.turn_speed * seconds);
            self.set_world_rotation(entity, turned.normalize());
        }
    }
}
