//! Particle effects, as `.particles` files describe them.

use super::{Curve, Model, Spread, Texture};
use glam::Vec3;
use moonseed_base::{Colour, Error, Reflect, Result, fail};
use std::sync::Arc;

/// In seconds. An entity remembers where it has been for so long.
pub const MAX_LIFETIME: f32 = 30.0;
/// That one emitter keeps alive.
const MAX_BILLBOARDS: f32 = 100_000.0;
const MAX_MESHES: f32 = 10_000.0;
const MAX_EMITTERS: usize = 16;
const SHORTEST_INTERVAL: f32 = 0.01;

/// Where in an emitter's `extent` particles are born.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum EmitterShape {
    /// At its middle.
    Point,
    /// Anywhere in the ball that fills it.
    Sphere,
    /// On that ball's surface.
    Shell,
    /// Anywhere in it.
    Box,
    /// On the disc that lies flat in it.
    Disc,
    /// On that disc's rim.
    Ring,
}

/// Which way a particle is turned.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    /// A billboard faces the camera, and a mesh tumbles.
    Camera,
    /// Its top points the way that it moves.
    Motion,
    /// It stays upright, and turns about Y alone.
    Upright,
    /// It lies flat.
    Up,
}

/// Particles that are born all at once.
#[derive(Reflect, Clone, Debug)]
pub struct Burst {
    /// How many.
    #[field(default = 10, max = 100000.0)]
    pub count: u32,
    /// How long after the effect has started.
    #[field(min = 0.0, unit = "s")]
    pub time: f32,
    /// The time until it comes again. At 0 it comes once.
    #[field(min = 0.0, unit = "s")]
    pub interval: f32,
}

/// One kind of particle in a `.particles` file. A spread is a number, or the least and the most as in `{ 1, 2 }`. A curve is
/// one value, or a list of values that are spread evenly over a particle's life.
#[derive(Reflect, Clone, Debug)]
pub struct EmitterDescription {
    /// How many are born each second.
    #[field(min = 0.0, max = 1000000.0)]
    pub rate: f32,
    /// Those that are born at once.
    pub bursts: Vec<Burst>,
    /// Starts as if its `rate` had been running for long.
    pub prewarm: bool,
    /// A spread, in seconds, of at most 30.
    #[field(default = Spread(1.0, 1.0))]
    pub lifetime: Spread,
    /// Where they are born.
    pub shape: EmitterShape,
    /// The full size of that shape.
    #[field(default = Vec3::ONE, min = 0.0, unit = "m")]
    pub extent: Vec3,
    /// Its middle, from the entity's.
    #[field(unit = "m")]
    pub offset: Vec3,
    /// Whether those that are alive move with the entity.
    pub follows: bool,
    /// The way that they set off in, as the entity sees it. Zero is away from the shape's middle.
    #[field(default = Vec3::Y)]
    pub direction: Vec3,
    /// How far they may stray from that.
    #[field(default = 0.3, min = 0.0, max = std::f64::consts::PI, unit = "rad")]
    pub spread: f32,
    /// A spread, in metres a second.
    #[field(default = Spread(1.0, 1.0))]
    pub speed: Spread,
    /// A steady pull along the world's axes, such as gravity.
    #[field(unit = "m/s²")]
    pub acceleration: Vec3,
    /// How quickly the air brings them to its own speed.
    #[field(min = 0.0, max = 1000.0, unit = "1/s")]
    pub drag: f32,
    /// The air's velocity. It acts through `drag`.
    #[field(unit = "m/s")]
    pub wind: Vec3,
    /// How far they wander from their paths.
    #[field(min = 0.0, unit = "m")]
    pub turbulence: f32,
    /// How often they change course in that.
    #[field(default = 0.5, min = 0.0, max = 1000.0, unit = "Hz")]
    pub turbulence_rate: f32,
    /// Whirls them round the emitter's Y.
    #[field(unit = "rad/s")]
    pub swirl: f32,
    /// A curve of a billboard's width in metres, or of a mesh's scale.
    #[field(default = Curve(vec![0.2]))]
    pub size: Curve<f32>,
    /// A spread that multiplies `size`.
    #[field(default = Spread(1.0, 1.0))]
    pub scale: Spread,
    /// A billboard's height, as a multiple of its width.
    #[field(default = 1.0, above = 0.0)]
    pub stretch: f32,
    /// A curve of colours.
    #[field(default = Curve(vec![Colour::WHITE]))]
    pub colour: Curve<Colour>,
    /// A curve, from 0 to 1. A mesh needs a blended material for it.
    #[field(default = Curve(vec![1.0]))]
    pub opacity: Curve<f32>,
    /// A curve of how strongly they shine. By default that is 1 for billboards that are not `lit`, and otherwise 0.
    pub glow: Option<Curve<f32>>,
    /// A spread of the angle at birth, in radians.
    pub angle: Spread,
    /// A spread, in radians a second.
    pub spin: Spread,
    /// Which way they are turned.
    pub facing: Facing,
    /// The path of a model to draw each as. Without one they are billboards.
    #[field(asset = "model")]
    pub model: Option<String>,
    /// The path of the billboards' texture. Without one they are soft dots.
    #[field(asset = "texture")]
    pub texture: Option<String>,
    /// The frames across a texture that is a flip-book.
    #[field(default = 1, min = 1.0, max = 64.0)]
    pub columns: u32,
    /// The frames down it.
    #[field(default = 1, min = 1.0, max = 64.0)]
    pub rows: u32,
    /// At 0, the frames play once over a life. Otherwise they loop, from a frame that chance picks.
    #[field(min = 0.0, max = 1000.0, unit = "Hz")]
    pub frame_rate: f32,
    /// Billboards add their light to what is behind them, and hide nothing.
    pub additive: bool,
    /// Billboards take the scene's light, as smoke does.
    pub lit: bool,
    /// Billboards fade where they come this near to what is behind them.
    #[field(default = 0.2, min = 0.0, unit = "m")]
    pub softness: f32,
}

