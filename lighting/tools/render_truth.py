"""Path-traces a .glb with Cycles to a linear PFM in cd/m2. Runs inside Blender 3.4:

    blender -b --factory-startup --python-exit-code 1 -P render_truth.py -- SCENE.glb OUT.pfm

Blender's importer supplies geometry and transforms only. Lights, materials and the field of view
are rebuilt here from the glTF JSON. Textures and a light's `range` are not supported.
"""

import argparse
import json
import math
import struct
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector

WIDTH, HEIGHT = 256, 144
Json = dict[str, Any]


def node(tree: Any, kind: str, inputs: dict[str | int, Any], **properties: Any) -> Any:
    """Adds a shader node, whose inputs are values or other nodes, and returns it."""
    result = tree.nodes.new("ShaderNode" + kind)
    for name, value in properties.items():
        setattr(result, name, value)
    for socket, value in inputs.items():
        if isinstance(value, bpy.types.Node):
            value = next(output for output in value.outputs if output.enabled)
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, result.inputs[socket])
        else:
            result.inputs[socket].default_value = value
    return result


def empty_tree(owner: Any) -> Any:
    owner.use_nodes = True
    owner.node_tree.nodes.clear()
    return owner.node_tree


def rgba(colour: Sequence[float], scale: float = 1.0) -> list[float]:
    return [*(channel * scale for channel in colour[:3]), 1.0]


def reflection(tree: Any, material: Json) -> Any:
    """Lambert, or the closest that Cycles has to appendix B of the glTF specification."""
    pbr = material.get("pbrMetallicRoughness", {})
    colour, metallic = pbr.get("baseColorFactor", [1, 1, 1]), pbr.get("metallicFactor", 1)
    specular = material.get("extensions", {}).get("KHR_materials_specular", {}).get("specularFactor", 1)
    f0 = 0.04 * specular
    diffuse = node(tree, "BsdfDiffuse", {"Color": rgba(colour, (1 - metallic) * (1 - f0))})
    if metallic == 0 and specular == 0:
        return diffuse
    ggx = node(
        tree,
        "BsdfPrincipled",
        {
            "Base Color": rgba([metallic * channel + (1 - metallic) * f0 for channel in colour]),
            "Metallic": 1.0,
            "Roughness": pbr.get("roughnessFactor", 1),
        },
        distribution="GGX",
    )
    return node(tree, "AddShader", {0: diffuse, 1: ggx})


def set_material(target: Any, material: Json, mode: str) -> None:
    tree = empty_tree(target)
    emission = rgba(
        material.get("emissiveFactor", [0, 0, 0]),
        material.get("extensions", {}).get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1),
    )
    emits = max(emission[:3]) > 0
    if mode == "albedo":
        shader = node(tree, "Emission", {"Color": material["pbrMetallicRoughness"]["baseColorFactor"]})
    elif mode == "sources":
        shader = node(tree, "Emission", {"Color": rgba([1, 1, 1], emits)})
    else:
        shader = reflection(tree, material)
        if emits and mode != "punctual":
            shader = node(tree, "AddShader", {0: shader, 1: node(tree, "Emission", {"Color": emission})})
    node(tree, "OutputMaterial", {"Surface": shader})


def set_light(target: Any, light: Json) -> None:
    """A sun's strength is its irradiance; a point of P watts has intensity P / 4 pi."""
    is_sun = light["type"] == "directional"
    lamp = target.data = bpy.data.lights.new("lamp", "SUN" if is_sun else "POINT")
    lamp.color = light.get("color", [1, 1, 1])
    lamp.energy = light.get("intensity", 1) * (1 if is_sun else 4 * math.pi)
    lamp.shadow_soft_size = 0
    if is_sun:
        lamp.angle = 0
    if light["type"] == "spot":  # Cycles' own spot has another falloff than glTF's squared ramp.
        tree = empty_tree(lamp)
        cosine = node(
            tree,
            "VectorMath",
            {
                0: node(tree, "NewGeometry", {}).outputs["Incoming"],
                1: target.matrix_world.to_quaternion() @ Vector((0, 0, -1)),
            },
            operation="DOT_PRODUCT",
        )
        ramp = node(
            tree,
            "MapRange",
            {
                0: cosine,
                1: math.cos(light["spot"].get("outerConeAngle", math.pi / 4)),
                2: math.cos(light["spot"].get("innerConeAngle", 0)),
            },
            clamp=True,
        )
        falloff = node(tree, "Math", {0: ramp, 1: ramp}, operation="MULTIPLY")
        node(tree, "OutputLight", {"Surface": node(tree, "Emission", {"Strength": falloff})})


def load(path: Path, sky: Sequence[float], mode: str) -> Any:
    data = path.read_bytes()
    document = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])
    bpy.ops.wm.read_factory_settings(use_empty=True)
    vars(np).setdefault("bool", bool)  # Blender 3.4's importer predates numpy 1.24.
    bpy.ops.import_scene.gltf(filepath=str(path))
    bpy.context.view_layer.update()
    scene = bpy.context.scene
    for material in document["materials"]:
        set_material(bpy.data.materials[material["name"]], material, mode)
    lights = document.get("extensions", {}).get("KHR_lights_punctual", {}).get("lights", [])
    for target in scene.objects:
        if target.type == "LIGHT":
            set_light(target, next(light for light in lights if light["name"] == target.data.name))
        elif target.type == "CAMERA":
            scene.camera = target
            target.data.sensor_fit = "VERTICAL"
            target.data.angle_y = document["cameras"][0]["perspective"]["yfov"]
    scene.world = bpy.data.worlds.new("sky")
    tree = empty_tree(scene.world)
    colour = rgba([1, 1, 1], max(sky) > 0) if mode == "sources" else rgba(sky, mode in ("full", "direct"))
    node(tree, "OutputWorld", {"Surface": node(tree, "Background", {"Color": colour})})
    return scene


def use_cycles(scene: Any, samples: int, seed: int, bounces: int) -> None:
    scene.render.engine = "CYCLES"
    cycles = scene.cycles
    cycles.samples, cycles.seed = samples, seed
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = bounces
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    cycles.blur_glossy = cycles.light_sampling_threshold = 0
    cycles.pixel_filter_type, cycles.filter_width = "BOX", 1


def render(scene: Any, output: Path, scale: int = 1) -> None:
    width, height = WIDTH * scale, HEIGHT * scale
    scene.render.resolution_x, scene.render.resolution_y = width, height
    scene.render.image_settings.file_format = "OPEN_EXR"  # Scene-linear: no view transform.
    scene.render.image_settings.color_depth = "32"
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = f"{folder}/image.exr"
        bpy.ops.render.render(write_still=True)
        pixels = np.array(bpy.data.images.load(scene.render.filepath).pixels[:], "<f4")
    output.write_bytes(f"PF\n{width} {height}\n-1.0\n".encode() + pixels.reshape(-1, 4)[:, :3].tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--sky", type=float, nargs=3, default=[0, 0, 0], help="cd/m2")
    parser.add_argument("--samples", type=int, default=256)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--mode",
        choices=["full", "direct", "punctual", "albedo", "sources"],
        default="full",
        help="full: 64 bounces; direct: none; punctual: none, and no sky or emission; "
        "albedo: base colour; sources: coverage by sky and emitters",
    )
    args = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :])
    scene = load(args.scene, args.sky, args.mode)
    use_cycles(scene, args.samples, args.seed, 64 if args.mode == "full" else 0)
    render(scene, args.output)


if __name__ == "__main__":
    main()
