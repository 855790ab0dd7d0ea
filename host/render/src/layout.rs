//! The structs and constants that the host and the shaders share. Each is declared here alone, and its GLSL is made
//! from that. Shaders use scalar layout, which is C's for these types.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use moonseed_assets::MapSlot;
use std::marker::PhantomData;

pub(crate) trait Glsl {
    fn declare(name: &str) -> String;
}

macro_rules! glsl_types {
    ($($rust:ty => $glsl:literal),*) => {$(
        impl Glsl for $rust {
            fn declare(name: &str) -> String {
                format!("{} {name}", $glsl)
            }
        }
    )*};
}

/// Plain arrays, since glam aligns its own four-wide types to 16 bytes.
#[repr(transparent)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct Vec4(pub [f32; 4]);

#[repr(transparent)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct Mat4(pub [f32; 16]);

#[repr(transparent)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct Mat4x3(pub [f32; 12]);

glsl_types!(u32 => "uint", f32 => "float", Vec2 => "vec2", UVec2 => "uvec2", Vec3 => "vec3");
glsl_types!(Vec4 => "vec4", Mat4 => "mat4", Mat4x3 => "mat4x3");

impl<T: Glsl, const N: usize> Glsl for [T; N] {
    fn declare(name: &str) -> String {
        T::declare(&format!("{name}[{N}]"))
    }
}

/// The address of an array on the GPU. A shader reads it as `name.at[index]`.
#[repr(transparent)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Address<T>(u64, PhantomData<T>);

impl<T> From<u64> for Address<T> {
    fn from(address: u64) -> Self {
        Self(address, PhantomData)
    }
}

impl<T: Glsl> Glsl for Address<T> {
    fn declare(name: &str) -> String {
        format!("{}_array {name}", T::declare("").trim())
    }
}

fn array_of(item: &str, alignment: usize) -> String {
    format!(
        "layout(buffer_reference, scalar, buffer_reference_align = {alignment}) buffer {item}_array {{ {item} at[]; }};\n"
    )
}

