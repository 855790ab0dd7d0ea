//! Keeps agents out of one another, by dodgy's reciprocal velocity obstacles.

use dodgy_2d::{Agent, AvoidanceOptions};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use std::borrow::Cow;

/// How many seconds ahead they look, and at how many others.
const HORIZON: f32 = 1.2;
const MAX_NEIGHBOURS: usize = 8;
/// They keep this much wider than they are, as their bodies lag behind their wishes.
const ELBOW_ROOM: f32 = 1.1;
/// One that must make way bears right: by the first angle, and by more the more it is slowed, up to the second. In perfect
/// symmetry all would only slow down and stand.
const KEEP_RIGHT: (f32, f32) = (0.15, 1.9);
const WALKERS_A_JOB: usize = 32;

#[derive(Clone, Copy)]
pub struct Walker {
    pub position: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
    /// `None` for one that makes way for nobody.
    pub wish: Option<Vec3>,
}

fn to_agent(walker: &Walker, origin: Vec3) -> Agent {
    let [position, velocity] = [walker.position - origin, walker.velocity].map(|it| it.xz().to_array().into());
    Agent {
        position,
        velocity,
        radius: walker.radius * ELBOW_ROOM,
        avoidance_responsibility: walker.wish.map_or(0.0, |_| 1.0),
    }
}

fn steer(index: usize, walkers: &[Walker], by_x: &[usize], widest: f32, seconds: f32) -> Option<Vec3> {
    let (own, wish) = (&walkers[index], walkers[index].wish?);
    let sight = own.radius + widest + 2.0 * wish.length() * HORIZON;
    let first = by_x.partition_point(|other| walkers[*other].position.x < own.position.x - sight);
    let beside = by_x[first..].iter().copied().take_while(|other| walkers[*other].position.x <= own.position.x + sight);
    let offsets = beside.filter(|other| *other != index).map(|other| (walkers[other].position - own.position, other));
    // Not those on another floor.
    let near = offsets.filter(|(offset, _)| offset.y.abs() < 4.0 * own.radius + 0.5 * offset.xz().length());
    let mut near: Vec<(f32, usize)> =
        near.map(|(offset, other)| (offset.xz().length(), other)).filter(|it| it.0 < sight).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

    let agent = to_agent(own, own.position);
    let neighbours = near.iter().take(MAX_NEIGHBOURS).map(|&(_, other)| {
        let mut neighbour = to_agent(&walkers[other], own.position);
        // For two that are about to be in the very same place, dodgy would throw a die of its own.
        if (agent.velocity - neighbour.velocity - neighbour.position / seconds).length() < 1e-3 {
            neighbour.position.x += if other < index { -0.01 } else { 0.01 };
        }
        Cow::Owned(neighbour)
    });
    let (neighbours, options) = (
        neighbours.collect::<Vec<_>>(),
        AvoidanceOptions { obstacle_margin: 0.0, time_horizon: HORIZON, obstacle_time_horizon: HORIZON },
    );
    let solve = |wish: Vec2| {
        Vec2::from(
            agent
                .compute_avoiding_velocity(&neighbours, &[], wish.to_array().into(), wish.length(), seconds, &options)
                .to_array(),
        )
    };
    let straight = solve(wish.xz());
    let hindrance = 1.0 - straight.dot(wish.xz()).max(0.0) / wish.length_squared().max(1e-6);
    let bearing = Vec2::from_angle(KEEP_RIGHT.0 + (KEEP_RIGHT.1 - KEEP_RIGHT.0) * hindrance);
    let velocity = if straight.distance(wish.xz()) < 1e-3 { wish.xz() } else { solve(wish.xz().rotate(bearing)) };
    Some(Vec3::new(velocity.x, 0.0, velocity.y)).filter(|velocity| velocity.is_finite())
}

/// For each that has a wish, the nearest velocity to it that runs into nobody.
pub fn avoid(walkers: &[Walker], seconds: f32) -> Vec<Option<Vec3>> {
    let mut by_x: Vec<usize> = (0..walkers.len()).collect();
    by_x.sort_by(|a, b| walkers[*a].position.x.total_cmp(&walkers[*b].position.x));
    let widest = walkers.iter().map(|walker| walker.radius).fold(0.0, f32::max);
    let all = (0..walkers.len()).into_par_iter().with_min_len(WALKERS_A_JOB);
    all.map(|index| steer(index, walkers, &by_x, widest, seconds)).collect()
}
