//! What scripts do to a ragdoll, and ask of it.

use super::Harness;
use crate::{
    EntityDescription, World,
    components::{Animator, Model, Ragdoll, Socket, Stored},
};
use glam::Vec3;
use moonseed_base::{Entity, Record, Reflect, Result, Value, fail};
use moonseed_physics::{Anatomy, LimbSet, LimbState};
use std::{rc::Rc, sync::Arc};

impl World {
    /// With the limbs that are there. It is an error if there is no ragdoll to speak of.
    fn worn(&mut self, entity: Entity) -> Result<(Rc<Harness>, LimbSet)> {
        self.update_transforms();
        self.fit_ragdoll(entity);
        if let Some(worn) = self.ragdolls.worn.get(entity) {
            return Ok((worn.harness.clone(), worn.present));
        } else if !self.is_active(entity) {
            fail!("{} is switched off, so its ragdoll has no bodies", self.label(entity));
        }
        self.find_harness(entity).1.into_iter().next().map_or(Ok(()), Err)?;
        self.animated(entity)?;
        fail!("the Ragdoll of {} has no bodies, as its file cannot be read", self.label(entity))
    }

    /// With the limbs that are there.
    pub fn anatomy(&mut self, entity: Entity) -> Result<(Arc<Anatomy>, LimbSet)> {
        self.worn(entity).map(|(harness, present)| (harness.anatomy.clone(), present))
    }

    pub fn limb_state(&mut self, entity: Entity, name: &str) -> Result<Option<LimbState>> {
        let limb = self.anatomy(entity)?.0.find_limb(name)?;
        Ok(self.physics.limb_state(entity, limb))
    }

    pub fn push_ragdoll(
        &mut self,
        entity: Entity,
        impulse: Vec3,
        point: Option<Vec3>,
        limb: Option<&str>,
    ) -> Result<()> {
        let (anatomy, _) = self.anatomy(entity)?;
        self.physics.push_ragdoll(entity, impulse, point, limb.map(|name| anatomy.find_limb(name)).transpose()?);
        self.entities.info_mut(entity);
        Ok(())
    }

    /// Takes a part off, and returns the entity that it has become; `None` if it was gone already.
    pub fn dismember(&mut self, entity: Entity, part: &str) -> Result<Option<Entity>> {
        let (harness, present) = self.worn(entity)?;
        let first = harness.anatomy.find_part(part)?;
        let (cut, placed) = (harness.anatomy.limbs[first].below & present, self.world_transform(entity));
        let Some(settings) = self.component::<Ragdoll>(entity).filter(|_| present & 1 << first != 0).cloned() else {
            return Ok(None);
        };
        if cut == present {
            fail!("'{part}' is all there is of {}, so nothing would be left", self.label(entity));
        }
        let state = self.physics.save_ragdoll(entity, self.stand_of(entity).pose).to_value();
        let animset = self.component::<Animator>(entity).map(|it| it.animset.clone());
        let own = Ragdoll {
            only: Some(part.to_owned()),
            profile: "limp".to_owned(),
            moves_entity: true,
            passes_through: Some(entity),
            ..settings.clone()
        };
        let components = [
            (Model::KIND, self.component_table(entity, Model::KIND)),
            (Animator::KIND, Value::table([("animset", animset.to_value())])),
            (Ragdoll::KIND, own.to_table()),
        ];
        let piece = self.spawn(EntityDescription {
            name: part.to_owned(),
            position: placed.position,
            rotation: placed.rotation,
            scale: placed.scale,
            components: components.into_iter().map(|(kind, fields)| (kind.name().to_owned(), fields)).collect(),
            ..Default::default()
        })?;
        self.component_mut::<Ragdoll>(piece).into_iter().for_each(|own| own.state = state.clone());
        // Beside the whole, so that it goes when their level does.
        let _ = self.set_parent(piece, self.parent(self.body_of(entity)), true);
        self.activity_changes.push(piece);

        for child in
            self.children(entity).into_iter().filter(|&child| self.has(child, Socket::KIND)).collect::<Vec<_>>()
        {
            if self
                .find_socket_joint(child)
                .is_some_and(|joint| joint.is_ok_and(|it| cut & 1 << harness.limb_of(it) != 0))
            {
                self.set_parent(child, Some(piece), false)?;
            }
        }
        self.component_mut::<Ragdoll>(entity).into_iter().for_each(|settings| settings.lost.push(part.to_owned()));
        self.ragdolls.touch(entity);
        self.fit_ragdolls();
        Ok(Some(piece))
    }
}
