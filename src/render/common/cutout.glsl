// The alpha test, for the rasterisers and the voxels. Needs `params.scene` and `params.candidates`.
#ifndef GLOAM_COMMON_CUTOUT_GLSL
#define GLOAM_COMMON_CUTOUT_GLSL

#include "render/common/visibility.glsl"

struct Cutout {
    InstanceRecord instance;
    MapRecord map;
    float alpha;
    float cutoff;
};

Cutout cutout_of(InstanceRecord instance) {
    return Cutout(instance, params.scene.materials.at[instance.material].maps[base_color_map],
                  params.scene.materials.at[instance.material].factors.cutout_alpha,
                  params.scene.materials.at[instance.material].factors.cutout_cutoff);
}

/// Coarser mipmaps have too few texels to keep a share of their area, and would be all solid or all gone. A sprig
/// needs more, or its leaves would merge into one.
float coarsest_level(Cutout cutout) {
    int least_side_bits = has_flag(cutout.instance, instance_is_foliage) ? 6 : 4;
    ivec2 size = textureSize(MAP_TEXTURE(cutout.map.binding), 0);
    return max(findMSB(min(size.x, size.y)) - least_side_bits, 0);
}

bool is_kept(float alpha, float cutoff) {
    // Interpolation must not cut holes where alpha is at the cutoff throughout.
    return alpha >= cutoff - 1e-5;
}

bool passes_alpha_test(Cutout cutout, Footprint footprint) {
    float alpha = cutout.alpha * footprint.corners[0].vertex.color.a;
    uint binding = cutout.map.binding;
    if (binding != 0) {
        mat3x2 uv = map_uv(cutout.map, footprint);
        // Each mipmap keeps its coverage, but a blend of two would not.
        alpha *=
            textureLod(MAP_SAMPLER(binding), uv[0], min(roundEven(level_of_area(binding, uv)), coarsest_level(cutout)))
                .a;
    }
#ifdef HAS_COVERAGE
    alpha *= run_coverage(cutout.instance, footprint);
#endif
    return is_kept(alpha, cutout.cutoff);
}

#endif
