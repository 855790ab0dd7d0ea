//! The host's API, one file a module or class.

mod app;
mod camera;
mod data;
mod entity;
mod input;
mod internal;
mod patch;
mod physics;
mod prefabs;
mod quat;
mod replay;
mod saves;
mod settings;
mod snapshots;
mod table_text;
mod time;
mod world;

use crate::binding::Api;
pub(crate) use prefabs::Reloading;
pub use saves::{parse_save, save_path};
pub(crate) use snapshots::Past;

/// What games may use, and so what every later version keeps.
pub(crate) static PUBLIC: &[Api] = &[
    world::WorldModule::API,
    entity::EntityClass::API,
    physics::PhysicsModule::API,
    physics::RigidBodyClass::API,
    physics::CharacterClass::API,
    input::InputModule::API,
    camera::CameraModule::API,
    quat::QuatModule::API,
    quat::QuatClass::API,
    time::TimeModule::API,
    patch::PatchModule::API,
    table_text::TableTextModule::API,
    settings::SettingsModule::API,
    app::AppModule::API,
];

/// What only `scripts/engine/` can reach.
pub(crate) static INTERNAL: &[Api] = &[
    internal::HostModule::API,
    world::StoreModule::API,
    replay::TapeModule::API,
    prefabs::PrefabStoreModule::API,
    prefabs::PrefabFilesModule::API,
    data::DataStoreModule::API,
    saves::SaveStoreModule::API,
    snapshots::PastModule::API,
];
