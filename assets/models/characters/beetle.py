"""The beetle, and how it moves: on two tripods of legs."""

import math
from functools import partial

from export import FRAME_RATE
from maths import Vec, Y, arc, ease, euler, keyed, wave
from rig import SIDES, Clip, Pose, Skeleton
from shapes import Material, Mesh

CHITIN, SHELL = Material("chitin", 0x3D2A55, 0.4), Material("shell", 0xD8392F, 0.3)
CREAM, EYES = Material("cream", 0xF1E8D2), Material("angry_glow", 0xFFB52E, glows=True)

SKELETON: Skeleton = {
    "root": (None, Vec()),
    "body": ("root", Vec(0, 0.32, 0.05)),
    "head": ("body", Vec(0, 0.33, -0.24)),
}
# Each leg's joints, and the tripod that it is in.
LEGS: list[tuple[tuple[str, str, str], int]] = []
for side, sign in SIDES:
    SKELETON |= {
        "shell" + side: ("body", Vec(0.03 * sign, 0.62, -0.18)),
        "jaw" + side: ("head", Vec(0.09 * sign, 0.25, -0.43)),
        "feeler" + side: ("head", Vec(0.07 * sign, 0.47, -0.38)),
    }
    for row in range(3):
        hip, knee, foot = (f"{name}_{row + 1}{side}" for name in ("hip", "knee", "foot"))
        SKELETON |= {
            hip: ("body", Vec(0.22 * sign, 0.25, 0.05 + 0.16 * (row - 1))),
            knee: (hip, Vec(0.43 * sign, 0.34, 0.05 + 0.24 * (row - 1))),
            foot: (knee, Vec(0.5 * sign, 0, 0.05 + 0.3 * (row - 1))),
        }
        LEGS.append(((hip, knee, foot), (row + (sign > 0)) % 2))


def at(joint: str) -> Vec:
    return SKELETON[joint][1]


def build() -> Mesh:
    mesh = Mesh()
    mesh.ball(CHITIN, "body", at("body"), Vec(0.29, 0.17, 0.35))
    mesh.ball(CHITIN, "head", Vec(0, 0.34, -0.33), Vec(0.18, 0.155, 0.15))
    for side, sign in SIDES:
        centre, radii = Vec(0.085 * sign, 0.5, 0.07), Vec(0.28, 0.29, 0.39)
        mesh.ball(SHELL, "shell" + side, centre, radii)
        for way in (Vec(0.5, 0.7, -0.5), Vec(0.9, 0.3, 0.1), Vec(0.35, 0.85, 0.3), Vec(0.45, 0.2, 0.85)):
            out = Vec(way.x * sign, way.y, way.z).unit()
            spot, normal = (
                Vec(out.x * radii.x, out.y * radii.y, out.z * radii.z),
                Vec(out.x / radii.x, out.y / radii.y, out.z / radii.z),
            )
            mesh.ball(CREAM, "shell" + side, centre + spot * 0.96, Vec(0.075, 0.022, 0.075), arc(Y, normal))
        mesh.ball(
            EYES, "head", Vec(0.085 * sign, 0.38, -0.445), Vec(0.05, 0.03, 0.025), euler(0, -0.5 * sign, 0.45 * sign)
        )
        for material, joint, bends in (
            (
                CREAM,
                "jaw" + side,
                ((Vec(), 0.035), (Vec(0.03 * sign, 0, -0.08), 0.028), (Vec(-0.04 * sign, 0, -0.16), 0.004)),
            ),
            (
                CHITIN,
                "feeler" + side,
                ((Vec(), 0.012), (Vec(0.04 * sign, 0.12, -0.04), 0.009), (Vec(0.1 * sign, 0.17, -0.12), 0.02)),
            ),
        ):
            mesh.tube(material, [(at(joint) + offset, radius, {joint: 1}) for offset, radius in bends], 6)
    for (hip, knee, foot), _ in LEGS:
        mesh.limb(CHITIN, (hip, knee), [at(hip), at(knee), at(foot)], (0.05, 0.014))
    return mesh


