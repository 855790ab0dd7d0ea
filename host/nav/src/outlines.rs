//! Shows a mesh and the ways over it.

use crate::{Corridor, Mesh, tile::Beyond};
use glam::Vec3;
use moonseed_diagnostics::sketch::{Lasting, Pen, Sketch};

/// So that lines are not lost in the ground.
const LIFT: Vec3 = Vec3::new(0.0, 0.06, 0.0);
const WALL: Vec3 = Vec3::new(0.2, 1.0, 0.9);
const INNER: Vec3 = Vec3::new(0.1, 0.4, 0.7);
const LINK: Vec3 = Vec3::new(1.0, 0.4, 1.0);
const WAY: Vec3 = Vec3::new(1.0, 0.9, 0.2);

fn pen(colour: Vec3) -> Pen {
    Pen { colour, is_on_top: false, lasting: Lasting::Frame }
}

impl Mesh {
    /// Draws its polygons and its links for one frame.
    pub fn outline(&self, sketch: &Sketch) {
        for (colour, is_wall) in [(WALL, true), (INNER, false)] {
            let edges = self.tiles.iter().flat_map(|tile| &tile.polygons).flat_map(|polygon| {
                let chosen =
                    (0..polygon.corners.len()).filter(move |edge| (polygon.beyond[*edge] == Beyond::Wall) == is_wall);
                chosen.map(|edge| polygon.edge(edge).map(|end| end + LIFT))
            });
            sketch.lines(edges, pen(colour));
        }
        self.jumps
            .iter()
            .for_each(|jump| sketch.arrow(jump.ends[0].position + LIFT, jump.ends[1].position + LIFT, pen(LINK)));
    }
}

impl Corridor {
    /// Likewise the way that is left.
    pub fn outline(&self, mesh: &Mesh, sketch: &Sketch) {
        let ahead = self
            .waypoints(mesh)
            .into_iter()
            .flat_map(|it| [it.position].into_iter().chain(it.jump.map(|jump| jump.ends[1].position)));
        let points: Vec<Vec3> =
            [self.start.position].into_iter().chain(ahead).map(|point| point + 2.0 * LIFT).collect();
        sketch.lines(points.array_windows().copied(), pen(WAY));
    }
}
