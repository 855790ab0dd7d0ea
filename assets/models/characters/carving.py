"""Hard solids, each on one joint: turned shapes, blocks, spikes and crescents."""

import math

from maths import Turn, Vec, Y, arc
from shapes import Material, Mesh, Surface

# Heights from the bottom up, each with a radius.
Profile = list[tuple[float, float]]
ROUND, UPRIGHT = Vec(1, 1, 1), Turn()
BLOCK: Profile = [(-1, 0.7), (-0.6, 1), (0.6, 1), (1, 0.7)]
DOME: Profile = [(0, 1), (0.45, 0.92), (0.82, 0.6), (1, 0.2)]


def lathe(
    surface: Surface,
    joint: str,
    centre: Vec,
    profile: Profile,
    radii: Vec = ROUND,
    turn: Turn = UPRIGHT,
    sides: int = 8,
) -> None:
    """A side, not an edge, faces +Z."""
    angles = [math.tau * (side + 0.5) / sides for side in range(sides)]
    rings = [
        [Vec(radii.x * radius * math.sin(it), radii.y * height, radii.z * radius * math.cos(it)) for it in angles]
        for height, radius in profile
    ]
    rings = [[Y * (radii.y * profile[0][0])], *rings, [Y * (radii.y * profile[-1][0])]]
    surface.add_rings([([centre + turn.apply(point) for point in ring], {joint: 1.0}) for ring in rings])


def spike(surface: Surface, joint: str, foot: Vec, rise: Vec, radius: float, sides: int = 4) -> None:
    turn = arc(Y, rise)
    angles = [math.tau * side / sides for side in range(sides)]
    ring = [foot + turn.apply(Vec(math.sin(it), 0, math.cos(it))) * radius for it in angles]
    surface.add_rings([(points, {joint: 1.0}) for points in ([foot], ring, [foot + rise])])


def crescent(surface: Surface, joint: str, centre: Vec, size: Vec, turn: Turn = UPRIGHT, sweep: float = 2.2) -> None:
    """Its horns point up. `size` has its outer radius, its breadth and its thickness."""
    rings, steps = [], 12
    for step in range(steps + 1):
        share = 2 * step / steps - 1
        out, fullness = Vec(math.sin(share * sweep), -math.cos(share * sweep), 0), 1 - share**2
        ridge, half = out * (size.x - 0.6 * size.y * fullness), Vec(0, 0, size.z * fullness / 2)
        ring = [out * size.x, ridge - half, out * (size.x - size.y * fullness), ridge + half]
        rings.append(([centre + turn.apply(it) for it in ring[: 4 if fullness else 1]], {joint: 1.0}))
    surface.add_rings(rings)


def facet(mesh: Mesh, *materials: Material) -> None:
    """Gives each triangle corners of its own, so that it is shaded flat."""
    for material in materials:
        smooth = mesh.surface(material)
        corners = [corner for triangle in smooth.triangles for corner in triangle]
        mesh.surfaces[material] = Surface(
            [smooth.positions[corner] for corner in corners],
            [smooth.weights[corner] for corner in corners],
            [(first, first + 1, first + 2) for first in range(0, len(corners), 3)],
        )
