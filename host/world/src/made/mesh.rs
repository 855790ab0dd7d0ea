//! A mesh as scripts spell it.

use crate::looks;
use glam::{Mat3, Vec2, Vec3};
use moonseed_assets::{Geometry, Model, Placed, Vertex};
use moonseed_base::{Colour, Error, Reflect, Result};
use std::sync::Arc;

/// With all its lists it still fits a saved game.
const MAX_VERTICES: usize = 150_000;

/// The vertices and triangles of a mesh. The other lists of vertices are as long as `positions`.
#[derive(Reflect, Clone, Debug)]
pub struct MeshData {
    /// Where each vertex is.
    #[field(unit = "m")]
    pub positions: Vec<Vec3>,
    /// Three places in `positions` for each triangle, counted from 1, counter-clockwise from the front. Left out, each
    /// three vertices make one.
    pub indices: Option<Vec<u32>>,
    /// Left out, each is the mean of those of the triangles that share the vertex.
    pub normals: Option<Vec<Vec3>>,
    /// Where in a texture each vertex lies, from (0, 0) at its top left to (1, 1).
    pub uvs: Option<Vec<Vec2>>,
    /// They multiply the material's colour.
    pub colours: Option<Vec<Colour>>,
    /// As for `Model.material`, which counts before it.
    pub material: Option<String>,
}

impl MeshData {
    pub fn check(&self) -> Result<()> {
        let (count, refuse) = (self.positions.len(), |field: &str, cause: String| Err(Error::new(cause).within(field)));
        let lengths = [
            ("normals", self.normals.as_ref().map(Vec::len)),
            ("uvs", self.uvs.as_ref().map(Vec::len)),
            ("colours", self.colours.as_ref().map(Vec::len)),
        ];
        let (field, corners) = self.indices.as_ref().map_or(("positions", count), |indices| ("indices", indices.len()));
        if count > MAX_VERTICES || corners > 6 * MAX_VERTICES {
            return refuse(field, format!("a mesh has at most {MAX_VERTICES} vertices, and twice as many triangles"));
        } else if let Some((field, Some(length))) =
            lengths.iter().find(|(_, length)| length.is_some_and(|it| it != count))
        {
            return refuse(field, format!("there are {length} for {count} positions"));
        } else if corners % 3 != 0 {
            return refuse(field, format!("there are {corners}, and a triangle takes three"));
        } else if let Some(index) = self.indices.iter().flatten().find(|index| !(1..=count as u32).contains(index)) {
            return refuse(field, format!("{index} is out of range: they go from 1 to {count}"));
        }
        self.material.iter().try_for_each(|name| looks::check_material(name)).map_err(|error| error.within("material"))
    }

    pub(super) fn build(&self) -> Model {
        let indices: Vec<u32> = match &self.indices {
            Some(indices) => indices.iter().map(|index| index - 1).collect(),
            None => (0..self.positions.len() as u32).collect(),
        };
        let normals = self.normals.clone().unwrap_or_else(|| {
            let mut sums = vec![Vec3::ZERO; self.positions.len()];
            for triangle in indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| self.positions[index as usize]);
                triangle.iter().for_each(|&index| sums[index as usize] += (b - a).cross(c - a));
            }
            sums
        });
        let vertices = self.positions.iter().zip(normals).enumerate().map(|(index, (position, normal))| {
            let mut vertex = Vertex::new(*position, normal, self.uvs.as_ref().map_or(Vec2::ZERO, |uvs| uvs[index]));
            self.colours.iter().for_each(|colours| vertex.set_colour(colours[index].to_linear().extend(1.0)));
            vertex
        });
        Model::of(vec![(Arc::new(Geometry::new(vertices.collect(), indices)), 0)], vec![Arc::default()])
    }

    /// A piece of a model, in the model's space.
    pub fn of(Placed { geometry, transform, .. }: &Placed, material: Option<String>) -> Self {
        let (vertices, to_normals) = (&geometry.vertices, Mat3::transpose(&transform.matrix3.inverse()));
        let is_mirrored = transform.matrix3.determinant() < 0.0;
        let wound = geometry.triangles().iter().flat_map(|&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        let is_coloured = vertices.iter().any(|vertex| vertex.colour[..3] != [u16::MAX; 3]);
        Self {
            positions: geometry.positions().map(|position| transform.transform_point3(position)).collect(),
            indices: Some(wound.map(|index| index + 1).collect()),
            normals: Some(vertices.iter().map(|vertex| (to_normals * vertex.normal()).normalize_or(Vec3::Y)).collect()),
            uvs: Some(vertices.iter().map(|vertex| vertex.uvs[0]).collect()),
            colours: is_coloured
                .then(|| vertices.iter().map(|it| Colour::from_linear(it.colour().truncate())).collect()),
            material,
        }
    }
}
