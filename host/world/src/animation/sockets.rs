//! Entities that hang on joints.

use super::{Animation, Cast};
use crate::{
    Transform, World,
    components::{Animator, Socket, Stored},
};
use glam::Affine3;
use moonseed_base::{Entity, Error, Result};
use moonseed_scene::rotation_of;
use std::rc::Rc;

#[derive(Clone, Default)]
pub(super) struct Attachment {
    /// The parent and its cast, as they were when the joint was looked for.
    found_in: Option<(Entity, Option<Rc<Cast>>)>,
    joint: Option<usize>,
    /// Whether the scene may have it elsewhere than it is.
    is_embellished: bool,
}

impl Animation {
    pub fn add_socket(&mut self, entity: Entity) {
        self.sockets.insert(entity, Attachment::default());
    }

    pub fn remove_socket(&mut self, entity: Entity) {
        self.sockets.remove(entity);
    }
}

fn at_joint(socket: &Socket, joint: Affine3, own: &Transform) -> Transform {
    let turn = rotation_of(&joint);
    Transform {
        position: joint.translation + turn * socket.offset,
        rotation: (turn * socket.rotation).normalize(),
        ..*own
    }
}

impl World {
    /// `None` while there is no skeleton to look in.
    pub(crate) fn find_socket_joint(&mut self, entity: Entity) -> Option<Result<usize>> {
        let cast = self.cast_of(self.parent(entity)?)?;
        Some(cast.rig.joint(&self.component::<Socket>(entity)?.joint).map_err(|error| error.within("joint")))
    }

    fn attach(&mut self, entity: Entity, parent: Entity) {
        let lacks_animator = || Err(Error::new(Socket::NEEDS_ANIMATOR));
        let found =
            if self.has(parent, Animator::KIND) { self.find_socket_joint(entity) } else { Some(lacks_animator()) };
        let joint = found.and_then(|it| it.map_err(|error| self.complain(Some((entity, Socket::KIND)), [error])).ok());
        let found_in = Some((parent, self.animation.casts.get(parent).cloned()));
        self.animation.sockets.insert(entity, Attachment { found_in, joint, is_embellished: true });
    }

    /// Where a socket is in its parent's space, by the simulation's pose or by the drawn one.
    fn socket_place(&self, entity: Entity, is_drawn: bool) -> Option<Transform> {
        let joint = self.animation.sockets.get(entity)?.joint?;
        let player = &self.animation.characters.get(self.parent(entity)?)?.player;
        let joint =
            if is_drawn { player.is_embellished().then(|| player.drawn_joint(joint))? } else { player.joint(joint) };
        Some(at_joint(self.component(entity)?, joint, self.local(entity)))
            .filter(|it| it.position.is_finite() && it.rotation.is_finite())
    }

    pub(crate) fn place_sockets(&mut self) {
        for index in 0..self.animation.sockets.entries_mut().len() {
            let entity = self.animation.sockets.entries_mut()[index].0;
            let Some(parent) = self.parent(entity) else { continue };
            let known = self.animation.sockets.get(entity).and_then(|it| it.found_in.as_ref());
            let cast = self.animation.casts.get(parent).map(Rc::as_ptr);
            if known.is_none_or(|(other, its)| (*other, its.as_ref().map(Rc::as_ptr)) != (parent, cast)) {
                self.attach(entity, parent);
            }
            let is_embellished = self.animation.characters.get(parent).is_some_and(|it| it.player.is_embellished());
            let was_embellished =
                std::mem::replace(&mut self.animation.sockets.entries_mut()[index].1.is_embellished, is_embellished);
            if let Some(place) =
                self.socket_place(entity, false).filter(|place| was_embellished || place != self.local(entity))
            {
                *self.local_mut(entity) = place;
            }
        }
    }

    /// Cosmetic nodes move what is drawn of a socket, and not the entity.
    pub(crate) fn show_sockets_as_drawn(&mut self) {
        for (entity, _) in self.animation.sockets.iter() {
            let (Some(drawn), Some(parent)) = (self.socket_place(entity, true), self.parent(entity)) else { continue };
            let correction = self.matrix(parent) * drawn.matrix() * self.matrix(entity).inverse();
            for index in self.hierarchy.subtree(entity.index()).filter(|_| correction.is_finite()) {
                self.scene.place(self.entities.at(index), correction * self.hierarchy.matrix(index), false);
            }
        }
    }
}
