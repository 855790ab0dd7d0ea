//! Makes GLSL from Rust's declarations. Shaders use scalar layout, which is C's for these types.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, UVec3, Vec2, Vec3};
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

glsl_types!(u32 => "uint", f32 => "float", Vec2 => "vec2", UVec2 => "uvec2", UVec3 => "uvec3", Vec3 => "vec3");
glsl_types!(Vec4 => "vec4", Mat4 => "mat4", Mat4x3 => "mat4x3");

impl From<glam::Vec4> for Vec4 {
    fn from(vector: glam::Vec4) -> Self {
        Self(vector.to_array())
    }
}

impl From<glam::Mat4> for Mat4 {
    fn from(matrix: glam::Mat4) -> Self {
        Self(matrix.to_cols_array())
    }
}

impl From<glam::Affine3> for Mat4x3 {
    fn from(transform: glam::Affine3) -> Self {
        Self(transform.to_cols_array())
    }
}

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

pub(crate) fn array_of(item: &str, alignment: usize) -> String {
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
            text += &["uint", "float", "vec3", "vec4", "mat4x3"].map(|item| array_of(item, 4)).concat();
            $(text += &format!("const uint {} = {}u;\n", stringify!($constant), $constant);)*
            $(
                let fields = [$(<$ty>::declare(stringify!($field).trim_start_matches("r#"))),*];
                text += &format!("struct {} {{ {}; }};\n", stringify!($name), fields.join("; "));
                text += &array_of(stringify!($name), align_of::<$name>());
            )*
            text
        }
    };
}

pub(crate) use shared;
