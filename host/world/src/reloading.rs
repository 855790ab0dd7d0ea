//! Has colliders and copied voxels follow models that were reloaded, without holding up a frame.

use crate::World;
use crossbeam_channel::{Receiver, TryRecvError};
use moonseed_assets::{Assets, Workers};
use moonseed_base::Entity;
use moonseed_physics::{Collider, Geometry, PreparedShapes};
use std::{
    rc::Rc,
    time::{Duration, Instant},
};

/// For replacing colliders, of which one model may have thousands.
const TIME_PER_CALL: Duration = Duration::from_millis(1);

pub(crate) struct Reloading {
    /// The revision of the assets that the world has caught up with.
    revision: u64,
    under_way: Option<Refit>,
}

struct Refit {
    revision: u64,
    entities: Vec<Entity>,
    arrival: Receiver<PreparedShapes>,
    shapes: Option<Rc<PreparedShapes>>,
}

impl Reloading {
    pub fn new(assets: &Assets) -> Self {
        Self { revision: assets.revision(), under_way: None }
    }
}

/// A snapshot starts over.
impl Clone for Reloading {
    fn clone(&self) -> Self {
        Self { revision: self.revision, under_way: None }
    }
}

impl World {
    /// The geometry that an entity's collider should follow, unless it does.
    fn new_geometry(&self, entity: Entity) -> Option<Geometry> {
        let settings = self.is_alive(entity).then(|| self.component::<Collider>(entity))??;
        settings.follows_geometry().then(|| self.geometry(entity))?.filter(|it| !self.physics.fits(entity, it))
    }

    fn outdated_entities(&self) -> Vec<Entity> {
        let outdated = self.looks.iter().filter(|(_, look)| look.model.is_newer_than(self.reloading.revision));
        outdated.map(|(entity, _)| entity).filter(|&entity| self.component::<Collider>(entity).is_some()).collect()
    }

    fn start_refit(&self) -> Refit {
        let (entities, (sender, arrival)) = (self.outdated_entities(), crossbeam_channel::bounded(1));
        let orders = entities.iter().filter_map(|&entity| {
            let (geometry, (placement, body)) = (self.new_geometry(entity)?, self.collider_placement(entity));
            Some(self.physics.order_shape(self.component::<Collider>(entity)?.clone(), geometry, placement.scale, body))
        });
        let (orders, scenes) = (orders.collect::<Vec<_>>(), self.made.reloaded_sources());
        if !orders.is_empty() || !scenes.is_empty() {
            Workers::spawn(move || {
                scenes.iter().for_each(|scene| drop(scene.editable()));
                let _ = sender.send(PreparedShapes::build(&orders));
            });
        }
        Refit { revision: self.assets.revision(), entities, arrival, shapes: None }
    }

    /// Does a little of the catching up, between ticks. Returns whether the world has caught up.
    pub fn follow_assets(&mut self) -> bool {
        if self.reloading.revision == self.assets.revision() {
            return true;
        }
        let start = Instant::now();
        let mut refit = self.reloading.under_way.take().unwrap_or_else(|| self.start_refit());
        match refit.arrival.try_recv() {
            Ok(shapes) => self.physics.take_in_shapes(refit.shapes.insert(Rc::new(shapes))),
            Err(TryRecvError::Empty) if refit.shapes.is_none() => {
                self.reloading.under_way = Some(refit);
                return false;
            }
            Err(_) => {}
        }
        while let Some(entity) = refit.entities.pop() {
            self.refit(entity);
            if start.elapsed() > TIME_PER_CALL && !refit.entities.is_empty() {
                self.settle();
                self.reloading.under_way = Some(refit);
                return false;
            }
        }
        self.finish_following(refit.revision);
        self.reloading.revision == self.assets.revision()
    }

    /// Catches up at once, as a snapshot from before a reload must.
    pub fn follow_assets_now(&mut self) {
        if self.reloading.revision != self.assets.revision() {
            self.outdated_entities().into_iter().for_each(|entity| self.refit(entity));
            self.finish_following(self.assets.revision());
        }
    }

    fn refit(&mut self, entity: Entity) {
        if self.new_geometry(entity).is_some() {
            self.make_collider(entity);
        }
    }

    fn finish_following(&mut self, revision: u64) {
        self.follow_height_maps(self.reloading.revision);
        self.follow_cloth_files(self.reloading.revision);
        self.reloading = Reloading { revision, under_way: None };
        self.follow_voxel_sources();
        self.follow_animation_files();
        self.follow_ragdoll_files();
        self.settle();
    }
}
