//! What all cloth of one model shares: particles, links and tethers, and the model that shows them.

use super::{
    Cloth, ClothPins,
    mesh::{Welded, positions},
    rebinding::{Rebound, influence, rebind},
    solver::{Knot, Link, Weave},
};
use glam::{Mat3, Vec3};
use moonseed_assets::{Bounds, Influence, Model, Palette, Piece, Posture, Purpose};
use moonseed_base::{Error, Result, did_you_mean, fail};
use rapier3d::{parry::query::PointQueryWithLocation, prelude::TriMesh};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    sync::Arc,
};

const MAX_PARTICLES: usize = 4096;
/// Less red than this is none, and so is this share of the cloth's size from its edge.
const PIN_TOLERANCE: f32 = 0.01;

pub struct Fabric {
    pub model: Arc<Model>,
    /// Of the original.
    pub rest_posture: Posture,
    pub(super) weave: Weave,
    /// Each particle's vertex before it is posed, and the matrices of a posture that move that.
    pub(super) skinning: Vec<(Vec3, Influence)>,
    pub(super) triangles: Vec<[u32; 3]>,
    /// For each particle: a neighbour that its frame points at, and the inverse of that frame at rest.
    pub(super) frames: Vec<(u16, Mat3)>,
    /// The longest tether.
    pub(super) length: f32,
    /// How many matrices its posture has after the particles'.
    pub(super) spare_matrices: usize,
}

/// The drawn pieces on or below the nodes of these names.
fn pieces_of(model: &Model, names: &[String]) -> Result<Vec<Piece>> {
    let known = model.part_names();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        fail!("the model has no part '{name}'{}", did_you_mean(name, known));
    }
    let lineage = |node: u32| std::iter::successors(Some(node), |&node| model.nodes[node as usize].parent);
    let is_named = |piece: &&Piece| lineage(piece.node).any(|node| names.contains(&model.nodes[node as usize].name));
    Ok(model.pieces.iter().filter(|it| it.purpose != Purpose::Collision).filter(is_named).copied().collect())
}

/// The sum of the faces round each point.
pub(super) fn fill_normals(points: &[Vec3], triangles: &[[u32; 3]], normals: &mut Vec<Vec3>) {
    normals.clear();
    normals.resize(points.len(), Vec3::ZERO);
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| points[corner as usize]);
        let face = (b - a).cross(c - a);
        corners.iter().for_each(|corner| normals[*corner as usize] += face);
    }
}

pub(super) fn frame(normal: Vec3, towards: Vec3) -> Mat3 {
    let normal = normal.normalize_or(Vec3::Z);
    let across = normal.cross(towards).try_normalize().unwrap_or_else(|| normal.any_orthonormal_vector());
    Mat3::from_cols(across.cross(normal), across, normal)
}

/// Gives each knot the nearest pinned one, by the shortest way along the links.
fn tether(weave: &mut Weave) {
    let mut neighbours = vec![Vec::new(); weave.knots.len()];
    for link in weave.links.iter().chain(&weave.bends) {
        let [a, b] = link.ends;
        neighbours[usize::from(a)].push((b, link.length));
        neighbours[usize::from(b)].push((a, link.length));
    }
    // The bits of numbers that are not negative sort as they do.
    let pins = (0..).zip(&weave.knots).filter(|(_, knot)| knot.freedom == 0.0);
    let mut open: BinaryHeap<Reverse<(u32, u16, u16)>> = pins.map(|(pin, _)| Reverse((0, pin, pin))).collect();
    while let Some(Reverse((bits, knot, pin))) = open.pop() {
        if weave.knots[usize::from(knot)].tether.is_none() {
            let length = f32::from_bits(bits);
            weave.knots[usize::from(knot)].tether = Some((pin, length));
            open.extend(
                neighbours[usize::from(knot)]
                    .iter()
                    .map(|(next, more)| Reverse(((length + more).to_bits(), *next, pin))),
            );
        }
    }
}

