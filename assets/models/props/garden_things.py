"""The garden's plants and loose things. Prefabs and tests rely on their bounds and on their materials' names."""

import math

from garden_stonework import LEAFY, PATINA, SPROUT
from maths import Vec
from palette import BARK, CREAM, GOLD, LEAF, VERDIGRIS, WOOD, WOODS, Finish, mix
from prop import Prop
from solids import box, crag, crescent, lathe, leaf, loft, lump, rectangle, relief, ring, tube

FOLIAGE = Finish("foliage")


def sunlit(_: Vec, normal: Vec) -> int:
    return mix(0x3A7E4A, 0xA2CA5C, 0.42 + normal.y * 0.58)


def tree(p: Prop) -> None:
    p.shade = (0, 1)
    bark = Finish("bark")
    trunk = [(Vec(), 0.34), (Vec(0, 0.5), 0.25), (Vec(0.08, 1.2), 0.21), (Vec(-0.03, 1.9), 0.2), (Vec(0, 3.1), 0.1)]
    p.solid(loft([[it + centre for it in ring(radius, 0, 7)] for centre, radius in trunk]), BARK, bark, 0.12)
    for at in p.around(5, 15):
        root = [Vec(-0.14, 0, 0.15), Vec(0, 0.55, 0.17), Vec(0.14, 0, 0.15)]
        p.solid(loft([root, [Vec(-0.08, 0, 0.42), Vec(0, 0.15, 0.38), Vec(0.08, 0, 0.42)], [Vec(z=0.7)]]), BARK, bark)
        y = p.between(2.75, 3.05)
        p.solid(tube([(Vec(0, 1.5 + at * 0.1), 0.14), (Vec(0, 2.2, 0.6), 0.1), (Vec(0, y, 1.05), 0.06)]), BARK, bark)
        p.solid(lump(p, Vec(0, y, 1.15), Vec(0.85, 0.62, 0.8), 8, 4), sunlit, FOLIAGE)
    p.solid(lump(p, Vec(0, 3.65), Vec(1.3, 0.92, 1.25), 10, 5), sunlit, FOLIAGE)
    p.fit(Vec(-1.979, 0, -1.824), Vec(1.829, 4.5, 1.713))


def bush(p: Prop) -> None:
    p.shade = (0, 0.5)
    p.solid(crag(p, [(0.25, 0), (0.42, 0.3), (0.41, 0.56), (0.26, 0.8), (0, 0.88)], 8, 0.08, 0.03), sunlit, FOLIAGE)
    for _ in p.around(3):
        p.solid(lump(p, Vec(0, 0.27, 0.28), Vec(0.3, 0.27, 0.27), 6, 3), sunlit, FOLIAGE)
        p.solid(leaf(Vec(0, 0.75, 0.05), Vec(0.05, 1, 0.2), 0.13), LEAF, LEAFY)
        p.solid(leaf(Vec(0.25, 0.1, 0.15), Vec(0.5, 0.25, 0.3), 0.15), LEAF, LEAFY)
    for at in p.around(7):
        colour, finish = (0xFF9C89, Finish("petal")) if at % 2 else (CREAM, Finish("white_petal"))
        y, z, pitch = ((0.76, 0.32, 45), (0.6, 0.42, 70))[at % 2]
        with p.at(0, y, z, pitch=pitch):
            star = [it * (0.55 if step % 2 else 1) for step, it in enumerate(ring(0.09, 0.03, 10))]
            p.solid(loft([[Vec(y=-0.06)], star, [Vec(y=0.02)]]), colour, finish)
            p.solid(lathe([(0.028, 0.02), (0, 0.05)], 4), GOLD, Finish("pollen"))
    p.fit(Vec(-0.53, 0, -0.552), Vec(0.555, 1.003, 0.533))


def crate(p: Prop) -> None:
    planks, timber = Finish("planks"), Finish("timber")
    p.solid(box(Vec(), Vec(0.83, 0.83, 0.83)), 0x4A3020, planks)
    for yaw, pitch in ((0, 0), (90, 0), (180, 0), (270, 0), (0, 90), (0, -90)):
        with p.at(yaw=yaw, pitch=pitch), p.at(z=-0.415):
            for at in range(4):
                plank = relief(rectangle(at * 0.19 - 0.375, -0.4, at * 0.19 - 0.195, 0.4), 0.025, 0.008)
                p.solid(plank, p.pick(WOODS), planks)
            with p.at(roll=45):
                p.solid(relief(rectangle(-0.06, -0.55, 0.06, 0.55), 0.06, 0.012), 0x96603A, timber)
    for _ in p.around(4):
        p.solid(box(Vec(0.425, 0, 0.425), Vec(0.13, 0.7, 0.13)), 0x96603A, timber)
        for side in (-1, 1):
            p.solid(box(Vec(0, side * 0.425, 0.425), Vec(0.7, 0.13, 0.13)), 0x96603A, timber)
            p.solid(box(Vec(0.405, side * 0.405, 0.405), Vec(0.19, 0.19, 0.19), 0.02), VERDIGRIS, PATINA)


def barrel(p: Prop) -> None:
    staves = Finish("staves")

    def girth(y: float) -> float:
        return 0.385 - 0.32 * y * y

    def stave(centre: Vec, normal: Vec) -> int:
        return WOOD if abs(normal.y) > 0.9 else WOODS[int(math.atan2(centre.x, centre.z) / math.tau * 12 + 12.5) % 3]

    side = [(girth(y), y) for y in (-0.5, -0.38, -0.15, 0.15, 0.38, 0.5)]
    p.solid(lathe([*side, (0.27, 0.5), (0.26, 0.45)], 12), stave, staves, 0.04)
    for _ in p.around(12, 15):
        seam = [[Vec(-0.008, y, r - 0.001), Vec(0, y, r + 0.003), Vec(0.008, y, r - 0.001)] for r, y in side[1:-1]]
        p.solid(loft([[Vec(0, -0.5, side[0][0] + 0.002)], *seam, [Vec(0, 0.5, side[0][0] + 0.002)]]), BARK, staves)
    for y in (-0.38, -0.15, 0.15, 0.38):
        p.solid(lathe([(girth(it) + 0.018, it) for it in (y - 0.04, y + 0.04)], 12), VERDIGRIS, PATINA)
    with p.at(0.12, 0, 0.06):
        p.solid(lathe([(0.04, 0.45), (0.045, 0.485)], 6), CREAM, Finish("cream", 0.5))
    p.fit(Vec(-0.4, -0.5, -0.4), Vec(0.4, 0.5, 0.4))


def seed(p: Prop) -> None:
    with p.at(roll=25):
        p.solid(crescent(0.25, 0.079, 14), 0xFFE9B0, Finish("seed_glow", 0.35, emission=0xFFDF89))
    p.solid(lump(p, Vec(0.04, -0.02), Vec(0.058, 0.06, 0.058), 6, 3), 0x50A690, SPROUT)
    with p.at(0.04, 0.03, pitch=-90):
        for x in (-0.05, 0.08):
            p.solid(leaf(Vec(), Vec(x, 0, 0.085), 0.05), 0x50A690, SPROUT)
    p.fit(Vec(-0.24, -0.25, -0.079), Vec(0.24, 0.25, 0.079))


PROPS = (tree, bush, crate, barrel, seed)
