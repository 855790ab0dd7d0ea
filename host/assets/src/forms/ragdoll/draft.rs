//! A first ragdoll for any skeleton: a body for each joint that moves enough of the mesh.

use super::{RAGDOLL_FORMAT, RagdollBody, RagdollDescription, fitting, ranges};
use crate::{Bounds, Model, Purpose};
use glam::{Affine3, Vec3};
use moonseed_base::{Reflect, Result, Type, Value, fail, table_text::Document};

const MAX_BODIES: usize = 24;
const TOTAL_MASS: f32 = 70.0;
/// A joint that has this much of a vertex has it in its lump too.
const SHARED_WEIGHT: f32 = 0.35;
/// As shares of the model's size: a smaller lump goes to the body above, and so does that of a shorter bone.
const SMALLEST_LUMP: f32 = 0.09;
const SHORTEST_BONE: f32 = 0.028;
const PART_WORDS: [(&str, &str); 7] = [
    ("head", "head"),
    ("neck", "head"),
    ("tail", "tail"),
    ("wing", "wing"),
    ("arm", "arm"),
    ("leg", "leg"),
    ("thigh", "leg"),
];

/// For each node, the points that mostly follow it.
fn lumps(model: &Model, rest: &[Affine3]) -> Vec<Vec<Vec3>> {
    let mut lumps = vec![Vec::new(); model.nodes.len()];
    let drawn = || model.pieces.iter().filter(|piece| piece.purpose != Purpose::Collision);
    for piece in drawn() {
        let (geometry, skin) = (&model.geometries[piece.unposed as usize], model.nodes[piece.node as usize].skin);
        let Some(skin) = skin.map(|skin| &model.skins[skin as usize]) else { continue };
        for (point, influence) in geometry.positions().zip(&geometry.influences) {
            // The heaviest comes first, and always counts.
            let shared = influence.weights[1..].iter().filter(|weight| **weight >= SHARED_WEIGHT).count();
            for bind in influence.joints[..=shared].iter().map(|bind| usize::from(*bind)) {
                let joint = skin.joints[bind] as usize;
                lumps[joint].push((rest[joint] * skin.inverse_binds[bind]).transform_point3(point));
            }
        }
    }
    // Beside a skin, rigid pieces are swords and hats. Without one, they are the limbs.
    for piece in drawn().take(if lumps.iter().all(Vec::is_empty) { usize::MAX } else { 0 }) {
        let points = model.geometry(piece.primitive).positions();
        lumps[piece.node as usize].extend(points.map(|point| piece.transform.transform_point3(point)));
    }
    if lumps.iter().all(Vec::is_empty) {
        for (node, parent) in model.nodes.iter().enumerate().filter_map(|(at, it)| Some((at, it.parent? as usize))) {
            lumps[parent].extend([rest[parent].translation, rest[node].translation].into_iter().filter(|_| parent > 0));
        }
    }
    lumps
}

fn lineage(model: &Model, node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| model.nodes[node].parent.map(|parent| parent as usize))
}

/// Leaves points only to the nodes that are to be bodies.
fn merge(model: &Model, rest: &[Affine3], mut lumps: Vec<Vec<Vec3>>, unit: f32) -> Vec<Vec<Vec3>> {
    let mut below = vec![Vec::new(); lumps.len()];
    for node in (0..lumps.len()).rev() {
        let name = &model.nodes[node].name;
        let is_findable = || !name.is_empty() && model.nodes[..node].iter().all(|other| other.name != *name);
        let is_slight = match below[node][..] {
            [] => Bounds::of(lumps[node].iter().copied()).size().length() < SMALLEST_LUMP * unit,
            [child] => rest[node].translation.distance(child) < SHORTEST_BONE * unit,
            _ => false,
        };
        if !lumps[node].is_empty() {
            let heir = lineage(model, node).skip(1).find(|&above| !lumps[above].is_empty());
            if !is_findable() || is_slight && heir.is_some() {
                let points = std::mem::take(&mut lumps[node]);
                heir.or(lineage(model, node).nth(1)).inspect(|&heir| lumps[heir].extend(points));
            } else {
                below[node] = vec![rest[node].translation];
            }
        }
        let passed_up = std::mem::take(&mut below[node]);
        model.nodes[node].parent.inspect(|&parent| below[parent as usize].extend(passed_up));
    }
    lumps
}

/// Like `left_arm`, if a joint's name tells.
fn part_name(joint: &str) -> Option<String> {
    let name = joint.to_lowercase();
    let (_, part) = PART_WORDS.iter().find(|(word, _)| name.contains(word))?;
    let has = |word: &str| name.contains(word) || name.split(|it: char| !it.is_alphabetic()).any(|it| it == &word[..1]);
    Some(["left", "right"].into_iter().find(|side| has(side)).map_or(part.to_string(), |side| format!("{side}_{part}")))
}

