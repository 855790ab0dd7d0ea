use crate::{Host, Scaling, binding::HostPart, host::Phase};
use glam::{UVec2, Vec2, Vec3, vec2};
use moonseed_assets::{Handle, camera_target};
use moonseed_base::{Colour, Entity, Result, api, fail};
use moonseed_canvas::{Area, Canvas, Caret, Cut, Drawn, Found, Image, Ink, SliceOptions, TextStyle};
use moonseed_world::{
    World,
    made::{self, MadeId},
};

impl HostPart for Canvas {
    #[inline]
    fn read(host: &mut Host) -> &Self {
        &host.canvas
    }

    #[inline]
    fn write(host: &mut Host) -> Result<&mut Self> {
        if !host.is_canvas_open {
            fail!("only a `frame` callback may draw on the canvas");
        }
        Ok(&mut host.canvas)
    }
}

impl Host {
    /// The pixels in a unit, on a screen of so many.
    fn scale_for(&self, pixels: Vec2) -> f32 {
        let scale = match self.window.scaling {
            Scaling::Fit => (pixels / self.window.design_size.max(Vec2::ONE)).min_element(),
            Scaling::System => self.world.input.frame().system_scale,
            Scaling::Pixels => 1.0,
        };
        (scale * self.window.ui_scale).clamp(0.01, 100.0)
    }

    pub(crate) fn open_canvas(&mut self, pixels: [u32; 2]) {
        self.canvas.begin_frame(pixels, self.scale_for(UVec2::from(pixels).as_vec2()));
        self.is_canvas_open = true;
    }

    /// The screen's pixels and its scale: the frame's own while one is drawn, and else those that the tick was told of.
    fn screen(&self) -> (Vec2, f32) {
        let pixels = UVec2::from(self.world.input.frame().viewport).max(UVec2::ONE).as_vec2();
        if self.is_canvas_open { (self.canvas.pixels(), self.canvas.scale()) } else { (pixels, self.scale_for(pixels)) }
    }
}

fn find(world: &World, name: &str, waits: bool) -> Result<Found> {
    if let Some(target) = camera_target(name) {
        let mut cameras = world.scene.drawn_cameras().into_iter().flatten().map(|(_, camera)| camera);
        let camera = cameras.find(|camera| camera.target() == Some(target));
        return Ok(
            camera.map_or(Found::Nothing, |it| Found::Camera(target.into(), [it.target_width, it.target_height]))
        );
    }
    let handle = match MadeId::parse(name) {
        Some(id) => Handle::of(world.made::<made::Canvas>(id)?.texture(Default::default())),
        None => world.assets().load(name)?,
    };
    waits.then(|| world.assets().get(&handle));
    Ok(Found::Texture(handle))
}

#[inline]
fn image(host: &mut Host, name: &str) -> Result<Option<Image>> {
    let waits = Canvas::write(host)?.is_thorough;
    host.canvas.image(name, |whole| find(&host.world, whole, waits))
}

fn area(x: f32, y: f32, width: f32, height: f32) -> Area {
    Area { corner: vec2(x, y), size: vec2(width, height) }
}

/// Rectangles, sprites and text over the game, in units from the top left corner; the window's `scaling` says how large
/// one is. Only `frame` callbacks draw, each call over those before it. Any script may measure. An image is a
/// texture's path, a made texture, a camera's target or what `cut` returns.
#[api(module = "engine.canvas")]
#[allow(clippy::too_many_arguments, reason = "a table of options would cost more than all the rest of a call")]
impl CanvasModule {
    /// The screen's width and height in units.
    fn size(host: &Host) -> (f32, f32) {
        let (pixels, scale) = host.screen();
        (pixels / scale).into()
    }

    /// The pixels in a unit.
    fn scale(host: &Host) -> f32 {
        host.screen().1
    }

    /// The mouse pointer's x and y in units.
    fn pointer(host: &Host) -> (f32, f32) {
        (Vec2::from(host.world.input.frame().pointer) / host.screen().1).into()
    }

    /// Where a point of the world is on the canvas, with its distance in front of the camera as z; nil for a point
    /// behind it. With an entity, the point is an offset from that. In a `frame` callback it goes by where the camera
    /// and the entity are drawn, between two ticks.
    fn project(host: &Host, point: Vec3, entity: Option<Entity>) -> Option<Vec3> {
        let (pixels, scale) = host.screen();
        let is_drawn = host.phase == Phase::Drawing && host.is_canvas_open;
        let view = if is_drawn { host.world.scene.view(pixels.x / pixels.y) } else { host.world.view() };
        let origin = entity.map_or(Vec3::ZERO, |entity| {
            let drawn = host.world.scene.drawn_transform(entity).filter(|_| is_drawn);
            drawn.unwrap_or_else(|| host.world.matrix(entity)).translation
        });
        view.project(origin + point).map(|projected| projected * (pixels / scale).extend(1.0))
    }

    /// Draws a rectangle on whole pixels, by default white. `radius` rounds its corners, and `thickness` leaves only a rim.
    fn rectangle(
        canvas: &mut Canvas,
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        colour: Option<Colour>,
        opacity: Option<f32>,
        radius: Option<f32>,
        thickness: Option<f32>,
    ) -> Result<()> {
        let ink = Ink::new(colour, opacity);
        canvas.rectangle(area(x, y, width, height), ink, radius.unwrap_or(0.0), thickness.unwrap_or(0.0))
    }