def express(pose: Pose, anger: float, sway: float) -> None:
    """Anger opens its shell and its jaws."""
    for side, sign in SIDES:
        pose.turns["shell" + side] = euler(-0.4 * anger, 0.25 * anger * sign, 0.35 * anger * sign)
        pose.turns["jaw" + side] = euler(0, -0.7 * anger * sign)
        pose.turns["feeler" + side] = euler(0.25 * sway * sign + 0.5 * anger, 0, 0.15 * sway)


def put_foot(pose: Pose, leg: tuple[str, str, str], move: Vec) -> None:
    pose.reach(leg, pose.moves["root"] + at(leg[2]) + move, Y + Vec(at(leg[2]).x, 0, 0))


def idle(pose: Pose, phase: float) -> None:
    pose.moves["body"] = Y * (0.012 * wave(2 * phase))
    pose.turns["head"] = euler(0, 0.2 * wave(phase))
    express(pose, 0.06 + 0.06 * wave(2 * phase), wave(3 * phase))
    for leg, _ in LEGS:
        put_foot(pose, leg, Vec())


def scuttle(length: float, duty: float, anger: float, pose: Pose, phase: float) -> None:
    pose.moves["root"], pose.moves["body"] = Vec(0, 0, -length * phase), Y * (0.01 * wave(2 * phase) - 0.03)
    pose.turns["body"] = euler(-0.2 * anger, 0.05 * wave(phase), 0.04 * wave(phase + 0.25))
    express(pose, anger, wave(phase))
    for leg, tripod in LEGS:
        own = (phase + tripod / 2) % 1
        air = max(own - duty, 0) / (1 - duty)
        back = min(own, duty) * length - duty * length * (0.5 + ease(air))
        put_foot(pose, leg, Vec(0, 0.09 * math.sin(math.pi * air), back))


def gait(name: str, speed: float, frames: int, duty: float, anger: float) -> Clip:
    stand = partial(scuttle, speed * frames / FRAME_RATE, duty, anger)
    return Clip(name, frames, stand, markers=[("left", 0), ("right", 0.5)], travels=True)


def wind_up(pose: Pose, phase: float) -> None:
    rear = ease(phase * 1.4)
    pose.moves["body"], pose.turns["body"] = Vec(0, 0.07, 0.09) * rear, euler(0.5 * rear, 0, 0.04 * wave(5 * phase))
    express(pose, rear, wave(4 * phase))
    for leg, _ in LEGS:
        put_foot(pose, leg, Vec(0, 0.36, -0.04) * (rear if at(leg[2]).z < -0.1 else 0))


def lunge(pose: Pose, phase: float) -> None:
    leap = math.sin(math.pi * phase)
    pose.moves["root"] = Vec(0, 0, -2.4 * (1 - (1 - phase) ** 2))
    pose.moves["body"], pose.turns["body"] = (
        Vec(0, 0.1, -0.08) * leap,
        euler(keyed(phase, (0, 0.5), (0.5, -0.25), (1, 0))),
    )
    express(pose, keyed(phase, (0.5, 1), (0.7, -0.1), (1, 0)), 0)
    for leg, _ in LEGS:
        put_foot(pose, leg, Vec(0, 0.16, 0.16) * leap)


def stunned(pose: Pose, phase: float) -> None:
    pose.moves["body"], pose.turns["body"] = Y * -0.15, euler(0.05 * wave(phase), 0, 0.07 * wave(phase + 0.25))
    pose.turns["head"] = euler(0.2 * wave(phase), 0.3 * wave(phase + 0.25))
    express(pose, 0.15, 2 * wave(phase))
    for leg, tripod in LEGS:
        put_foot(pose, leg, Vec(0.4 * at(leg[2]).x, 0.04 + 0.04 * wave(2 * phase + tripod / 2), 0))


CLIPS = [
    Clip("Idle", 120, idle),
    gait("Walk", 1.1, 28, 0.5, 0),
    gait("Scuttle", 3.2, 16, 0.36, 0.3),
    Clip("WindUp", 27, wind_up),
    Clip("Lunge", 24, lunge, travels=True),
    Clip("Stunned", 48, stunned),
]
