//! The asset pipeline.

mod cache;
mod corpus;
mod damage;
mod descriptions;
mod gltf;
mod images;
mod media;
mod moves;
mod pictures;
mod reloading;
mod vox;
