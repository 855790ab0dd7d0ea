"""Poses the gardener's skeleton from keys, through which each channel runs on a curve that never overshoots."""

from typing import NamedTuple

from gardener import at
from gardener_clips import put_foot
from maths import Vec, about, euler
from rig import SIDES, Pose


class Body(NamedTuple):
    """Turns are positive to the left. `nod` is from looking nearly ahead."""

    drop: float = 0.016
    lean: float = 0
    twist: float = 0
    tilt: float = 0
    ahead: float = 0
    nod: float = 0


class Arm(NamedTuple):
    """`lift` is forwards, `sweep` and `spin` inwards. With a `wrist` of 1.7, a tool is in line with the forearm."""

    lift: float = 0
    sweep: float = 0
    out: float = 0.04
    elbow: float = 0.25
    wrist: float = 0
    spin: float = 0


class Foot(NamedTuple):
    ahead: float = 0
    lift: float = 0
    out: float = 0
    heel: float = 0


class Key(NamedTuple):
    """What it leaves out passes it by."""

    frame: int
    body: Body | None = None
    right: Arm | None = None
    left: Arm | None = None
    feet: tuple[Foot, Foot] | None = None
    travel: float | None = None


def curve(frame: float, keys: list[tuple[int, float]]) -> float:
    def slope(index: int) -> float:
        if not 0 < index < len(keys) - 1:
            return 0
        (t0, a), (t1, b), (t2, c) = keys[index - 1 : index + 2]
        before, after = (b - a) / (t1 - t0), (c - b) / (t2 - t1)
        return 2 * before * after / (before + after) if before * after > 0 else 0

    for index in range(len(keys) - 1):
        (start, low), (end, high) = keys[index : index + 2]
        if frame <= end:
            t = max(frame - start, 0) / (end - start)
            bow = (end - start) * t * (1 - t) * (slope(index) * (1 - t) - slope(index + 1) * t)
            return low + (high - low) * t * t * (3 - 2 * t) + bow
    return keys[-1][1] if keys else 0


def sample(frame: float, keys: list[tuple[int, tuple[float, ...]]]) -> list[float]:
    return [curve(frame, [(time, values[channel]) for time, values in keys]) for channel in range(len(keys[0][1]))]


def set_body(pose: Pose, body: Body) -> None:
    pose.moves["hips"] = Vec(0, -body.drop, -body.ahead)
    # The lean is the same whichever way the trunk is twisted.
    for joint, share in (("hips", 0.45), ("spine", 0.75), ("chest", 1)):
        pose.orient(joint, euler(-body.lean * share, 0, body.tilt * share) * euler(yaw=body.twist * share))
    pose.orient("head", euler(-0.4 * body.lean - body.nod, 0.3 * body.twist, 0.8 * body.tilt))


def set_arm(pose: Pose, side: str, arm: Arm) -> None:
    sign, axis = dict(SIDES)[side], (at("hand" + side) - at("upper_arm" + side)).unit()
    pose.turns["upper_arm" + side] = euler(arm.lift, arm.sweep * sign, arm.out * sign) * about(axis, arm.spin * sign)
    pose.turns["forearm" + side] = euler(arm.elbow)
    pose.turns["hand" + side] = euler(-arm.wrist)


def set_foot(pose: Pose, side: str, foot: Foot) -> None:
    put_foot(pose, side, Vec(foot.out * dict(SIDES)[side], foot.lift, -foot.ahead), foot.heel)


def play(keys: list[Key], pose: Pose, phase: float) -> None:
    frame, bodies = phase * keys[-1].frame, [(it.frame, tuple(it.body)) for it in keys if it.body]
    pose.moves["root"] = Vec(0, 0, -curve(frame, [(it.frame, it.travel) for it in keys if it.travel is not None]))
    body, earlier = Body(*sample(frame, bodies)), Body(*sample(frame - 4, bodies))
    set_body(pose, body)
    # The sprout lags behind the trunk.
    pose.turns["sprout"] = euler(0.8 * (body.lean - earlier.lean), 0, 0.4 * (earlier.twist - body.twist))
    set_arm(pose, ".r", Arm(*sample(frame, [(it.frame, it.right) for it in keys if it.right])))
    set_arm(pose, ".l", Arm(*sample(frame, [(it.frame, it.left) for it in keys if it.left])))
    for index, (side, _) in enumerate(SIDES):
        set_foot(pose, side, Foot(*sample(frame, [(it.frame, it.feet[index]) for it in keys if it.feet])))