/// Leaves out what is at its default, and rounds the rest to what a person would type.
fn tidy(value: &Value, ty: Type) -> Value {
    match (value, ty) {
        (Value::Table(_), Type::Record(info)) => {
            let given = info.fields.iter().enumerate().filter(|(at, it)| *value.get(it.name) != (info.default)(*at));
            Value::Table(given.map(|(_, it)| (it.name.to_owned(), tidy(value.get(it.name), it.ty))).collect())
        }
        (Value::Table(table), Type::Map(inner)) => {
            Value::Table(table.iter().map(|(key, it)| (key.clone(), tidy(it, *inner))).collect())
        }
        _ => value.with_number_lists().map(&mut |inner| match inner {
            Value::Number(number) => Some(Value::Number((number * 1e4).round() / 1e4 + 0.0)),
            _ => None,
        }),
    }
}

impl RagdollDescription {
    pub fn draft(model: &Model) -> Result<Self> {
        let rest = model.node_transforms();
        let all = lumps(model, &rest);
        let size = Bounds::of(all.iter().flatten().copied()).size().length();
        let tries = std::iter::successors(Some(size), |unit| Some(unit * 1.3)).take(30);
        let count = |lumps: &Vec<Vec<Vec3>>| lumps.iter().filter(|lump| !lump.is_empty()).count();
        let Some(lumps) = tries.map(|unit| merge(model, &rest, all.clone(), unit)).find(|it| count(it) <= MAX_BODIES)
        else {
            fail!("it has over {MAX_BODIES} joints that hang on no other, which is too many for a draft");
        };
        if count(&lumps) == 0 || !(1e-3..1e4).contains(&size) {
            fail!("a ragdoll needs a named joint, and a model of a size from 1 mm to 10 km");
        }

        let mut draft = Self::default();
        for (node, lump) in lumps.iter().enumerate().filter(|(_, lump)| !lump.is_empty()) {
            let (name, origin) = (&model.nodes[node].name, rest[node].translation);
            let above = |node| lineage(model, node).skip(1).find(|&it| !lumps[it].is_empty());
            let children: Vec<_> =
                (0..lumps.len()).filter(|&it| !lumps[it].is_empty() && above(it) == Some(node)).collect();
            // A bone with one body at its end must reach that.
            let end = Some(&children).filter(|it| it.len() == 1).map(|it| rest[it[0]].translation - origin);
            let points: Vec<Vec3> = lump.iter().map(|it| it - origin).chain(end).collect();
            let bone = end.and_then(Vec3::try_normalize);
            let mut body: RagdollBody = fitting::fit(&points, bone, size);
            if !draft.bodies.is_empty() {
                let above = lineage(model, node).skip(1).position(|it| !lumps[it].is_empty());
                let chain: Vec<usize> = lineage(model, node).take(1 + above.unwrap_or(0)).collect();
                body.axis = bone;
                ranges::limit(&mut body, model, &rest, &chain);
                part_name(name).map(|part| draft.parts.entry(part).or_insert(name.clone()));
            }
            draft.bodies.insert(name.clone(), body);
        }
        // By volume alone, a cartoon's head would outweigh all the rest.
        draft.bodies.values_mut().for_each(|body| body.mass = body.mass.sqrt());
        let volume: f32 = draft.bodies.values().map(|body| body.mass).sum();
        draft.bodies.values_mut().for_each(|body| body.mass = (body.mass / volume * TOTAL_MASS * 10.0).ceil() / 10.0);
        // Through its text, so that a ragdoll behaves the same before and after its draft is written to a file.
        Self::from_value(&tidy(&draft.to_value(), Self::TYPE)).map(Self::with_built_in_profiles)
    }

    pub fn to_text(&self) -> String {
        let mut value = tidy(&self.to_value(), Self::TYPE);
        value.set_path(&["format"], RAGDOLL_FORMAT.to_value());
        for (name, profile) in &self.profiles {
            value.set_path(&["profiles", name, "mode"], profile.mode.to_value());
        }
        for (name, body) in &self.bodies {
            value.set_path(&["bodies", name, "shape"], body.shape.to_value());
            if let Some([least, most, _]) = value.get_path(&["bodies", name, "twist"]).as_list() {
                value.set_path(&["bodies", name, "twist"], Value::List(vec![least.clone(), most.clone()]));
            }
        }
        Document::new("draft", value).to_text()
    }
}
