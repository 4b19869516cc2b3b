"""Closed solids, and rooms and arcades made of them."""

import math
from collections.abc import Sequence

import numpy as np

from gltf import Material, Point, Scene, Vec3, unit

Bounds = tuple[Sequence[float], Sequence[float]]


def prism(
    scene: Scene,
    outline: Sequence[tuple[float, float]],
    depth: float,
    material: Material,
    at: Point,
    yaw: float = 0,
    pitch: float = 0,
) -> None:
    """Extrudes along Z an anticlockwise XY outline, all of which its first point can see."""
    front = [(x, y, depth / 2) for x, y in outline]
    back = [(x, y, -depth / 2) for x, y in outline]
    faces = [front, back[:1] + back[:0:-1]]
    faces += [[front[i - 1], back[i - 1], back[i], front[i]] for i in range(len(outline))]
    triangles = np.array([(face[0], face[i], face[i + 1]) for face in faces for i in range(1, len(face) - 1)])
    normals = unit(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]))
    corners = np.hstack([triangles.reshape(-1, 3), normals.repeat(3, axis=0)]).round(6) + 0.0
    vertices, indices = np.unique(corners, axis=0, return_inverse=True)
    scene.mesh(vertices[:, :3], vertices[:, 3:], indices, material, at, yaw, pitch)


def polygon(radius: float, sides: int) -> list[tuple[float, float]]:
    return [(radius * math.cos(math.tau * i / sides), radius * math.sin(math.tau * i / sides)) for i in range(sides)]


def box(scene: Scene, low: Point, high: Point, material: Material, yaw: float = 0) -> None:
    x, y, z = np.subtract(high, low) / 2
    prism(scene, [(-x, -y), (x, -y), (x, y), (-x, y)], 2 * z, material, np.add(low, high) / 2, yaw)


def column(scene: Scene, foot: Vec3, radius: float, height: float, material: Material) -> None:
    prism(scene, polygon(radius, 16), height, material, np.add(foot, (0, height / 2, 0)), pitch=90)


def sphere(scene: Scene, centre: Vec3, radius: float, material: Material, rings: int = 32) -> None:
    sides = 2 * rings
    normals = np.array(
        [
            (0, 1, 0),
            *[
                (x, math.cos(math.pi * ring / rings), -z)
                for ring in range(1, rings)
                for x, z in polygon(math.sin(math.pi * ring / rings), sides)
            ],
            (0, -1, 0),
        ]
    )

    def vertex(ring: int, side: int) -> int:
        poles = {0: 0, rings: len(normals) - 1}
        return poles.get(ring, 1 + (ring - 1) * sides + side % sides)

    triangles = [
        triangle
        for r in range(rings)
        for s in range(sides)
        for triangle in (
            (vertex(r, s), vertex(r + 1, s), vertex(r + 1, s + 1)),
            (vertex(r, s), vertex(r + 1, s + 1), vertex(r, s + 1)),
        )
        if len(set(triangle)) == 3
    ]
    scene.mesh(normals * radius, normals, np.array(triangles), material, centre)


def subtract(bounds: Bounds, hole: Bounds) -> list[Bounds]:
    """The boxes left of `bounds` once `hole` is cut out."""
    low, high = list(bounds[0]), list(bounds[1])
    if any(hole[0][axis] >= high[axis] or hole[1][axis] <= low[axis] for axis in range(3)):
        return [bounds]
    pieces: list[Bounds] = []
    for axis in (0, 2, 1):
        if hole[0][axis] > low[axis]:
            pieces.append((low[:], [*high[:axis], hole[0][axis], *high[axis + 1 :]]))
            low[axis] = hole[0][axis]
        if hole[1][axis] < high[axis]:
            pieces.append(([*low[:axis], hole[1][axis], *low[axis + 1 :]], high[:]))
            high[axis] = hole[1][axis]
    return pieces


def wall(scene: Scene, bounds: Bounds, material: Material, holes: Sequence[Bounds] = ()) -> None:
    pieces = [bounds]
    for hole in holes:
        pieces = [rest for piece in pieces for rest in subtract(piece, hole)]
    for low, high in pieces:
        box(scene, low, high, material)


def room(
    scene: Scene,
    size: Vec3,
    material: Material,
    thickness: float = 0.2,
    holes: Sequence[Bounds] = (),
    **sides: Material,
) -> None:
    """Six slabs round an interior of `size`, with the middle of the floor at the origin.

    `sides` recolours floor, ceiling, left (-X), right (+X), back (-Z) or front (+Z)."""
    x, y, z, t = size[0] / 2, size[1], size[2] / 2, thickness
    slabs: dict[str, Bounds] = {
        "floor": ((-x - t, -t, -z - t), (x + t, 0, z + t)),
        "ceiling": ((-x - t, y, -z - t), (x + t, y + t, z + t)),
        "left": ((-x - t, 0, -z - t), (-x, y, z + t)),
        "right": ((x, 0, -z - t), (x + t, y, z + t)),
        "back": ((-x, 0, -z - t), (x, y, -z)),
        "front": ((-x, 0, z), (x, y, z + t)),
    }
    for name, bounds in slabs.items():
        wall(scene, bounds, sides.get(name, material), holes)


def arcade(
    scene: Scene, start: Vec3, end: Vec3, bays: int, height: float, material: Material, pier: float = 0.5
) -> None:
    """Square piers and round arches from `start` to `end`; the pier at `end` is left out."""
    step = np.subtract(end, start) / bays
    along, radius = unit(step), (float(np.linalg.norm(step)) - pier) / 2
    yaw = math.degrees(math.atan2(-step[2], step[0]))
    spandrel = [(0.0, 0.0), *[(radius + x, y - radius - 0.25) for x, y in polygon(radius, 24)[12:5:-1]], (radius, 0.0)]
    for bay in range(bays):
        foot = start + bay * step
        box(scene, foot - (pier / 2, 0, pier / 2), foot + (pier / 2, height, pier / 2), material, yaw)
        top = foot + (0, height, 0)
        prism(scene, spandrel, pier, material, top + along * pier / 2, yaw)
        prism(scene, spandrel, pier, material, top + step - along * pier / 2, yaw + 180)
