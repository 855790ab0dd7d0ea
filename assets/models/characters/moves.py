"""Fighting and gardening, for everyone who has the gardener's skeleton."""

import math
from functools import partial

from gardener import TEAL, at
from gardener_clips import stride
from keyframes import Arm, Body, Foot, Key, play, set_arm, set_body, set_foot
from maths import Vec, euler, wave
from rig import SIDES, Clip, Pose
from shapes import Mesh

# How far from its victim a warp leaves the attacker as the blow lands.
REACH = 1.1

STAND, WIDE = (Foot(), Foot()), (Foot(0.03, 0, 0.07), Foot(-0.03, 0, 0.07))
LEFT_LUNGE, RIGHT_LUNGE = (
    (Foot(0.19, 0, 0.04), Foot(-0.2, 0, 0.05, 0.5)),
    (Foot(-0.2, 0, 0.05, 0.5), Foot(0.19, 0, 0.04)),
)
LEFT_LEAP, RIGHT_LEAP = (Foot(0.16, 0.12), Foot(-0.22, 0.06, 0, 0.9)), (Foot(-0.22, 0.06, 0, 0.9), Foot(0.16, 0.12))
KNEEL = (Foot(0.17, 0, 0.03), Foot(-0.27, 0, 0.01, 1.1))
REST = Key(0, Body(), Arm(), Arm(), STAND, 0)
GUARD = Arm(0.3, 0, 0.4, 1.2)

STRIKE_1 = [
    Key(0, Body(0.04, 0.05, -0.2), Arm(0.6, -0.5, 0.1, 0.6, 0.4, 0.4), GUARD, STAND, 0),
    Key(4, Body(0.08, 0, -0.95, 0.1), Arm(1.5, -1.15, 0, 0.4, 1.1, 1.3), Arm(1.2, 0.2, 0.2, 0.7), LEFT_LEAP, 0.17),
    Key(6, Body(0.06, 0.15, -0.8, 0.1), Arm(1.55, -1.1, 0, 0.3, 1.1, 1.4)),
    Key(9, Body(0.12, 0.3, 0.3, 0, 0.04), Arm(1.7, 0, 0, 0, 1.6, 1.4), Arm(0, 0, 0.8, 0.8), LEFT_LUNGE, 0.6),
    Key(12, Body(0.13, 0.3, 1.05, -0.12, 0.06), Arm(1.5, 0.85, 0, 0, 1.9, 1.4), Arm(-0.7, 0, 0.9, 0.5)),
    Key(17, Body(0.12, 0.26, 1.15, -0.12, 0.05), Arm(1.4, 0.95, 0, 0.1, 2, 1.2)),
    Key(26, Body(0.08, 0.14, 0.5), Arm(0.9, 0.6, 0, 0.5, 1.1, 0.3), GUARD, LEFT_LUNGE),
]
STRIKE_2 = [
    Key(0, Body(0.08, 0.14, 0.5), Arm(1, 0.6, 0, 0.5, 1.1, -0.2), GUARD, STAND, 0),
    Key(4, Body(0.1, 0.2, 1.1, -0.1), Arm(1.4, 1.05, 0, 0.6, 1.2, -1.3), Arm(-0.5, 0, 0.6, 0.9), RIGHT_LEAP, 0.17),
    Key(6, Body(0.07, 0.22, 0.95, -0.1), Arm(1.45, 1, 0, 0.5, 1.2, -1.4)),
    Key(9, Body(0.12, 0.25, 0, 0, 0.04), Arm(1.7, 0.25, 0, 0, 1.6, -1.4), Arm(0, 0, 0.8, 0.6), RIGHT_LUNGE, 0.6),
    Key(12, Body(0.11, 0.12, -0.85, 0.15, 0.06), Arm(1.85, -0.95, 0, 0, 1.8, -1.4), Arm(0.3, 0, 1.3, 0.3)),
    Key(17, Body(0.1, 0.1, -0.95, 0.15, 0.05), Arm(1.85, -1.1, 0, 0.1, 1.9, -1.2)),
    Key(26, Body(0.08, 0.1, -0.35), Arm(0.8, -0.6, 0.1, 0.5, 0.9, -0.3), GUARD, RIGHT_LUNGE),
]
STRIKE_3 = [
    Key(0, Body(0.08, 0.1, -0.3), Arm(0.8, -0.5, 0.1, 0.5, 0.8), GUARD, STAND, 0),
    Key(4, Body(0.18, 0.45, -0.4), Arm(1.3, -0.5, 0.3, 0.9, 0.7), Arm(-0.6, 0, 0.4, 0.4), STAND, 0.03),
    Key(8, Body(-0.3, -0.2, -0.4), Arm(2.8, 0, 0.35, 0.7, 0.9), feet=(Foot(0.08, 0.42), Foot(-0.1, 0.32, 0, 1))),
    Key(12, Body(-0.46, -0.5, -0.4), Arm(3, 0, 0.35, 0.8, 1), Arm(1.6, 0, 0.7, 0.5), travel=0.38),
    Key(13, feet=(Foot(0.1, 0.62, 0.03, 0.3), Foot(-0.2, 0.6, 0.03, 1.2))),
    Key(15, Body(-0.22, 0.2, 0), Arm(2.7, 0.1, 0.2, 0.3, 1.2)),
    Key(17, Body(0.17, 0.75, 0.35, 0, 0.05), Arm(1.8, 0, 0, 0, 1.4), Arm(-0.5, 0, 0.9, 0.3), LEFT_LUNGE, 0.6),
    Key(20, Body(0.21, 0.85, 0.35, 0, 0.06, 0.15), Arm(1.85, 0, 0, 0, 1.3), Arm(-0.8, 0, 1, 0.3)),
    Key(28, Body(0.18, 0.72, 0.3, 0, 0.05), Arm(1.75, 0, 0, 0, 1.35)),
    Key(38, Body(0.08, 0.2, 0.1), Arm(0.6, 0, 0.1, 0.4, 0.6), GUARD, LEFT_LUNGE),
]
COILED = (Foot(0.1, 0, 0.04), Foot(-0.1, 0, 0.05))
HEAVY = [
    REST,
    Key(6, Body(0.09, 0.25, 0.1), Arm(0.3, 0, 0.5, 0.9), feet=(Foot(0.05, 0.05), Foot(-0.03))),
    Key(17, Body(0.04, -0.3, -0.55, 0.2, -0.04), Arm(2.45, 0, 0.2, 0.3, 0.3), Arm(1.3, 0, 0.3, 0.3), COILED),
    Key(28, Body(0.07, -0.4, -0.65, 0.24, -0.06), Arm(2.6, 0, 0.2, 0.35, 0.3), Arm(1.4, 0, 0.3, 0.3), COILED, 0),
    Key(35, Body(-0.03, -0.3, -0.5, 0.15), Arm(2.95, 0, 0.25, 0.6, 0.3), feet=LEFT_LEAP, travel=0.45),
    Key(40, Body(0.15, 0.7, 0.45, -0.1, 0.06), Arm(2.05, -0.2, 0, 0, 0.4), Arm(-0.6, 0, 0.7, 0.5), LEFT_LUNGE, 0.8),
    Key(43, Body(0.2, 0.9, 0.5, -0.15, 0.08, 0.2), Arm(1.8, -0.2, 0, 0, 0.4)),
    Key(54, Body(0.18, 0.8, 0.45, -0.12, 0.07, 0.1), Arm(1.65, -0.2, 0, 0.05, 0.4), Arm(-0.4, 0, 0.5, 0.6), LEFT_LUNGE),
    Key(60, feet=(Foot(0.1, 0.05, 0.02), Foot(-0.12, 0, 0.03, 0.3))),
    Key(66, Body(0.04, 0.12), Arm(0.2, 0, 0.1, 0.4), Arm(), STAND),
]


