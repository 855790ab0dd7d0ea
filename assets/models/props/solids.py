"""Closed solids as lists of polygons. An outline lies in the XY plane, and a relief rises from it towards -Z."""

import math
from collections.abc import Sequence
from itertools import pairwise

from maths import Vec, X, Y, Z
from prop import Polygon, Prop, centre_of

Pair = tuple[float, float]
Solid = list[Polygon]


def loft(rings: list[Polygon], loop: bool = False) -> Solid:
    """Skins rings of one length, and caps the ends or joins them. An end may be a single point."""
    sides = max(len(ring) for ring in rings)
    faces = [] if loop else [cap for cap in (rings[0][::-1], rings[-1]) if len(cap) > 2]
    for near, far in pairwise(rings + rings[:1] * loop):
        for at in range(sides):
            quad = (near[(at - 1) % len(near)], near[at % len(near)], far[at % len(far)], far[(at - 1) % len(far)])
            faces.append(list(dict.fromkeys(quad)))
    return faces


def ring(radius: float, y: float, sides: int, twist: float = 0) -> Polygon:
    """With no twist and an even count, a flat side faces the front."""
    angles = [math.tau * (at + 0.5 + twist) / sides for at in range(sides if radius else 1)]
    return [Vec(radius * math.sin(it), y, radius * math.cos(it)) for it in angles]


def lathe(profile: Sequence[Pair], sides: int = 8, loop: bool = False) -> Solid:
    """Turns radii and heights about +Y."""
    return loft([ring(radius, y, sides) for radius, y in profile], loop)


def square(profile: Sequence[Pair]) -> Solid:
    """A four-sided lathe, by half widths."""
    return lathe([(half * math.sqrt(2), y) for half, y in profile], 4)


def box(centre: Vec, size: Vec, bevel: float = 0) -> Solid:
    x, y, z = (size * 0.5).numbers()
    signs = ((1, 1), (1, -1), (-1, -1), (-1, 1))
    if not bevel:
        return loft([[centre + Vec(a * x, level, b * z) for a, b in signs] for level in (-y, y)])
    sides = [Vec(a * (x - bevel * it), 0, b * (z - bevel * (not it))) for a, b in signs for it in (a == b, a != b)]
    ends = [Vec(a * (x - bevel), 0, b * (z - bevel)) for a, b in signs for _ in range(2)]
    levels = ((ends, -y), (sides, bevel - y), (sides, y - bevel), (ends, y))
    faces = loft([[centre + it + Y * level for it in points] for points, level in levels])
    return [list(dict.fromkeys(face)) for face in faces]


def rectangle(left: float, bottom: float, right: float, top: float) -> list[Pair]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def circle(radius: float, sides: int, x: float = 0, y: float = 0) -> list[Pair]:
    return [(x + it.x, y + it.z) for it in ring(radius, 0, sides)]


def diamond(x: float, y: float, wide: float, high: float) -> list[Pair]:
    return [(x - wide, y), (x, y - high), (x + wide, y), (x, y + high)]


def sector(inner: float, outer: float, start: float, end: float) -> list[Pair]:
    corners = ((inner, start), (outer, start), (outer, end), (inner, end))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for radius, angle in corners]


def relief(outline: Sequence[Pair], depth: float, bevel: float = 0) -> Solid:
    base = [Vec(x, y, 0) for x, y in outline]
    middle, top = centre_of(base), []
    for at, corner in enumerate(base):
        inwards = ((base[at - 1] - corner).unit() + (base[(at + 1) % len(base)] - corner).unit()).unit()
        top.append(corner + inwards * min(bevel * 1.4, (middle - corner).length() / 2) - Z * depth)
    return loft([base, top])


def prism(outline: Sequence[Pair], front: float, back: float) -> Solid:
    return loft([[Vec(x, y, z) for x, y in outline] for z in (front, back)])


def moulding(profile: Sequence[Pair], left: float, right: float) -> Solid:
    """Runs half depths and heights along X, the same on both faces."""
    outline = [*profile, *((-z, y) for z, y in reversed(profile))]
    return loft([[Vec(x, y, z) for z, y in outline] for x in (left, right)])


def crescent(radius: float, depth: float, steps: int = 8) -> Solid:
    """Ridged on both faces, with its horns towards +X."""
    rings = []
    for step in range(steps + 1):
        angle = math.radians(42 + 276 * step / steps)
        outwards, width = Vec(math.cos(angle), math.sin(angle), 0), 0.56 * math.sin(math.pi * step / steps)
        outer, inner = outwards * radius, outwards * (radius * (1 - width))
        middle, ridge = (outer + inner) * 0.5, Z * (depth * math.sqrt(abs(width) / 0.56))
        rings.append([outer, middle + ridge, inner, middle - ridge] if 0 < step < steps else [outer])
    return loft(rings)


def tube(path: Sequence[tuple[Vec, float]], sides: int = 5) -> Solid:
    whole = (path[-1][0] - path[0][0]).unit()
    aside, rings = min((X, Y, Z), key=lambda axis: abs(axis.dot(whole))), []
    for at, (centre, radius) in enumerate(path):
        ahead = (path[min(at + 1, len(path) - 1)][0] - path[max(at - 1, 0)][0]).unit()
        first = ahead.cross(aside).unit()
        rings.append([centre + first * it.x + ahead.cross(first) * it.z for it in ring(radius, 0, sides)])
    return loft(rings)


def leaf(root: Vec, tip: Vec, width: float) -> Solid:
    along = tip - root
    aside = along.cross(Y).unit() * (width / 2)
    middle, keel = root + along * 0.45, aside.cross(along.unit()) * 0.4
    return loft([[root], [middle + aside + keel, middle - keel * 0.3, middle - aside + keel], [tip]])


def triangulated(solid: Solid) -> Solid:
    return [[face[0], face[at - 1], face[at]] for face in solid for at in range(2, len(face))]


def crag(prop: Prop, profile: Sequence[Pair], sides: int, rough: float, lift: float = 0) -> Solid:
    """A lathe of uneven triangles. Its first and last rings stay level."""
    rings = []
    for row, (radius, y) in enumerate(profile):
        rise = lift * (0 < row < len(profile) - 1)
        points = [(it, 1 + prop.wobble(rough)) for it in ring(radius, y, sides, row / 2)]
        rings.append([Vec(it.x * scale, y + prop.wobble(rise), it.z * scale) for it, scale in points])
    faces = loft(rings)
    caps = sum(len(it) > 2 for it in (rings[0], rings[-1]))
    fans = [[centre_of(cap), cap[at - 1], it] for cap in faces[:caps] for at, it in enumerate(cap)]
    return fans + [half for it in faces[caps:] for half in ([it] if len(it) == 3 else [it[1:], [it[3], *it[:2]]])]


def lump(prop: Prop, centre: Vec, radii: Vec, sides: int = 5, rows: int = 2) -> Solid:
    angles = [math.pi * row / (rows + 1) for row in range(1, rows + 1)]
    faces = crag(prop, [(0, -0.9), *((math.sin(it), -math.cos(it)) for it in angles), (0, 0.9)], sides, 0.12, 0.1)
    return [[centre + Vec(it.x * radii.x, it.y * radii.y, it.z * radii.z) for it in face] for face in faces]
