"""The garden's ruins. Prefabs and tests rely on their bounds and on their materials' names."""

import math

from masonry import ivy
from maths import Vec
from palette import BRASS, LEAF, MOSS, OCHRE, PALE, SAND, TERRACOTTA, VERDIGRIS, Finish, mix
from prop import Prop
from solids import Pair, box, crag, crescent, lathe, leaf, loft, lump, relief, ring, sector, tube

OCHRE_STONE, SANDSTONE, PALE_STONE = Finish("ochre_stone"), Finish("sandstone"), Finish("pale_stone")
MOSSY, LEAFY, PATINA = Finish("moss"), Finish("leaf", 0.6), Finish("verdigris", 0.55)
SPROUT = Finish("sprout_glow", emission=0x6FE7BF)


def arch(p: Prop) -> None:
    p.shade = (0, 1)
    for x in (-1.6, 1.6):
        p.solid(box(Vec(x, 0.2), Vec(0.8, 0.4, 0.8), 0.05), OCHRE, OCHRE_STONE)
        p.solid(box(Vec(x, 2), Vec(0.78, 0.2, 0.78), 0.04), OCHRE, OCHRE_STONE)
        for row in range(3):
            stone = box(Vec(x + p.wobble(0.015), 0.65 + row / 2), Vec(0.64, 0.5, 0.68), 0.04)
            p.solid(stone, mix(SAND, OCHRE, p.between(0, 0.4)), SANDSTONE)
    for at in range(9):
        colour, finish = (OCHRE, OCHRE_STONE) if at == 4 else (SAND, SANDSTONE) if at % 2 else (PALE, PALE_STONE)
        inner, outer, half = (1.22, 2, 0.37) if at == 4 else (1.28, p.between(1.8, 1.87), 0.34)
        outline = sector(inner, outer, math.pi * at / 9, math.pi * (at + 1) / 9)
        with p.at(0, 2.1, 0.04 - half):
            face = relief(outline, 0.04, 0.04)[1]
            base = [Vec(x, y) for x, y in outline]
            back = Vec(z=2 * half - 0.08)
            rings = [face, base, [it + back for it in base], [it + back + Vec(z=0.08) for it in face]]
            p.solid(loft(rings), colour, finish)
    for _ in p.around(2):
        with p.at(0, 3.68, -0.372, roll=60):
            p.solid(crescent(0.18, 0.025), 0x50A690, SPROUT)
        ivy(p, Vec(-1.5, 2.9, -0.36), 1.6, 8, LEAFY, 0.25)
        with p.at(y=2.1, roll=42):
            p.solid(lump(p, Vec(0, 1.8), Vec(0.36, 0.11, 0.36), 6), MOSS, MOSSY)
    p.fit(Vec(-2, 0, -0.4), Vec(2, 4, 0.4))


def pillar(p: Prop) -> None:
    p.shade = (0, 0.8)
    p.solid(box(Vec(0, 0.12), Vec(0.8, 0.24, 0.8), 0.035), OCHRE, OCHRE_STONE)
    p.solid(box(Vec(0, 2.89), Vec(0.8, 0.22, 0.8), 0.035), OCHRE, OCHRE_STONE)
    p.solid(lathe([(0.385, 0.24), (0.385, 0.32), (0.3, 0.42)], 10), SAND, SANDSTONE)
    p.solid(lathe([(0.28, 2.58), (0.385, 2.73), (0.385, 2.79)], 10), SAND, SANDSTONE)
    for drum in range(3):
        low, radius = 0.4 + drum * 0.72, 0.315 - drum * 0.014
        rings = [
            [
                Vec(it.x * flute, y, it.z * flute)
                for at, it in enumerate(ring(r, y, 16))
                for flute in [1 - at % 2 * 0.15]
            ]
            for r, y in ((radius - 0.03, low), (radius, low + 0.03), (radius - 0.012, low + 0.72))
        ]
        p.solid(loft([[Vec(y=low)], *rings, [Vec(y=low + 0.72)]]), mix(PALE, SAND, drum % 2 * 0.4), PALE_STONE, 0.03)
    p.solid(lathe([(0.305, 2.5), (0.305, 2.6)], 10), VERDIGRIS, PATINA)
    p.solid(lump(p, Vec(0.2, 0.25, -0.2), Vec(0.17, 0.09, 0.17)), MOSS, MOSSY)
    with p.at(yaw=20):
        ivy(p, Vec(0, 1.7, -0.32), 1.2, 8, LEAFY, 0.17)


def nearer(outline: list[Pair], site: Vec, other: Vec, gap: float) -> list[Pair]:
    """The part of an outline that is nearer to the site than to the other."""
    towards, kept = (other - site).unit(), []
    points = [Vec(x, y) for x, y in outline]
    beyond = [(it - (site + other) * 0.5).dot(towards) + gap for it in points]
    for at, point in enumerate(points):
        if beyond[at - 1] * beyond[at] < 0:
            kept.append(point + (points[at - 1] - point) * (beyond[at] / (beyond[at] - beyond[at - 1])))
        if beyond[at] <= 0:
            kept.append(point)
    return [(it.x, it.y) for it in kept]


