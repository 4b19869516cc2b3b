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

bool passes_alpha_test(Cutout cutout, Footprint footprint) {
    float alpha = cutout.alpha * footprint.corners[0].vertex.color.a;
    uint binding = cutout.map.binding;
    if (binding != 0) {
        mat3x2 uv = map_uv(cutout.map, footprint);
        alpha *= textureLod(MAP_SAMPLER(binding), uv[0], level_of_area(binding, uv)).a;
    }
#ifdef HAS_COVERAGE
    alpha *= run_coverage(cutout.instance, footprint);
#endif
    // Interpolation must not cut holes where alpha is at the cutoff throughout.
    return alpha >= cutout.cutoff - 1e-5;
}

#endif
