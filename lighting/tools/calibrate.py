"""Checks render_truth.py, pixel by pixel, against closed forms and against glTF's own BRDF."""

import math
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gltf import Material, Scene, Vec3, unit
from images import score, shrink
from make_references import render
from solids import box, room, sphere

EYE, TARGET, YFOV = (0.5, 2.5, 3.0), (0.0, 0.0, 0.0), 40
ALBEDO = (0.8, 0.5, 0.2)


class Case(NamedTuple):
    name: str
    scene: Scene
    expected: np.ndarray
    sky: Vec3 = (0, 0, 0)
    mask: np.ndarray | float = 1.0
    tolerance: float = 0.01


def view_rays() -> np.ndarray:
    """2x2 rays through every pixel."""
    forward = unit(np.subtract(TARGET, EYE))
    right = unit(np.cross(forward, (0, 1, 0)))
    y, x = (np.mgrid[:288, :512][..., None] + 0.5) / 144
    slope = math.tan(math.radians(YFOV) / 2)
    return unit(forward + slope * ((x - 16 / 9) * right + (1 - y) * np.cross(right, forward)))


def dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.asarray((a * b).sum(axis=-1, keepdims=True))


def stage(floor: bool) -> Scene:
    scene = Scene()
    scene.camera(EYE, TARGET, YFOV)
    if floor:
        box(scene, (-50, -1, -50), (50, 0, 50), Material(ALBEDO))
    return scene


def lambertian_cases() -> Iterator[Case]:
    rays, brdf = view_rays(), np.array(ALBEDO) / math.pi
    points, ones = EYE - rays * EYE[1] / rays[..., 1:2], np.ones_like(rays)
    lamp = (-0.5, 2.0, 0.3)
    light = unit(points - lamp)
    per_candela = brdf * -light[..., 1:2] / dot(points - lamp, points - lamp)

    scene = stage(floor=True)
    scene.sun((0.6, -0.8, 0), 5, (1, 0.9, 0.7))
    yield Case("sun", scene, ones * brdf * 5 * 0.8 * (1, 0.9, 0.7))

    scene = stage(floor=True)
    scene.point(lamp, 10)
    yield Case("point", scene, 10 * per_candela)

    scene = stage(floor=True)
    scene.spot(lamp, (0.3, 0, -0.2), 10, 15, 35)
    inner, outer = np.cos(np.radians([15, 35]))
    ramp = (dot(light, unit(np.subtract((0.3, 0, -0.2), lamp))) - outer) / (inner - outer)
    yield Case("spot", scene, 10 * per_candela * ramp.clip(0, 1) ** 2)

    scene = stage(floor=False)
    sphere(scene, (0, -1, 0), 3.5, Material((0.8, 0.8, 0.8)))
    yield Case("furnace, albedo 0.8", scene, ones * 0.8, sky=(1, 1, 1))

    scene = stage(floor=False)
    sphere(scene, (0, -1, 0), 3.5, Material((1, 1, 1)))
    yield Case("furnace, white", scene, ones, sky=(1, 1, 1))

    scene = stage(floor=True)  # Lambert's formula for the irradiance from a polygon.
    box(scene, (-1, 3, -1), (1, 3.001, 1), Material((0, 0, 0), emission=(8, 6, 4)))
    corners = [unit((x, 3, z) - points) for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    edges = sum(
        np.arccos(dot(a, b)) * unit(np.cross(a, b))[..., 1:2]
        for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
    )
    yield Case("emissive panel", scene, brdf * (8, 6, 4) * np.abs(edges) / 2, tolerance=0.02)

    scene = stage(floor=False)  # Every bounce counts: L = emission / (1 - albedo).
    room(scene, (8, 4, 8), Material(ALBEDO, emission=(1, 1, 1)))
    yield Case("closed glowing room", scene, ones / (1 - np.array(ALBEDO)), tolerance=0.02)


def gltf_brdf_cosine(material: Material, n: np.ndarray, v: np.ndarray, light: np.ndarray) -> np.ndarray:
    """Appendix B of the glTF 2.0 specification, times the cosine at the light."""
    h, colour, a2 = unit(v + light), np.array(material.colour), (material.roughness or 0) ** 4
    nl, nv = dot(n, light).clip(0), dot(n, v).clip(1e-6)
    specular = (
        a2
        / (math.pi * (dot(n, h) ** 2 * (a2 - 1) + 1) ** 2)
        * 0.5
        / (nl * np.sqrt(nv**2 * (1 - a2) + a2) + nv * np.sqrt(nl**2 * (1 - a2) + a2))
    )
    f0 = colour if material.metallic else 0.04
    fresnel = f0 + (1 - f0) * (1 - dot(v, h)) ** 5
    return np.asarray(nl * (fresnel * specular + (1 - material.metallic) * (1 - fresnel) * colour / math.pi))


def glossy_cases() -> Iterator[Case]:
    """One sphere under a sun and a sky; the sky's integral is tabulated over the view angle."""
    rays, radius, sun = view_rays(), 1.3, unit((0.5, 0.7, 0.6))
    along = -dot(rays, np.array(EYE))
    depth2 = radius**2 - np.dot(EYE, EYE) + along**2
    normals = unit(EYE + rays * (along - np.sqrt(depth2.clip(0))))
    mask = (shrink((depth2 > 0.01) * np.ones(3), 2) == 1).astype(float)
    theta, phi = (np.mgrid[:200, :400][..., None] + 0.5) * math.pi / 400
    hemisphere = np.dstack([np.sin(theta) * np.cos(phi), np.sin(theta) * np.sin(phi), np.cos(theta)])
    solid_angle, angles = 2 * np.sin(theta) * (math.pi / 400) ** 2, np.linspace(0, 1.55, 24)
    for name, colour, metallic in (("metal", (1.0, 0.77, 0.34), 1), ("dielectric", (0.7, 0.1, 0.08), 0)):
        for roughness in (0.3, 0.65, 1.0):
            material, scene = Material(colour, roughness, metallic), stage(floor=False)
            sphere(scene, (0, 0, 0), radius, material)
            scene.sun(tuple(-sun), 2)
            table = np.array(
                [
                    (
                        solid_angle
                        * gltf_brdf_cosine(
                            material, np.array([0, 0, 1]), np.array([math.sin(a), 0, math.cos(a)]), hemisphere
                        )
                    ).sum(axis=(0, 1))
                    for a in angles
                ]
            )
            view_angle = np.arccos(dot(normals, -rays).clip(0, 1))
            from_sky = np.dstack([np.interp(view_angle, angles, channel) for channel in table.T])
            expected = 0.5 * from_sky + 2 * gltf_brdf_cosine(material, normals, -rays, sun)
            yield Case(
                f"{name}, roughness {roughness}",
                scene,
                expected,
                (0.5, 0.5, 0.5),
                mask=mask,
                tolerance=0.07 if metallic and roughness == 1 else 0.02,
            )


def main() -> int:
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "case.glb"
        for case in (*lambertian_cases(), *glossy_cases()):
            case.scene.write(path)
            image, expected = render(path, "full", 32, case.sky), shrink(case.expected, 2)
            bias = (image * case.mask).sum() / (expected * case.mask).sum() - 1
            error = score(expected, image, case.mask)
            failed |= error > case.tolerance
            print(f"{case.name:28} bias {bias:+8.3%}   score, noise included {error:7.3%}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
