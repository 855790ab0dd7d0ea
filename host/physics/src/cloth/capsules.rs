//! What cloth and plants keep out of.

use glam::Vec3;
use wide::f32x4;

/// Its radius goes evenly from one end to the other. With both ends in one place it is a sphere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capsule {
    pub ends: [Vec3; 2],
    pub radii: [f32; 2],
}

impl Capsule {
    pub fn moved(self, by: Vec3) -> Self {
        Self { ends: self.ends.map(|end| end + by), ..self }
    }

    /// The least and the most corner.
    pub fn bounds(&self) -> [Vec3; 2] {
        let radius = self.radii[0].max(self.radii[1]);
        [self.ends[0].min(self.ends[1]) - radius, self.ends[0].max(self.ends[1]) + radius]
    }
}

/// A capsule, ready to be asked about many points.
struct Obstacle {
    start: Vec3,
    /// A unit vector, or zero.
    axis: Vec3,
    length: f32,
    radius: f32,
    /// How much wider it gets in a metre, and how far along the axis a point's nearest sphere lies for each metre from it.
    taper: f32,
    shift: f32,
    widest: f32,
}

impl Obstacle {
    fn between(from: &Capsule, to: &Capsule, share: f32) -> Self {
        let [start, end] = [0, 1].map(|end| from.ends[end].lerp(to.ends[end], share));
        let ((axis, length), widest) = ((end - start).normalize_and_length(), to.radii[0].max(to.radii[1]));
        let taper = (to.radii[1] - to.radii[0]) / length;
        match taper.abs() < 0.99 {
            true => Self {
                start,
                axis,
                length,
                radius: to.radii[0],
                taper,
                shift: taper / (1.0 - taper * taper).sqrt(),
                widest,
            },
            // One end swallows the other.
            false => {
                let start = if to.radii[1] > to.radii[0] { end } else { start };
                Self { start, axis: Vec3::ZERO, length: 0.0, radius: widest, taper: 0.0, shift: 0.0, widest }
            }
        }
    }

    /// The shortest way out for a ball, if it is inside.
    #[inline]
    fn way_out(&self, point: Vec3, thickness: f32) -> Option<Vec3> {
        let offset = point - self.start;
        let along = offset.dot(self.axis);
        let aside = offset.length_squared() - along * along;
        let along = (along + self.shift * aside.max(0.0).sqrt()).max(0.0).min(self.length);
        let (outwards, distance) = (offset - self.axis * along).normalize_and_length();
        let depth = self.radius + self.taper * along + thickness - distance;
        (depth > 0.0).then_some(outwards * depth)
    }
}

/// Four obstacles at their widest, to be ruled out at once: most points are far from all.
struct Quartet {
    start: [f32x4; 3],
    axis: [f32x4; 3],
    length: f32x4,
    widest: f32x4,
}

impl Quartet {
    /// With fewer than four, the last stands in for the rest.
    fn of(obstacles: &[Obstacle]) -> Self {
        let lanes = |of: &dyn Fn(&Obstacle) -> f32| {
            f32x4::from_array(std::array::from_fn(|lane| of(&obstacles[lane.min(obstacles.len() - 1)])))
        };
        Self {
            start: [0, 1, 2].map(|at| lanes(&|it| it.start[at])),
            axis: [0, 1, 2].map(|at| lanes(&|it| it.axis[at])),
            length: lanes(&|it| it.length),
            widest: lanes(&|it| it.widest),
        }
    }

    /// A bit for each that a ball may be in.
    #[inline]
    fn near(&self, point: Vec3, thickness: f32) -> u32 {
        let offset = |at: usize| f32x4::splat(point[at]) - self.start[at];
        let (x, y, z) = (offset(0), offset(1), offset(2));
        let along = x * self.axis[0] + y * self.axis[1] + z * self.axis[2];
        let beyond = along - along.fast_max(f32x4::ZERO).fast_min(self.length);
        let reach = self.widest + f32x4::splat(thickness);
        (x * x + y * y + z * z - along * along + beyond * beyond).simd_lt(reach * reach).to_bitmask()
    }
}

/// The capsules of one step.
#[derive(Default)]
pub(super) struct Obstacles {
    all: Vec<Obstacle>,
    quartets: Vec<Quartet>,
}

impl Obstacles {
    /// Puts them a share of the way from the last tick's places to this one's.
    pub fn place(&mut self, [before, now]: &[Vec<Capsule>; 2], share: f32) {
        self.all.clear();
        let between = |(at, it)| Obstacle::between(before.get::<usize>(at).unwrap_or(it), it, share);
        self.all.extend(now.iter().enumerate().map(between));
        self.quartets.clear();
        self.quartets.extend(self.all.chunks(4).map(Quartet::of));
    }

    /// Moves a ball a share of its way out of each that it is in.
    #[inline]
    pub fn push_out(&self, mut point: Vec3, thickness: f32, share: f32) -> Vec3 {
        for (quartet, obstacles) in self.quartets.iter().zip(self.all.chunks(4)) {
            let mut near = quartet.near(point, thickness) & ((1 << obstacles.len()) - 1);
            while near != 0 {
                let way = obstacles[near.trailing_zeros() as usize].way_out(point, thickness);
                point += way.map_or(Vec3::ZERO, |way| way * share);
                near &= near - 1;
            }
        }
        point
    }
}
