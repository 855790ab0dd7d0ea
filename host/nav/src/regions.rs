//! Parts a tile's ground into regions that have no holes, since rerecast makes polygons of an outline alone.

use rerecast::{AreaType, BuildContoursFlags, CompactHeightfield, Contour, PolygonNavmesh};
use std::{collections::BTreeSet, error::Error};

/// In cells: how far a wall's edge may stray. Where that makes an outline cross itself, the next is tried.
const EDGE_ERRORS: [f32; 3] = [1.1, 0.6, 0.1];
/// In cells: the smallest island that is kept, and the largest region that is merged.
const SMALLEST_ISLAND: u16 = 16;
const MERGED_REGION: u16 = 400;
pub(crate) const MAX_CORNERS: u16 = 6;

/// The row through its middle, if it goes round the other way than an outline does.
fn row_of_hole(contour: &Contour) -> Option<u16> {
    let points = || contour.raw_vertices.iter().map(|(point, _)| point.as_ivec3());
    let area: i32 = points().zip(points().cycle().skip(1)).map(|(from, to)| to.x * from.z - from.x * to.z).sum();
    let (least, most) = (points().map(|it| it.z).min()?, points().map(|it| it.z).max()?);
    (area < 0).then_some(((least + most) / 2) as u16)
}

/// No region reaches across one of these rows, as the kind of ground changes at each.
fn parted(
    ground: &CompactHeightfield,
    border: u16,
    cuts: &BTreeSet<u16>,
) -> Result<CompactHeightfield, Box<dyn Error>> {
    let mut field = ground.clone();
    for z in (0..field.height).filter(|z| cuts.range(..=z).count() % 2 == 1) {
        for span in (0..field.width).flat_map(|x| ground.cell_at(x, z).index_range()) {
            field.areas[span] = if field.areas[span].is_walkable() { AreaType(1) } else { AreaType::NOT_WALKABLE };
        }
    }
    field.build_distance_field();
    field.build_regions(border, SMALLEST_ISLAND, MERGED_REGION)?;
    Ok(field)
}

/// Returns the polygons, and the ground with their regions marked.
pub(crate) fn polygons_of(
    ground: &CompactHeightfield,
    border: u16,
) -> Result<(PolygonNavmesh, CompactHeightfield), Box<dyn Error>> {
    let mut cuts = BTreeSet::new();
    // It ends, as each turn adds a row.
    loop {
        let (field, known) = (parted(ground, border, &cuts)?, cuts.len());
        let outline = |error| field.build_contours(error, 0, BuildContoursFlags::empty());
        let outlines = outline(EDGE_ERRORS[0]);
        cuts.extend(outlines.contours.iter().filter_map(row_of_hole).map(|row| row + border));
        if cuts.len() == known {
            let mut mesh = outlines.into_polygon_mesh(MAX_CORNERS);
            for &error in &EDGE_ERRORS[1..] {
                mesh = mesh.or_else(|_| outline(error).into_polygon_mesh(MAX_CORNERS));
            }
            return Ok((mesh?, field));
        }
    }
}
