//! The host's API, one file a module or class.

mod app;
mod camera;
mod entity;
mod input;
mod internal;
mod physics;
mod quat;
mod replay;
mod time;
mod world;

use crate::binding::Api;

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
    app::AppModule::API,
];

/// What only `scripts/engine/` can reach.
pub(crate) static INTERNAL: &[Api] = &[internal::HostModule::API, world::StoreModule::API, replay::TapeModule::API];
