"""Renders a .glb with EEVEE and a baked irradiance volume, as a peer to measure against.

    xvfb-run -a blender -b --factory-startup --python-exit-code 1 -P render_eevee.py -- \
        SCENE.glb OUT.pfm --size 4 4 4

The volume fills the room whose interior measures --size, with the middle of its floor at the origin.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy

sys.path.insert(0, str(Path(__file__).parent))
from render_truth import load, render


def use_eevee(scene: Any) -> None:
    scene.render.engine = "BLENDER_EEVEE"
    scene.render.filter_size = 1
    eevee = scene.eevee
    eevee.taa_render_samples = 16
    eevee.shadow_cube_size, eevee.shadow_cascade_size = "512", "1024"
    eevee.use_shadow_high_bitdepth = True
    eevee.light_threshold = 1e-4
    for lamp in bpy.data.lights:
        lamp.shadow_buffer_bias = 0.1
        if lamp.type == "SUN":
            lamp.shadow_cascade_count, lamp.shadow_cascade_max_distance = 2, 12


def bake(scene: Any, size: Sequence[float], spacing: float, bounces: int) -> None:
    width, height, depth = size
    bpy.ops.object.lightprobe_add(type="GRID", location=(0, 0, height / 2))
    volume = bpy.context.object
    volume.scale = (width / 2, depth / 2, height / 2)
    grid = volume.data
    grid.grid_resolution_x, grid.grid_resolution_y, grid.grid_resolution_z = (
        round(length / spacing) for length in (width, depth, height)
    )
    grid.clip_end = 12
    scene.eevee.gi_diffuse_bounces = bounces
    scene.eevee.gi_cubemap_resolution = "128"
    bpy.ops.scene.light_cache_bake()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--size", type=float, nargs=3, required=True, help="metres, in glTF's axes")
    parser.add_argument("--spacing", type=float, default=1, help="metres between probes")
    parser.add_argument("--bounces", type=int, default=8, help="0: no volume")
    args = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :])
    scene = load(args.scene, (0, 0, 0), "full")
    use_eevee(scene)
    if args.bounces:
        bake(scene, args.size, args.spacing, args.bounces)
    render(scene, args.output)


if __name__ == "__main__":
    main()
