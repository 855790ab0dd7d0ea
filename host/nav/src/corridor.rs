//! A way as the polygons that it leads through. It stays good while an agent is jostled and its target moves a little.

use crate::{
    Jump, Mesh, Spot,
    mesh::{PolygonId, Portal},
    tile::{nearest_along, turn},
};
use glam::{Vec3, Vec3Swizzles};

/// A point that is nearer, in metres, has been reached.
const REACHED: f32 = 0.02;
/// Twice the area, in m², that a bend must span to be one.
const STRAIGHT: f32 = 1e-3;
const MAX_SHORTCUTS: usize = 256;

#[derive(Clone, Copy)]
pub(crate) enum Passage {
    Portal(Portal),
    Jump(Jump),
}

impl Passage {
    pub fn leads_to(&self) -> PolygonId {
        match self {
            Self::Portal(portal) => portal.to,
            Self::Jump(jump) => jump.ends[1].polygon,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub position: Vec3,
    /// If the way on from here is one.
    pub jump: Option<Jump>,
}

#[derive(Clone)]
pub struct Corridor {
    pub start: Spot,
    pub(crate) passages: Vec<Passage>,
    pub end: Spot,
    /// What the end is as near as can be to.
    pub target: Vec3,
}

/// The next point at which a taut string through some passages bends, or else where it ends or a jump starts; and how many of them
/// lie before that.
fn next_bend(from: Vec3, passages: &[Passage], end: Vec3) -> (Vec3, usize) {
    let is_here = |point: Vec3| point.xz().distance(from.xz()) < REACHED;
    let walked = passages.iter().take_while(|passage| matches!(passage, Passage::Portal(_))).count();
    let last = if let Some(Passage::Jump(jump)) = passages.get(walked) { jump.ends[0].position } else { end };
    let gates = passages.iter().map_while(|it| if let Passage::Portal(portal) = it { Some(portal.ends) } else { None });
    // One that it stands in narrows nothing.
    let mut gates =
        gates.zip(1..).skip_while(|(ends, _)| is_here(nearest_along(*ends, from))).chain([([last; 2], walked)]);
    let Some(mut funnel) = gates.next().map(|(ends, passed)| ends.map(|end| (end, passed))) else {
        return (last, walked);
    };
    for (ends, passed) in gates {
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            if sign * turn(from, funnel[side].0, ends[side]) >= 0.0 {
                if sign * turn(from, funnel[1 - side].0, ends[side]) > STRAIGHT {
                    return funnel[1 - side];
                }
                funnel[side] = (ends[side], passed);
            }
        }
    }
    (last, walked)
}

impl Mesh {
    /// How far from it a point may be, and still be taken to mean the nearest on it.
    pub fn reach(&self) -> f32 {
        2.0 * self.settings.radius + self.settings.height
    }

    pub fn plan(&self, start: Spot, target: Vec3) -> Corridor {
        let mut corridor = self.search(start, target, self.nearest(target, self.reach()));
        corridor.straighten(self, usize::MAX);
        corridor
    }
}

impl Corridor {
    /// Whether its end counts as the target. What stands against a wall is a radius off the mesh.
    pub fn is_complete(&self, mesh: &Mesh) -> bool {
        let (gap, settings) = (self.target - self.end.position, &mesh.settings);
        gap.xz().length() <= settings.radius + 3.0 * settings.cell()
            && (-settings.step_height - 0.2..settings.height).contains(&gap.y)
    }

    /// Takes the straight way from a spot to a point, if that is clear and joins the corridor before any jump.
    fn cut_across(&mut self, mesh: &Mesh, from: Spot, to: Vec3) -> bool {
        let trace = mesh.trace(from, to);
        let walked = self.passages.iter().take_while(|passage| matches!(passage, Passage::Portal(_)));
        let own: Vec<PolygonId> = [self.start.polygon].into_iter().chain(walked.map(Passage::leads_to)).collect();
        let traced = [from.polygon].into_iter().chain(trace.portals.iter().map(|portal| portal.to)).enumerate();
        let meeting = traced.filter_map(|(kept, id)| Some((own.iter().rposition(|it| *it == id)?, kept))).max();
        let Some((dropped, kept)) = meeting.filter(|_| trace.wall.is_none()) else { return false };
        self.passages.splice(..dropped, trace.portals[..kept].iter().copied().map(Passage::Portal));
        self.start = from;
        true
    }

