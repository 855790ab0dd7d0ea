//! Which cameras a scene is seen through, and what belongs to each.

use crate::{Camera, Dressed, PostProcess, Scene, ScreenEffect, View, rotation_of};
use moonseed_base::Entity;

impl Scene {
    /// The game's camera: of those that draw to the screen, and if any do of those that fill it, the one of the highest
    /// priority; among equals, the newest.
    pub fn camera(&self) -> Option<(Entity, &Camera)> {
        let on_screen = self.cameras.iter().filter(|(_, camera)| camera.target().is_none());
        on_screen
            .max_by(|(_, a), (_, b)| a.fills_screen().cmp(&b.fills_screen()).then(a.priority.total_cmp(&b.priority)))
    }

    /// The cameras to draw, in order: those with targets, one that fills the screen, and those that have parts of it.
    /// `None` is the view of a world that has no camera for the screen.
    pub fn drawn_cameras(&self) -> Vec<Option<(Entity, &Camera)>> {
        let (mut offscreen, mut parts): (Vec<_>, Vec<_>) =
            self.cameras.iter().filter(|(_, it)| !it.fills_screen()).partition(|(_, it)| it.target().is_some());
        offscreen.sort_by(|(_, a), (_, b)| a.target().cmp(&b.target()).then(a.priority.total_cmp(&b.priority)));
        // A target has one camera, as the screen does.
        offscreen.reverse();
        offscreen.dedup_by_key(|(_, camera)| camera.target());
        parts.sort_by(|(_, a), (_, b)| a.priority.total_cmp(&b.priority));
        let whole = Some(self.camera()).filter(|main| main.is_none_or(|(_, camera)| camera.fills_screen()));
        offscreen.into_iter().map(Some).chain(whole).chain(parts.into_iter().map(Some)).collect()
    }

    /// The view of this frame.
    pub fn view(&self, aspect: f32) -> View {
        self.view_through(self.camera(), aspect)
    }

    pub fn view_through(&self, camera: Option<(Entity, &Camera)>, aspect: f32) -> View {
        let through_camera = camera.and_then(|(entity, camera)| {
            let transform = self.drawn_transform(entity)?;
            Some(View::new(camera, transform.translation, rotation_of(&transform), aspect))
        });
        let view = through_camera.unwrap_or_else(|| View::without_camera(aspect));
        let is_main = camera.map(|(entity, _)| entity) == self.camera().map(|(entity, _)| entity);
        self.camera_override.filter(|_| is_main).map_or(view, |(position, rotation)| View {
            position,
            rotation,
            ..view
        })
    }

    fn is_camera(&self, entity: Entity) -> bool {
        self.cameras.iter().any(|(camera, _)| camera == entity)
    }

    pub fn post_process(&self, camera: Option<Entity>) -> PostProcess {
        let own = self.post_processes.iter().find(|(entity, _)| Some(*entity) == camera);
        let shared = || self.post_processes.iter().rfind(|(entity, _)| !self.is_camera(*entity));
        own.or_else(shared).map(|(_, settings)| settings.clone()).unwrap_or_default()
    }

    /// In the order in which they run.
    pub fn effects_of(&self, camera: Option<Entity>) -> Vec<&Dressed<ScreenEffect>> {
        let applying =
            self.screen_effects.iter().filter(|(entity, _)| Some(*entity) == camera || !self.is_camera(*entity));
        let mut effects: Vec<_> = applying.map(|(_, effect)| effect).collect();
        effects.sort_by(|(a, _), (b, _)| a.order.total_cmp(&b.order));
        effects
    }
}
