use crate::{Host, host::Phase};
use glam::{Quat, Vec3};
use moonseed_base::{Colour, Reflect, api};
use moonseed_diagnostics::sketch::{Lasting, Pen, Sketch};

/// How a shape of debugging is drawn.
#[derive(Reflect)]
pub(crate) struct DrawOptions {
    /// Of its lines or letters.
    #[field(default = Colour::rgb(1.0, 0.9, 0.2))]
    colour: Colour,
    /// How much of the game's time it stays for. At 0 it stays for its tick, or for its frame if a frame draws it.
    #[field(min = 0.0, unit = "s")]
    seconds: f32,
    /// Shows it in full even where the world hides it.
    on_top: bool,
    /// Turns a box, a sphere or axes.
    rotation: Option<Quat>,
}

fn tools(host: &Host, options: Option<DrawOptions>) -> (&Sketch, Pen, Quat) {
    let DrawOptions { colour, seconds, on_top, rotation } = options.unwrap_or_default();
    let lasting =
        if seconds == 0.0 && host.phase == Phase::Drawing { Lasting::Frame } else { Lasting::Seconds(seconds) };
    (&host.world.scene.sketch, Pen { colour: colour.0, is_on_top: on_top, lasting }, rotation.unwrap_or(Quat::IDENTITY))
}

/// Lines and text over the game, in the world's space. They are no part of the simulation, so any script may draw at
/// any time. A world shows at most 200,000 lines and 1,000 texts at once.
#[api(module = "engine.debug_draw")]
impl DebugDrawModule {
    /// Draws a line.
    fn line(host: &Host, from: Vec3, to: Vec3, options: Option<DrawOptions>) {
        let (sketch, pen, _) = tools(host, options);
        sketch.lines([[from, to]], pen);
    }

    /// Draws an arrow.
    fn arrow(host: &Host, from: Vec3, to: Vec3, options: Option<DrawOptions>) {
        let (sketch, pen, _) = tools(host, options);
        sketch.arrow(from, to, pen);
    }

    /// Draws a box.
    fn r#box(host: &Host, centre: Vec3, size: Vec3, options: Option<DrawOptions>) {
        let (sketch, pen, rotation) = tools(host, options);
        sketch.cuboid(centre, size, rotation, pen);
    }

    /// Draws a sphere.
    fn sphere(host: &Host, centre: Vec3, radius: f32, options: Option<DrawOptions>) {
        let (sketch, pen, rotation) = tools(host, options);
        sketch.sphere(centre, radius, rotation, pen);
    }

    /// Draws a capsule between the centres of its caps.
    fn capsule(host: &Host, from: Vec3, to: Vec3, radius: f32, options: Option<DrawOptions>) {
        let (sketch, pen, _) = tools(host, options);
        sketch.capsule(from, to, radius, pen);
    }

    /// Draws X in red, Y in green and Z in blue, by default a metre long.
    fn axes(host: &Host, origin: Vec3, length: Option<f32>, options: Option<DrawOptions>) {
        let (sketch, pen, rotation) = tools(host, options);
        sketch.axes(origin, rotation, length.unwrap_or(1.0), pen);
    }

    /// Draws text above a point. Nothing hides it.
    fn text(host: &Host, position: Vec3, text: String, options: Option<DrawOptions>) {
        let (sketch, pen, _) = tools(host, options);
        sketch.text(position, &text, pen);
    }
}
