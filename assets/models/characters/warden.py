"""The warden: a knight of mossy stone, on the gardener's skeleton. Every piece is rigid, so limbs come off whole."""

import math

from carving import BLOCK, DOME, crescent, facet, lathe, spike
from gardener import at
from maths import Vec, X, Y, Z, euler
from rig import SIDES
from shapes import Material, Mesh

STONE, SLATE = Material("stone", 0x565468, 0.85), Material("slate", 0x2B2937, 0.8)
GOLD, MOSS = Material("gold", 0xE0AC45, 0.4, 0.6), Material("moss", 0x6C9A38, 1)
EMBER = Material("eye_glow", 0xFF7A0A, glows=True, radiance=1.6)
SEED = Material("seed_glow", 0x5FE4FF, glows=True, radiance=1.8)

BAND = [(-1.0, 1.0), (1.0, 1.0)]
FORWARDS = euler(-math.pi / 2)


def add_moss(mesh: Mesh, joint: str, centre: Vec, radius: float) -> None:
    for clump, share in enumerate((1, 0.7, 0.55)):
        turn = euler(yaw=2.4 * clump + 9 * centre.x)
        place = centre + turn.apply(Vec(0, -0.25, 0.8)) * (radius * min(clump, 1))
        lathe(mesh.surface(MOSS), joint, place, DOME, Vec(1, 0.5, 0.9) * (radius * share), turn, 6)


def add_head(mesh: Mesh) -> None:
    centre = Vec(0, 1.0, -0.04)
    helm = [(-0.09, 0.085), (-0.04, 0.108), (0.05, 0.105), (0.105, 0.065), (0.12, 0.02)]
    lathe(mesh.surface(STONE), "head", centre, helm)
    lathe(mesh.surface(SLATE), "head", centre + Y * 0.012, BAND, Vec(0.11, 0.026, 0.11))
    lathe(mesh.surface(GOLD), "head", centre + Y * 0.048, BAND, Vec(0.116, 0.01, 0.116))
    spike(mesh.surface(GOLD), "head", centre + Vec(0, 0.055, -0.1), Vec(0, -0.15, -0.02), 0.018)
    crescent(mesh.surface(GOLD), "head", centre + Vec(0, 0.245, -0.045), Vec(0.17, 0.075, 0.05))
    for _, sign in SIDES:
        eye, slant = centre + Vec(0.046 * sign, 0.012, -0.096), euler(0, -0.4 * sign, 0.3 * sign)
        lathe(mesh.surface(EMBER), "head", eye, BLOCK, Vec(0.032, 0.012, 0.014), slant, 6)


def add_seed(mesh: Mesh) -> None:
    centre = Vec(0, 0.785, -0.17)
    lathe(mesh.surface(GOLD), "chest", centre, [(-0.03, 0.115), (0.03, 0.105), (0.036, 0.088)], turn=FORWARDS, sides=10)
    lathe(mesh.surface(SLATE), "chest", centre, [(0, 0.086), (0.039, 0.086)], turn=FORWARDS, sides=10)
    crescent(mesh.surface(SEED), "chest", centre - Z * 0.045, Vec(0.074, 0.04, 0.03), euler(roll=-1), 2.4)
    mesh.ball(SEED, "chest", centre + Vec(0.014, 0.009, -0.045), Vec(0.026, 0.026, 0.026))
    for claw in range(4):
        turn = euler(roll=math.tau * (claw + 0.5) / 4)
        foot, rise = turn.apply(Vec(0.1, 0, -0.03)), turn.apply(Vec(-0.045, 0, -0.05))
        spike(mesh.surface(GOLD), "chest", centre + foot, rise, 0.017)


def add_trunk(mesh: Mesh) -> None:
    stone, slate, gold, ember = (mesh.surface(it) for it in (STONE, SLATE, GOLD, EMBER))
    chest = [(-0.08, 0.16), (0.02, 0.225), (0.12, 0.235), (0.19, 0.13)]
    lathe(stone, "chest", at("chest"), chest, Vec(1.05, 1, 0.85))
    lathe(gold, "chest", Vec(0, 0.925, -0.025), [(-0.02, 0.145), (0.015, 0.135)])
    lathe(slate, "chest", Vec(0, 0.9, 0.11), BLOCK, Vec(0.17, 0.1, 0.1), euler(-0.3))
    add_moss(mesh, "chest", Vec(0.02, 0.98, 0.1), 0.1)
    crescent(gold, "chest", Vec(0, 0.8, 0.195), Vec(0.085, 0.04, 0.03), euler(0.12))
    lathe(ember, "spine", Vec(0, 0.655, 0), BAND, Vec(0.158, 0.014, 0.13))
    lathe(slate, "spine", at("spine"), [(-0.05, 0.14), (0.025, 0.165)], Vec(1, 1, 0.84))
    lathe(gold, "hips", Vec(0, 0.57, 0), BAND, Vec(0.175, 0.02, 0.15))
    lathe(stone, "hips", at("hips"), [(-0.09, 0.21), (0.015, 0.165)], Vec(1, 1, 0.8))
    for way in (-1, 1):
        plate = [(-0.13, 0.02), (-0.06, 0.065), (0.06, 0.075)]
        lathe(slate, "hips", Vec(0, 0.48, 0.16 * way), plate, Vec(1, 1, 0.3), euler(-0.25 * way))
    lathe(ember, "hips", Vec(0, 0.565, -0.145), DOME, Vec(0.03, 0.025, 0.03), FORWARDS, 6)
    add_seed(mesh)