def paving(p: Prop) -> None:
    p.inlaid = True
    sites = [
        Vec(-1.6 + column * 0.8 + (row % 2 - 0.5) * 0.3 + p.wobble(0.2), -1.67 + row * 0.667 + p.wobble(0.2))
        for row in range(6)
        for column in range(5)
    ]
    kinds = ((PALE, PALE_STONE), (SAND, SANDSTONE), (0xDFBFA0, SANDSTONE), (SAND, SANDSTONE), (0xD0A272, OCHRE_STONE))
    for at, site in enumerate(sites):
        outline: list[Pair] = [(-2, -2), (2, -2), (2, 2), (-2, 2)]
        for other in sites:
            if other != site:
                outline = nearer(outline, site, other, 0.028)
        corners = [Vec(x, y) for x, y in outline]
        worn = [
            corner + (beside - corner).unit() * min(0.07, (beside - corner).length() * 0.3)
            for index, corner in enumerate(corners)
            for beside in (corners[index - 1], corners[(index + 1) % len(corners)])
        ]
        top = [it + (site - it).unit() * 0.03 - Vec(z=0.03) for it in worn]
        colour, finish = kinds[at if at < 5 else int(p.between(0, 5))]
        with p.at(pitch=90):
            stone = loft([[it for it in corners for _ in range(2)], top])
            p.solid([list(dict.fromkeys(face)) for face in stone], colour, finish)


def rock(p: Prop) -> None:
    p.shade = (0, 0.5)
    boulder = Finish("boulder")
    profile = [(0.38, 0), (0.52, 0.22), (0.48, 0.5), (0.28, 0.72), (0, 0.76)]
    p.solid(crag(p, profile, 7, 0.1, 0.04), 0xBFAA9E, boulder, 0.1)
    for x, z, size in ((0.5, 0.2, 0.17), (0.3, 0.42, 0.1)):
        with p.at(x, 0, z):
            p.solid(crag(p, [(size * 0.8, 0), (size, size * 0.6), (size * 0.5, size * 1.2)], 5, 0.1), 0xB09C92, boulder)
    with p.at(-0.08, 0.62, roll=12):
        p.solid(crag(p, [(0.33, 0), (0.3, 0.1), (0, 0.18)], 7, 0.15, 0.02), MOSS, MOSSY)
    p.fit(Vec(-0.525, 0, -0.468), Vec(0.632, 0.78, 0.501))


def lantern(p: Prop) -> None:
    p.shade = (0, 0.4)
    brass, dark = Finish("brass", 0.42, 1), Finish("dark", 0.45)
    with p.at(yaw=30):
        foot = [(0.26, 0), (0.26, 0.1), (0.19, 0.16), (0.16, 0.38), (0.2, 0.42), (0.18, 0.5)]
        p.solid(lathe(foot, 6), SAND, SANDSTONE)
        post = [(0.11, 0.48), (0.06, 0.66), (0.042, 1.8), (0.08, 1.88), (0.17, 1.95)]
        p.solid(lathe(post, 6), VERDIGRIS, PATINA)
        for y in (0.66, 1.72):
            p.solid(lathe([(0.05, y), (0.08, y + 0.03), (0.05, y + 0.06)], 6), BRASS, brass)
        p.solid(lathe([(0.02, 2.33), (0.045, 2.365), (0, 2.4)], 6), BRASS, brass)
        p.solid(lathe([(0.135, 1.96), (0.18, 2.24)], 6), 0xBF9860, Finish("lamp_glow", emission=0xFFD189))
        p.solid(lathe([(0.17, 1.945), (0.17, 1.975)], 6), 0x32374A, dark)
        for low, high in zip(ring(0.145, 1.96, 6), ring(0.19, 2.24, 6), strict=True):
            p.solid(tube([(low, 0.015), (high, 0.015)], 3), 0x32374A, dark)
        roof = [(0.3, 2.22), (0.3, 2.245), (0.15, 2.29), (0.04, 2.35)]
        p.solid(lathe(roof, 6), TERRACOTTA, Finish("terracotta", 0.75))
    vine = [Vec(0.068 * math.sin(at * 1.1), 0.55 + at * 0.07, 0.068 * math.cos(at * 1.1)) for at in range(15)]
    p.solid(tube([(it, 0.014) for it in vine], 3), MOSS, LEAFY)
    for it in vine[1::2]:
        p.solid(leaf(it, Vec(it.x * 3, it.y + 0.07, it.z * 3), 0.09), LEAF, LEAFY)


PROPS = (arch, pillar, paving, rock, lantern)
