"""Vectors, rotations and curves. +Y is up, and a character faces -Z."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Vec:
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + other * -1

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / max(self.length(), 1e-12))

    def numbers(self) -> list[float]:
        return [self.x, self.y, self.z]


X, Y, Z = Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)


@dataclass(frozen=True)
class Turn:
    """A unit quaternion."""

    axis: Vec = Vec()
    w: float = 1.0

    def __mul__(self, other: Turn) -> Turn:
        axis = other.axis * self.w + self.axis * other.w + self.axis.cross(other.axis)
        return Turn(axis, self.w * other.w - self.axis.dot(other.axis))

    def inverse(self) -> Turn:
        return Turn(self.axis * -1, self.w)

    def apply(self, vector: Vec) -> Vec:
        return (self * Turn(vector, 0) * self.inverse()).axis

    def numbers(self) -> list[float]:
        return [*self.axis.numbers(), self.w]


def about(axis: Vec, angle: float) -> Turn:
    return Turn(axis * math.sin(angle / 2), math.cos(angle / 2))


def euler(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Turn:
    """A positive pitch lifts what points forwards, and swings forwards what hangs."""
    return about(Y, yaw) * about(X, pitch) * about(Z, roll)


def arc(start: Vec, end: Vec) -> Turn:
    halfway = (start.unit() + end.unit()).unit()
    return Turn(start.unit().cross(halfway), start.unit().dot(halfway))


def ease(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def keyed(phase: float, *keys: tuple[float, float]) -> float:
    """Eases from each key to the next. A key is a phase and a value."""
    for (start, low), (end, high) in pairwise(keys):
        if phase <= end:
            return low + (high - low) * ease((phase - start) / (end - start))
    return keys[-1][1]


def wave(phase: float) -> float:
    return math.sin(math.tau * phase)
