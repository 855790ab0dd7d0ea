//! What the presets of quality come to.

use moonseed_gpu::GpuKind;
use moonseed_scene::{Graphics, Quality};

#[derive(Clone, Copy)]
pub(crate) struct Preset {
    pub quality: Quality,
    pub cascade_side: u32,
    /// Of each face of a point or spot light's shadow.
    pub face_side: u32,
    pub shadowed_lights: usize,
    /// The side of the square of comparisons that softens a shadow.
    pub shadow_taps: u32,
    pub occlusion_samples: u32,
    /// How far a level of detail may stray, in pixels or in a shadow map's texels.
    pub lod_error: f32,
    pub culls: bool,
}

impl Preset {
    pub fn new(graphics: &Graphics, gpu: GpuKind) -> Self {
        let quality = match (graphics.quality, gpu) {
            (Quality::Auto, GpuKind::Software) => Quality::Low,
            (Quality::Auto, GpuKind::Integrated) => Quality::Medium,
            (Quality::Auto, GpuKind::Discrete) => Quality::High,
            (chosen, _) => chosen,
        };
        let (cascade_side, face_side, shadow_taps, occlusion_samples, lod_error) = match quality {
            Quality::Low => (1024, 256, 2, 6, 1.5),
            Quality::Medium => (2048, 512, 2, 10, 1.0),
            Quality::High | Quality::Auto => (2048, 512, 3, 16, 1.0),
        };
        Self {
            quality,
            cascade_side: if graphics.shadow_size == 0 { cascade_side } else { graphics.shadow_size.max(16) },
            face_side,
            shadowed_lights: 4,
            shadow_taps,
            occlusion_samples: if graphics.ambient_occlusion { occlusion_samples } else { 0 },
            lod_error: lod_error * graphics.lod_bias,
            culls: graphics.culls,
        }
    }
}
