"""Writes a model as a .glb file, and a character's events, markers and root motion as the description beside that."""

import json
import struct
from pathlib import Path
from typing import Any

from maths import Vec
from rig import Clip, Pose, Skeleton
from shapes import Material, Mesh, Part, Surface

FRAME_RATE = 60
Json = dict[str, Any]
STRENGTH = "KHR_materials_emissive_strength"
COMPONENTS = {"B": 5121, "H": 5123, "f": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Buffer:
    def __init__(self) -> None:
        self.data = b""
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def add(self, rows: list[list[float]], code: str = "f") -> int:
        # Rounding keeps the bytes the same whatever library of mathematics has made the numbers.
        rows = [[round(it, 6) + 0.0 if code == "f" else int(it) for it in row] for row in rows]
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        accessor = {"bufferView": len(self.views) - 1, "componentType": COMPONENTS[code], "count": len(rows)}
        columns = list(zip(*rows, strict=True))
        bounds = {"min": [min(it) for it in columns], "max": [max(it) for it in columns]}
        self.accessors.append({**accessor, "type": TYPES[len(columns)], **bounds})
        return len(self.accessors) - 1

    def add_vectors(self, vectors: list[Vec]) -> int:
        return self.add([vector.numbers() for vector in vectors])


def material_json(material: Material) -> Json:
    colour = [round(((material.colour >> shift & 255) / 255) ** 2.2, 4) for shift in (16, 8, 0)]
    surface = {
        "baseColorFactor": [*colour, 1],
        "roughnessFactor": material.roughness,
        "metallicFactor": material.metallic,
    }
    return {
        "name": material.name,
        "pbrMetallicRoughness": surface,
        "emissiveFactor": colour if material.glows else [0] * 3,
        **({"doubleSided": True} if material.two_sided else {}),
        **({"extensions": {STRENGTH: {"emissiveStrength": material.radiance}}} if material.radiance != 1 else {}),
    }


def primitive_json(surface: Surface, joints: list[str], has_morph: bool, buffer: Buffer) -> Json:
    padded = [
        ([(joints.index(name), it) for name, it in own.items() if it > 0] + [(0, 0.0)] * 4)[:4]
        for own in surface.weights
    ]
    attributes = {
        "POSITION": buffer.add_vectors(surface.positions),
        "NORMAL": buffer.add_vectors(surface.normals()),
    }
    if padded:
        attributes["JOINTS_0"] = buffer.add([[joint for joint, _ in row] for row in padded], "B")
        attributes["WEIGHTS_0"] = buffer.add([[weight for _, weight in row] for row in padded])
    if surface.colours:
        attributes["COLOR_0"] = buffer.add_vectors(surface.colours)
    indices = buffer.add([[corner] for triangle in surface.triangles for corner in triangle], "H")
    primitive: Json = {"attributes": attributes, "indices": indices}
    if has_morph:
        primitive["targets"] = [{"POSITION": buffer.add_vectors(surface.morph or [Vec()] * len(surface.positions))}]
    return primitive


def clip_json(clip: Clip, skeleton: Skeleton, buffer: Buffer) -> Json:
    poses, rest = [Pose(skeleton) for _ in range(clip.frames + 1)], Pose(skeleton)
    for frame, pose in enumerate(poses):
        clip.stand(pose, frame / clip.frames)
    tracks = [(len(skeleton), "weights", [[pose.morph] for pose in [rest, *poses]])]
    for node, name in enumerate(skeleton):
        tracks.append((node, "translation", [pose.local_position(name).numbers() for pose in [rest, *poses]]))
        tracks.append((node, "rotation", [pose.turns[name].numbers() for pose in [rest, *poses]]))
    moved = [(node, path, rows[1:]) for node, path, rows in tracks if any(row != rows[0] for row in rows)]
    times = buffer.add([[frame / FRAME_RATE] for frame in range(clip.frames + 1)])
    return {
        "name": clip.name,
        "samplers": [{"input": times, "output": buffer.add(rows)} for _, _, rows in moved],
        "channels": [
            {"sampler": at, "target": {"node": node, "path": path}} for at, (node, path, _) in enumerate(moved)
        ],
    }


def description(clips: list[Clip]) -> str:
    lines = ["// Written by characters/make.py.", "(", "    format: 1,", "    clips: {"]
    for clip in (it for it in clips if it.events or it.markers or it.travels):
        seconds = clip.frames / FRAME_RATE
        events = [
            f'(name: "{name}", time: {at * seconds:.4f}, duration: {span * seconds:.4f})'
            for name, at, span in clip.events
        ]
        markers = [f'(name: "{name}", time: {at * seconds:.4f})' for name, at in clip.markers]
        locators = [f'(name: "{name}", position: ({at.x:g}, {at.y:g}, {at.z:g}))' for name, at in clip.locators]
        lines.append(f'        "{clip.name}": (')
        for field, items in (("events", events), ("sync_markers", markers), ("locators", locators)):
            if items:
                lines += [f"            {field}: [", *(f"                {item}," for item in items), "            ],"]
        lines += ['            root_motion: (joint: "root"),'] * clip.travels + ["        ),"]
    return "\n".join([*lines, "    },", ")", ""])


def write(path: Path, skeleton: Skeleton, mesh: Mesh, clips: list[Clip], morph: str | None = None) -> None:
    buffer, joints, rest = Buffer(), list(skeleton), Pose(skeleton)
    nodes: list[Json] = [{"name": name, "translation": rest.local_position(name).numbers()} for name in joints]
    for at, (parent, _) in enumerate(skeleton.values()):
        if parent:
            nodes[joints.index(parent)].setdefault("children", []).append(at)
    primitives = [
        {**primitive_json(surface, joints, morph is not None, buffer), "material": at}
        for at, surface in enumerate(mesh.surfaces.values())
    ]
    binds = [[1.0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(place * -1).numbers(), 1] for _, place in skeleton.values()]
    document = {
        "scenes": [{"nodes": [0, len(joints)]}],
        "nodes": [*nodes, {"name": path.stem, "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": primitives, "extras": {"targetNames": [morph] if morph else []}}],
        "materials": [material_json(material) for material in mesh.surfaces],
        "skins": [{"joints": list(range(len(joints))), "inverseBindMatrices": buffer.add(binds)}],
        **({"animations": [clip_json(clip, skeleton, buffer) for clip in clips]} if clips else {}),
    }
    write_glb(path, document, buffer)
    if clips:
        path.with_suffix(".glb.ron").write_text(description(clips), newline="\n")


def write_parts(path: Path, parts: list[Part]) -> None:
    buffer, materials = Buffer(), list(dict.fromkeys(part.material for part in parts))
    primitives = [
        {**primitive_json(part.surface, [], False, buffer), "material": materials.index(part.material)}
        for part in parts
    ]
    document = {
        "scenes": [{"nodes": list(range(len(parts)))}],
        "nodes": [{"name": part.name, "mesh": at} for at, part in enumerate(parts)],
        "meshes": [{"primitives": [primitive]} for primitive in primitives],
        "materials": [material_json(material) for material in materials],
    }
    write_glb(path, document, buffer)


def write_glb(path: Path, contents: Json, buffer: Buffer) -> None:
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        **({"extensionsUsed": [STRENGTH]} if any("extensions" in it for it in contents.get("materials", [])) else {}),
        **contents,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = (
        struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    )
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
