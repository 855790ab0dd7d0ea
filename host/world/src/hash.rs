//! Hashes of the simulation's state, which are the same in every process.

use crate::World;
use moonseed_base::{Entity, Value};
use std::hash::Hasher;
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

impl World {
    /// Every entity, in the order of their slots, with the hash of all that the host holds for it.
    pub fn entity_hashes(&mut self) -> Vec<(Entity, u64)> {
        let entities: Vec<Entity> = self.entities.iter().collect();
        entities.into_iter().map(|entity| (entity, self.entity_hash(entity))).collect()
    }

    /// The hash of what belongs to no entity.
    pub fn shared_hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        hasher.write_u64(self.ticks);
        hasher.write_u64(self.random.state());
        Value::Vector(self.gravity()).hash_into(&mut hasher);
        self.hash_made(&mut hasher);
        hasher.finish()
    }

    fn entity_hash(&mut self, entity: Entity) -> u64 {
        let contents = self.entities.info(entity).cached_hash.unwrap_or_else(|| {
            let hash = self.contents_hash(entity);
            self.entities.info_mut(entity).cached_hash = Some(hash);
            hash
        });
        let local = self.local(entity);
        let numbers = [&local.position.to_array()[..], &local.rotation.to_array(), &local.scale.to_array()];
        let mut bytes = [0; 48];
        bytes[40..].copy_from_slice(&self.parent(entity).map_or(0, |parent| self.serial(parent)).to_le_bytes());
        for (place, number) in bytes.chunks_mut(4).zip(numbers.into_iter().flatten()) {
            place.copy_from_slice(&number.to_le_bytes());
        }
        xxh3_64_with_seed(&bytes, contents)
    }

    /// Fields at their defaults are left out, so that a component can gain one without outdating recordings.
    fn contents_hash(&self, entity: Entity) -> u64 {
        let mut hasher = Xxh3::new();
        hasher.write(self.name(entity).as_bytes());
        hasher.write_u8(self.is_enabled(entity).into());
        self.tags(entity).iter().for_each(|tag| hasher.write(tag.as_bytes()));
        let mut sum = hasher.finish();
        for kind in self.kinds_of(entity) {
            sum = sum.wrapping_add(xxh3_64_with_seed(kind.name().as_bytes(), 0));
            for (index, field) in kind.info().fields.iter().enumerate() {
                let value = self.field(entity, kind, index);
                if value != (kind.info().default)(index) {
                    hasher.reset();
                    hasher.write(field.name.as_bytes());
                    value.hash_into(&mut hasher);
                    sum = sum.wrapping_add(hasher.finish());
                }
            }
        }
        sum
    }
}
