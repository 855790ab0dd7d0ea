"""How the gardener moves. Its feet follow paths over the ground, and its legs follow those, so nothing slides."""

import math
from functools import partial

from export import FRAME_RATE
from gardener import at
from maths import Vec, Z, ease, euler, keyed, wave
from rig import SIDES, Clip, Pose

STANDING = [("left_down", 0.0, 1.0), ("right_down", 0.0, 1.0)]


def put_foot(pose: Pose, side: str, move: Vec, heel: float = 0) -> None:
    """`move` is from its place at rest below the root, and `heel` lifts it about its toe."""
    turn, toe = euler(-heel), at("toe" + side)
    ankle = pose.moves["root"] + move + toe + turn.apply(at("foot" + side) - toe)
    pose.reach(("thigh" + side, "shin" + side, "foot" + side), ankle, Z * -1)
    pose.orient("foot" + side, turn)


def swing_arm(pose: Pose, side: str, forwards: float, outwards: float, elbow: float) -> None:
    pose.turns["upper_arm" + side] = euler(forwards, 0, outwards * dict(SIDES)[side])
    pose.turns["forearm" + side] = euler(elbow)


def lean(pose: Pose, forwards: float, twist: float = 0) -> None:
    pose.turns["hips"] = euler(-forwards * 0.4, -twist)
    pose.turns["spine"] = euler(-forwards * 0.3, twist)
    pose.turns["chest"] = euler(-forwards * 0.3, twist)
    pose.turns["head"] = euler(forwards * 0.6, -twist)


def idle(pose: Pose, phase: float) -> None:
    breath = wave(2 * phase)
    pose.moves["hips"] = Vec(0.012 * wave(phase), -0.016 + 0.007 * breath, 0)
    lean(pose, 0.03 * breath)
    pose.turns["head"] = euler(0.03 * wave(2 * phase - 0.15), 0.12 * wave(phase), 0.04 * wave(phase))
    pose.turns["sprout"] = euler(0.1 * wave(2 * phase - 0.3), 0, 0.15 * wave(phase - 0.2))
    pose.morph = keyed(phase, (0.6, 0), (0.63, 1), (0.67, 0))
    for side, _ in SIDES:
        swing_arm(pose, side, 0.04 * breath, 0.04, 0.25 + 0.05 * breath)
        put_foot(pose, side, Vec())


def stride(length: float, duty: float, vigour: float, pose: Pose, phase: float) -> None:
    """Two steps, from the left foot's landing. `duty` is the share of the time that a foot is down."""
    pose.moves["root"] = Vec(0, 0, -length * phase)
    # A walk is highest over the standing leg, and a run lowest.
    bounce = math.cos(2 * math.tau * (phase - duty / 2)) * (0.016 - 0.05 * vigour)
    pose.moves["hips"] = Vec(-0.015 * (1 - vigour) * wave(phase), -0.042 - 0.01 * vigour + bounce, 0)
    lean(pose, 0.06 + 0.3 * vigour, (0.1 + 0.08 * vigour) * wave(phase + 0.25))
    pose.turns["sprout"] = euler(0.1 + 0.45 * vigour + 0.2 * wave(2 * phase - 0.3))
    for (side, _), own in zip(SIDES, (phase, (phase + 0.5) % 1), strict=True):
        down, push = length * duty, 0.45 + 0.3 * vigour
        if own <= duty:
            put_foot(pose, side, Vec(0, 0, length * own - 0.42 * down), push * ease(2.5 * own / duty - 1.5))
        else:
            air = (own - duty) / (1 - duty)
            # It trails after pushing off, and reaches out before it lands.
            back = down * (0.58 - ease(air)) + 0.09 * vigour * wave(air)
            lift = (0.06 + 0.15 * vigour) * math.sin(math.pi * air**0.8)
            put_foot(pose, side, Vec(0, lift, back), keyed(air, (0, push), (0.25, push + 0.5 * vigour), (0.85, 0)))
        swing = -wave(own + 0.25)
        swing_arm(pose, side, (0.45 + 0.5 * vigour) * swing, 0.08, 0.35 + vigour + 0.2 * swing)