def both(frame: int, body: Body, arm: Arm, feet: tuple[Foot, Foot] | None = None) -> Key:
    return Key(frame, body, arm, arm, feet)


SLAM = [
    REST,
    both(10, Body(0.13, 0.4, nod=0.2), Arm(-0.3, 0, 0.4, 0.6), WIDE),
    both(28, Body(0.02, -0.35, nod=-0.15), Arm(2.7, 0, 0.3, 0.4, 0.3)),
    both(41, Body(0.01, -0.48, nod=-0.2), Arm(2.9, 0, 0.25, 0.55, 0.3), WIDE),
    both(45, Body(-0.1, -0.3), Arm(3, 0, 0.2, 0.6, 0.3), (Foot(0.03, 0.1, 0.07, 0.6), Foot(-0.03, 0.1, 0.07, 0.6))),
    both(50, Body(0.22, 1.15, ahead=0.04), Arm(1.85, 0.25, 0, 0, 0.4), WIDE),
    both(53, Body(0.25, 1.22, ahead=0.05, nod=0.25), Arm(1.9, 0.25, 0, 0.15, 0.4)),
    both(68, Body(0.22, 1.12, ahead=0.04), Arm(1.8, 0.25, 0, 0.05, 0.4), WIDE),
    both(84, Body(0.03, 0.08), Arm(0.1, 0, 0.1, 0.3), STAND),
]
ROAR = [
    REST,
    both(14, Body(0.14, 0.6, nod=0.4), Arm(0.7, 0.5, 0.1, 1.6), WIDE),
    both(19, Body(0.15, 0.65, nod=0.45), Arm(0.7, 0.6, 0.1, 1.7)),
    both(26, Body(0.04, -0.55, ahead=0.04, nod=-0.4), Arm(1.6, -1.3, 0, 0.9)),
    *(
        both(frame, Body(0.06, -0.42, 0.09 * way, 0.03 * way, 0.04, -0.35), Arm(1.5 + 0.07 * way, -1.2, 0, 1))
        for frame, way in zip(range(31, 63, 4), (1, -1) * 4, strict=True)
    ),
    both(69, Body(0.08, 0.2), Arm(0.4, -0.4, 0.3, 0.8), WIDE),
    REST._replace(frame=80),
]
PROPPED = Arm(0.5, -0.4, 0.4, 1.2, 0.2)
PLANT = [
    REST,
    Key(4, feet=(Foot(0.09, 0.06), Foot(-0.08, 0.02, 0, 0.5))),
    Key(9, Body(0.22, 0.45, 0.1, nod=0.2), PROPPED, Arm(2.1, 0, 0.2, 0.7), KNEEL),
    Key(14, Body(0.28, 1.15, -0.45, 0.2, 0.03, 0.15), left=Arm(1.3, 0, 0, 0)),
    Key(18, Body(0.26, 0.95, -0.3, 0.15, 0.03, 0.2), left=Arm(1.6, 0, 0, 0.5)),
    Key(22, Body(0.28, 1.15, -0.45, 0.2, 0.03, 0.15), PROPPED._replace(lift=1), Arm(1.3, 0, 0, 0), KNEEL),
    Key(30, feet=(Foot(0.08, 0.04), Foot(-0.07, 0, 0, 0.4))),
    REST._replace(frame=36),
]


