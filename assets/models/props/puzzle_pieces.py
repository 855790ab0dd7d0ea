"""What the player works: warm stone and brass, with a cyan glow on whatever matters."""

import math

from masonry import ivy, mossy
from maths import Vec
from palette import (
    BRASS,
    CYAN,
    ENAMEL,
    GLOW,
    LEAF,
    METAL,
    MORTAR,
    OCHRE,
    PALE,
    SAND,
    SOIL,
    TEAL,
    VERDIGRIS,
    WARM_STONES,
    Finish,
    mix,
)
from prop import Prop
from solids import box, circle, crag, crescent, diamond, lathe, leaf, loft, lump, prism, relief, ring, sector, square


def gate(p: Prop) -> None:
    p.inlaid = True
    for at in range(7):
        with p.at(x=(at - 3) * 0.41):
            p.solid(lathe([(0.065, 0.3), (0.065, 3.55)], 4), VERDIGRIS)
            p.solid(lathe([(0, 0), (0.13, 0.28), (0.05, 0.4)], 4), BRASS, METAL)
    for y in (0.65, 1.9, 3.5):
        p.solid(box(Vec(0, y), Vec(2.8, 0.2, 0.16), 0.03), BRASS, METAL)
    with p.at(y=1.9):
        p.solid(prism(circle(0.56, 12), -0.09, 0.09), BRASS, METAL)
        p.solid(prism(circle(0.47, 12), -0.1, 0.1), ENAMEL)
        for _ in p.around(2):
            with p.at(z=-0.102, roll=30):
                p.solid(crescent(0.36, 0.023), CYAN, GLOW)


def gate_frame(p: Prop) -> None:
    p.inlaid = True
    p.shade = (0, 1.2)
    for x in (-1.85, 1.85):
        p.solid(box(Vec(x, 1.8), Vec(0.7, 3.5, 0.8)), MORTAR)
        p.solid(box(Vec(x, 0.3), Vec(0.9, 0.6, 1.2), 0.07), OCHRE)
        for row in range(3):
            size = Vec(0.86 - row % 2 * 0.06, 0.9, 1 - row % 2 * 0.08)
            p.solid(box(Vec(x, 1.05 + row * 0.9), size, 0.06), p.pick(WARM_STONES[:4]))
        p.solid(box(Vec(x, 3.45), Vec(0.9, 0.3, 1.16), 0.05), OCHRE)
    for x in (-1.1, 1.1):
        p.solid(box(Vec(x, 3.95), Vec(2.2, 0.7, 1), 0.06), SAND)
    p.solid(box(Vec(0, 4.41), Vec(4.6, 0.24, 1.14), 0.06), OCHRE)
    p.solid(prism([(-1.5, 4.52), (1.5, 4.52), (0.6, 4.72), (-0.6, 4.72)], -0.45, 0.45), PALE)
    p.solid(prism([(-0.38, 3.605), (0.38, 3.605), (0.58, 4.8), (-0.58, 4.8)], -0.56, 0.56), PALE)
    p.solid(prism(circle(0.42, 10, 0, 4.25), -0.58, 0.58), ENAMEL)
    for _ in p.around(2):
        with p.at(0, 4.27, -0.58, roll=90):
            p.solid(crescent(0.32, 0.02), CYAN, GLOW)
        for x in (-1.85, 1.85):
            with p.at(x, 1.95, -0.46):
                p.solid(relief(diamond(0, 0, 0.2, 0.32), 0.04, 0.02), BRASS, METAL)
                p.solid(relief(diamond(0, 0, 0.1, 0.18), 0.07, 0.03), CYAN, GLOW)
        ivy(p, Vec(1.3, 4.3, -0.53), 0.5, 4)


def plate(p: Prop) -> None:
    p.inlaid = True
    p.solid(lathe([(0.865, 0), (0.85, 0.07), (0.78, 0.11)], 16), BRASS, METAL)
    p.solid(lathe([(0.73, 0.1), (0.69, 0.125)], 16), SAND)
    p.solid(lathe([(0.5, 0.12), (0.49, 0.13)], 16), ENAMEL)
    with p.at(y=0.131, pitch=90):
        p.solid(crescent(0.4, 0.009, 10), CYAN, GLOW)
        for at in range(8):
            with p.at(roll=45 * at):
                p.solid(relief(diamond(0, 0.59, 0.04, 0.07), 0.005), MORTAR)


