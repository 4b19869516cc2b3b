"""Builds small glTF scenes out of closed solids and writes them as .glb (metres, Y up)."""

import json
import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Vec3 = tuple[float, float, float]
Point = Sequence[float] | np.ndarray
Json = dict[str, Any]


@dataclass(frozen=True)
class Material:
    """Lambertian, unless a roughness is given: then glTF's metallic-roughness model."""

    colour: Vec3
    roughness: float | None = None
    metallic: float = 0.0
    emission: Vec3 = (0.0, 0.0, 0.0)  # cd/m2

    def to_json(self) -> Json:
        extensions: Json = {}
        result: Json = {
            "pbrMetallicRoughness": {
                "baseColorFactor": [*self.colour, 1.0],
                "metallicFactor": self.metallic,
                "roughnessFactor": 1.0 if self.roughness is None else self.roughness,
            }
        }
        if self.roughness is None:
            extensions["KHR_materials_specular"] = {"specularFactor": 0.0}
        if (strength := max(self.emission)) > 0:
            result["emissiveFactor"] = [channel / strength for channel in self.emission]
            extensions["KHR_materials_emissive_strength"] = {"emissiveStrength": strength}
        return result | ({"extensions": extensions} if extensions else {})


def unit(vector: Any) -> np.ndarray:
    return np.asarray(vector / np.linalg.norm(vector, axis=-1, keepdims=True), float)


def rotation(yaw: float, pitch: float = 0.0) -> list[float]:
    """The quaternion that pitches about X, then yaws about Y (degrees)."""
    y, p = math.radians(yaw) / 2, math.radians(pitch) / 2
    return [math.cos(y) * math.sin(p), math.sin(y) * math.cos(p), -math.sin(y) * math.sin(p), math.cos(y) * math.cos(p)]


def facing(direction: Any) -> list[float]:
    """The quaternion that points -Z along `direction`, without roll."""
    x, y, z = unit(direction)
    return rotation(math.degrees(math.atan2(-x, -z)), math.degrees(math.asin(y)))


@dataclass(frozen=True)
class Placement:
    """Moves, turns and scales a whole scene with its camera and lights, which leaves its true image as it is."""

    origin: Vec3 = (0, 0, 0)
    yaw: float = 0.0
    pitch: float = 0.0
    scale: float = 1.0


AS_BUILT = Placement()


class Scene:
    """Everything hangs from one root node, which carries the placement's origin and turn."""

    def __init__(self, placement: Placement = AS_BUILT) -> None:
        self._placement = placement
        self._root: Json = {
            "name": "root",
            "translation": placement.origin,
            "rotation": rotation(placement.yaw, placement.pitch),
        }
        self._nodes: list[Json] = []
        self._lights: list[Json] = []
        self._materials: list[Material] = []
        self._meshes: list[Json] = []
        self._accessors: list[Json] = []
        self._views: list[Json] = []
        self._geometry: dict[bytes, Json] = {}
        self._buffer = bytearray()
        self._camera: Json = {}
        self._camera_node: Json = {}

    def camera(self, eye: Vec3, target: Vec3, yfov: float) -> None:
        self._camera = {
            "type": "perspective",
            "perspective": {
                "aspectRatio": 16 / 9,
                "yfov": math.radians(yfov),
                "znear": 0.05 * self._placement.scale,
                "zfar": 200.0 * self._placement.scale,
            },
        }
        self._camera_node = {
            "name": "camera",
            "camera": 0,
            "translation": self._scaled(eye),
            "rotation": facing(np.subtract(target, eye)),
        }

    def sun(self, direction: Vec3, lux: float, colour: Vec3 = (1, 1, 1)) -> None:
        self._light({"type": "directional", "intensity": lux, "color": colour}, {"rotation": facing(direction)})

    def point(self, at: Vec3, candela: float, colour: Vec3 = (1, 1, 1)) -> None:
        self._light(
            {"type": "point", "intensity": candela * self._placement.scale**2, "color": colour},
            {"translation": self._scaled(at)},
        )

    def spot(
        self, at: Vec3, target: Vec3, candela: float, inner: float, outer: float, colour: Vec3 = (1, 1, 1)
    ) -> None:
        cone = {"innerConeAngle": math.radians(inner), "outerConeAngle": math.radians(outer)}
        self._light(
            {"type": "spot", "intensity": candela * self._placement.scale**2, "color": colour, "spot": cone},
            {"translation": self._scaled(at), "rotation": facing(np.subtract(target, at))},
        )

    def mesh(
        self,
        positions: np.ndarray,
        normals: np.ndarray,
        indices: np.ndarray,
        material: Material,
        at: Point,
        yaw: float = 0,
        pitch: float = 0,
    ) -> None:
        key = positions.tobytes() + normals.tobytes()
        if key not in self._geometry:
            self._geometry[key] = {
                "attributes": {
                    "POSITION": self._accessor((positions * self._placement.scale).astype("<f4")),
                    "NORMAL": self._accessor(normals.astype("<f4")),
                },
                "indices": self._accessor(indices.astype("<u2").ravel()),
            }
        if material not in self._materials:
            self._materials.append(material)
        mesh = {"primitives": [self._geometry[key] | {"material": self._materials.index(material)}]}
        if mesh not in self._meshes:
            self._meshes.append(mesh)
        self._nodes.append(
            {"mesh": self._meshes.index(mesh), "translation": self._scaled(at), "rotation": rotation(yaw, pitch)}
        )

    def write(self, path: Path) -> None:
        nodes = [*self._nodes, self._camera_node]
        materials = [
            material.to_json() | {"name": f"material{index}"} for index, material in enumerate(self._materials)
        ]
        used = {name for material in materials for name in material.get("extensions", {})}
        document: Json = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [len(nodes)]}],
            "nodes": [*nodes, self._root | {"children": list(range(len(nodes)))}],
            "cameras": [self._camera],
            "meshes": self._meshes,
            "materials": materials,
            "accessors": self._accessors,
            "bufferViews": self._views,
            "buffers": [{"byteLength": len(self._buffer)}],
        }
        if self._lights:
            document["extensions"] = {"KHR_lights_punctual": {"lights": self._lights}}
            used.add("KHR_lights_punctual")
        if used:
            document["extensionsUsed"] = sorted(used)
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = (
            struct.pack("<I4s", len(text), b"JSON")
            + text
            + struct.pack("<I4s", len(self._buffer), b"BIN")
            + self._buffer
        )
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)

    def _scaled(self, point: Point) -> list[float]:
        return [float(length * self._placement.scale) for length in point]

    def _light(self, light: Json, node: Json) -> None:
        index = len(self._lights)
        self._lights.append(light | {"name": f"light{index}"})
        self._nodes.append(node | {"extensions": {"KHR_lights_punctual": {"light": index}}})

    def _accessor(self, data: np.ndarray) -> int:
        accessor: Json = {"bufferView": len(self._views), "count": len(data)}
        if data.ndim == 2:
            accessor |= {
                "type": "VEC3",
                "componentType": 5126,
                "min": data.min(0).tolist(),
                "max": data.max(0).tolist(),
            }
        else:
            accessor |= {"type": "SCALAR", "componentType": 5123}
        self._accessors.append(accessor)
        self._views.append(
            {
                "buffer": 0,
                "byteOffset": len(self._buffer),
                "byteLength": data.nbytes,
                "target": 34962 if data.ndim == 2 else 34963,
            }
        )
        self._buffer += data.tobytes() + bytes(-data.nbytes % 4)
        return len(self._accessors) - 1