def add_arm(mesh: Mesh, side: str, sign: int) -> None:
    stone, slate, gold, ember = (mesh.surface(it) for it in (STONE, SLATE, GOLD, EMBER))
    arm, forearm, hand, out = "upper_arm" + side, "forearm" + side, "hand" + side, X * sign
    # The stone lies outside the bones, which makes it broader than the gardener.
    pad, tilt = at(arm) + Vec(0.085 * sign, 0.025, 0), euler(roll=-0.6 * sign)
    lathe(stone, arm, pad, DOME, Vec(0.16, 0.15, 0.165), tilt)
    lathe(gold, arm, pad, BAND, Vec(0.172, 0.014, 0.177), tilt)
    lathe(slate, arm, pad, [(-0.09, 0.09), (-0.01, 0.15)], turn=tilt)
    spike(gold, arm, pad + tilt.apply(Y * 0.13), tilt.apply(Y * 0.13), 0.045, 5)
    add_moss(mesh, arm, pad + Vec(0, 0.122, 0.025 * sign), 0.08)
    elbow, slant = at(forearm) + out * 0.07, euler(roll=0.2 * sign)
    lathe(slate, arm, elbow + Vec(-0.015 * sign, 0.07, 0), BLOCK, Vec(0.07, 0.07, 0.075), slant)
    mesh.ball(EMBER, forearm, elbow, Vec(0.056, 0.056, 0.056))
    lathe(stone, forearm, elbow, [(-0.13, 0.108), (-0.06, 0.1), (-0.015, 0.07)], turn=slant)
    lathe(gold, forearm, elbow, [(-0.145, 0.117), (-0.115, 0.117)], turn=slant)
    lathe(ember, forearm, elbow, [(-0.165, 0.095), (-0.14, 0.095)], turn=slant)
    fist = at(hand) + Vec(0.085 * sign, -0.105, 0)
    lathe(stone, hand, fist, BLOCK, Vec(0.115, 0.1, 0.135), slant)
    lathe(slate, hand, fist + Vec(-0.05 * sign, 0, -0.12), BLOCK, Vec(0.045, 0.065, 0.045), slant, 6)
    for finger in range(4):
        knuckle = fist + Vec(0.015 * sign, -0.09, 0.062 * (finger - 1.5))
        lathe(slate, hand, knuckle, BLOCK, Vec(0.105, 0.045, 0.036), slant, 6)
        spike(gold, hand, knuckle + out * 0.085 + Y * 0.02, Vec(0.06 * sign, -0.025, 0), 0.026)


def add_leg(mesh: Mesh, side: str, sign: int) -> None:
    stone, slate, gold = (mesh.surface(it) for it in (STONE, SLATE, GOLD))
    thigh, shin, foot, out = "thigh" + side, "shin" + side, "foot" + side, X * (0.02 * sign)
    lathe(slate, thigh, at(thigh) + out, [(-0.2, 0.07), (-0.1, 0.09), (0.01, 0.08)], turn=euler(0.13))
    mesh.ball(EMBER, shin, at(shin) + out, Vec(0.057, 0.057, 0.057))
    lathe(stone, shin, at(shin) + out, [(-0.2, 0.1), (-0.08, 0.092), (-0.02, 0.072)], turn=euler(-0.13))
    lathe(gold, shin, at(shin) + out - Z * 0.05, DOME, Vec(0.058, 0.05, 0.07), FORWARDS, 6)
    lathe(slate, foot, at(foot) + out + Vec(0, -0.09, -0.035), DOME, Vec(0.112, 0.125, 0.165))
    lathe(gold, shin, at(foot) + out + Y * 0.025, BAND, Vec(0.107, 0.012, 0.107), euler(-0.13))
    add_moss(mesh, foot, at(foot) + out + Vec(0.02 * sign, -0.02, -0.125), 0.045)


def build() -> Mesh:
    mesh = Mesh()
    add_head(mesh)
    add_trunk(mesh)
    for side, sign in SIDES:
        add_arm(mesh, side, sign)
        add_leg(mesh, side, sign)
    facet(mesh, STONE, SLATE, GOLD, MOSS)
    return mesh
