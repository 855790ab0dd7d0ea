"""The thornling: a bramble scarecrow with a pumpkin for a head, on the gardener's skeleton."""

import math
from itertools import pairwise

from carving import facet, lathe, spike
from gardener import at
from maths import Vec, Y, Z, about, arc, euler
from rig import SIDES
from shapes import Material, Mesh, Surface

BRAMBLE, RAGS = Material("bramble", 0x47203F, 0.8), Material("rags", 0x86285A, 0.9)
THORN, STRAW = Material("thorn", 0xF2708A, 0.5), Material("straw", 0xE9C25E, 0.9)
PUMPKIN, CHAR = Material("pumpkin", 0xE2601A, 0.55), Material("char", 0x24090F, 1)
EMBER = Material("eye_glow", 0xFFA51E, glows=True, radiance=1.6)

HEAD, HEAD_RADII = Vec(0, 1.07, 0), Vec(0.265, 0.19, 0.235)
GOLDEN_ANGLE = 2.39996


def add_pumpkin(surface: Surface) -> None:
    rings, rows, sides = [], 7, 20
    for row in range(rows + 1):
        height, width = -math.cos(math.pi * row / rows), math.sin(math.pi * row / rows)
        ring = []
        for side in range(sides if 0 < row < rows else 1):
            angle, radius = math.tau * side / sides, width * (0.89 if side % 2 else 1)
            point = Vec(HEAD_RADII.x * math.sin(angle), 0, HEAD_RADII.z * math.cos(angle)) * radius
            ring.append(HEAD + point + Y * (HEAD_RADII.y * height * (1 if 0 < row < rows else 0.8)))
        rings.append((ring, {"head": 1.0}))
    surface.add_rings(rings)


def add_cut(surface: Surface, corners: list[Vec], lift: float) -> None:
    """Lays a triangle on the face."""
    a, b, c = corners if (corners[1] - corners[0]).cross(corners[2] - corners[0]).z < 0 else corners[::-1]
    first = len(surface.positions)
    for point in (a, b, c, (a + b) * 0.5, (b + c) * 0.5, (c + a) * 0.5):
        depth = HEAD_RADII.z * math.sqrt(1 - (point.x / HEAD_RADII.x) ** 2 - (point.y / HEAD_RADII.y) ** 2)
        surface.positions.append(HEAD + point - Z * (depth + lift))
        surface.weights.append({"head": 1.0})
    surface.triangles += [(first + i, first + j, first + k) for i, j, k in ((0, 3, 5), (3, 1, 4), (5, 4, 2), (3, 4, 5))]


def add_head(mesh: Mesh) -> None:
    add_pumpkin(mesh.surface(PUMPKIN))
    grin = [(0.0, -0.075), (0.045, -0.048), (0.08, -0.066), (0.115, -0.036), (0.175, -0.022)]
    chin = [(0.0, -0.128), (0.04, -0.104), (0.075, -0.122), (0.115, -0.088), (0.16, -0.05)]
    for _, sign in SIDES:
        socket = [Vec(0.015 * sign, 0.015), Vec(0.19 * sign, 0.112), Vec(0.14 * sign, -0.022)]
        middle = (socket[0] + socket[1] + socket[2]) * (1 / 3)
        add_cut(mesh.surface(CHAR), socket, 0.002)
        add_cut(mesh.surface(EMBER), [middle + (it - middle) * 0.62 for it in socket], 0.008)
        lips = [(Vec(x * sign, y), Vec(u * sign, v)) for (x, y), (u, v) in zip(grin, chin, strict=True)]
        inner = [(top * 0.72 + low * 0.28, top * 0.28 + low * 0.72) for top, low in lips]
        for material, strip, lift in ((CHAR, lips, 0.002), (EMBER, inner, 0.007)):
            for (top, low), (next_top, next_low) in pairwise(strip):
                add_cut(mesh.surface(material), [top, low, next_top], lift)
                add_cut(mesh.surface(material), [low, next_low, next_top], lift)
    stalk = [(Vec(0, 1.2, 0), 0.06), (Vec(0, 1.3, 0.01), 0.034), (Vec(0.04, 1.38, 0.05), 0.024)]
    stalk.append((Vec(0.12, 1.39, 0.1), 0.005))
    mesh.tube(BRAMBLE, [(point, radius, {"head" if point.y < 1.26 else "sprout": 1.0}) for point, radius in stalk], 5)
    for thorn in range(7):
        turn, rise = euler(yaw=math.tau * thorn / 7), Vec(0, 0.17 - 0.05 * (thorn % 2), 0.09)
        spike(mesh.surface(BRAMBLE), "head", turn.apply(Vec(0, 1.21, 0.11)), turn.apply(rise), 0.04)


