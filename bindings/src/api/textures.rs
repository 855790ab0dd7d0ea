use glam::Vec3;
use moonseed_assets::Texture;
use moonseed_base::{Colour, Entity, Result, api, fail};
use moonseed_world::{
    World,
    made::{Canvas, MadeId},
};

fn texel(colour: Colour, alpha: Option<f32>) -> Result<[u8; 4]> {
    match alpha.unwrap_or(1.0) {
        alpha @ 0.0..=1.0 => Ok(colour.0.extend(alpha).to_array().map(|part| (part * 255.0).round() as u8)),
        alpha => fail!("argument 'alpha': must be from 0 to 1, got {alpha}"),
    }
}

fn whole(parts: [f32; 2]) -> [i64; 2] {
    parts.map(|part| part.floor() as i64)
}

/// Textures that scripts paint. Each has a name like `texture:1`, which serves as a material or as a made material's map.
/// Texels count from (0, 0) at the top left, and what is painted outside is left out.
#[api(module = "engine.textures")]
impl TexturesModule {
    /// Makes a white texture. It ends with its owner, or else with `assets.destroy`.
    fn create(world: &mut World, width: u32, height: u32, owner: Option<Entity>) -> Result<MadeId> {
        world.make(Canvas::filled([width, height], [u8::MAX; 4])?, owner)
    }

    /// Makes a copy of a made texture, or of a file's as it was cooked, for which it waits.
    fn copy(world: &mut World, source: String, owner: Option<Entity>) -> Result<MadeId> {
        let canvas = match MadeId::parse(&source) {
            Some(id) => world.made::<Canvas>(id)?.clone(),
            None => {
                let (assets, handle) = (world.assets(), world.assets().load::<Texture>(&source)?);
                assets.try_get(&handle)?;
                Canvas::copy_of(&assets.get(&handle)).map_err(|error| error.context(&source))?
            }
        };
        world.make(canvas, owner)
    }

    /// Its width and height.
    fn size(world: &World, texture: MadeId) -> Result<(u32, u32)> {
        world.made::<Canvas>(texture).map(|canvas| canvas.size().into())
    }

    /// A texel's colour and alpha. Outside the texture they are black and 0.
    fn get(world: &World, texture: MadeId, x: f32, y: f32) -> Result<(Colour, f32)> {
        let [x, y] = whole([x, y]);
        let parts = world.made::<Canvas>(texture)?.get(x, y).unwrap_or_default().map(|byte| f32::from(byte) / 255.0);
        Ok((Colour(Vec3::from_slice(&parts)), parts[3]))
    }

    /// Sets a texel. Left out, alpha is 1.
    fn set(world: &mut World, texture: MadeId, x: f32, y: f32, colour: Colour, alpha: Option<f32>) -> Result<()> {
        let texel = texel(colour, alpha)?;
        world.made_mut::<Canvas>(texture).map(|canvas| canvas.paint(whole([x, y]), [1, 1], |_, _| texel))
    }

    /// Sets the texels of a rectangle.
    #[allow(clippy::too_many_arguments, reason = "a rectangle is four numbers, as on the canvas")]
    fn fill(
        world: &mut World,
        texture: MadeId,
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        colour: Colour,
        alpha: Option<f32>,
    ) -> Result<()> {
        let texel = texel(colour, alpha)?;
        world
            .made_mut::<Canvas>(texture)
            .map(|canvas| canvas.paint(whole([x, y]), whole([width, height]), |_, _| texel))
    }

    /// Sets a rectangle of this width to colours that are listed row by row. Its alpha becomes 1.
    fn write(world: &mut World, texture: MadeId, x: f32, y: f32, width: u32, colours: Vec<Colour>) -> Result<()> {
        if width == 0 || !colours.len().is_multiple_of(width as usize) {
            fail!("{} colours do not make rows of {width}", colours.len());
        }
        let texels = colours.into_iter().map(|colour| texel(colour, None)).collect::<Result<Vec<_>>>()?;
        let (width, canvas) = (i64::from(width), world.made_mut::<Canvas>(texture)?);
        canvas.paint(whole([x, y]), [width, texels.len() as i64 / width], |x, y| texels[(y * width + x) as usize]);
        Ok(())
    }
}
