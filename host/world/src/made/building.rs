//! Builds the models and materials of what scripts have made, and has entities follow them.

use super::{Canvas, Data, MadeId, MadeKind, Makeable, Voxels};
use crate::{
    World,
    components::{self, KINDS, Stored},
};
use moonseed_assets::{Handle, LiveMaterial, MaterialDescription, Model};
use moonseed_base::{Result, normalise_path};
use std::{rc::Rc, sync::Arc};

impl Data {
    /// The others that it is drawn with.
    fn names(&self) -> Vec<MadeId> {
        match self {
            Self::Mesh(mesh) => mesh.material.iter().filter_map(|name| MadeId::parse(name)).collect(),
            Self::Material(it) => it.texture_names().filter_map(|(_, name)| MadeId::parse(name)).collect(),
            Self::Voxels(_) | Self::Texture(_) => Vec::new(),
        }
    }
}

impl World {
    /// Refuses a map that names nothing that could be a texture.
    pub fn check_maps(&self, description: &MaterialDescription) -> Result<()> {
        let check = |name: &str| match MadeId::parse(name) {
            Some(id) => self.made::<Canvas>(id).map(drop),
            None => normalise_path(name).map(drop),
        };
        crate::looks::check_path("shader", description.shader.as_deref().unwrap_or_default())?;
        description.texture_names().try_for_each(|(field, name)| check(name).map_err(|it| it.within(field)))
    }

    pub(crate) fn live_material(&self, description: MaterialDescription) -> Result<LiveMaterial> {
        LiveMaterial::described(description, |name, usage| match MadeId::parse(name) {
            Some(id) => Ok(self.made::<Canvas>(id).ok().map(|canvas| Handle::of(canvas.texture(usage)))),
            None => self.assets.load_for(name, usage).map(Some),
        })
    }

    /// Builds what has been edited, once however many edits there were, and has its entities show and collide with it.
    #[inline]
    pub(crate) fn show_edits(&mut self) {
        if !self.made.edited.is_empty() {
            self.show_each_edit();
        }
    }

    fn show_each_edit(&mut self) {
        let reshaped = std::mem::take(&mut self.made.edited);
        let mut edited = reshaped.clone();
        // From the last kind to the first, as a mesh may name a material, and that a texture.
        for kind in [MadeKind::Material, MadeKind::Mesh] {
            let of_kind = self.made.entries.range(MadeId { kind, number: 0 }..=MadeId { kind, number: u32::MAX });
            let affected = of_kind.filter(|(_, entry)| entry.data.names().iter().any(|id| edited.contains(id)));
            edited.extend(affected.map(|(id, _)| *id).collect::<Vec<_>>());
        }
        edited
            .iter()
            .filter(|id| reshaped.contains(id) || id.kind == MadeKind::Material)
            .for_each(|&id| self.build_made(id));
        let users = self.made.used.iter().filter(|(_, ids)| ids.iter().any(|id| edited.contains(id)));
        for (entity, kind) in users.map(|(user, _)| *user).collect::<Vec<_>>() {
            if kind != components::Model::KIND {
                (KINDS[kind.index()].follow_made)(self, entity);
                continue;
            }
            let Some(model) = self.component::<components::Model>(entity).cloned() else { continue };
            self.dress(entity, Some(&model));
            model.show(self, entity);
            if MadeId::parse(&model.source).is_some_and(|id| reshaped.contains(&id)) {
                self.remake_collider(entity);
            }
        }
    }

    fn build_made(&mut self, id: MadeId) {
        let Some(entry) = self.made.entries.get_mut(&id) else { return };
        let description = match &*entry.data {
            Data::Material(description) => description.clone(),
            Data::Texture(_) => MaterialDescription { colour_map: Some(id.to_string()), ..Default::default() },
            Data::Mesh(mesh) => return entry.model = Some(Handle::of(Arc::new(mesh.build()))),
            Data::Voxels(_) => {
                let voxels = Voxels::find_in_mut(Rc::make_mut(&mut entry.data));
                let Some(model) = voxels.map(|voxels| voxels.model.build()) else { return };
                entry.material =
                    model.materials.first().map(|it| Rc::new(LiveMaterial::of_file(Handle::of(it.clone()))));
                return entry.model = Some(Handle::of(Arc::new(model)));
            }
        };
        let material = self.live_material(description).ok().map(Rc::new);
        self.made.entries.entry(id).and_modify(|entry| entry.material = material);
    }

    /// The model that a `Model` with this source shows, blocking until it is loaded.
    pub fn model_of(&mut self, source: &str) -> Result<Arc<Model>> {
        crate::looks::check_source(source)?;
        let Some(id) = MadeId::parse(source) else {
            let handle = self.assets.load::<Model>(source)?;
            return self.assets.try_get(&handle).map(|_| self.assets.get(&handle));
        };
        if self.made.edited.contains(&id) {
            self.build_made(id);
        }
        Ok(self.made.entry(id)?.model.as_ref().and_then(Handle::if_loaded).unwrap_or_default())
    }
}