macro_rules! shared {
    (
        constants { $($(#[$constant_doc:meta])* $constant:ident = $value:expr;)* }
        $($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $ty:ty,)* })*
    ) => {
        $($(#[$constant_doc])* pub(crate) const $constant: u32 = $value;)*

        $(
            $(#[$doc])*
            #[repr(C)]
            #[derive(Clone, Copy, Pod, Zeroable)]
            pub(crate) struct $name { $($(#[$field_doc])* pub $field: $ty,)* }

            impl Glsl for $name {
                fn declare(name: &str) -> String {
                    format!("{} {name}", stringify!($name))
                }
            }
        )*

        /// What comes before every shader.
        pub(crate) fn prelude() -> String {
            let extensions = ["buffer_reference", "scalar_block_layout", "nonuniform_qualifier", "samplerless_texture_functions"];
            let mut text: String = extensions.iter().map(|name| format!("#extension GL_EXT_{name} : require\n")).collect();
            text += &(array_of("uint", 4) + &array_of("uvec2", 4));
            $(text += &format!("const uint {} = {}u;\n", stringify!($constant), $constant);)*
            $(
                let fields = [$(<$ty>::declare(stringify!($field))),*];
                text += &format!("struct {} {{ {}; }};\n", stringify!($name), fields.join("; "));
                text += &array_of(stringify!($name), align_of::<$name>());
            )*
            text
        }
    };
}

shared! {
    constants {
        NONE = u32::MAX;
        CASCADE_COUNT = 4;
        /// The camera, and then the sun's cascades.
        VIEW_COUNT = 1 + CASCADE_COUNT;
        /// Of back faces, of front faces for mirrored instances, and of none.
        CULLING_COUNT = 3;
        /// A bucket is one draw call: each way of culling, for each way of shading.
        BUCKET_COUNT = 3 * CULLING_COUNT;
        COLOUR_MAP = MapSlot::Colour as u32;
        SURFACE_MAP = MapSlot::Surface as u32;
        NORMAL_MAP = MapSlot::Normal as u32;
        OCCLUSION_MAP = MapSlot::Occlusion as u32;
        EMISSION_MAP = MapSlot::Emission as u32;
        MAP_COUNT = MapSlot::ALL.len() as u32;
        INSTANCE_CASTS_SHADOW = 1;
        INSTANCE_IS_MIRRORED = 2;
        AS_INTERFACE = 0;
        AS_PICTURE = 1;
        AS_LINEAR_COLOUR = 2;
        AS_NORMALS = 3;
        AS_DEPTH = 4;
        AS_SHADOW_MAP = 5;
        GROUP_SIZE = 128;
        TILE_SIZE = 16;
        CLAMP_SAMPLER = moonseed_gpu::sampler_index([2, 2], false, false);
        SHADOW_SAMPLER = moonseed_gpu::SHADOW_SAMPLER;
    }

    /// One primitive of one entity's model.
    struct Instance {
        transform: Mat4x3,
        tint: Vec3,
        glow: f32,
        /// `NONE` in a slot that is empty.
        batch: u32,
        material_index: u32,
        flags: u32,
    }

    /// The instances of one geometry in one bucket, which make one draw.
    struct Batch {
        centre: Vec3,
        half_size: Vec3,
        first_index: u32,
        index_count: u32,
        first_vertex: u32,
        bucket: u32,
        /// Where its stretch of each view's visible list starts.
        first_visible: u32,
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
        emissive: Vec3,
        metallic: f32,
        roughness: f32,
        normal_strength: f32,
        occlusion_strength: f32,
        alpha_cutoff: f32,
        is_unlit: u32,
        maps: [Map; MAP_COUNT as usize],
    }

    /// As Vulkan reads it.
    struct Draw {
        index_count: u32,
        instance_count: u32,
        first_index: u32,
        first_vertex: u32,
        first_instance: u32,
    }

    struct Light {
        position: Vec3,
        range: f32,
        radiance: Vec3,
    }

    struct View {
        clip_from_world: Mat4,
        /// What is seen lies on the positive side of each.
        planes: [Vec4; 6],
    }

    struct Frame {
        instances: Address<Instance>,
        batches: Address<Batch>,
        materials: Address<Material>,
        lights: Address<Light>,
        /// For each view and bucket the number of draws; then for each view and batch the number of instances.
        counts: Address<u32>,
        /// For each view and bucket, room for a draw of each batch.
        draws: Address<Draw>,
        /// For each view, the instances that it sees.
        visible: Address<u32>,
        instance_count: u32,
        batch_count: u32,
        visible_capacity: u32,
        light_count: u32,
        views: [View; VIEW_COUNT as usize],
        world_from_camera: Mat4x3,
        /// Half the width and height of what is seen a metre away.
        half_extent: Vec2,
        near: f32,
        far: f32,
        size: UVec2,
        exposure: f32,
        ambient: f32,
        zenith: Vec3,
        horizon: Vec3,
        ground: Vec3,
        to_sun: Vec3,
        sun_radiance: Vec3,
        /// 0 when the sun casts no shadow.
        cascade_count: u32,
        cascade_ends: [f32; CASCADE_COUNT as usize],
        /// In metres.
        cascade_texels: [f32; CASCADE_COUNT as usize],
        shadow_maps: [u32; CASCADE_COUNT as usize],
        albedo: u32,
        surface: u32,
        emission: u32,
        depth: u32,
    }

    /// The push constants of every pass but the overlay.
    struct Pass {
        frame: Address<Frame>,
        view: u32,
        source: u32,
        target: u32,
        padding: u32,
    }

    struct OverlayPass {
        size_in_points: Vec2,
        image: u32,
        /// How the image is made fit to be seen.
        shown_as: u32,
    }
}
