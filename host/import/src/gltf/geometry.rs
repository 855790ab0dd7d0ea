//! Reads one glTF primitive as a list of triangles.

use super::{
    accessor::{read_floats, read_indices},
    container::Container,
    material::VertexNeeds,
    name_or_index,
};
use crate::shaping::{Sourced, add_tangents};
use glam::{Vec2, Vec3, Vec4};
use gltf::{Accessor, Semantic, mesh::Mode};
use moonseed_assets::{Geometry, Influence, MorphDelta, MorphTarget, Vertex};
use moonseed_base::{MAX_MAGNITUDE, Result, fail};

/// Equal for primitives that are read from the same accessors.
pub fn identity(source: &gltf::Primitive) -> String {
    let index = |accessor: Option<Accessor>| accessor.map(|accessor| accessor.index());
    let attributes: Vec<_> = source.attributes().map(|(semantic, accessor)| (semantic, accessor.index())).collect();
    let targets = source.morph_targets().map(|it| [it.positions(), it.normals(), it.tangents()].map(index));
    format!("{:?}", (source.mode(), index(source.indices()), attributes, targets.collect::<Vec<_>>()))
}

pub fn morph_names(file: &Container, mesh: &gltf::Mesh) -> Vec<String> {
    let count = mesh.primitives().map(|primitive| primitive.morph_targets().len()).max().unwrap_or(0);
    let names = &file.raw["meshes"][mesh.index()]["extras"]["targetNames"];
    (0..count).map(|index| name_or_index(names[index].as_str(), index)).collect()
}

/// The first attribute that a mesh morphs and that stays as it is here, such as a colour.
pub fn unread_morph<'a>(file: &'a Container, mesh: &gltf::Mesh) -> Option<&'a String> {
    let primitives = file.raw["meshes"][mesh.index()]["primitives"].as_array()?;
    let targets = primitives.iter().filter_map(|primitive| primitive["targets"].as_array()).flatten();
    let mut attributes = targets.filter_map(|target| target.as_object()).flat_map(|target| target.keys());
    attributes.find(|name| name.starts_with("COLOR_") || name.starts_with("TEXCOORD_"))
}

struct Reader<'a> {
    file: &'a Container<'a>,
    source: &'a gltf::Primitive<'a>,
    vertex_count: usize,
}

/// `None` for points, lines and empty primitives.
pub fn read(file: &Container, source: &gltf::Primitive, needs: VertexNeeds) -> Result<Option<Geometry>> {
    let is_surface = matches!(source.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
    let Some(positions) = source.get(&Semantic::Positions).filter(|_| is_surface) else { return Ok(None) };
    let positions = read_floats::<3>(file, &positions)?;
    if !positions.as_flattened().iter().all(|part| part.abs() <= MAX_MAGNITUDE) {
        fail!("a vertex position is NaN, infinite or beyond 1e9");
    }
    let reader = Reader { file, source, vertex_count: positions.len() };
    let mut indices = reader.triangles()?.into_flattened();
    if indices.is_empty() {
        return Ok(None);
    }
    let has = |semantic| source.get(&semantic).is_some();
    let (is_flat, mut vertices) = (!has(Semantic::Normals), reader.vertices(&positions, needs)?);
    if is_flat {
        file.budget.spend(indices.len(), size_of::<Sourced>())?;
        vertices = shade_flat(&vertices, &mut indices);
    }
    meshopt::optimize_vertex_cache_in_place(&mut indices, vertices.len());
    let lacks_tangents = is_flat || !has(Semantic::Tangents);
    if let Some(set) =
        needs.tangents_along.filter(|&set| lacks_tangents && has(Semantic::TexCoords(needs.uv_sets[set])))
    {
        add_tangents(&mut vertices, &mut indices, set);
    }
    let vertices = meshopt::optimize_vertex_fetch(&mut indices, &vertices);
    let sources: Vec<usize> = vertices.iter().map(|it| it.source as usize).collect();
    let geometry = Geometry {
        vertices: vertices.iter().map(|it| it.vertex).collect(),
        indices,
        influences: reader.influences(&sources)?,
        ..Geometry::default()
    };
    let morph_targets = reader.morph_targets(&sources, is_flat.then_some(&geometry))?;
    Ok(Some(Geometry { morph_targets, ..geometry }.measured()))
}

/// Without normals glTF asks for flat shading, so triangles cannot share vertices.
fn shade_flat(vertices: &[Sourced], indices: &mut [u32]) -> Vec<Sourced> {
    let mut corners: Vec<Sourced> = indices.iter().map(|&index| vertices[index as usize]).collect();
    for triangle in corners.as_chunks_mut::<3>().0 {
        let [a, b, c] = triangle.map(|corner| corner.vertex.position);
        triangle.iter_mut().for_each(|corner| corner.vertex.set_normal((b - a).cross(c - a)));
    }
    indices.iter_mut().zip(0..).for_each(|(index, place)| *index = place);
    corners
}

/// Gives the corners of each flat triangle the change of its normal, from the changes of their positions.
fn turn_flat_normals(flat: &Geometry, deltas: &mut [MorphDelta]) {
    /// Less is rounding, and would only make the target list more vertices.
    const LEAST_TURN: f32 = 1e-4;
    let normal = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).try_normalize();
    for corners in flat.triangles().iter().map(|triangle| triangle.map(|index| index as usize)) {
        let before = normal(corners.map(|at| flat.vertices[at].position));
        let after = normal(corners.map(|at| flat.vertices[at].position + deltas[at].position));
        let turn = after.zip(before).map(|(after, before)| after - before).filter(|turn| turn.length() > LEAST_TURN);
        corners.into_iter().for_each(|at| deltas[at].normal = turn.unwrap_or_default());
    }
}