    /// Has it start from where its agent is now. False means that that is too far off it.
    pub fn follow(&mut self, mesh: &Mesh, spot: Spot) -> bool {
        let mut walked = self.passages.iter().take_while(|passage| matches!(passage, Passage::Portal(_)));
        match walked.position(|passage| passage.leads_to() == spot.polygon) {
            Some(passed) => drop(self.passages.drain(..=passed)),
            None if spot.polygon == self.start.polygon => {}
            None => return self.cut_across(mesh, spot, mesh.polygon(self.start.polygon).centre),
        }
        self.start = spot;
        true
    }

    /// Likewise has it end at another target, if that is in its last polygon.
    pub fn retarget(&mut self, mesh: &Mesh, target: Vec3) -> bool {
        let Some(goal) = mesh.nearest(target, mesh.reach()) else { return false };
        if goal.polygon != self.end.polygon {
            return false;
        }
        (self.end, self.target) = (goal, target);
        true
    }

    /// The polygon that it is in after so many passages.
    fn polygon_after(&self, passed: usize) -> PolygonId {
        passed.checked_sub(1).map_or(self.start.polygon, |last| self.passages[last].leads_to())
    }

    /// Has it go round the other side of a corner of a passage, unless a wall meets that corner.
    fn flip(&mut self, mesh: &Mesh, corner: Vec3, passage: usize) -> bool {
        let meets = |portal: &Portal| portal.ends.iter().any(|end| end.xz().distance(corner.xz()) < REACHED / 4.0);
        let is_round = |passage: &&Passage| matches!(passage, Passage::Portal(portal) if meets(portal));
        let first = passage - self.passages[..passage].iter().rev().take_while(is_round).count();
        let end = passage + self.passages[passage..].iter().take_while(is_round).count();
        let (mut behind, mut here, mut round) = (self.polygon_after(first + 1), self.polygon_after(first), Vec::new());
        while here != self.polygon_after(end) || round.is_empty() {
            let mut portals = (0..mesh.polygon(here).corners.len()).flat_map(|edge| mesh.portals(here, edge));
            let Some(next) = portals.find(|it| it.to != behind && meets(it)).filter(|_| round.len() < 32) else {
                return false;
            };
            (behind, here) = (here, next.to);
            round.push(Passage::Portal(next));
        }
        self.passages.splice(first..end, round);
        // That may lead into a polygon and straight back.
        while let Some(at) = (0..self.passages.len().saturating_sub(1)).find(|&at| {
            self.polygon_after(at) == self.polygon_after(at + 2)
                && self.passages[at..at + 2].iter().all(|it| matches!(it, Passage::Portal(_)))
        }) {
            self.passages.drain(at..at + 2);
        }
        true
    }

    /// The search knows each polygon by one point, so its way may bend where nothing is. This looks at so many of the first bends.
    pub fn straighten(&mut self, mesh: &Mesh, bends: usize) {
        // Each with how many passages lie before it. They are known to be real.
        let (mut real, mut flips) = (vec![(self.start.position, 0)], 0);
        while let Some(&(from, behind)) = real.last().filter(|_| real.len() <= bends && flips < MAX_SHORTCUTS) {
            let (bend, passed) = next_bend(from, &self.passages[behind..], self.end.position);
            match self.passages.get(behind + passed).copied() {
                Some(Passage::Jump(jump)) if jump.ends[0].position == bend => {
                    real.push((jump.ends[1].position, behind + passed + 1))
                }
                _ if passed == 0 || bend == self.end.position => return,
                _ if self.flip(mesh, bend, behind + passed - 1) => (real, flips) = (real[..1].to_vec(), flips + 1),
                _ => real.push((bend, behind + passed)),
            }
        }
    }

    /// Goes to the next point of the way, and over the jump that starts there, if any. `None` at its end.
    fn advance(&mut self, mesh: &Mesh) -> Option<Waypoint> {
        let (position, passed) = next_bend(self.start.position, &self.passages, self.end.position);
        let polygon =
            self.passages.drain(..passed).next_back().map_or(self.start.polygon, |passage| passage.leads_to());
        let before = std::mem::replace(
            &mut self.start,
            Spot { polygon, position: position.with_y(mesh.spot_on(polygon, position).position.y) },
        );
        match self.passages.first().copied() {
            Some(Passage::Jump(jump)) if jump.ends[0].position == position => {
                self.passages.remove(0);
                self.start = jump.ends[1];
                Some(Waypoint { position, jump: Some(jump) })
            }
            _ => (passed > 0 || before.position.xz() != position.xz())
                .then_some(Waypoint { position: self.start.position, jump: None }),
        }
    }

    /// All that come after its start. A jump's landing is not among them.
    pub fn waypoints(&self, mesh: &Mesh) -> Vec<Waypoint> {
        let mut rest = self.clone();
        std::iter::from_fn(|| rest.advance(mesh)).take(self.passages.len() + 2).collect()
    }
}
