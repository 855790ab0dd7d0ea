//! Turns the names in components into handles.

use crate::{
    World,
    components::{Animator, Kind, Model, Stored},
    made::{MadeId, MadeKind},
};
use glam::Affine3;
use moonseed_assets::{
    AssetKind, Handle, LiveMaterial, Loaded, MaterialDescription, Named, PartChange, Restyle, camera_target,
};
use moonseed_base::{Entity, Result, fail, normalise_path};
use moonseed_scene::Look;
use std::{rc::Rc, sync::Arc};

pub(crate) fn check_source(source: &str) -> Result<()> {
    match MadeId::parse(source) {
        Some(id) if [MadeKind::Mesh, MadeKind::Voxels].contains(&id.kind) => Ok(()),
        Some(id) => fail!("expected a model, a mesh or voxels, got {id}"),
        None => normalise_path(source).map(drop),
    }
}

/// Whether a material's name is a path. Exporters name materials after images, so the ending alone does not tell.
pub fn is_material_path(name: &str) -> bool {
    name.contains(['/', '\\']) && (AssetKind::of(name).is_some() || AssetKind::split_material(name).is_some())
}

pub(crate) fn check_material(name: &str) -> Result<()> {
    match MadeId::parse(name) {
        Some(id) if id.kind == MadeKind::Mesh => fail!("{id} is no material or texture"),
        None if is_material_path(name) => normalise_path(name).map(drop),
        _ => Ok(()),
    }
}

/// An empty one names nothing.
pub(crate) fn check_path(field: &str, path: &str) -> Result<()> {
    if path.is_empty() { Ok(()) } else { normalise_path(path).map(drop).map_err(|error| error.within(field)) }
}

/// For a field that takes a material or a texture, and has no model whose own it could name.
pub(crate) fn check_foreign(field: &str, name: Option<&str>) -> Result<()> {
    match name.filter(|name| camera_target(name).is_none()) {
        Some(name) if MadeId::parse(name).is_some() => check_material(name).map_err(|error| error.within(field)),
        name => check_path(field, name.unwrap_or_default()),
    }
}

impl World {
    /// Starts to load what a field names, if it names anything.
    pub(crate) fn load_named<T: Loaded>(&self, path: &str) -> Option<Handle<T>> {
        (!path.is_empty()).then(|| self.assets.load(path).ok())?
    }

    /// The one material or texture that a component names, which it is from now on told of edits to.
    pub(crate) fn use_material(&mut self, entity: Entity, kind: Kind, name: Option<&str>) -> Option<Rc<LiveMaterial>> {
        self.made.note_user(entity, kind, name);
        self.foreign_material(name.filter(|name| !name.is_empty())?)
    }

    /// Gives an entity the look of a component, or takes its look away.
    pub(crate) fn dress(&mut self, entity: Entity, model: Option<&Model>) {
        let names = model.into_iter().flat_map(|it| it.named_materials().chain([&it.source]));
        self.made.note_user(entity, Model::KIND, names.map(String::as_str));
        if self.has(entity, Animator::KIND) {
            self.animation.touch(entity);
        }
        self.follow_look(entity);
        match model.and_then(|model| self.look_of(model)) {
            Some(look) => drop(self.looks.insert(entity, look)),
            None => drop(self.looks.remove(entity)),
        }
    }

    fn look_of(&self, settings: &Model) -> Option<Look> {
        let (model, own_material) = match MadeId::parse(&settings.source) {
            Some(id) if let Some(made) = self.made.model(id) => made,
            // It has been destroyed, or is yet to be built.
            Some(_) => return Some(Look { model: Handle::of(Arc::default()), restyle: None }),
            None if settings.source.is_empty() => return None,
            None => (self.assets.load(&settings.source).ok()?, None),
        };
        let named = |name: &Option<String>| name.clone().filter(|name| !name.is_empty());
        let material = named(&settings.material).or(own_material);
        if material.is_none()
            && settings.materials.is_empty()
            && settings.parts.is_empty()
            && settings.parameters.0.is_empty()
        {
            return Some(Look { model, restyle: None });
        }
        let mut restyle = Restyle { materials: settings.materials.clone(), material, ..Restyle::default() };
        restyle
            .numbers
            .extend(settings.parameters.0.iter().filter_map(|(name, it)| Some((name.clone(), it.numbers()?))));
        restyle.materials.retain(|_, material| !material.is_empty());
        settings.materials.keys().for_each(|name| self.assets.expect(&model, Named::Material, name));
        for (name, part) in &settings.parts {
            self.assets.expect(&model, Named::Part, name);
            let transform = Affine3::from_scale_rotation_translation(part.scale, part.rotation, part.offset);
            restyle.parts.insert(
                name.clone(),
                PartChange { is_visible: part.visible, transform, material: named(&part.material) },
            );
        }
        for name in settings.named_materials().chain(&restyle.material) {
            if MadeId::parse(name).is_some() || camera_target(name).is_some() || is_material_path(name) {
                restyle.foreign.extend(self.foreign_material(name).map(|material| (name.clone(), material)));
            } else {
                self.assets.expect(&model, Named::Material, name);
            }
        }
        Some(Look { model, restyle: Some(Rc::new(restyle)) })
    }

    fn foreign_material(&self, name: &str) -> Option<Rc<LiveMaterial>> {
        let is_image = AssetKind::of(name) == Some(AssetKind::Texture) && AssetKind::split_material(name).is_none();
        match MadeId::parse(name) {
            Some(id) => self.made.material(id),
            None if is_image || camera_target(name).is_some() => {
                // What a camera sees has been lit already.
                let description =
                    MaterialDescription { colour_map: Some(name.to_owned()), unlit: !is_image, ..Default::default() };
                self.live_material(description).ok().map(Rc::new)
            }
            None => Some(Rc::new(LiveMaterial::of_file(self.assets.load(name).ok()?))),
        }
    }
}