def add_thorns(mesh: Mesh, joint: str, start: Vec, end: Vec, count: int, length: float) -> None:
    """In a spiral round a line, and measured from that."""
    for thorn in range(count):
        out = (arc(Y, end - start) * about(Y, thorn * GOLDEN_ANGLE)).apply(Vec(1, -0.2, 0))
        spike(mesh.surface(THORN), joint, start + (end - start) * ((thorn + 0.5) / count), out * length, length * 0.26)


def add_fringe(surface: Surface, joint: str, foot: Vec, rise: Vec, count: int, radius: float) -> None:
    for tuft in range(count):
        turn = euler(yaw=math.tau * tuft / count)
        spike(surface, joint, turn.apply(foot), turn.apply(rise) * (0.75 + 0.4 * (tuft * 0.618 % 1)), radius, 3)


def add_trunk(mesh: Mesh) -> None:
    for strand in range(3):
        path = []
        for level, joint in enumerate(("hips", "hips", "spine", "spine", "chest")):
            point = euler(yaw=math.tau * strand / 3 + 0.9 * level).apply(Vec(0, 0.5 + 0.065 * level, 0.045))
            path.append((point, 0.038, {joint: 1.0}))
        mesh.tube(BRAMBLE, path, 5)
    lathe(mesh.surface(RAGS), "chest", at("chest"), [(-0.04, 0.1), (0.08, 0.18), (0.15, 0.07)], Vec(1.1, 1, 0.75))
    lathe(mesh.surface(RAGS), "hips", at("hips"), [(-0.06, 0.15), (0.04, 0.09)], Vec(1.1, 1, 0.85))
    lathe(mesh.surface(STRAW), "hips", at("hips"), [(0.02, 0.105), (0.05, 0.1)], Vec(1.1, 1, 0.85))
    add_fringe(mesh.surface(RAGS), "hips", Vec(0, 0.52, 0.09), Vec(0, -0.18, 0.09), 9, 0.055)
    add_fringe(mesh.surface(STRAW), "chest", Vec(0, 0.89, 0.05), Vec(0, -0.06, 0.19), 14, 0.034)
    for height in (0.72, 0.79):
        spike(mesh.surface(THORN), "chest", Vec(0, height, 0.07), Vec(0, 0.03, 0.17), 0.035)


def add_club(mesh: Mesh) -> None:
    elbow, way = at("forearm.r"), (at("hand.r") - at("forearm.r")).unit()
    profile = [(0.04, 0.035), (0.2, 0.055), (0.36, 0.1), (0.46, 0.105), (0.53, 0.05)]
    lathe(mesh.surface(BRAMBLE), "forearm.r", elbow, profile, turn=arc(Y, way), sides=7)
    lathe(mesh.surface(STRAW), "forearm.r", elbow, [(0.12, 0.053), (0.18, 0.06)], turn=arc(Y, way), sides=7)
    add_thorns(mesh, "forearm.r", elbow + way * 0.29, elbow + way * 0.52, 13, 0.19)


def build() -> Mesh:
    mesh = Mesh()
    add_head(mesh)
    add_trunk(mesh)
    add_club(mesh)
    for side, sign in SIDES:
        arm, forearm, hand, thigh, shin, foot = (
            name + side for name in ("upper_arm", "forearm", "hand", "thigh", "shin", "foot")
        )
        mesh.ball(BRAMBLE, arm, at(arm), Vec(0.056, 0.056, 0.056))
        spike(mesh.surface(THORN), arm, at(arm), Vec(0.15 * sign, 0.09, 0), 0.04)
        mesh.limb(BRAMBLE, (arm, forearm), [at(arm), at(forearm), at(hand)], (0.036, 0.028))
        mesh.limb(BRAMBLE, (thigh, shin), [at(thigh), at(shin), at(foot)], (0.048, 0.03))
        add_thorns(mesh, arm, at(arm), at(forearm), 3, 0.085)
        add_thorns(mesh, shin, at(shin), at(foot), 4, 0.09)
        spike(mesh.surface(THORN), shin, at(shin), Vec(0, 0.05, -0.12), 0.034)
        lathe(mesh.surface(BRAMBLE), foot, at(foot), [(-0.085, 0.06), (0.02, 0.032)], sides=6)
        for yaw, length in ((-0.55, 0.17), (0, 0.2), (0.55, 0.17), (math.pi, 0.12)):
            spike(mesh.surface(BRAMBLE), foot, at(foot) - Y * 0.05, euler(-0.2, yaw).apply(Z * -length), 0.038)
    for spread in (-0.06, 0, 0.06):
        spike(mesh.surface(THORN), "hand.l", at("hand.l"), Vec(-0.01, -0.16, spread), 0.024)
    mesh.ball(STRAW, "hand.l", at("hand.l"), Vec(0.045, 0.035, 0.045))
    facet(mesh, PUMPKIN, BRAMBLE, RAGS, THORN, STRAW)
    return mesh