def lever_base(p: Prop) -> None:
    p.shade = (0, 0.4)
    p.solid(square([(0.35, 0), (0.35, 0.12), (0.28, 0.18)]), OCHRE)
    p.solid(square([(0.27, 0.17), (0.25, 0.46), (0.32, 0.5), (0.32, 0.56), (0.29, 0.59)]), SAND)
    for _ in p.around(4):
        with p.at(0, 0.32, -0.255):
            p.solid(relief(diamond(0, 0, 0.15, 0.13), 0.016), ENAMEL)
            p.solid(relief(diamond(0, 0, 0.085, 0.075), 0.035, 0.02), CYAN, GLOW)
    p.solid(lathe([(0.25, 0.58), (0.22, 0.65), (0.13, 0.7)], 8), BRASS, METAL)


def lever_handle(p: Prop) -> None:
    p.solid(lathe([(0.05, -0.09), (0.1, -0.04), (0.1, 0.04), (0.045, 0.1), (0.035, 0.52), (0.08, 0.58)]), BRASS, METAL)
    p.solid(lathe([(0.05, 0.3), (0.05, 0.48)]), VERDIGRIS, METAL)
    p.solid(lathe([(0.06, 0.57), (0.125, 0.65), (0.125, 0.72), (0.06, 0.8)], 6), CYAN, GLOW)


def lift(p: Prop) -> None:
    p.inlaid = True
    p.solid(square([(1.25, -0.4), (1.46, -0.26), (1.46, -0.03)]), OCHRE)
    for _ in p.around(4):
        p.solid(box(Vec(1.3, -0.15, 1.3), Vec(0.4, 0.3, 0.4), 0.04), BRASS, METAL)
        p.solid(box(Vec(0, -0.15, 1.46), Vec(1.5, 0.07, 0.05)), CYAN, GLOW)
        with p.at(y=-0.04, pitch=90):
            p.solid(relief([(-1.08, 1.1), (1.08, 1.1), (1.08, 1.44), (-1.08, 1.44)], 0.04, 0.03), SAND)
            p.solid(relief([(0.01, 0.01), (1.08, 0.01), (1.08, 1.08), (0.01, 1.08)], 0.03, 0.03), PALE)
    with p.at(y=-0.02, pitch=90):
        p.solid(relief(circle(0.7, 12), 0.018), ENAMEL)
        with p.at(z=-0.019):
            p.solid(crescent(0.5, 0.004), CYAN, GLOW)


def block(p: Prop) -> None:
    p.inlaid = True
    p.shade = (-0.75, 0)
    p.solid(box(Vec(), Vec(1.38, 1.38, 1.38)), OCHRE)
    for _ in p.around(4):
        p.solid(box(Vec(0.61, 0, 0.61), Vec(0.24, 1, 0.24)), SAND)
        for y in (-0.61, 0.61):
            p.solid(box(Vec(0, y, 0.61), Vec(1, 0.24, 0.24)), SAND)
            p.solid(box(Vec(0.58, y * 0.58 / 0.61, 0.58), Vec(0.34, 0.34, 0.34), 0.05), BRASS, METAL)
    for yaw, pitch in ((0, 0), (90, 0), (180, 0), (270, 0), (0, 90)):
        with p.at(yaw=yaw, pitch=pitch), p.at(z=-0.69):
            p.solid(relief(circle(0.43, 8), 0.035, 0.03), ENAMEL)
            with p.at(z=-0.036, roll=30):
                p.solid(crescent(0.28, 0.024, 7), CYAN, GLOW)


def bed(p: Prop) -> None:
    p.inlaid = True
    p.solid(crag(p, [(1.05, 0), (0.95, 0.06), (0.45, 0.09), (0, 0.12)], 10, 0.03, 0.015), SOIL, vary=0.18)
    for at in p.around(12):
        with p.at(pitch=90):
            height = p.between(0.13, 0.165)
            p.solid(relief(sector(0.9, 1.22, -0.25, 0.25), height, 0.04), p.pick(WARM_STONES))
            if at % 2:
                p.solid(relief(diamond(1.03, 0, 0.08, 0.06), height + 0.012), CYAN, GLOW)
    with p.at(y=0.11, pitch=90):
        p.solid(crescent(0.3, 0.02), CYAN, GLOW)


