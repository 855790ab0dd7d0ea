//! The structs and constants that the host and the shaders share. Each is declared here alone.

pub(crate) use crate::glsl::{Address, Mat4, Mat4x3, Vec4};
use crate::glsl::{Glsl, array_of, shared};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, UVec3, Vec2, Vec3};
use moonseed_assets::{MapSlot, ProbeGrid};
use moonseed_scene::RenderTarget;

shared! {
    constants {
        NONE = u32::MAX;
        GROUP_SIZE = 128;
        TILE_SIZE = 16;
        /// In pixels, at the pyramid's first level. Its second has the tiles' size.
        PYRAMID_CELL = TILE_SIZE / 2;
        MAX_PYRAMID_LEVELS = 14;
        MAX_PLANES = 14;
        CASCADE_COUNT = 4;
        CASCADE_OVERLAP_PERCENT = 12;
        CLAMP_SAMPLER = moonseed_gpu::sampler_index([2, 2], false, true);
        PANORAMA_SAMPLER = moonseed_gpu::sampler_index([0, 2], false, false);
        SHADOW_SAMPLER = moonseed_gpu::SHADOW_SAMPLER;

        COLOUR_MAP = MapSlot::Colour as u32;
        SURFACE_MAP = MapSlot::Surface as u32;
        NORMAL_MAP = MapSlot::Normal as u32;
        OCCLUSION_MAP = MapSlot::Occlusion as u32;
        EMISSION_MAP = MapSlot::Emission as u32;
        MAP_COUNT = MapSlot::ALL.len() as u32;
        ARGUMENT_NONE = 0;
        ARGUMENT_NUMBERS = 1;
        ARGUMENT_MAP = 2;

        /// A view draws the instances that have all the flags of its mask. There is room for ten.
        INSTANCE_EXISTS = 1;
        INSTANCE_IS_OPAQUE = 2;
        INSTANCE_CASTS_SHADOW = 4;
        INSTANCE_IS_IN_PROBES = 8;
        INSTANCE_IS_OUTLINED = 16;
        INSTANCE_SHOWS_THROUGH = 32;
        INSTANCE_IS_MIRRORED = 64;
        INSTANCE_IS_TWO_SIDED = 128;
        INSTANCE_TAKES_DECALS = 256;
        ROUGHNESS_OF_INSIDES = 2;

        /// Of occlusion culling; `cull.comp` explains them.
        PHASE_ONLY = 0;
        PHASE_EARLY = 1;
        PHASE_LATE = 2;
        /// Each is followed by the count of its triangles.
        TALLY_OF_CAMERA = 0;
        TALLY_OF_SHADOWS = 2;
        TALLY_OF_OTHERS = 4;
        TALLY_COUNT = 8;

        SPRITE_IS_ADDITIVE = 1;
        SPRITE_IS_LIT = 2;
        SPRITE_IS_FLARE = 4;
        SPRITE_IS_RIBBON = 8;
        SPRITE_IS_EDGE = 16;

        /// What a quad of the canvas is filled with: a colour, or texels that sampling leaves encoded or makes linear.
        CANVAS_PLAIN = 0;
        CANVAS_ENCODED = 1;
        CANVAS_LINEAR = 2;

        PROBE_COLUMNS = ProbeGrid::COLUMNS;
        IRRADIANCE_SIDE = ProbeGrid::IRRADIANCE_SIDE;
        VISIBILITY_SIDE = ProbeGrid::VISIBILITY_SIDE;
        REFLECTION_SIDE = moonseed_assets::Reflection::SIDE;
        SKY_SIDE = 256;
        /// The last level of an image of surroundings.
        SOFT_LEVEL = 5;

        SHOWS_ALBEDO = RenderTarget::Albedo as u32;
        SHOWS_NORMALS = RenderTarget::Normals as u32;
        SHOWS_EMISSION = RenderTarget::Emission as u32;
        SHOWS_DEPTH = RenderTarget::Depth as u32;
        SHOWS_SUN_SHADOW = RenderTarget::SunShadow as u32;
        SHOWS_ROUGHNESS = RenderTarget::Roughness as u32;
        SHOWS_METALLIC = RenderTarget::Metallic as u32;
        SHOWS_OCCLUSION = RenderTarget::Occlusion as u32;
        SHOWS_TILES = RenderTarget::Tiles as u32;
        SHOWS_CASCADES = RenderTarget::Cascades as u32;
    }

    /// One primitive of one entity's model. An empty slot has no flags.
    struct Instance {
        transform: Mat4x3,
        tint: Vec4,
        material_index: u32,
        flags: u32,
        glow: f32,
        batch_index: u32,
        /// How far its shader may move a vertex.
        margin: f32,
        /// The line's colour, and last its width, a byte each.
        outline: u32,
        entity: UVec2,
        /// `NONE` for one that is not skinned or morphed.
        deformation_index: u32,
    }

    /// How an instance is skinned and morphed in this frame.
    struct Deformation {
        /// Of the box round the result, in place of its batch's.
        centre: Vec3,
        half_size: Vec3,
        /// How much its joints enlarge it.
        scale: f32,
        first_vertex: u32,
        /// Among the frame's `deform_words`, or `NONE`.
        first_influence: u32,
        first_morph_row: u32,
        first_joint: u32,
        first_weight: u32,
    }

    /// The instances of one geometry in one bucket. It has a chain of levels for cameras, and one for shadows.
    struct Batch {
        centre: Vec3,
        half_size: Vec3,
        first_levels: [u32; 2],
        level_counts: [u32; 2],
    }

    /// One level of detail of a batch, which makes one draw.
    struct Level {
        first_index: u32,
        index_count: u32,
        first_vertex: u32,
        error: f32,
        bucket: u32,
        /// Where its stretch of each view's visible list starts, and its bucket's of each view's draws.
        first_visible: u32,
        first_draw: u32,
    }

    /// As Vulkan reads it.
    struct Draw {
        index_count: u32,
        instance_count: u32,
        first_index: u32,
        first_vertex: u32,
        first_instance: u32,
    }

    struct Map {
        /// `NONE` for a map that the material lacks.
        image: u32,
        filtering: u32,
        uv_set: u32,
        /// Where the two axes and the origin go.
        uv_transform: [Vec2; 3],
    }

    struct Material {
        base_colour: Vec4,
        /// The first three words of what `plain.vert` hands on.
        summary: UVec3,
        emissive: Vec3,
        metallic: f32,
        roughness: f32,
        normal_strength: f32,
        occlusion_strength: f32,
        alpha_cutoff: f32,
        is_unlit: u32,
        first_argument: u32,
        argument_count: u32,
        maps: [Map; MAP_COUNT as usize],
    }

    /// For a uniform of a project's shader. Of a map, the value has the image and the sampler.
    struct Argument {
        value: Vec4,
        kind: u32,
    }

    struct Light {
        position: Vec3,
        range: f32,
        radiance: Vec3,
        direction: Vec3,
        /// What turns the cosine from a spot's axis into its share of light: a factor, which a point light has 0 for, and a
        /// term.
        cone: Vec2,
        /// How wide a texel of its shadow map is a metre away, or 0 if it has none.
        texel_per_metre: f32,
        shadow_face: u32,
    }

    struct Decal {
        /// To the cube from -0.5 to 0.5.
        local_from_world: Mat4x3,
        tint: Vec4,
        /// Of colour, normal and roughness.
        shares: Vec3,
        material_index: u32,
    }

    struct ProbeBox {
        local_from_world: Mat4x3,
        half_size: Vec3,
        fade: f32,
        intensity: f32,
    }

    struct Grid {
        r#box: ProbeBox,
        counts: UVec3,
        /// The columns and rows of its images.
        probes: Vec2,
        /// The distance that visibility counts in.
        sight: f32,
        irradiance: u32,
        visibility: u32,
    }

    struct Reflection {
        r#box: ProbeBox,
        radiance: u32,
    }

    struct View {
        clip_from_world: Mat4,
        world_from_view: Mat4x3,
        /// What is drawn lies on the positive side of each.
        planes: [Vec4; MAX_PLANES as usize],
        plane_count: u32,
        mask: u32,
        phase: u32,
        /// Which of a batch's two.
        chain: u32,
        /// How far a level of detail may stray.
        error_at_eye: f32,
        error_per_metre: f32,
        tally: u32,
        /// In a bake, which of its grid's it is.
        probe: u32,
    }

    /// All about one camera's picture.
    struct Frame {
        instances: Address<Instance>,
        batches: Address<Batch>,
        levels: Address<Level>,
        materials: Address<Material>,
        arguments: Address<Argument>,
        deformations: Address<Deformation>,
        deform_words: Address<u32>,
        joints: Address<Mat4x3>,
        morph_weights: Address<f32>,
        views: Address<View>,
        lights: Address<Light>,
        decals: Address<Decal>,
        /// Round each light and then each decal, in whole words of a tile's list.
        spheres: Address<Vec4>,
        grids: Address<Grid>,
        reflections: Address<Reflection>,
        /// The tallies; then for each view, the draws of each bucket and the instances of each level.
        counts: Address<u32>,
        draws: Address<Draw>,
        /// For each view, the instances that it sees.
        visible: Address<u32>,
        /// For each instance, whether this camera saw it last.
        history: Address<u32>,
        pyramid: Address<Vec3>,
        tiles: Address<u32>,
        /// The logarithm of the exposure that the eye has adapted to.
        adapted: Address<f32>,
        instance_count: u32,
        bucket_count: u32,
        level_count: u32,
        visible_capacity: u32,
        light_count: u32,
        tile_words: u32,
        grid_count: u32,
        reflection_count: u32,
        pyramid_starts: [u32; MAX_PYRAMID_LEVELS as usize],

        /// Of what is drawn; of each view's part of that; and of where it is shown.
        size: UVec2,
        cell_size: UVec2,
        shown_size: UVec2,
        /// Half the width and height of what is seen a metre away.
        half_extent: Vec2,
        near: f32,
        far: f32,
        time: f32,

        ambient: f32,
        sky_brightness: f32,
        zenith: Vec3,
        horizon: Vec3,
        ground: Vec3,
        /// A cosine and a sine.
        sky_turn: Vec2,
        has_panorama: u32,
        fog_colour: Vec3,
        fog_density: f32,
        fog_start: f32,
        fog_height: f32,
        fog_thinning: f32,

        to_sun: Vec3,
        sun_radiance: Vec3,
        cascades: [Mat4x3; CASCADE_COUNT as usize],
        /// All 0 when the sun casts no shadow. A bake measures them from the centre, and a camera along its view.
        cascade_ends: Vec4,
        cascade_centre: Vec3,
        /// In metres.
        cascade_texels: Vec4,
        cascade_side: f32,
        first_face_view: u32,
        face_rows: u32,
        face_side: f32,
        shadow_taps: u32,

        occlusion_samples: u32,
        occlusion_radius: f32,
        occlusion_strength: f32,
        bloom: f32,
        exposure: f32,
        adapts: u32,
        /// The share of the way that the eye goes in this frame.
        adaptation: f32,
        exposure_range: Vec2,
        uses_aces: u32,
        widest_outline: f32,

        /// Images. In place of one that a frame does not use stands another of its kind.
        albedo: u32,
        surface: u32,
        emission: u32,
        depth: u32,
        occlusion: u32,
        sun_shadows: u32,
        light_shadows: u32,
        panorama: u32,
        sky_levels: u32,
        white: u32,
        flat_normals: u32,
    }

    /// The push constants of every pass but the overlay. What a vertex needs is here, to spare it a step through the frame.
    struct Pass {
        frame: Address<Frame>,
        instances: Address<Instance>,
        visible: Address<u32>,
        materials: Address<Material>,
        clip_from_world: Mat4,
        /// The first view to cull for.
        index: u32,
        source: u32,
        target: u32,
        option: u32,
        /// Of the part of the target that is written.
        corner: UVec2,
        size: UVec2,
    }

    /// In pixels. `moonseed_canvas::Quad` explains it.
    struct CanvasQuad {
        centre: Vec2,
        half_size: Vec2,
        uvs: [Vec2; 2],
        /// Left and top, then right and bottom, in 16 bits each.
        clip: UVec2,
        colour: u32,
        source: u32,
        angle: f32,
        radius: f32,
        thickness: f32,
    }

    struct CanvasSource {
        half_texel: Vec2,
        image: u32,
        filtering: u32,
        kind: u32,
    }

    struct CanvasPass {
        quads: Address<CanvasQuad>,
        sources: Address<CanvasSource>,
        size: Vec2,
    }

    struct OverlayPass {
        size_in_points: Vec2,
        image: u32,
    }
}