fn weave(mesh: &Welded, freedoms: Vec<f32>) -> Weave {
    let knots = mesh.points.iter().zip(freedoms).map(|(&rest, freedom)| Knot { rest, freedom, ..Knot::default() });
    let (mut weave, mut edges) = (Weave { knots: knots.collect(), ..Weave::default() }, BTreeMap::<_, Vec<u16>>::new());
    for [a, b, c] in mesh.triangles.iter().map(|corners| corners.map(|corner| corner as u16)) {
        for (from, to, opposite) in [(a, b, c), (b, c, a), (c, a, b)] {
            edges.entry([from.min(to), from.max(to)]).or_default().push(opposite);
        }
    }
    weave.links = edges.keys().filter_map(|ends| weave.link(*ends)).collect();
    weave.bends = edges.values().filter_map(|opposite| weave.link(opposite[..].try_into().ok()?)).collect();
    tether(&mut weave);
    // From the pins outwards, so that one pass carries a pull all the way.
    let Weave { knots, links, .. } = &mut weave;
    let remoteness =
        |ends: [u16; 2]| ends.map(|end| knots[usize::from(end)].tether.map_or(0.0, |it| it.1)).iter().sum::<f32>();
    links.sort_by(|a, b| remoteness(a.ends).total_cmp(&remoteness(b.ends)));
    let distance = |knot: u16| remoteness([knot; 2]) / 2.0;
    let mut outwards: BTreeMap<u16, Vec<_>> =
        (0..).zip(&*knots).filter(|it| it.1.freedom > 0.0).map(|it| (it.0, Vec::new())).collect();
    for (link, [inner, outer]) in
        links.iter().flat_map(|link| [(link, link.ends), (link, [link.ends[1], link.ends[0]])])
    {
        // Not those that go across, which would pull all to one side.
        if distance(outer) - distance(inner) > 0.9 * link.length {
            outwards.entry(outer).or_default().push((inner, link.length));
        }
    }
    let mut outwards: Vec<_> = outwards.into_iter().collect();
    outwards.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
    [&mut weave.links, &mut weave.bends].into_iter().for_each(|links| interleave(links, mesh.points.len()));
    Weave { outwards, ..weave }
}

/// Puts links that share no knot side by side, so that the processor can work on several at once. Each knot still has
/// its own in the same order, and so ends in the same place.
fn interleave(links: &mut Vec<Link>, knots: usize) {
    let mut turns = vec![0_u32; knots];
    let take_turn = |link: Link| {
        let [a, b] = link.ends.map(usize::from);
        let turn = turns[a].max(turns[b]) + 1;
        (turns[a], turns[b]) = (turn, turn);
        (turn, link)
    };
    let mut ordered: Vec<_> = links.drain(..).map(take_turn).collect();
    ordered.sort_by_key(|(turn, _)| *turn);
    links.extend(ordered.into_iter().map(|(_, link)| link));
}

/// Binds each vertex of some pieces to the nearest point of the mesh.
fn bind(model: &Model, pieces: &[Piece], mesh: &Welded) -> Result<Vec<Rebound>> {
    let Ok(surface) = TriMesh::new(mesh.points.clone(), mesh.triangles.clone()) else { fail!("it has no triangles") };
    let follow = |point: Vec3| {
        let (_, (triangle, location)) = surface.project_local_point_and_get_location(point, false);
        let shares = location.barycentric_coordinates().filter(|it| it.iter().all(|share| share.is_finite()));
        influence(
            mesh.triangles[triangle as usize]
                .map(|it| it as u16)
                .into_iter()
                .zip(shares.unwrap_or([1.0, 0.0, 0.0]))
                .collect(),
        )
    };
    let rebound = |piece: &Piece| Rebound {
        piece: *piece,
        influences: positions(model, piece).map(follow).collect(),
        is_marked_sheet: false,
    };
    Ok(pieces.iter().map(rebound).collect())
}

