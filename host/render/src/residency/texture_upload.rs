//! Brings one texture to the GPU, a few rows at a time.

use anyhow::Result;
use ash::vk::{Format, ImageUsageFlags as Usage};
use crossbeam_channel::Receiver;
use moonseed_assets::{Encoding, Texture, Workers};
use moonseed_gpu::{Commands, Image};
use std::sync::Arc;

pub(crate) const STEP_BYTES: usize = 128 << 10;

#[derive(Default)]
pub(crate) struct TextureUpload {
    /// For a GPU that takes no blocks, a worker unpacks them first.
    unpacking: Option<Receiver<Texture>>,
    unpacked: Option<Texture>,
    image: Option<Image>,
    /// The level and the row that come next.
    next: (u32, u32),
    is_done: bool,
}

fn format_of(texture: &Texture) -> Format {
    match (texture.encoding, texture.is_srgb) {
        (Encoding::Rgba8, true) => Format::R8G8B8A8_SRGB,
        (Encoding::Rgba8, false) => Format::R8G8B8A8_UNORM,
        (Encoding::Rgba16Float, _) => Format::R16G16B16A16_SFLOAT,
        (Encoding::Rg8, _) => Format::R8G8_UNORM,
        (Encoding::Grey16, _) => Format::R16_UNORM,
        (Encoding::Bc5, _) => Format::BC5_UNORM_BLOCK,
        (Encoding::Bc6h, _) => Format::BC6H_UFLOAT_BLOCK,
        (Encoding::Bc7, true) => Format::BC7_SRGB_BLOCK,
        (Encoding::Bc7, false) => Format::BC7_UNORM_BLOCK,
    }
}

impl TextureUpload {
    /// Goes on while `has_time`, and returns the texture's index once it is all there. `waits` is for the worker.
    pub fn advance(
        &mut self,
        commands: &mut Commands,
        source: &Arc<Texture>,
        waits: bool,
        has_time: impl Fn() -> bool,
    ) -> Result<Option<u32>> {
        if !self.is_done && self.is_unpacked(commands, source, waits) {
            while !self.is_done && has_time() {
                self.step(commands, source)?;
            }
        }
        Ok(self.image.as_ref().filter(|_| self.is_done).map(Image::texture_index))
    }

    fn is_unpacked(&mut self, commands: &Commands, source: &Arc<Texture>, waits: bool) -> bool {
        if self.unpacked.is_some() || !source.encoding.is_compressed() || commands.gpu().wants_compressed_textures() {
            return true;
        }
        let arrival = self.unpacking.get_or_insert_with(|| {
            let (source, (sender, arrival)) = (source.clone(), crossbeam_channel::bounded(1));
            Workers::spawn(move || drop(sender.send(source.decompressed(u32::MAX))));
            arrival
        });
        self.unpacked = if waits { arrival.recv().ok() } else { arrival.try_recv().ok() };
        self.unpacked.is_some()
    }

    fn step(&mut self, commands: &mut Commands, source: &Texture) -> Result<()> {
        let texture = self.unpacked.as_ref().unwrap_or(source);
        let Some(image) = &self.image else {
            let (levels, usage) = match texture.wants_mips {
                true => (u32::MAX, Usage::TRANSFER_DST | Usage::TRANSFER_SRC),
                false => (texture.level_count, Usage::TRANSFER_DST),
            };
            self.image = Some(Image::new(commands, texture.size, format_of(texture), usage, levels)?);
            return Ok(());
        };
        if texture.wants_mips {
            self.is_done = true;
            return commands.write_image(image, [0; 2], texture.size, &texture.bytes);
        }
        let (level, top) = self.next;
        let Some(([width, height], bytes)) = texture.levels().nth(level as usize) else {
            let unpacked = self.unpacked.take();
            unpacked.map(|unpacked| Workers::spawn(move || drop(unpacked)));
            self.is_done = true;
            return Ok(());
        };
        let bytes_of = |rows| texture.encoding.level_bytes([width, rows]);
        let rows = ((STEP_BYTES / bytes_of(4)).max(1) as u32 * 4).min(height - top);
        commands.write_rows(image, level, top, rows, &bytes[bytes_of(top)..][..bytes_of(rows)])?;
        self.next = if top + rows < height { (level, top + rows) } else { (level + 1, 0) };
        Ok(())
    }
}
