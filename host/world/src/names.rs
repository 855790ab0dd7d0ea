//! Checks what a component names, which takes more than the component to do.

use crate::{
    World,
    components::{Animator, CharacterController, Cloth, Collider, Joint, Kind, NavMesh, Ragdoll, Socket, Stored},
};
use moonseed_assets::AssetKind;
use moonseed_base::{Entity, Error, Result, Value};
use moonseed_physics::PhysicsConfig;

/// The kinds that [`World::check_names`] has anything to say of.
pub(crate) const NAMING: [Kind; 8] = [
    Animator::KIND,
    Socket::KIND,
    Collider::KIND,
    CharacterController::KIND,
    Joint::KIND,
    Ragdoll::KIND,
    Cloth::KIND,
    NavMesh::KIND,
];

/// What `scripts/conf.lua` does not declare of a component's `layer` and `material`.
pub(crate) fn undeclared(config: &PhysicsConfig, layer: Option<&str>, material: Option<&str>) -> Vec<Error> {
    let (layer, material) = if config.strict { (layer, material) } else { (None, None) };
    let of_layer = layer.and_then(|name| config.mask(&[name]).err()).map(|error| (error, "layer"));
    let of_material = material.filter(|name| !name.is_empty()).and_then(|name| config.material(name).err());
    let advise = |(error, field): (Error, &str)| {
        let advice = format!("; declare it in the physics.{field}s of scripts/conf.lua");
        if error.to_string().contains("did you mean") { error } else { Error::new(format!("{error}{advice}")) }
            .within(field)
    };
    of_layer.into_iter().chain(of_material.map(|error| (error, "material"))).map(advise).collect()
}

impl World {
    /// Looks at once at the names in a component that a script has just added or changed, so that the error can have its
    /// line. With a field's name, it looks at that alone.
    pub fn check_names(&mut self, entity: Entity, kind: Kind, field: Option<&str>) -> Result<()> {
        let errors = match kind {
            _ if !self.has(entity, kind) => return Ok(()),
            Animator::KIND => self.animator_mistakes(entity, field),
            Socket::KIND => Vec::from_iter(self.find_socket_joint(entity).and_then(Result::err)),
            Joint::KIND => Vec::from_iter(self.check_other_end(entity).err()),
            Cloth::KIND => self.cloth_mistakes(entity, field),
            Ragdoll::KIND => self.ragdoll_mistakes(entity),
            _ => self.undeclared_in(entity, kind),
        };
        let Some(error) = errors.into_iter().find(|error| field.is_none() || error.path().next() == field) else {
            return Ok(());
        };
        // The script hears of it now, and need not again.
        self.forget_problems_of(entity, kind);
        // An assignment's error is told without its path, which has the name of the entry.
        let entry = error.path().nth(1).filter(|_| field.is_some()).map(str::to_owned);
        Err(entry.map_or(error.clone(), |entry| error.without_path().context(entry)).within(kind.name()))
    }

    fn ragdoll_mistakes(&mut self, entity: Entity) -> Vec<Error> {
        let source = self.component::<Ragdoll>(entity).map(|it| &it.source).filter(|source| !source.is_empty());
        match source.and_then(|source| self.assets.database().expect(source, AssetKind::Ragdoll).err()) {
            Some(error) => vec![error.within("source")],
            None => [self.undeclared_in(entity, Ragdoll::KIND), self.find_harness(entity).1].concat(),
        }
    }

    pub(crate) fn undeclared_in(&self, entity: Entity, kind: Kind) -> Vec<Error> {
        let (layer, material) = match kind {
            Collider::KIND => self.component::<Collider>(entity).map(|it| (&*it.layer, it.material.as_deref())).unzip(),
            CharacterController::KIND => (self.component::<CharacterController>(entity).map(|it| &*it.layer), None),
            Ragdoll::KIND => (self.component::<Ragdoll>(entity).map(|it| &*it.layer), None),
            NavMesh::KIND => (self.component::<NavMesh>(entity).map(|it| &*it.layer), None),
            _ => return Vec::new(),
        };
        undeclared(self.physics.config(), layer, material.flatten())
    }

    /// Also refuses a name that means nothing here. A prefab's edit cannot, as it may mend that next.
    pub fn set_field_for_script(&mut self, entity: Entity, kind: Kind, index: usize, value: &Value) -> Result<()> {
        if !NAMING.contains(&kind) {
            return self.set_field(entity, kind, index, value);
        }
        let before = self.field(entity, kind, index);
        self.set_field(entity, kind, index, value)?;
        let checked = self.check_names(entity, kind, Some(kind.info().fields[index].name));
        checked.or_else(|error| self.set_field(entity, kind, index, &before).and(Err(error)))
    }
}
