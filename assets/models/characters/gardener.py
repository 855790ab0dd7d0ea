"""The gardener's body: a small robot with a sprout on its head."""

from maths import Vec, euler
from rig import SIDES, Skeleton
from shapes import Material, Mesh

TEAL, CREAM = Material("teal", 0x3FA7A0, 0.45), Material("cream", 0xF1E8D2, 0.5)
DARK, EYES = Material("dark", 0x232838, 0.3), Material("eye_glow", 0x9DF5FF, glows=True)
CLAY, BRASS = Material("terracotta", 0xD2693C, 0.8), Material("brass", 0xD9A94A, 0.35, 1)
LEAF = Material("leaf", 0x74B843)

SKELETON: Skeleton = {
    "root": (None, Vec()),
    "hips": ("root", Vec(0, 0.54, 0)),
    "spine": ("hips", Vec(0, 0.62, 0)),
    "chest": ("spine", Vec(0, 0.74, 0)),
    "head": ("chest", Vec(0, 0.9, 0)),
    "sprout": ("head", Vec(0, 1.26, 0)),
}
for side, sign in SIDES:
    SKELETON |= {
        "upper_arm" + side: ("chest", Vec(0.2 * sign, 0.81, 0)),
        "forearm" + side: ("upper_arm" + side, Vec(0.25 * sign, 0.66, 0.015)),
        "hand" + side: ("forearm" + side, Vec(0.28 * sign, 0.52, 0)),
        "thigh" + side: ("hips", Vec(0.1 * sign, 0.52, 0)),
        "shin" + side: ("thigh" + side, Vec(0.1 * sign, 0.3, -0.03)),
        "foot" + side: ("shin" + side, Vec(0.1 * sign, 0.09, 0)),
        "toe" + side: ("foot" + side, Vec(0.1 * sign, 0, -0.11)),
    }


def at(joint: str) -> Vec:
    return SKELETON[joint][1]


def add_head(mesh: Mesh) -> None:
    centre = Vec(0, 1.07, 0)
    mesh.ball(CREAM, "head", centre, Vec(0.24, 0.2, 0.22))
    mesh.ball(DARK, "head", centre + Vec(0, -0.005, -0.09), Vec(0.185, 0.125, 0.148))
    for _, sign in SIDES:
        mesh.ball(EYES, "head", centre + Vec(0.07 * sign, 0, -0.218), Vec(0.026, 0.045, 0.018))
        mesh.ball(TEAL, "head", centre + Vec(0.235 * sign, 0, 0), Vec(0.04, 0.075, 0.075))
        mesh.ball(LEAF, "sprout", Vec(0.07 * sign, 1.385, 0), Vec(0.08, 0.012, 0.04), euler(roll=0.45 * sign))
    eyes = mesh.surface(EYES)
    eyes.morph = [Vec(0, (centre.y - point.y) * 0.9, 0) for point in eyes.positions]
    mesh.ball(TEAL, "head", at("sprout"), Vec(0.06, 0.028, 0.06))
    mesh.tube(LEAF, [(at("sprout"), 0.014, {"head": 1}), (Vec(0, 1.36, 0), 0.01, {"sprout": 1})], 6)


def build() -> Mesh:
    mesh = Mesh()
    trunk = [
        (0.46, 0.07, {"hips": 1.0}),
        (0.5, 0.145, {"hips": 1.0}),
        (0.57, 0.18, {"hips": 0.7, "spine": 0.3}),
        (0.66, 0.187, {"spine": 0.8, "chest": 0.2}),
        (0.76, 0.175, {"spine": 0.2, "chest": 0.8}),
        (0.84, 0.135, {"chest": 1.0}),
        (0.88, 0.07, {"chest": 1.0}),
    ]
    mesh.tube(TEAL, [(Vec(0, height, 0), radius, weights) for height, radius, weights in trunk], 14)
    mesh.ball(CREAM, "spine", Vec(0, 0.66, -0.125), Vec(0.115, 0.12, 0.08))
    mesh.ball(BRASS, "spine", Vec(0, 0.68, -0.2), Vec(0.032, 0.032, 0.016))
    add_head(mesh)
    for side, _ in SIDES:
        arm, forearm, hand, thigh, shin, foot, toe = (
            name + side for name in ("upper_arm", "forearm", "hand", "thigh", "shin", "foot", "toe")
        )
        mesh.ball(CREAM, arm, at(arm), Vec(0.062, 0.062, 0.062))
        mesh.limb(DARK, (arm, forearm), [at(arm), at(forearm), at(hand)], (0.036, 0.032))
        mesh.ball(CREAM, hand, at(hand) + Vec(0, -0.025, 0), Vec(0.052, 0.065, 0.058))
        mesh.limb(DARK, (thigh, shin), [at(thigh), at(shin), at(foot)], (0.055, 0.04))
        mesh.ball(CREAM, shin, at(shin) + Vec(0, 0, -0.022), Vec(0.05, 0.052, 0.045))
        mesh.ball(CLAY, foot, at(foot) + Vec(0, -0.015, -0.01), Vec(0.068, 0.075, 0.09))
        mesh.ball(CLAY, foot, at(toe) + Vec(0, 0.046, 0.025), Vec(0.066, 0.046, 0.085))
    return mesh
