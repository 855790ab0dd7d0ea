//! Finds where a plant bends: at its joints, or else along stems that are made up for it.

use super::{
    mesh::{Welded, positions},
    rebinding::{Rebound, influence, rebind},
    solver::Knot,
};
use glam::Vec3;
use moonseed_assets::{Bounds, Model, Palette, Piece, Purpose};
use std::collections::BTreeMap;

/// A made-up stem has this many particles above its foot, and there are at most this many along a side of a plant.
const SEGMENTS: u16 = 3;
const MAX_STEMS_ACROSS: f32 = 4.0;
/// Of the plant's height: what is lower is in the ground.
const ROOTED: f32 = 0.03;
const MAX_JOINTS: usize = 1024;

pub(super) struct Stems {
    /// Each comes after the one that it grows from. Freedom is the height above the ground.
    pub knots: Vec<Knot>,
    /// For each matrix of the model's posture, the knot that moves it.
    pub movers: Vec<Option<u16>>,
    /// If the plant's own cannot bend.
    pub model: Option<Model>,
}

fn drawn(model: &Model) -> Vec<Piece> {
    model.pieces.iter().filter(|piece| piece.purpose != Purpose::Collision).copied().collect()
}

/// A particle at each joint, and one more at the far end of each last bone.
pub(super) fn of_skeleton(model: &Model, bounds: Bounds) -> Option<Stems> {
    let (rest, mut tips) = (model.node_transforms(), BTreeMap::<usize, Vec3>::new());
    for piece in drawn(model) {
        let Some(skin) = model.nodes[piece.node as usize].skin.map(|skin| &model.skins[skin as usize]) else {
            continue;
        };
        tips.extend(
            skin.joints
                .iter()
                .map(|it| (*it as usize, *tips.get(&(*it as usize)).unwrap_or(&rest[*it as usize].translation)))
                .collect::<Vec<_>>(),
        );
        for (point, influence) in positions(model, &piece).zip(&model.geometries[piece.unposed as usize].influences) {
            let joint = skin.joints[usize::from(influence.joints[0])] as usize;
            let reach = |point: Vec3| point.distance(rest[joint].translation);
            tips.entry(joint).and_modify(|tip| *tip = if reach(point) > reach(*tip) { point } else { *tip });
        }
    }
    let (mut knots, mut owners) = (Vec::<Knot>::new(), Vec::<Option<u16>>::new());
    let knot = |rest: Vec3, stem: Option<u16>| {
        let height = Some(rest.y - bounds.min.y).filter(|it| stem.is_some() && *it > ROOTED * bounds.size().y);
        Knot { rest, freedom: height.unwrap_or(0.0), stem, thickness: 0.05 * bounds.size().y, tether: None }
    };
    for (index, node) in model.nodes.iter().enumerate() {
        let above = node.parent.and_then(|parent| owners[parent as usize]);
        owners.push(if tips.contains_key(&index) { Some(knots.len() as u16) } else { above });
        knots.extend(tips.contains_key(&index).then(|| knot(rest[index].translation, above)));
    }
    (1..=MAX_JOINTS).contains(&tips.len()).then_some(())?;
    for (joint, tip) in tips {
        if tip != rest[joint].translation && knots.iter().all(|it| it.stem != owners[joint]) {
            knots.push(knot(tip, owners[joint]));
        }
    }
    let movers = Palette::of(model).matrices.iter().map(|(node, _)| owners[*node as usize]).collect();
    Some(Stems { knots, movers, model: None })
}

/// An upright stem for each clump of the mesh's islands, so that blades of grass part and a bush leans as one.
pub(super) fn made_up(model: &Model, bounds: Bounds) -> Stems {
    let pieces = drawn(model);
    let mesh = Welded::of(model, &pieces);
    let (islands, mut extents) = (mesh.islands(), BTreeMap::<usize, Bounds>::new());
    let grow = |bounds: &mut Bounds, by: Bounds| *bounds = Bounds::of([bounds.min, bounds.max, by.min, by.max]);
    for (point, island) in mesh.points.iter().map(|it| Bounds::of([*it])).zip(&islands) {
        grow(extents.entry(*island).or_insert(point), point);
    }
    // Wide islands lie over one another, and must not be pulled apart.
    let widest = extents.values().map(|it| it.size().with_y(0.0).max_element()).fold(1e-3, f32::max);
    let counts = (bounds.size() / (1.5 * widest)).floor().clamp(Vec3::ONE, Vec3::splat(MAX_STEMS_ACROSS));
    let cell_of = |island: usize| {
        let cell = ((extents[&island].centre() - bounds.min) / bounds.size().max(Vec3::splat(1e-6)) * counts)
            .min(counts - 1.0);
        (cell.x as u8, cell.z as u8)
    };
    let mut clumps = BTreeMap::<(u8, u8), Bounds>::new();
    extents.iter().for_each(|(island, extent)| grow(clumps.entry(cell_of(*island)).or_insert(*extent), *extent));

    let (mut knots, mut feet) = (Vec::new(), BTreeMap::new());
    for (cell, clump) in clumps {
        let (foot, height) = (knots.len() as u16, (clump.max.y - bounds.min.y).max(1e-3));
        feet.insert(cell, (foot, height));
        knots.extend((0..=SEGMENTS).map(|step| {
            let freedom = height * f32::from(step) / f32::from(SEGMENTS);
            let (rest, stem) =
                (clump.centre().with_y(bounds.min.y + freedom), step.checked_sub(1).map(|below| foot + below));
            Knot { rest, freedom, stem, thickness: 0.15 * (clump.size().x + clump.size().z), tether: None }
        }));
    }
    let follow = |point: &u32| {
        let (foot, height) = feet[&cell_of(islands[*point as usize])];
        let along = (mesh.points[*point as usize].y - bounds.min.y) / height * f32::from(SEGMENTS);
        let below = (along as u16).min(SEGMENTS - 1);
        let share = (along - f32::from(below)).clamp(0.0, 1.0);
        influence(vec![(foot + below, 1.0 - share), (foot + below + 1, share)])
    };
    let rebound = pieces.iter().zip(&mesh.of_vertices).map(|(piece, points)| Rebound {
        piece: *piece,
        influences: points.iter().map(follow).collect(),
        is_marked_sheet: false,
    });
    // A foot stays flat on the ground.
    let of_particles = (0..).zip(&knots).map(|(index, knot)| knot.stem.map(|_| index));
    let movers = Palette::of(model)
        .matrices
        .iter()
        .map(|_| None)
        .chain(of_particles)
        .chain(pieces.iter().map(|_| None))
        .collect();
    Stems { model: Some(rebind(model, knots.len(), rebound.collect(), |_| true)), knots, movers }
}
