//! Draws the editor's stages into small pictures, such as thumbnails.

use crate::{display::shader_sources, game::Game};
use anyhow::Result;
use moonseed_bindings::ui;
use moonseed_gpu::Gpu;
use moonseed_render::{FrameOrder, Renderer};
use moonseed_scene::{Graphics, Quality};
use std::rc::Rc;

/// It has a renderer of its own, since the window's would have to take in its whole scene again after each picture.
#[derive(Default)]
pub struct Photographer(Option<Renderer>);

impl Photographer {
    pub fn work(&mut self, game: &Game, gpu: &Rc<Gpu>, context: &egui::Context) -> Result<()> {
        let Some(mut host) = game.tools.as_ref().map(|tools| tools.host()) else { return Ok(()) };
        for (name, stage, side) in std::mem::take(&mut host.editing.photographs) {
            let Some(world) = host.stage(stage) else { continue };
            let renderer = self.0.take().map_or_else(|| Renderer::new(gpu, shader_sources(&game.assets)), Ok)?;
            let renderer = self.0.insert(renderer);
            let order = FrameOrder {
                scene: &mut world.scene,
                assets: &game.assets,
                drawing: &mut Default::default(),
                graphics: Graphics {
                    quality: Quality::Low,
                    render_scale: 2.0,
                    shadow_size: 256,
                    ..Graphics::default()
                },
                canvas: &mut Default::default(),
                overlay: &mut Default::default(),
                size: [side; 2],
                seconds: 0.0,
                is_thorough: true,
            };
            renderer.draw(order, None)?;
            ui::keep_picture(context, &name, side, &renderer.read_picture()?.1);
        }
        Ok(())
    }
}
