//! Height-field terrain. It is drawn as a model of chunks, with the material type in `shaders/terrain.glsl`.

use super::{Component, Stored};
use crate::{World, looks};
use glam::{Vec2, Vec3, vec2};
use moonseed_assets::{Handle, HeightField, MaterialDescription, Parameter, Parameters, Restyle, Texture, Usage};
use moonseed_base::{Colour, Entity, Error, Reflect, Result};
use moonseed_scene::{Instance, Look, Part};
use std::{rc::Rc, sync::Arc};

const MAX_LAYERS: usize = 4;

/// Ground whose heights come from an image or a list. It is centred on the entity along X and Z, and rises from it. A
/// `Collider` beside it takes its form.
#[derive(Reflect, Clone, Debug)]
pub struct Terrain {
    /// The path of an image whose black is the bottom and whose white the top, best a 16-bit PNG. Its top row lies towards
    /// -Z. One of over 1,025 pixels a side is read at that size.
    #[field(asset = "texture")]
    pub height_map: Option<String>,
    /// Without a `height_map`: the heights, as shares of `size.y`, in rows along X.
    pub heights: Vec<f32>,
    /// How many of those make a row. Left out, there are as many rows as columns.
    #[field(min = 2.0, max = 1025.0)]
    pub columns: Option<u32>,
    /// Its full extent, before the entity's scale.
    #[field(default = Vec3::new(100.0, 10.0, 100.0), above = 0.0, unit = "m")]
    pub size: Vec3,
    /// Up to four coverings. The first lies everywhere, and each later one over those before it.
    pub layers: Vec<TerrainLayer>,
    /// A texture over all of it, whose red, green and blue say where the second, third and fourth layer may lie.
    #[field(asset = "texture")]
    pub blend_map: Option<String>,
    /// Takes the place of the layers, as `Model.material` does. Its maps are stretched over all of it.
    #[field(asset = "material texture")]
    pub material: Option<String>,
    /// Whether it blocks light.
    #[field(default = true)]
    pub casts_shadow: bool,
}

/// One covering of a `Terrain`.
#[derive(Reflect, Clone, Debug)]
pub struct TerrainLayer {
    /// Its colour, which multiplies its map.
    #[field(default = Colour::WHITE)]
    pub colour: Colour,
    /// A texture of its colour.
    #[field(asset = "texture")]
    pub colour_map: Option<String>,
    /// Tangent-space normals, with green up.
    #[field(asset = "texture")]
    pub normal_map: Option<String>,
    /// 0 is a mirror, and 1 is chalk.
    #[field(default = 0.9, min = 0.0, max = 1.0)]
    pub roughness: f32,
    /// The stretch of ground that its maps cover once.
    #[field(default = 4.0, above = 0.0, unit = "m")]
    pub tile_size: f32,
    /// It lies between these two heights, which are shares of the terrain's.
    #[field(default = vec2(0.0, 1.0))]
    pub heights: Vec2,
    /// It lies between these two slopes.
    #[field(default = vec2(0.0, 1.571), unit = "rad")]
    pub slopes: Vec2,
}

#[derive(Clone)]
pub(crate) struct BuiltTerrain {
    pub model: Handle<moonseed_assets::Model>,
    pub image: Option<Handle<Texture>>,
    field: Arc<HeightField>,
}

fn given(name: &Option<String>) -> Option<&str> {
    name.as_deref().filter(|name| !name.is_empty())
}

impl Terrain {
    fn column_count(&self) -> usize {
        self.columns.map_or(self.heights.len().isqrt(), |columns| columns as usize)
    }

    /// Whether its list makes a grid. It need not while a script is setting one field after the other.
    fn has_grid(&self) -> bool {
        let columns = self.column_count();
        columns >= 2 && self.heights.len() >= 2 * columns && self.heights.len().is_multiple_of(columns)
    }

    /// Blocks until its image is loaded, since the simulation can ask for its heights.
    fn build(&self, world: &World) -> BuiltTerrain {
        let image = given(&self.height_map).and_then(|path| world.assets.load_for(path, Usage::Heights).ok());
        let field = match image.as_ref().filter(|image| world.assets.try_get(image).is_ok()) {
            Some(image) => HeightField::of_image(&world.assets.get(image)),
            None if self.has_grid() => HeightField::new(self.column_count() as u32, self.heights.clone()),
            None => HeightField::new(2, vec![0.0; 4]),
        };
        let model = Handle::of(Arc::new(world.assets.blocking(|| field.build(self.size))));
        BuiltTerrain { model, image, field: Arc::new(field) }
    }

