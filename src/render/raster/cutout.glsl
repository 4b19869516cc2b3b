// The alpha test, for both rasterisers. Needs `params.scene` and `params.candidates`.
#ifndef GLOAM_RASTER_CUTOUT_GLSL
#define GLOAM_RASTER_CUTOUT_GLSL

#include "render/common/visibility.glsl"

struct Cutout {
    uint map;
    float cutoff;
};

Cutout cutout_of(InstanceRecord instance) {
    return Cutout(params.scene.materials.at[instance.material].maps[base_color_map].binding,
                  params.scene.materials.at[instance.material].factors.cutout_cutoff);
}

/// The UV, and the alpha that multiplies the map.
vec3 cutout_inputs(Triangle triangle, uint corner) {
    uint vertex = triangle.vertices[corner];
    MapRecord map = params.scene.materials.at[triangle.instance.material].maps[base_color_map];
    float alpha = params.scene.materials.at[triangle.instance.material].factors.cutout_alpha;
    return vec3(uv_transform(map) * vec3(vertex_uv(triangle.mesh, vertex, map.binding), 1),
                alpha * vertex_color(triangle.mesh, vertex).a);
}

bool coverage(Cutout cutout, vec3 inputs, vec2 uv_per_x, vec2 uv_per_y) {
    float alpha = inputs.z;
    if (cutout.map != 0) {
        // The level whose texels have a pixel's area: sharper at a slant than the usual choice.
        vec2 size = vec2(textureSize(MAP_TEXTURE(cutout.map), 0));
        float texels = abs(determinant(mat2(uv_per_x, uv_per_y))) * size.x * size.y;
        alpha *= textureLod(MAP_SAMPLER(cutout.map), inputs.xy, 0.5 * log2(max(texels, 1))).a;
    }
    // Interpolation must not cut holes where alpha is at the cutoff throughout.
    return alpha >= cutout.cutoff - 1e-5;
}

#endif
