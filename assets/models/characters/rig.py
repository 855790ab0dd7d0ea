"""Skeletons, poses and clips. At rest no joint is turned, so every joint has the model's axes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from maths import Turn, Vec, arc

SIDES = ((".l", -1), (".r", 1))

# For each joint, its parent and its place in the model. Parents come first.
Skeleton = dict[str, tuple[str | None, Vec]]


class Pose:
    def __init__(self, skeleton: Skeleton) -> None:
        self.skeleton = skeleton
        self.turns = {name: Turn() for name in skeleton}
        self.moves = {name: Vec() for name in skeleton}
        self.morph = 0.0

    def local_position(self, name: str) -> Vec:
        parent, place = self.skeleton[name]
        return place - (self.skeleton[parent][1] if parent else Vec()) + self.moves[name]

    def locate(self, name: str | None) -> tuple[Vec, Turn]:
        if name is None:
            return Vec(), Turn()
        position, turn = self.locate(self.skeleton[name][0])
        return position + turn.apply(self.local_position(name)), turn * self.turns[name]

    def orient(self, name: str, turn: Turn) -> None:
        """Gives a joint a rotation in the model's space."""
        self.turns[name] = self.locate(self.skeleton[name][0])[1].inverse() * turn

    def reach(self, limb: tuple[str, str, str], target: Vec, bend: Vec) -> None:
        root, middle, tip = (self.locate(name)[0] for name in limb)
        upper, lower, axis = (middle - root).length(), (tip - middle).length(), (target - root).unit()
        length = min((target - root).length(), (upper + lower) * 0.999)
        along = (upper**2 - lower**2 + length**2) / (2 * length)
        sideways = (bend - axis * bend.dot(axis)).unit()
        goals = root + axis * along + sideways * math.sqrt(max(upper**2 - along**2, 0)), target
        for joint, end, goal in zip(limb, limb[1:], goals, strict=False):
            position, turn = self.locate(joint)
            self.orient(joint, arc(self.locate(end)[0] - position, goal - position) * turn)


@dataclass
class Clip:
    """`stand` poses it for a phase from 0 to 1. Events have a name, a phase and a length in phases, and markers the
    first two. With `travels`, the root's way becomes root motion."""

    name: str
    frames: int
    stand: Callable[[Pose, float], None]
    events: list[tuple[str, float, float]] = field(default_factory=list)
    markers: list[tuple[str, float]] = field(default_factory=list)
    travels: bool = False
    locators: list[tuple[str, Vec]] = field(default_factory=list)
