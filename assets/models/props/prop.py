"""A flat-shaded model, gathered one closed solid at a time, and its .glb file."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from export import Buffer, write_glb
from maths import Vec, euler
from palette import PLAIN, Finish, linear

Polygon = list[Vec]
# A colour, or one chosen by a face's centre and normal.
Paint = int | Callable[[Vec, Vec], int]


@dataclass
class Face:
    corners: Polygon
    colour: int
    brightness: float


def centre_of(corners: Polygon) -> Vec:
    return sum(corners, Vec()) * (1 / len(corners))


def area_of(corners: Polygon) -> Vec:
    return sum((corners[at - 1].cross(it) for at, it in enumerate(corners)), Vec()) * 0.5


class Prop:
    def __init__(self, name: str) -> None:
        self.name = name
        self.faces: dict[Finish, list[Face]] = {}
        # Colours darken from the second height down to the first.
        self.shade: tuple[float, float] | None = None
        # Coarser levels of detail sink a thin inlay into what bears it, so such a prop has none.
        self.inlaid = False
        self._random = random.Random(name)
        self._places: list[Callable[[Vec], Vec]] = []

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random.random()

    def wobble(self, reach: float) -> float:
        return self.between(-reach, reach)

    def pick(self, colours: Sequence[int]) -> int:
        return colours[int(self.between(0, len(colours)))]

    @contextmanager
    def at(
        self, x: float = 0, y: float = 0, z: float = 0, yaw: float = 0, pitch: float = 0, roll: float = 0
    ) -> Iterator[None]:
        """Places what is made inside. Angles are in degrees; a pitch of 90 lays a relief on the floor."""
        turn = euler(math.radians(pitch), math.radians(yaw), math.radians(roll))
        self._places.append(lambda point: turn.apply(point) + Vec(x, y, z))
        yield
        self._places.pop()

    def around(self, count: int, start: float = 0) -> Iterator[int]:
        """Turns the body of a loop about +Y, a step each time."""
        for step in range(count):
            with self.at(yaw=start + 360 * step / count):
                yield step

    def solid(self, polygons: list[Polygon], paint: Paint, finish: Finish = PLAIN, vary: float = 0.06) -> None:
        """The polygons are convex and all wind one way, either way."""
        for place in reversed(self._places):
            polygons = [[place(corner) for corner in it] for it in polygons]
        inside_out = sum(centre_of(it).dot(area_of(it)) for it in polygons) < 0
        for polygon in polygons:
            corners = polygon[::-1] if inside_out else polygon
            colour = paint if isinstance(paint, int) else paint(centre_of(corners), area_of(corners).unit())
            self.faces.setdefault(finish, []).append(Face(corners, colour, 1 - self.between(0, 2 * vary)))

    def fit(self, low: Vec, high: Vec) -> None:
        """Stretches all that has been made to these bounds."""
        faces = [face for group in self.faces.values() for face in group]
        axes = zip(*(corner.numbers() for face in faces for corner in face.corners), strict=True)
        spans = [(min(it), max(it), a, b) for it, a, b in zip(axes, low.numbers(), high.numbers(), strict=True)]

        def moved(point: Vec) -> Vec:
            pairs = zip(point.numbers(), spans, strict=True)
            return Vec(*(a + (b - a) * (it - least) / (most - least) for it, (least, most, a, b) in pairs))

        for face in faces:
            face.corners = [moved(corner) for corner in face.corners]

    def triangles(self) -> int:
        return sum(len(face.corners) - 2 for group in self.faces.values() for face in group)

    def _colour(self, face: Face, corner: Vec) -> list[float]:
        height = (corner.y - self.shade[0]) / (self.shade[1] - self.shade[0]) if self.shade else 1
        light = min(max(height, 0), 1)
        # Blue fades least, so that the dark is cool.
        return [
            it * face.brightness * (floor + (1 - floor) * light)
            for it, floor in zip(linear(face.colour), (0.5, 0.53, 0.6), strict=True)
        ]

    def write(self, folder: Path) -> None:
        buffer, primitives = Buffer(), []
        for material, faces in enumerate(self.faces.values()):
            positions: list[Vec] = []
            normals, colours = [], []
            indices: list[list[float]] = []
            for face in faces:
                first, count = len(positions), len(face.corners)
                indices += [[first + it] for at in range(2, count) for it in (0, at - 1, at)]
                positions += face.corners
                normals += [area_of(face.corners).unit()] * count
                colours += [self._colour(face, corner) for corner in face.corners]
            attributes = {
                "POSITION": buffer.add_vectors(positions),
                "NORMAL": buffer.add_vectors(normals),
                "COLOR_0": buffer.add(colours),
            }
            primitives.append({"attributes": attributes, "indices": buffer.add(indices, "H"), "material": material})
        materials = [
            {
                "name": finish.name,
                "pbrMetallicRoughness": {"roughnessFactor": finish.roughness, "metallicFactor": finish.metallic},
                "emissiveFactor": [round(it, 4) for it in linear(finish.emission)],
            }
            for finish in self.faces
        ]
        document = {
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": self.name, "mesh": 0}],
            "meshes": [{"name": self.name, "primitives": primitives}],
            "materials": materials,
        }
        write_glb(folder / f"{self.name}.glb", document, buffer)
        if self.inlaid:
            description = "// Written by props/make_props.py.\n(\n    format: 1,\n    lod_count: 1,\n)\n"
            (folder / f"{self.name}.glb.ron").write_text(description, newline="\n")
