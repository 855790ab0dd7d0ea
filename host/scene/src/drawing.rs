//! What passes between scripts and whoever draws. None of it is part of the simulation.

use crate::RenderTarget;
use glam::{Vec2, Vec3};
use moonseed_base::{Entity, Reflect};
use std::collections::VecDeque;

/// A set of trades between looks and speed.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Quality {
    /// Low in software, medium on an integrated GPU, and otherwise high.
    Auto,
    /// Small shadow maps, few samples of occlusion, and coarser models.
    Low,
    /// Between the two.
    Medium,
    /// Soft shadows, and the most samples.
    High,
}

/// How the game is drawn on this machine.
#[derive(Reflect, Clone, Debug)]
pub struct Graphics {
    /// The preset.
    pub quality: Quality,
    /// The world is drawn at this multiple of the window's size. Panels keep theirs.
    #[field(default = 1.0, min = 0.25, max = 2.0)]
    pub render_scale: f32,
    /// Smooths jagged edges.
    #[field(default = true)]
    pub antialiasing: bool,
    /// False leaves out a `PostProcess`'s ambient occlusion.
    #[field(default = true)]
    pub ambient_occlusion: bool,
    /// False leaves out its bloom.
    #[field(default = true)]
    pub bloom: bool,
    /// The side of each of the sun's four shadow maps. At 0 the preset chooses.
    #[field(max = 4096.0, unit = "px")]
    pub shadow_size: u32,
    /// Multiplies how far the preset lets a level of detail stray on the screen. At 0 models are always whole.
    #[field(default = 1.0, min = 0.0, max = 100.0)]
    pub lod_bias: f32,
    /// For debugging: shows this in place of the picture.
    pub show: RenderTarget,
    /// For debugging: false draws what is out of view or hidden too.
    #[field(default = true)]
    pub culls: bool,
    /// For debugging: false tries every light at every pixel.
    #[field(default = true)]
    pub tiles_lights: bool,
}

/// What was drawn at a pixel.
#[derive(Reflect, Clone, Debug)]
pub struct Pick {
    /// What `rendering.pick` returned.
    pub ticket: u32,
    /// The pixel that was asked about.
    pub pixel: Vec2,
    /// Nil for the sky, and for an entity that has been destroyed since.
    pub entity: Option<Entity>,
    /// The point of its surface.
    pub position: Option<Vec3>,
}

/// What a recent frame took.
#[derive(Reflect, Clone, Debug)]
pub struct RenderStats {
    /// The preset in use.
    pub quality: Quality,
    /// The opaque pieces of models that the game's camera drew.
    pub instances: u32,
    /// Their triangles.
    pub triangles: u32,
    /// The triangles that were drawn into its shadow maps.
    pub shadow_triangles: u32,
    /// The point and spot lights in its view.
    pub lights: u32,
    /// The particles that were alive.
    pub particles: u32,
    /// The pieces that had changed, and so were sent to the GPU.
    pub uploaded_instances: u32,
}

#[derive(Default)]
pub struct Drawing {
    pub graphics: Graphics,
    pub stats: RenderStats,
    /// The tickets and pixels that the next frame is to pick.
    pub asked: Vec<(u32, Vec2)>,
    answers: VecDeque<Pick>,
    tickets: u32,
}

impl Drawing {
    pub const MAX_PICKS_A_FRAME: usize = 16;
    const KEPT_ANSWERS: usize = 256;

    /// `None` once the frame has as many as it takes.
    pub fn ask(&mut self, pixel: Vec2) -> Option<u32> {
        // Panels may run twice in a frame.
        if let Some((ticket, _)) = self.asked.iter().find(|(_, other)| *other == pixel) {
            return Some(*ticket);
        }
        (self.asked.len() < Self::MAX_PICKS_A_FRAME).then(|| {
            self.tickets = self.tickets.wrapping_add(1);
            self.asked.push((self.tickets, pixel));
            self.tickets
        })
    }

    pub fn answer(&mut self, pick: Pick) {
        self.answers.truncate(Self::KEPT_ANSWERS - 1);
        self.answers.push_front(pick);
    }

    /// Without a ticket, the newest.
    pub fn answer_to(&self, ticket: Option<u32>) -> Option<&Pick> {
        self.answers.iter().find(|pick| ticket.is_none_or(|ticket| pick.ticket == ticket))
    }
}