impl Reader<'_> {
    fn per_vertex<const N: usize>(&self, accessor: Option<Accessor>) -> Result<Option<Vec<[f32; N]>>> {
        let Some(accessor) = accessor else { return Ok(None) };
        if accessor.count() != self.vertex_count {
            fail!("accessor {} has {} elements for {} vertices", accessor.index(), accessor.count(), self.vertex_count);
        }
        let mut values = read_floats(self.file, &accessor)?;
        // Exporters write NaN for the normals and UVs of degenerate faces.
        values
            .as_flattened_mut()
            .iter_mut()
            .filter(|it| !(-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(*it))
            .for_each(|it| *it = 0.0);
        Ok(Some(values))
    }

    fn attribute<const N: usize>(&self, semantic: Semantic) -> Result<Option<Vec<[f32; N]>>> {
        self.per_vertex(self.source.get(&semantic))
    }

    fn vertices(&self, positions: &[[f32; 3]], needs: VertexNeeds) -> Result<Vec<Sourced>> {
        self.file.budget.spend(positions.len(), size_of::<Sourced>())?;
        let (normals, colours) = (self.attribute(Semantic::Normals)?, self.attribute(Semantic::Colors(0))?);
        let tangents = self.attribute(Semantic::Tangents)?.filter(|_| normals.is_some());
        let [first_uvs, second_uvs] = needs.uv_sets.map(|set| self.attribute(Semantic::TexCoords(set)));
        let (first_uvs, second_uvs) = (first_uvs?, second_uvs?);
        let vertex = |(index, position): (usize, &[f32; 3])| {
            let normal = normals.as_ref().map_or(Vec3::Y, |all| all[index].into());
            let uv = first_uvs.as_ref().map_or(Vec2::ZERO, |all| all[index].into());
            let mut vertex = Vertex::new((*position).into(), normal, uv);
            second_uvs.iter().for_each(|all| vertex.uvs[1] = all[index].into());
            tangents.iter().for_each(|all| vertex.set_tangent(Vec4::from_array(all[index])));
            colours.iter().for_each(|all| vertex.set_colour(Vec4::from_array(all[index])));
            Sourced { vertex, source: index as u32 }
        };
        Ok(positions.iter().enumerate().map(vertex).collect())
    }

    fn triangles(&self) -> Result<Vec<[u32; 3]>> {
        let indices = match self.source.indices() {
            Some(accessor) => read_indices(self.file, &accessor)?,
            None => (0..self.vertex_count as u32).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= self.vertex_count) {
            fail!("index {index} is out of range for {} vertices", self.vertex_count);
        }
        self.file.budget.spend(indices.len(), 12)?;
        let runs = indices.windows(3);
        Ok(match self.source.mode() {
            Mode::TriangleStrip => {
                runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect()
            }
            Mode::TriangleFan => runs.map(|run| [run[1], run[2], indices[0]]).collect(),
            _ => indices.as_chunks().0.to_vec(),
        })
    }

    /// Of however many joints a vertex has, the four heaviest.
    fn influences(&self, sources: &[usize]) -> Result<Vec<Influence>> {
        let mut sets = Vec::new();
        for set in 0.. {
            let Some(pair) =
                self.attribute::<4>(Semantic::Joints(set))?.zip(self.attribute::<4>(Semantic::Weights(set))?)
            else {
                break;
            };
            sets.push(pair);
        }
        let influence = |&source: &usize| {
            let all = sets.iter().flat_map(|(joints, weights)| joints[source].into_iter().zip(weights[source]));
            let mut all: Vec<(f32, f32)> = all.filter(|(_, weight)| *weight > 0.0).collect();
            all.sort_by(|a, b| b.1.total_cmp(&a.1));
            all.truncate(4);
            let sum: f32 = all.iter().map(|(_, weight)| weight).sum();
            let mut influence = Influence { weights: [1.0, 0.0, 0.0, 0.0], ..Influence::default() };
            for (place, (joint, weight)) in all.into_iter().enumerate() {
                (influence.joints[place], influence.weights[place]) = (joint as u16, weight / sum);
            }
            influence
        };
        Ok(sources.iter().filter(|_| !sets.is_empty()).map(influence).collect())
    }

    /// `flat` is the geometry, if it came without normals.
    fn morph_targets(&self, sources: &[usize], flat: Option<&Geometry>) -> Result<Vec<MorphTarget>> {
        let read = |target: gltf::mesh::MorphTarget| {
            let [normals, tangents] = [target.normals(), target.tangents()].map(|it| it.filter(|_| flat.is_none()));
            let all =
                [self.per_vertex::<3>(target.positions())?, self.per_vertex(normals)?, self.per_vertex(tangents)?];
            self.file.budget.spend(sources.len(), size_of::<Vec3>())?;
            let delta = |(&source, vertex): (&usize, u32)| {
                let [position, normal, tangent] =
                    all.each_ref().map(|it| it.as_ref().map_or(Vec3::ZERO, |it| it[source].into()));
                MorphDelta { vertex, position, normal, tangent }
            };
            let mut deltas: Vec<MorphDelta> = sources.iter().zip(0..).map(delta).collect();
            flat.inspect(|flat| turn_flat_normals(flat, &mut deltas));
            deltas.retain(|it| [it.position, it.normal, it.tangent] != [Vec3::ZERO; 3]);
            deltas.shrink_to_fit();
            Ok(MorphTarget(deltas))
        };
        self.source.morph_targets().map(read).collect()
    }
}