def bloom(p: Prop) -> None:
    p.inlaid = True
    petal = Finish("petal", 0.6, emission=0x4868A0)
    for count, start, y, reach, colour in ((8, 0, 0, 1.6, 0xDCEBFF), (8, 22.5, -0.05, 1.58, 0x7098EC)):
        for _ in p.around(count, start):
            stations = ((0.2, 0.07, 0.42), (0.8, 0.32, 0.26), (1.2, 0.43, 0.13), (1.45, 0.27, 0.06))
            rings = [
                [Vec(-half, y - 0.03, z), Vec(0, y, z), Vec(half, y - 0.03, z), Vec(0, y - deep, z)]
                for z, half, deep in stations
            ]

            def paint(centre: Vec, _: Vec, tip: int = colour) -> int:
                return mix(0x7FB5F0, tip, math.hypot(centre.x, centre.z) - 0.1)

            p.solid(loft([*rings, [Vec(0, y - 0.01, reach)]]), paint, petal)
    p.solid(lathe([(0.42, -0.1), (0.42, -0.01), (0.34, 0.005)], 8), CYAN, GLOW)
    p.solid(lathe([(0.2, -0.69), (0.3, -0.52), (0.6, -0.3)], 8), TEAL)
    for _ in p.around(6):
        p.solid(leaf(Vec(0, -0.55, 0.2), Vec(0, -0.36, 1.15), 0.45), TEAL)


def stem(p: Prop) -> None:
    for strand in p.around(3):
        rings = []
        for row in range(9):
            angle = math.tau * row / 8
            rings.append([it + Vec(math.sin(angle), 0, math.cos(angle)) * 0.105 for it in ring(0.12, row / 4, 5)])
        p.solid(loft(rings), (TEAL, 0x4FAA78, 0x2B7C78)[strand])
        y = 0.25 + strand * 0.6
        p.solid(leaf(Vec(0, y, 0.1), Vec(0, y + 0.35, 0.85), 0.42), 0x55B583)


def shrine(p: Prop) -> None:
    p.shade = (0, 0.8)
    p.solid(square([(0.6, 0), (0.6, 0.14), (0.55, 0.19)]), OCHRE)
    p.solid(square([(0.44, 0.18), (0.42, 0.32), (0.29, 0.4), (0.25, 0.9), (0.47, 1.04), (0.47, 1.15)]), SAND)
    p.solid(square([(0.305, 0.47), (0.275, 0.85)]), ENAMEL)
    p.solid(lathe([(0.1, 1.14), (0.2, 1.23)]), BRASS, METAL)
    for _ in p.around(4):
        p.solid(box(Vec(0.35, 1.45, 0.35), Vec(0.14, 0.66, 0.14), 0.025), PALE)
        with p.at(0, 0.67, -0.3, roll=90):
            p.solid(crescent(0.15, 0.03, 6), CYAN, GLOW)
    p.solid(square([(0.45, 1.75), (0.6, 1.79), (0.6, 1.84), (0.3, 1.94), (0.09, 2.08)]), VERDIGRIS)
    p.solid(lathe([(0.05, 2.06), (0.1, 2.12), (0, 2.2)], 6), BRASS, METAL)
    p.solid(lump(p, Vec(0.42, 0.19, -0.3), Vec(0.16, 0.08, 0.24)), mossy(LEAF))


def fruit(p: Prop) -> None:
    skin = Finish("skin", 0.3, emission=0x600C14)
    half = [(0.1, -0.13), (0.195, -0.02), (0.225, 0.07), (0.19, 0.15), (0.11, 0.175), (0.05, 0.15)]
    outline = [(0, -0.22), *half, (0, 0.1), *((-x, y) for x, y in reversed(half))]
    layers = ((0.5, -0.115), (0.87, -0.06), (1, 0), (0.87, 0.06), (0.5, 0.115))
    rings = [[Vec(x * scale, y * scale, z) for x, y in outline] for scale, z in layers]
    p.solid(loft([[Vec(z=-0.135)], *rings, [Vec(z=0.135)]]), 0xE8303E, skin)
    p.solid(lathe([(0.012, 0.08), (0.018, 0.21)], 4), TEAL)
    with p.at(y=0.18, pitch=-50):
        p.solid(leaf(Vec(), Vec(0.18, 0.03, 0.05), 0.1), LEAF)


PROPS = (gate, gate_frame, plate, lever_base, lever_handle, lift, block, bed, bloom, stem, shrine, fruit)
