"""The gardener's hoe, in the space of the joint `hand.r`."""

from carving import crescent, facet, lathe
from maths import Vec, Y, arc, euler
from shapes import Material, Mesh, Part, Surface

WOOD, WRAP = Material("wood", 0xA9703C, 0.75), Material("wrap", 0x3FA7A0, 0.8)
BRASS = Material("brass", 0xE8B952, 0.35, 0.6)
EDGE = Material("edge_glow", 0x4FDCF5, glows=True, radiance=0.8)

GRIP = Vec(0, -0.03, 0)
# Up and outwards, to clear the ground and the head as the arm swings.
AIM = euler(0.14, -0.2)


def along(distance: float, up: float = 0) -> Vec:
    return GRIP + AIM.apply(Vec(0, up, -distance))


def build() -> list[Part]:
    mesh, lying = Mesh(), arc(Y, along(1) - GRIP)
    for material, profile in (
        (WOOD, [(-0.2, 0.02), (0.3, 0.021), (0.72, 0.025)]),
        (WRAP, [(-0.1, 0.027), (0.15, 0.027)]),
        (BRASS, [(-0.25, 0.018), (-0.22, 0.037), (-0.18, 0.025)]),
        (BRASS, [(0.15, 0.032), (0.175, 0.032)]),
        (BRASS, [(0.62, 0.029), (0.72, 0.038), (0.76, 0.024)]),
    ):
        lathe(mesh.surface(material), "", GRIP, profile, turn=lying)
    neck = [(along(0.74), 0.02), (along(0.8, -0.005), 0.018), (along(0.87, -0.07), 0.016)]
    mesh.tube(BRASS, [(point, radius, {}) for point, radius in neck], 6)
    centre, tilt = along(0.795, 0.005), AIM * euler(0.8)
    crescent(mesh.surface(BRASS), "", centre, Vec(0.205, 0.125, 0.045), tilt, 1.9)
    crescent(mesh.surface(EDGE), "", centre, Vec(0.23, 0.06, 0.016), tilt, 1.8)
    mesh.ball(EDGE, "", along(0.69, 0.033), Vec(0.02, 0.02, 0.02))
    facet(mesh, BRASS, EDGE)
    return [Part(it.name, it, Surface(own.positions, [], own.triangles)) for it, own in mesh.surfaces.items()]
