"""Smooth solids, skinned as they are made."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

from maths import Turn, Vec, X, Y, Z

Weights = dict[str, float]


@dataclass(frozen=True)
class Material:
    name: str
    colour: int
    roughness: float = 0.6
    metallic: float = 0.0
    glows: bool = False
    two_sided: bool = False
    # Multiplies its glow.
    radiance: float = 1.0


@dataclass
class Surface:
    positions: list[Vec] = field(default_factory=list)
    weights: list[Weights] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)
    # Where the model's one morph target takes each vertex from there; empty if it leaves them.
    morph: list[Vec] = field(default_factory=list)
    # Linear; one for each vertex, or none.
    colours: list[Vec] = field(default_factory=list)

    def normals(self) -> list[Vec]:
        sums = [Vec() for _ in self.positions]
        for corners in self.triangles:
            a, b, c = (self.positions[corner] for corner in corners)
            for corner in corners:
                sums[corner] += (b - a).cross(c - a)
        return [total.unit() for total in sums]

    def add_rings(self, rings: list[tuple[list[Vec], Weights]]) -> None:
        """Each is counter-clockwise as seen from the next. All are as long, but the first and last are one point."""
        numbered = []
        for points, weights in rings:
            numbered.append([len(self.positions) + at % len(points) for at in range(len(rings[1][0]))])
            self.positions += points
            self.weights += [weights] * len(points)
        for near, far in pairwise(numbered):
            for at in range(len(near)):
                halves = (near[at - 1], near[at], far[at]), (near[at - 1], far[at], far[at - 1])
                self.triangles += [half for half in halves if len(set(half)) == 3]


@dataclass
class Part:
    """A named piece of a model with no skeleton."""

    name: str
    material: Material
    surface: Surface


class Mesh:
    def __init__(self) -> None:
        self.surfaces: dict[Material, Surface] = {}

    def surface(self, material: Material) -> Surface:
        return self.surfaces.setdefault(material, Surface())

    def ball(self, material: Material, joint: str, centre: Vec, radii: Vec, turn: Turn | None = None) -> None:
        rows = 9 if radii.length() > 0.25 else 6 if radii.length() > 0.1 else 4
        rings = []
        for row in range(rows + 1):
            height, width = -math.cos(math.pi * row / rows), math.sin(math.pi * row / rows)
            angles = [math.pi * at / rows for at in range(2 * rows if 0 < row < rows else 1)]
            ring = [
                Vec(radii.x * width * math.sin(it), radii.y * height, radii.z * width * math.cos(it)) for it in angles
            ]
            rings.append(([centre + (turn or Turn()).apply(point) for point in ring], {joint: 1.0}))
        self.surface(material).add_rings(rings)

    def tube(self, material: Material, path: list[tuple[Vec, float, Weights]], sides: int = 8) -> None:
        """Through points, each with its radius and weights."""
        whole = (path[-1][0] - path[0][0]).unit()
        aside = min((X, Y, Z), key=lambda axis: abs(axis.dot(whole)))
        rings = [([path[0][0]], path[0][2])]
        for at, (centre, radius, weights) in enumerate(path):
            ahead = (path[min(at + 1, len(path) - 1)][0] - path[max(at - 1, 0)][0]).unit()
            first = ahead.cross(aside).unit()
            angles = [math.tau * side / sides for side in range(sides)]
            rings.append(
                (
                    [centre + (first * math.cos(it) + ahead.cross(first) * math.sin(it)) * radius for it in angles],
                    weights,
                )
            )
        self.surface(material).add_rings([*rings, ([path[-1][0]], path[-1][2])])

    def limb(self, material: Material, joints: tuple[str, str], points: list[Vec], radii: tuple[float, float]) -> None:
        """A hose that bends softly at the second of three points."""
        (upper, lower), (root, middle, tip), path = joints, points, []
        for along, share in ((-1, 0.0), (-0.35, 0.05), (0, 0.5), (0.35, 0.95), (1, 1.0)):
            centre = middle + ((root if along < 0 else tip) - middle) * abs(along)
            path.append((centre, radii[0] + (radii[1] - radii[0]) * (along + 1) / 2, {upper: 1 - share, lower: share}))
        self.tube(material, path)