def charge(pose: Pose, phase: float) -> None:
    stride(2, 0.22, 1, pose, phase)
    pose.moves["root"] = Vec()
    rock = wave(phase + 0.25)
    pose.turns["spine"], pose.turns["chest"] = euler(-0.4, 0.15 * rock), euler(-0.35, 0.15 * rock)
    pose.turns["head"] = euler(0.1, -0.1 * rock)
    for side, sign in SIDES:
        set_arm(pose, side, Arm(0.45 + 0.6 * sign * rock, 0, 0.5, 1.4))


def dazed(pose: Pose, phase: float) -> None:
    sway, loll = wave(phase), wave(phase + 0.25)
    set_body(pose, Body(0.25 + 0.008 * wave(2 * phase), 0.28 + 0.09 * loll, 0.12 * sway, 0.16 * sway))
    pose.turns["head"] = euler(-0.35 - 0.15 * wave(phase + 0.1), 0, 0.3 * wave(phase - 0.15))
    pose.turns["sprout"] = euler(-0.6, 0, 0.5 * wave(phase - 0.3))
    for (side, sign), foot in zip(SIDES, KNEEL, strict=True):
        set_arm(pose, side, Arm(0.5 + 0.09 * loll, 0, 0.4 - 0.15 * sign * sway, 0.55))
        set_foot(pose, side, foot)


def push(pose: Pose, phase: float) -> None:
    set_body(pose, Body(0.1 + 0.012 * wave(2 * phase), 0.55, 0.07 * wave(phase), 0.05 * wave(phase), -0.04, -0.2))
    pose.turns["sprout"] = euler(0.15 * wave(2 * phase - 0.2))
    for (side, _), own in zip(SIDES, (phase, (phase + 0.5) % 1), strict=True):
        # Straight wrists stand a tool upright.
        set_arm(pose, side, Arm(1.85, 0.1, 0, 0.3, 0.1))
        air = max(own - 0.6, 0) / 0.4
        back = own / 0.6 if own < 0.6 else 0.5 + 0.5 * math.cos(math.pi * air)
        set_foot(pose, side, Foot(0.04 - 0.36 * back, 0.07 * math.sin(math.pi * air), 0.02, 0.15 + 0.7 * back))


def keyed_clip(name: str, keys: list[Key], **events: tuple[int, int]) -> Clip:
    """An event has its first frame and its last."""
    frames = keys[-1].frame
    # A hair early, so that rounding cannot put an event off to the next tick.
    spans = [(event, max(start - 0.02, 0) / frames, (end - start) / frames) for event, (start, end) in events.items()]
    return Clip(name, frames, partial(play, keys), spans)


def attack(name: str, keys: list[Key], start: int, blow: int, swing: tuple[int, int]) -> Clip:
    clip = keyed_clip(name, keys, warp=(start, blow), blow=(blow, blow), swing=swing)
    # A locator is measured from where the clip starts.
    clip.travels, clip.locators = True, [("victim", Vec(0, 0, -REACH - max(it.travel or 0 for it in keys)))]
    return clip


def stand_in() -> Mesh:
    mesh = Mesh()
    mesh.ball(TEAL, "hips", at("hips"), Vec(0.05, 0.05, 0.05))
    return mesh


STEPS = [("step", 0.0, 0.0), ("step", 0.5, 0.0)]
CLIPS = [
    attack("Strike1", STRIKE_1, 0, 9, (5, 13)),
    attack("Strike2", STRIKE_2, 0, 9, (5, 13)),
    attack("Strike3", STRIKE_3, 0, 17, (12, 19)),
    attack("Heavy", HEAVY, 28, 40, (35, 43)),
    keyed_clip("Slam", SLAM, blow=(50, 50), swing=(45, 52)),
    keyed_clip("Roar", ROAR, roar=(22, 22)),
    Clip("Charge", 28, charge, STEPS),
    Clip("Dazed", 96, dazed),
    keyed_clip("Plant", PLANT, blow=(14, 14)),
    Clip("Push", 44, push, STEPS),
]
