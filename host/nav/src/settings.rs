//! The components of navigation.

use glam::Vec3;
use moonseed_base::{Entity, Error, Reflect, Result};

/// In cells.
pub(crate) const TILE_SIDE: u16 = 64;
const MAX_TILES: f32 = 16384.0;

/// Where agents of one size can walk, in a box round the entity that is along the world's axes. It is baked from the static
/// colliders there, and follows them as they change.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct NavMesh {
    /// Its full extent. Along X and Z it is rounded up to whole tiles of 64 cells, of which there are at most 16,384.
    #[field(default = Vec3::new(100.0, 40.0, 100.0), above = 0.0, max = 10000.0, unit = "m")]
    pub size: Vec3,
    /// How far agents keep from walls and ledges.
    #[field(default = 0.4, min = 0.05, max = 20.0, unit = "m")]
    pub radius: f32,
    /// The room that they need overhead.
    #[field(default = 1.8, min = 0.1, max = 100.0, unit = "m")]
    pub height: f32,
    /// The highest step that they take.
    #[field(default = 0.35, min = 0.0, max = 100.0, unit = "m")]
    pub step_height: f32,
    /// The steepest slope that they walk on.
    #[field(default = 0.87, min = 0.0, max = 1.5, unit = "rad")]
    pub max_slope: f32,
    /// How fine it is. Left out, it is a third of the radius. Half of it takes four times as long to bake.
    #[field(min = 0.01, max = 10.0, unit = "m")]
    pub cell_size: Option<f32>,
    /// The agents' layer, of the `physics.layers` of `scripts/conf.lua`. What that passes through is left out.
    #[field(default = "default".to_owned())]
    pub layer: String,
}

impl NavMesh {
    pub fn cell(&self) -> f32 {
        self.cell_size.unwrap_or(self.radius / 3.0)
    }

    /// Along X and Z.
    pub(crate) fn tile_counts(&self) -> [f32; 2] {
        [self.size.x, self.size.z].map(|side| (side / (self.cell() * f32::from(TILE_SIDE))).ceil().max(1.0))
    }

    /// What its fields' own ranges let through.
    pub fn check(&self) -> Result<()> {
        let count = self.tile_counts().iter().product::<f32>();
        if count > MAX_TILES {
            let advice = "make it smaller, or its cells larger";
            return Err(Error::new(format!("it would have {count} tiles, and the most is {MAX_TILES}; {advice}"))
                .within("size"));
        } else if self.radius / self.cell() > f32::from(TILE_SIDE) / 2.0 {
            return Err(Error::new("must be at least a 32nd of the radius").within("cell_size"));
        }
        Ok(())
    }
}

/// A box that paths go round, such as a door or a crate, which as bodies are no part of a `NavMesh`. It is not solid itself.
#[derive(Reflect, Clone, Debug)]
pub struct NavObstacle {
    /// Its full extent, before the entity's scale. Left out, it is the box round the entity's `Collider`, or 1 m.
    #[field(above = 0.0, unit = "m")]
    pub size: Option<Vec3>,
    /// Moves it in the entity's own space.
    #[field(unit = "m")]
    pub offset: Vec3,
    /// False lets paths through, as for a door that opens by itself.
    #[field(default = true)]
    pub blocks: bool,
}

/// A way from the entity's place that cannot be walked, such as a jump, a drop or a ladder.
#[derive(Reflect, Clone, Debug)]
pub struct NavLink {
    /// Where it leads, in the entity's space.
    #[field(default = Vec3::new(0.0, 0.0, -3.0), unit = "m")]
    pub to: Vec3,
    /// Whether it leads back too.
    #[field(default = true)]
    pub two_way: bool,
    /// How much further agents would rather walk than take it.
    #[field(default = 1.0, min = 0.0, unit = "m")]
    pub cost: f32,
    /// How high above the straight line an agent that moves its entity hops.
    #[field(default = 0.7, min = 0.0, unit = "m")]
    pub arc: f32,
}

/// How a `NavAgent` is getting on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum NavStatus {
    /// It has no destination.
    Idle,
    /// It is on its way.
    Walking,
    /// It is on a link.
    Crossing,
    /// It is there.
    Arrived,
    /// It is as near as it can get. It goes on if a way opens.
    Blocked,
}

/// An agent's way over a `NavLink`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Crossing {
    /// The entity that has the link.
    pub link: Option<Entity>,
    /// Where it took off.
    #[field(unit = "m")]
    pub from: Vec3,
    /// Where it lands.
    #[field(unit = "m")]
    pub to: Vec3,
    /// How long it has been on it.
    #[field(min = 0.0, unit = "s")]
    pub seconds: f32,
}

/// Finds its way to a destination, round other agents. It goes by the `NavMesh` that it is in with the least radius that is no
/// less than its own, or else with the most. Outside every mesh it goes straight.
#[derive(Reflect, Clone, Debug)]
pub struct NavAgent {
    /// Where it is to go, in world space. With none it stands, and others go round it.
    #[field(unit = "m")]
    pub destination: Option<Vec3>,
    /// It has arrived once the way that is left is no longer.
    #[field(default = 0.1, min = 0.0, unit = "m")]
    pub within: f32,
    /// Over the ground.
    #[field(default = 3.0, min = 0.0, max = 1000.0, unit = "m/s")]
    pub speed: f32,
    /// Half its width. Left out, it is that of the entity's `CharacterController`, or 0.4 m.
    #[field(above = 0.0, max = 20.0, unit = "m")]
    pub radius: Option<f32>,
    /// Whether it goes round other agents.
    #[field(default = true)]
    pub avoids: bool,
    /// Whether it moves and turns the entity, through its `CharacterController` if it has one. Otherwise a script does, by `velocity`.
    #[field(default = true)]
    pub moves_entity: bool,
    /// How fast it then turns to face its way.
    #[field(default = 10.0, min = 0.0, unit = "rad/s")]
    pub turn_speed: f32,
    /// How it is getting on.
    #[field(read_only)]
    pub status: NavStatus,
    /// How it wants to move in this tick, along the ground. It is worked out just before `before_pose`.
    #[field(read_only, unit = "m/s")]
    pub velocity: Vec3,
    /// The length of the way that is left.
    #[field(read_only, unit = "m")]
    pub remaining: f32,
    /// While it is on a link.
    #[field(read_only)]
    pub crossing: Option<Crossing>,
}
