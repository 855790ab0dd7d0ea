//! How animated models stood at the last two ticks.

use crate::Scene;
use moonseed_assets::{Model, Posture};
use moonseed_base::{Entity, EntityMap};
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Posed {
    /// The version that its numbers are for, which for a moment after a reload is not the newest.
    pub model: Arc<Model>,
    /// Counts only while it is moving.
    previous: Posture,
    current: Posture,
    pub is_moving: bool,
}

fn swap(all: &mut EntityMap<Posed>, entity: Entity, model: &Arc<Model>, posture: &mut Posture) {
    match all.get_mut(entity).filter(|posed| Arc::ptr_eq(&posed.model, model)) {
        Some(posed) if posed.current == *posture => {}
        Some(posed) => {
            if !std::mem::replace(&mut posed.is_moving, true) {
                std::mem::swap(&mut posed.previous, &mut posed.current);
            }
            std::mem::swap(&mut posed.current, posture);
        }
        None => {
            let (model, previous, current) = (model.clone(), posture.clone(), posture.clone());
            all.insert(entity, Posed { model, previous, current, is_moving: true });
        }
    }
}

impl Scene {
    /// Takes a model's new posture, and leaves an old one in its place to be filled again.
    pub fn swap_posture(&mut self, entity: Entity, model: &Arc<Model>, posture: &mut Posture) {
        swap(&mut self.postures, entity, model, posture);
    }

    /// The last that was swapped in.
    pub fn posture(&self, entity: Entity) -> Option<(&Arc<Model>, &Posture)> {
        self.postures.get(entity).map(|posed| (&posed.model, &posed.current))
    }

    /// Likewise for a model that is drawn in the place of the entity's own, with cloth or stems for joints.
    pub fn drape(&mut self, entity: Entity, model: &Arc<Model>, posture: &mut Posture) {
        swap(&mut self.drapes, entity, model, posture);
    }

    pub fn undrape(&mut self, entity: Entity) {
        self.drapes.remove(entity).into_iter().for_each(|_| self.instances.touch(entity));
    }

    pub fn remove_posture(&mut self, entity: Entity) {
        self.postures.remove(entity).into_iter().for_each(|_| self.instances.touch(entity));
    }

    /// Fills in how an entity stands in this frame, if it is posed as this very model. Within one tick a joint turns so
    /// little that its matrix can be blended.
    pub fn drawn_posture(&self, entity: Entity, model: &Arc<Model>, drawn: &mut Posture) {
        let mut both = [&self.drapes, &self.postures].into_iter().filter_map(|all| all.get(entity));
        let Some(posed) = both.find(|posed| Arc::ptr_eq(&posed.model, model)) else { return };
        drawn.matrices.clone_from(&posed.current.matrices);
        drawn.weights.clone_from(&posed.current.weights);
        if posed.is_moving && self.blend < 1.0 {
            for (matrix, before) in drawn.matrices.iter_mut().zip(&posed.previous.matrices) {
                matrix.matrix3 = before.matrix3 + (matrix.matrix3 - before.matrix3) * self.blend;
                matrix.translation = before.translation.lerp(matrix.translation, self.blend);
            }
            drawn
                .weights
                .iter_mut()
                .zip(&posed.previous.weights)
                .for_each(|(it, before)| *it = before + (*it - before) * self.blend);
        }
    }
}
