"""Writes the test scenes as .glb files, and a manifest.txt with their render settings."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import manifest
from gltf import AS_BUILT, Material, Placement, Scene, Vec3
from solids import arcade, box, column, polygon, prism, room, sphere, wall

WHITE = Material((0.75, 0.75, 0.75))
GREY = Material((0.5, 0.5, 0.5))
RED = Material((0.65, 0.07, 0.05))
GREEN = Material((0.12, 0.5, 0.1))
BLUE = Material((0.1, 0.2, 0.65))
WOOD = Material((0.65, 0.48, 0.3))
STONE = Material((0.7, 0.64, 0.54))


@dataclass(frozen=True)
class Entry:
    scene: Scene
    samples: int  # per pixel, both seeds together
    sky: Vec3 = (0.0, 0.0, 0.0)  # cd/m2
    direct_only: bool = False
    relative_to: str | None = None  # for a black reference: the scene that gives the scale


@dataclass(frozen=True)
class Variant:
    """Another scene in another placement. It shares that scene's reference."""

    scene: Scene
    original: str


def direct() -> Scene:
    scene = Scene()
    box(scene, (-12, -0.2, -12), (12, 0, 12), GREY)
    box(scene, (-2.8, 0, -1.2), (-1.8, 1.4, -0.2), RED, yaw=25)
    box(scene, (1.6, 0, 0.2), (2.3, 0.7, 0.9), WHITE, yaw=-20)
    box(scene, (-0.9, 1.2, -2.6), (1.3, 1.3, -1.4), GREEN)
    for x in (-0.6, 1.0):
        column(scene, (x, 0, -2), 0.12, 1.2, WHITE)
    prism(scene, polygon(0.5, 6), 0.9, BLUE, (-0.6, 0.45, 1.4), pitch=90)
    scene.sun((0.6, -0.7, -0.35), 1.5, (1, 0.95, 0.85))
    scene.point((-1.7, 1.8, 0.9), 8, (1, 0.6, 0.3))
    scene.spot((3.8, 3.2, 1.8), (1.8, 0, 0.2), 70, 15, 30, (0.4, 0.6, 1))
    scene.camera((0, 5, 6), (0, 0, -0.2), 40)
    return scene


def spheres() -> Scene:
    scene = Scene()
    rows = [((0.95, 0.93, 0.88), 1.0), ((1.0, 0.77, 0.34), 1.0), ((0.7, 0.1, 0.08), 0.0), ((0.05, 0.05, 0.05), 0.0)]
    for row, (colour, metallic) in enumerate(rows):
        for index, roughness in enumerate((0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)):
            sphere(scene, (index - 3, 1.5 - row, 0), 0.4, Material(colour, roughness, metallic))
    scene.sun((0.3, -0.4, -1), 2)
    scene.camera((0, 0, 11), (0, 0, 0), 21)
    return scene


def furnace() -> Scene:
    scene = Scene()
    prism(scene, polygon(1, 7), 2.6, Material((0.8, 0.8, 0.8)), (0, 0, 0), yaw=55, pitch=12)
    scene.camera((0, 1, 4.4), (0, -0.12, 0), 38)
    return scene


def cornell(placement: Placement = AS_BUILT) -> Scene:
    scene = Scene(placement)
    room(scene, (4, 4, 4), WHITE, left=RED, right=GREEN)
    box(scene, (-1.25, 0, -1.5), (-0.15, 2.3, -0.4), WHITE, yaw=18)
    box(scene, (0.3, 0, -0.9), (1.4, 1.1, 0.2), WHITE, yaw=-17)
    scene.point((0.1, 3, 0.1), 5)
    scene.camera((0, 1.9, 1.9), (0, 1.5, -2), 72)
    return scene


def sunroom(placement: Placement = AS_BUILT) -> Scene:
    scene = Scene(placement)
    room(scene, (5, 3, 6), WHITE, holes=[((2.4, 0.7, -0.6), (2.8, 2.6, 2.2))], floor=WOOD, left=BLUE)
    box(scene, (-2.5, 0, -2.6), (-1.9, 2, -1.2), WHITE)
    box(scene, (1.3, 0, -2.6), (2.2, 0.9, -1.7), RED, yaw=20)
    box(scene, (-1, 0.7, -2.2), (0.6, 0.78, -1.2), WHITE)
    for x in (-0.9, 0.5):
        for z in (-2.1, -1.3):
            column(scene, (x, 0, z), 0.05, 0.7, WHITE)
    scene.sun((-0.75, -0.65, -0.05), 30, (1, 0.95, 0.88))
    scene.camera((0.6, 1.6, 2.15), (-0.4, 1.38, -3), 55)
    return scene


def courtyard() -> Scene:
    scene = Scene()
    room(scene, (20, 8, 20), STONE, 0.3, holes=[((-6.75, 7.9, -6.75), (6.75, 9, 6.75))], floor=GREY)
    wall(scene, ((-10, 3.85, -10), (10, 4.15, 10)), STONE, [((-6.75, 3, -6.75), (6.75, 5, 6.75))])
    corners = [(-7, -7), (7, -7), (7, 7), (-7, 7)]
    for y in (0, 4.15):
        for (x0, z0), (x1, z1) in zip(corners, corners[1:] + corners[:1], strict=True):
            arcade(scene, (x0, y, z0), (x1, y, z1), 4, 3.85, STONE)
    for x, material in ((-3.5, GREEN), (0, RED), (3.5, BLUE)):
        box(scene, (x - 0.8, 2, -6.7), (x + 0.8, 6, -6.6), material)
    box(scene, (-10, 0.8, -2), (-9.9, 3, 2), RED)
    column(scene, (0, 0, 0), 1.5, 0.7, WHITE)
    scene.sun((-0.25, -0.62, 0.7), 12, (1, 0.94, 0.82))
    scene.camera((-7.9, 1.7, 6.2), (-3.5, 2.9, -4), 60)
    return scene