    fn describe_layers(&self) -> MaterialDescription {
        let mut parameters = Parameters::default();
        let mut set = |name: String, value: Parameter| drop(parameters.0.insert(name, value));
        let numbers = |numbers: &[f32]| Parameter::Numbers(numbers.to_vec().to_value());
        let texture = |name: &Option<String>| given(name).map(|name| Parameter::Texture(name.to_owned()));
        set("size".into(), numbers(&[self.size.x, self.size.y, self.size.z, self.layers.len() as f32]));
        texture(&self.blend_map).into_iter().for_each(|map| set("blend_data".into(), map));
        for (index, layer) in self.layers.iter().enumerate() {
            let has_normals = given(&layer.normal_map).is_some();
            set(format!("layer{index}_look"), numbers(&layer.colour.to_linear().extend(layer.roughness).to_array()));
            set(
                format!("layer{index}_range"),
                numbers([layer.heights.to_array(), layer.slopes.to_array()].as_flattened()),
            );
            set(format!("layer{index}_tiling"), numbers(&[1.0 / layer.tile_size, has_normals.into()]));
            texture(&layer.colour_map).into_iter().for_each(|map| set(format!("layer{index}_colours"), map));
            texture(&layer.normal_map).into_iter().for_each(|map| set(format!("layer{index}_normals"), map));
        }
        MaterialDescription { shader: Some("shaders/terrain.glsl".into()), parameters, ..Default::default() }
    }

    fn show(&self, world: &mut World, entity: Entity) {
        let Some(model) = world.terrains.get(entity).map(|built| built.model.clone()) else { return };
        let material = match given(&self.material) {
            Some(name) => world.use_material(entity, Self::KIND, Some(name)),
            None => {
                let description = self.describe_layers();
                world.made.note_user(entity, Self::KIND, description.texture_names().map(|(_, name)| name));
                world.live_material(description).ok().filter(|_| !self.layers.is_empty()).map(Rc::new)
            }
        };
        let look = Look { model, restyle: material.map(|material| Rc::new(Restyle::all_in(material))) };
        world.track(entity);
        world.scene.set_instance(
            entity,
            Part::Terrain,
            Some(Instance { casts_shadow: self.casts_shadow, ..Instance::of(look) }),
        );
    }
}

impl Component for Terrain {
    fn validate(&self) -> Result<()> {
        let most = (HeightField::MAX_SIDE as usize).pow(2);
        if self.layers.len() > MAX_LAYERS {
            return Err(
                Error::new(format!("there are at most {MAX_LAYERS}, got {}", self.layers.len())).within("layers")
            );
        } else if self.heights.len() > most {
            return Err(Error::new(format!("there are at most {most}, got {}", self.heights.len())).within("heights"));
        } else if self.columns.is_some() && !self.heights.is_empty() && !self.has_grid() {
            let (count, columns) = (self.heights.len(), self.column_count());
            return Err(Error::new(format!("{count} do not make two or more rows of {columns}")).within("heights"));
        }
        looks::check_path("height_map", given(&self.height_map).unwrap_or_default())?;
        looks::check_foreign("material", given(&self.material))?;
        self.describe_layers().texture_names().try_for_each(|(_, name)| looks::check_foreign("layers", Some(name)))
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        if !self.heights.is_empty() && !self.has_grid() {
            let count = self.heights.len();
            world.assets.warn(format!(
                "the Terrain of {} is flat: its {count} heights make no square; set `columns`",
                world.label(entity)
            ));
        }
        let built = self.build(world);
        world.terrains.insert(entity, built);
        self.show(world, entity);
        world.remake_collider(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.terrains.remove(entity);
        world.made.note_user(entity, Self::KIND, []);
        world.scene.set_instance(entity, Part::Terrain, None);
        world.remake_collider(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, before: &Self) {
        let is_same_ground = (&self.height_map, &self.heights, self.columns, self.size)
            == (&before.height_map, &before.heights, before.columns, before.size);
        if is_same_ground { self.show(world, entity) } else { self.activate(world, entity) }
    }

    fn follow_made(&self, world: &mut World, entity: Entity) {
        self.show(world, entity);
    }
}

impl World {
    /// With its size.
    pub(crate) fn terrain_heights(&self, entity: Entity) -> Option<(Arc<HeightField>, Vec3)> {
        Some((self.terrains.get(entity)?.field.clone(), self.component::<Terrain>(entity)?.size))
    }

    /// The point of an active terrain that lies over or under another, along the terrain's own Y.
    pub fn terrain_point(&self, entity: Entity, point: Vec3) -> Option<Vec3> {
        let (built, size) = (self.terrains.get(entity)?, self.component::<Terrain>(entity)?.size);
        let local = self.to_local(entity, point).ok()?;
        let share = vec2(local.x / size.x, local.z / size.z) + 0.5;
        let height = (share == share.clamp(Vec2::ZERO, Vec2::ONE)).then(|| built.field.between(share) * size.y)?;
        Some(self.matrix(entity).transform_point3(local.with_y(height)))
    }

    /// Builds anew those whose images have been reloaded since the assets had this revision.
    pub(crate) fn follow_height_maps(&mut self, revision: u64) {
        let is_outdated =
            |built: &BuiltTerrain| built.image.as_ref().is_some_and(|image| image.is_newer_than(revision));
        let outdated: Vec<Entity> =
            self.terrains.iter().filter(|(_, it)| is_outdated(it)).map(|(entity, _)| entity).collect();
        for entity in outdated {
            self.component::<Terrain>(entity).cloned().into_iter().for_each(|terrain| terrain.activate(self, entity));
        }
    }
}