def gait(name: str, speed: float, frames: int, duty: float, vigour: float) -> Clip:
    events = [("left_down", 0.0, duty), ("right_down", 0.5, duty), ("step", 0.0, 0.0), ("step", 0.5, 0.0)]
    markers = [("left_down", 0.0), ("left_up", duty), ("right_down", 0.5), ("right_up", 0.5 + duty)]
    return Clip(name, frames, partial(stride, speed * frames / FRAME_RATE, duty, vigour), events, markers, travels=True)


def jump(pose: Pose, phase: float) -> None:
    tuck = ease(phase)
    lean(pose, 0.2 * tuck - 0.1)
    pose.turns["sprout"] = euler(0.6 * (1 - tuck))
    for side, sign in SIDES:
        swing_arm(pose, side, -0.6 * sign * tuck, 0.3 + 0.6 * tuck, 0.9)
        put_foot(pose, side, Vec(0, (0.13 - 0.06 * sign) * tuck - 0.04, 0.04 + 0.12 * sign * tuck), 0.8)


def fall(pose: Pose, phase: float) -> None:
    lean(pose, 0.12)
    pose.turns["sprout"] = euler(0.2 * wave(2 * phase), 0, 0.2 * wave(phase))
    for side, sign in SIDES:
        swing_arm(pose, side, 0.3 * wave(phase) * sign, 1.5 + 0.25 * wave(phase + 0.25), 0.5)
        put_foot(pose, side, Vec(0.03 * sign, 0.05 + 0.03 * wave(phase) * sign, 0.07 * wave(phase + 0.25) * sign), 0.4)


def land(pose: Pose, phase: float) -> None:
    """It is added to whatever else plays."""
    squash = keyed(phase, (0, 0), (0.25, 1), (1, 0))
    pose.moves["hips"] = Vec(0, -0.016 - 0.11 * squash, 0.03 * squash)
    lean(pose, 0.4 * squash)
    pose.turns["sprout"] = euler(-0.7 * squash)
    pose.morph = squash
    for side, _ in SIDES:
        swing_arm(pose, side, 0, 0.5 * squash, 0)
        put_foot(pose, side, Vec())


def dodge(pose: Pose, phase: float) -> None:
    dive = keyed(phase, (0, 0.5), (0.3, 1), (1, 0.8))
    pose.moves["hips"] = Vec(0, -0.13 * dive, 0)
    lean(pose, 0.95 * dive)
    pose.turns["sprout"] = euler(0.9 * dive)
    for side, sign in SIDES:
        swing_arm(pose, side, -1.1 * dive, 0.35, 0.2)
        put_foot(pose, side, Vec(0, 0.05 + 0.03 * sign, (0.08 + 0.22 * sign) * dive), 0.5 + 0.5 * sign)


def hit(pose: Pose, phase: float) -> None:
    shock = keyed(phase, (0, 0.4), (0.2, 1), (1, 0.5))
    pose.moves["hips"] = Vec(0, -0.05, 0.05 * shock)
    lean(pose, -0.6 * shock, 0.2 * shock)
    pose.turns["sprout"] = euler(0.7 * wave(2 * phase))
    pose.morph = 1
    for side, sign in SIDES:
        swing_arm(pose, side, 1.1 * shock, 0.7, 0.6)
        put_foot(pose, side, Vec(0.04 * sign, 0.08 * shock, (0.07 * sign - 0.15) * shock))


def cheer(pose: Pose, phase: float) -> None:
    joy = keyed(phase, (0, 0), (0.25, 1), (0.8, 1), (1, 0.4))
    pose.turns["chest"], pose.turns["head"] = euler(0.12 * joy), euler(0.25 * joy, 0, 0.12 * wave(2 * phase))
    pose.turns["sprout"] = euler(0, math.tau * ease(phase))
    pose.morph = 0.7 * joy
    for side, _ in SIDES:
        swing_arm(pose, side, 0.3 * joy, (1.95 + 0.25 * wave(3 * phase)) * joy, 0.3)


CLIPS = [
    Clip("Idle", 180, idle, STANDING),
    gait("Walk", 1.2, 36, 0.48, 0),
    gait("Jog", 2.6, 30, 0.3, 0.55),
    gait("Run", 5, 26, 0.19, 1),
    Clip("Jump", 16, jump),
    Clip("Fall", 36, fall),
    Clip("Land", 20, land),
    Clip("Dodge", 14, dodge),
    Clip("Hit", 26, hit),
    Clip("Cheer", 48, cheer),
]