def emissive() -> Scene:
    scene = Scene()
    room(scene, (5, 3, 5), WHITE, floor=GREY, right=GREEN)
    box(scene, (-2.5, 0.8, -1.6), (-2.45, 2, -0.1), Material((0, 0, 0), emission=(10, 8.5, 6.5)))
    column(scene, (-0.9, 0, -1), 0.25, 3, WHITE)
    box(scene, (0.3, 0, -1.7), (1.3, 1.2, -0.7), WHITE, yaw=30)
    box(scene, (-1.5, 0, -0.2), (-0.9, 0.5, 0.4), RED, yaw=-15)
    scene.camera((0.3, 1.5, 2.4), (-0.1, 1.25, -2.5), 60)
    return scene


def leak(lit: bool, thickness: float = 0.1, placement: Placement = AS_BUILT) -> Scene:
    scene = Scene(placement)
    room(scene, (8.1, 3, 4), WHITE)
    box(scene, (-thickness / 2, 0, -2), (thickness / 2, 3, 2), WHITE)
    box(scene, (-10, -0.4, -8), (10, -0.2, 8), GREY)
    for side in (-1, 1):
        box(scene, (side * 0.9 - 0.35, 0, -1.5), (side * 0.9 + 0.35, 0.9, -0.8), WHITE, yaw=side * 20)
    scene.point((1.05, 1.8, 0.2), 20)
    scene.sun((0.4, -0.7, 0.6), 20)
    side = 1 if lit else -1
    scene.camera((side * 3.7, 1.5, 1), (0, 1.5, -0.5), 65)
    return scene


def doorway() -> Scene:
    scene = Scene()
    room(scene, (8.1, 3, 4), WHITE, floor=WOOD)
    wall(scene, ((-0.05, 0, -2), (0.05, 3, 2)), WHITE, [((-1, 0, -0.6), (1, 2.2, 0.6))])
    box(scene, (2.4, 0, -1.3), (3.2, 1, -0.5), RED, yaw=25)
    box(scene, (-1, 0, -1.8), (-0.3, 0.9, -1.1), WHITE, yaw=-15)
    scene.point((2, 2.3, 1.3), 20)
    scene.camera((-3, 1.5, 0.7), (0, 1.25, -0.2), 55)
    return scene


def catalogue() -> dict[str, Entry | Variant]:
    return {
        "direct": Entry(direct(), 128, direct_only=True),
        "spheres": Entry(spheres(), 512, sky=(0.5, 0.5, 0.5)),
        "furnace": Entry(furnace(), 256, sky=(1.0, 1.0, 1.0)),
        "cornell": Entry(cornell(), 256),
        "sunroom": Entry(sunroom(), 2048),
        "courtyard": Entry(courtyard(), 1024, sky=(0.5, 0.7, 1.0)),
        "emissive": Entry(emissive(), 512),
        "leak_lit": Entry(leak(lit=True), 128),
        "leak": Entry(leak(lit=False), 32, relative_to="leak_lit"),
        "cornell_turned": Variant(cornell(Placement(yaw=31)), "cornell"),
        "cornell_tilted": Variant(cornell(Placement(yaw=-38, pitch=23)), "cornell"),
        "cornell_small": Variant(cornell(Placement(scale=0.25)), "cornell"),
        "sunroom_turned": Variant(sunroom(Placement(yaw=52)), "sunroom"),
        "sunroom_far": Variant(sunroom(Placement(origin=(3000.3, 120.7, -4000.9))), "sunroom"),
        "sunroom_large": Variant(sunroom(Placement(scale=25 / 6)), "sunroom"),
        "thin_lit": Entry(leak(lit=True, thickness=0.01, placement=Placement(yaw=33)), 128),
        "thin": Entry(leak(lit=False, thickness=0.01, placement=Placement(yaw=33)), 32, relative_to="thin_lit"),
        "doorway": Entry(doorway(), 512),
    }


def settings(name: str, entry: Entry) -> manifest.Row:
    row = {
        "name": name,
        "reference": name,
        "sky": ",".join(f"{channel:g}" for channel in entry.sky),
        "mode": "direct" if entry.direct_only else "full",
        "samples": str(entry.samples),
    }
    return row | ({"relative_to": entry.relative_to} if entry.relative_to else {})


def write(entries: dict[str, Entry | Variant], folder: Path) -> None:
    """Keeps the figures already in the manifest for each scene whose settings are unchanged."""
    folder.mkdir(parents=True, exist_ok=True)
    before = manifest.read(folder) if (folder / "manifest.txt").exists() else {}
    rows: dict[str, manifest.Row] = {}
    for name, entry in entries.items():
        entry.scene.write(folder / f"{name}.glb")
        if isinstance(entry, Variant):
            rows[name] = {"name": name, "reference": entry.original, "sky": rows[entry.original]["sky"]}
        else:
            row, old = settings(name, entry), before.get(name, {})
            rows[name] = old if all(row.get(key) == old.get(key) for key in manifest.SETTINGS) else row
    manifest.write(folder, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    write(catalogue(), parser.parse_args().folder)


if __name__ == "__main__":
    main()