impl Fabric {
    /// An error has the path of its field.
    pub fn new(model: &Model, settings: &Cloth) -> Result<Self> {
        let driven = pieces_of(model, &settings.drives).map_err(|error| error.within("drives"))?;
        let is_among = |pieces: &[Piece], piece: &Piece| pieces.iter().any(|other| other.node == piece.node);
        let mut sheets = match settings.parts.is_empty() {
            true => model.pieces.iter().filter(|piece| piece.purpose != Purpose::Collision).copied().collect(),
            false => pieces_of(model, &settings.parts).map_err(|error| error.within("parts"))?,
        };
        sheets.retain(|piece| !is_among(&driven, piece));
        let mesh = Welded::of(model, &sheets);
        if mesh.triangles.is_empty() || mesh.points.len() > MAX_PARTICLES {
            let advice = "; simulate a coarse part, and name the fine one in `drives`";
            let count = mesh.points.len();
            let error = if count > MAX_PARTICLES {
                format!("it has {count} vertices, and the most is {MAX_PARTICLES}{advice}")
            } else {
                "it has no triangles to simulate".to_owned()
            };
            return Err(Error::new(error).within("parts"));
        }

        let (palette, bounds) = (Palette::of(model), Bounds::of(mesh.points.iter().copied()));
        let (mut skinning, mut freedoms) =
            (vec![Default::default(); mesh.points.len()], vec![1.0_f32; mesh.points.len()]);
        for (piece, numbers) in sheets.iter().zip(&mesh.of_vertices) {
            let (geometry, rigging) =
                (&model.geometries[piece.unposed as usize], &palette.of_nodes[piece.node as usize]);
            for (index, (vertex, point)) in
                geometry.vertices.iter().zip(numbers.iter().map(|it| *it as usize)).enumerate()
            {
                let matrices = match rigging.first_joint.zip(geometry.influences.get(index)) {
                    Some((first, own)) => {
                        Influence { joints: own.joints.map(|joint| joint.saturating_add(first as u16)), ..*own }
                    }
                    None => influence(vec![(rigging.matrix as u16, 1.0)]),
                };
                let freedom = match settings.pins {
                    ClothPins::Painted => vertex.colour().x,
                    ClothPins::Top => f32::from(bounds.max.y - mesh.points[point].y > PIN_TOLERANCE * bounds.size().y),
                    ClothPins::Left => f32::from(mesh.points[point].x - bounds.min.x > PIN_TOLERANCE * bounds.size().x),
                };
                skinning[point] = (vertex.position, matrices);
                freedoms[point] = freedoms[point].min(if freedom < PIN_TOLERANCE { 0.0 } else { freedom });
            }
        }
        if !freedoms.contains(&0.0) {
            return Err(Error::new("no vertex is pinned; paint some black, or choose 'top' or 'left'").within("pins"));
        }

        let (weave, mut normals) = (weave(&mesh, freedoms), Vec::new());
        let mut neighbours: Vec<u16> = (0..mesh.points.len() as u16).collect();
        mesh.triangles
            .iter()
            .flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)])
            .for_each(|(a, b)| neighbours[a as usize] = b as u16);
        fill_normals(&mesh.points, &mesh.triangles, &mut normals);
        let frames = neighbours.into_iter().enumerate().map(|(index, neighbour)| {
            (neighbour, frame(normals[index], mesh.points[usize::from(neighbour)] - mesh.points[index]).transpose())
        });
        let frames = frames.collect();
        let own = sheets.iter().zip(&mesh.of_vertices).map(|(piece, numbers)| Rebound {
            piece: *piece,
            influences: numbers.iter().map(|point| influence(vec![(*point as u16, 1.0)])).collect(),
            is_marked_sheet: settings.pins == ClothPins::Painted,
        });
        let drawn = if driven.is_empty() { own.collect() } else { bind(model, &driven, &mesh)? };
        let is_dropped = |piece: &Piece| is_among(&sheets, piece) || is_among(&driven, piece);
        Ok(Self {
            spare_matrices: drawn.len(),
            model: Arc::new(rebind(model, mesh.points.len(), drawn, is_dropped)),
            rest_posture: palette.at_rest(model),
            length: weave.knots.iter().filter_map(|knot| Some(knot.tether?.1)).fold(1e-3, f32::max),
            weave,
            skinning,
            triangles: mesh.triangles,
            frames,
        })
    }
}
