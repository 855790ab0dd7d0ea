//! The host's API, one file a module or class.

mod animator;
mod app;
mod assets;
mod audio;
mod camera;
mod canvas;
mod cloth;
mod data;
mod debug_draw;
mod entity;
mod input;
mod internal;
mod log;
mod materials;
mod meshes;
mod model;
mod mods;
mod navigation;
mod pace;
mod patch;
mod physics;
mod prefabs;
mod quat;
mod ragdoll;
mod rendering;
mod replay;
mod saves;
mod scenery;
pub(crate) mod settings;
mod snapshots;
mod table_text;
mod textures;
mod time;
mod tooling;
mod tools;
mod vars;
mod voxels;
mod window;
mod world;

use crate::{binding::Api, editing, ui};
pub(crate) use assets::{Held, LoadedAsset};
pub(crate) use log::source_of;
pub use mods::Mods;
pub use pace::Pace;
pub(crate) use prefabs::Reloading;
pub(crate) use saves::write_text;
pub use saves::{parse_save, save_path};
pub(crate) use snapshots::Past;
pub(crate) use tooling::Tooling;
pub(crate) use tools::Notice;
pub use vars::HostVars;

/// What games may use, and so what every later version keeps.
pub(crate) static PUBLIC: &[Api] = &[
    world::WorldModule::API,
    entity::EntityClass::API,
    physics::PhysicsModule::API,
    physics::RigidBodyClass::API,
    physics::CharacterClass::API,
    physics::JointClass::API,
    ragdoll::RagdollClass::API,
    cloth::ClothClass::API,
    cloth::FoliageClass::API,
    navigation::NavigationModule::API,
    audio::AudioModule::API,
    audio::AudioSourceClass::API,
    model::ModelClass::API,
    animator::AnimatorClass::API,
    scenery::TerrainClass::API,
    scenery::ParticlesClass::API,
    scenery::ScreenEffectClass::API,
    rendering::RenderingModule::API,
    meshes::MeshesModule::API,
    voxels::VoxelsModule::API,
    textures::TexturesModule::API,
    materials::MaterialsModule::API,
    input::InputModule::API,
    window::WindowModule::API,
    canvas::CanvasModule::API,
    camera::CameraModule::API,
    quat::QuatModule::API,
    quat::QuatClass::API,
    time::TimeModule::API,
    patch::PatchModule::API,
    table_text::TableTextModule::API,
    settings::SettingsModule::API,
    app::AppModule::API,
    mods::ModsModule::API,
    debug_draw::DebugDrawModule::API,
    tools::ToolsModule::API,
    editing::session::SessionModule::API,
    editing::project::ProjectModule::API,
    editing::stage::StageModule::API,
    editing::schema::SchemaModule::API,
    editing::entries::EntriesModule::API,
    ui::text::TextWidgets::API,
    ui::values::ValueWidgets::API,
    ui::layout::LayoutWidgets::API,
    ui::containers::ContainerWidgets::API,
    ui::dock::DockWidgets::API,
    ui::collections::CollectionWidgets::API,
    ui::plot::PlotWidgets::API,
    ui::painting::PaintingWidgets::API,
    ui::viewing::ViewingWidgets::API,
    ui::interaction::InteractionWidgets::API,
    ui::keys::KeyWidgets::API,
];

/// What only `scripts/engine/` can reach.
pub(crate) static INTERNAL: &[Api] = &[
    internal::HostModule::API,
    world::StoreModule::API,
    replay::TapeModule::API,
    prefabs::PrefabStoreModule::API,
    prefabs::PrefabFilesModule::API,
    assets::AssetStoreModule::API,
    data::DataStoreModule::API,
    mods::ModStoreModule::API,
    saves::SaveStoreModule::API,
    snapshots::PastModule::API,
    canvas::CanvasHostModule::API,
    input::MenuInputModule::API,
    log::LogStoreModule::API,
    pace::PaceModule::API,
    tools::ToolHostModule::API,
    vars::VarStoreModule::API,
    ui::driver::UiDriverModule::API,
];