    /// Draws a line with round ends, by default one unit thick.
    fn line(
        canvas: &mut Canvas,
        from_x: f32,
        from_y: f32,
        to_x: f32,
        to_y: f32,
        colour: Option<Colour>,
        opacity: Option<f32>,
        thickness: Option<f32>,
    ) -> Result<()> {
        canvas.line([vec2(from_x, from_y), vec2(to_x, to_y)], thickness.unwrap_or(1.0), Ink::new(colour, opacity))
    }

    /// Draws an image, once it has loaded. With no size a texel is a unit, and with one side the other keeps its shape.
    /// `colour` multiplies it, and `angle` turns it clockwise about its middle.
    fn sprite(
        host: &mut Host,
        image: &str,
        x: f32,
        y: f32,
        width: Option<f32>,
        height: Option<f32>,
        colour: Option<Colour>,
        opacity: Option<f32>,
        angle: Option<f32>,
    ) -> Result<()> {
        let Some(found) = self::image(host, image)? else { return Ok(()) };
        let size = match (width, height) {
            (Some(width), Some(height)) => vec2(width, height),
            _ => found.size * width.map(|it| it / found.size.x).or(height.map(|it| it / found.size.y)).unwrap_or(1.0),
        };
        let area = Area { corner: vec2(x, y), size };
        host.canvas.sprite(image, found, area, Ink::new(colour, opacity), angle.unwrap_or(0.0))
    }

    /// Stretches an image over a rectangle, and keeps the shape of its corners.
    fn nine_slice(
        host: &mut Host,
        image: &str,
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        options: SliceOptions,
    ) -> Result<()> {
        let found = self::image(host, image)?;
        found.map_or(Ok(()), |found| host.canvas.nine_slice(image, found, area(x, y, width, height), &options))
    }

    /// Names a part of an image. The name is a plain string, and can be kept anywhere.
    fn cut(image: &str, cut: Cut) -> Result<String> {
        cut.name(image)
    }

    /// An image's width and height in texels. It waits for one that is loading.
    fn image_size(world: &World, image: &str) -> Result<(f32, f32)> {
        let (whole, cut) = Cut::split(image)?;
        let size = match find(world, whole, true)? {
            Found::Texture(handle) => world.assets().get(&handle).size,
            Found::Camera(_, size) => size,
            Found::Nothing => [0; 2],
        };
        Ok(cut.within(size)[1].into())
    }

    /// Draws a text, and returns what `measure` would.
    fn text(host: &mut Host, text: &str, x: f32, y: f32, style: Option<TextStyle>) -> Result<(f32, f32)> {
        Canvas::write(host)?;
        host.canvas.text(text, vec2(x, y), &style.unwrap_or_default(), host.world.assets()).map(Vec2::into)
    }

    /// The width of a text's longest line, and the height of them all. It is the same on every screen and machine.
    fn measure(host: &mut Host, text: &str, style: Option<TextStyle>) -> Result<(f32, f32)> {
        host.canvas.typesetter.measure(text, &style.unwrap_or_default(), host.world.assets()).map(Vec2::into)
    }

    /// The places of a caret in a text's first line, unwrapped: before each letter with its marks, and at the end.
    fn carets(host: &mut Host, text: &str, style: Option<TextStyle>) -> Result<Vec<Caret>> {
        host.canvas.typesetter.carets(text, &style.unwrap_or_default(), host.world.assets())
    }

    /// Keeps what is drawn from now on inside a rectangle, and inside the clips before it.
    fn push_clip(canvas: &mut Canvas, x: f32, y: f32, width: f32, height: f32) -> Result<()> {
        canvas.push_clip(area(x, y, width, height))
    }

    /// Ends the latest `push_clip`. The end of a callback ends all.
    fn pop_clip(canvas: &mut Canvas) -> Result<()> {
        canvas.pop_clip()
    }

    /// For specs: what the last `world.draw` showed, back to front. Outside specs it is empty.
    fn drawn(canvas: &Canvas) -> Vec<Drawn> {
        canvas.log.clone().unwrap_or_default()
    }
}

/// What the engine's Lua needs round the callbacks that draw.
#[api(module = "engine.internal.canvas_host")]
impl CanvasHostModule {
    /// Starts a spec's frame, on a screen of the size that the last tick was told of.
    fn open(host: &mut Host) {
        (host.canvas.log, host.canvas.is_thorough) = (Some(Vec::new()), true);
        host.open_canvas(host.world.input.frame().viewport);
    }

    /// Ends it.
    fn close(host: &mut Host) {
        host.is_canvas_open = false;
    }

    /// Ends the clips that a callback has left open.
    fn pop_all_clips(host: &mut Host) {
        host.canvas.pop_all_clips();
    }

    /// Has the window put a text on the clipboard. A replay leaves that alone.
    fn copy(host: &mut Host, text: String) {
        let is_past = host.tape.playback.is_some() || host.past.input.as_ref().is_some_and(|it| it.is_playing());
        host.typing.copied = Some(text).filter(|_| !is_past);
    }

    /// Tells an input method where the caret is, in units, and returns the text that it is composing.
    fn place_caret(host: &mut Host, x: f32, y: f32, height: f32) -> String {
        let scale = host.screen().1;
        host.typing.caret = [x, y, height].map(|part| part * scale);
        host.typing.composing.clone()
    }
}