/// What a `.particles` file holds beside its `format`.
#[derive(Reflect, Clone, Debug)]
pub struct ParticlesDescription {
    /// At most 16.
    pub emitters: Vec<EmitterDescription>,
}

impl EmitterDescription {
    fn check(&self) -> Result<()> {
        let Spread(shortest, longest) = self.lifetime;
        if shortest <= 0.0 || longest > MAX_LIFETIME {
            return Err(Error::new(format!("must be above 0 and at most {MAX_LIFETIME}")).within("lifetime"));
        } else if self.bursts.iter().any(|burst| burst.interval > 0.0 && burst.interval < SHORTEST_INTERVAL) {
            return Err(Error::new(format!("an interval is 0, or at least {SHORTEST_INTERVAL}")).within("bursts"));
        }
        let repeats = |burst: &Burst| if burst.interval > 0.0 { (longest / burst.interval).ceil() } else { 1.0 };
        let alive = self.rate * longest + self.bursts.iter().map(|it| it.count as f32 * repeats(it)).sum::<f32>();
        if alive > self.capacity() as f32 {
            fail!("{alive:.0} particles would be alive at once; an emitter has at most {}", self.capacity());
        }
        Ok(())
    }

    /// The most that are ever alive.
    pub fn capacity(&self) -> usize {
        (if self.model.is_some() { MAX_MESHES } else { MAX_BILLBOARDS }) as usize
    }
}

impl ParticlesDescription {
    /// `join` loads what an emitter names.
    pub fn build(self, mut join: impl FnMut(EmitterDescription) -> Result<Emitter>) -> Result<ParticleEffect> {
        if self.emitters.len() > MAX_EMITTERS {
            return Err(Error::new(format!("an effect has at most {MAX_EMITTERS}")).within("emitters"));
        }
        let build = |(emitter, number): (EmitterDescription, u32)| {
            let built = emitter.check().and_then(|()| join(emitter));
            built.map_err(|error| error.within_path(&["emitters", &format!("[{number}]")]))
        };
        self.emitters.into_iter().zip(1..).map(build).collect::<Result<_>>().map(ParticleEffect)
    }
}

#[derive(Clone)]
pub struct Emitter {
    pub description: EmitterDescription,
    pub texture: Option<Arc<Texture>>,
    pub model: Option<Arc<Model>>,
}

#[derive(Clone, Default)]
pub struct ParticleEffect(pub Vec<Emitter>);
