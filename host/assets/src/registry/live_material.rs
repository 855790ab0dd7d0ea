//! A material that an entity names, which follows its files as they arrive and change.

use super::Handle;
use crate::{Material, MaterialDescription, Texture, Usage};
use moonseed_base::Result;
use std::{cell::RefCell, sync::Arc};

pub struct LiveMaterial(Source);

enum Source {
    File(Handle<Material>),
    Described {
        description: Box<MaterialDescription>,
        /// For each map that it has, in order; `None` for a texture that is no more.
        textures: Vec<Option<Handle<Texture>>>,
        built: RefCell<Option<Arc<Material>>>,
    },
}

impl LiveMaterial {
    pub fn of_file(handle: Handle<Material>) -> Self {
        Self(Source::File(handle))
    }

    pub fn described(
        description: MaterialDescription,
        mut find: impl FnMut(&str, Usage) -> Result<Option<Handle<Texture>>>,
    ) -> Result<Self> {
        let mut textures = Vec::new();
        description.build("", |path, usage| find(path, usage).map(|handle| textures.push(handle)).map(|()| None))?;
        Ok(Self(Source::Described { description: Box::new(description), textures, built: RefCell::default() }))
    }

    /// The same `Arc` for as long as nothing has changed. Only drawing may ask.
    pub fn if_loaded(&self) -> Option<Arc<Material>> {
        let (description, handles, mut built) = match &self.0 {
            Source::File(handle) => return handle.if_loaded(),
            Source::Described { description, textures, built } => (description, textures, built.borrow_mut()),
        };
        let loaded: Vec<Arc<Texture>> = handles.iter().flatten().map(Handle::if_loaded).collect::<Option<_>>()?;
        if !built.as_ref().is_some_and(|it| it.textures().map(Arc::as_ptr).eq(loaded.iter().map(Arc::as_ptr))) {
            let mut handles = handles.iter();
            let material = description.build("", |_, _| Ok(handles.next().and_then(|it| it.as_ref()?.if_loaded())));
            *built = material.ok().map(Arc::new);
        }
        built.clone()
    }
}
