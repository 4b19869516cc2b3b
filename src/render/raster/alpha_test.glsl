// The compute rasteriser's alpha test, from the values of a triangle's edge functions at a pixel.
#ifndef GLOAM_RASTER_ALPHA_TEST_GLSL
#define GLOAM_RASTER_ALPHA_TEST_GLSL

#include "render/common/cutout.glsl"
#include "render/raster/edges.glsl"

#ifdef HAS_COVERAGE

struct AlphaTest {
    Cutout cutout;
    Corner corners[3];
    mat3 weights;
};

AlphaTest make_alpha_test(Triangle triangle, mat3 weights, Edges edges) {
    return AlphaTest(cutout_of(triangle.instance), corners_of(triangle), weights);
}

bool passes(AlphaTest test, Edges edges, vec3 values) {
    vec3 over_w = test.weights * values;
    float w = 1 / dot(over_w, vec3(1));
    vec3 here = over_w * w;
    vec3 per_x = test.weights * vec3(edges.step_x);
    vec3 per_y = test.weights * vec3(edges.step_y);
    return passes_alpha_test(test.cutout, interpolate(test.corners, here, (per_x - here * dot(per_x, vec3(1))) * w,
                                                      (per_y - here * dot(per_y, vec3(1))) * w));
}

#else

/// `passes_alpha_test`, with all that the triangle's pixels share worked out once.
struct AlphaTest {
    mat3x4 terms; ///< From the edges' values to u, v, alpha and 1, each over w.
    float level;  ///< Where that 1 / w is 1. A pixel's area in the map goes as the cube of w.
    float coarsest_level;
    uint binding;
    float cutoff;
};

/// Where a corner reads the map, and its own alpha.
vec3 alpha_terms(Cutout cutout, Corner corner) {
    MapRecord map = cutout.map;
    return vec3(mat2(map.along_u, map.along_v) * uv_of(corner, map.binding) + map.offset,
                cutout.alpha * corner.vertex.color.a);
}

/// `weights` are each corner's barycentrics in the mesh's triangle, over w.
AlphaTest make_alpha_test(Cutout cutout, mat3 terms, mat3 weights, Edges edges) {
    MapRecord map = cutout.map;
    mat3x4 at_corners = mat3x4(terms[0], 1, terms[1], 1, terms[2], 1);
    weights /= largest(vec3(1) * weights); // keeps its determinant within a float
    AlphaTest test = AlphaTest(at_corners * weights * edges.scale, 0, 0, map.binding, cutout.cutoff);
    if (map.binding != 0) {
        vec2 size = vec2(textureSize(MAP_TEXTURE(map.binding), 0));
        float uv_area = determinant(mat2(at_corners[1].xy - at_corners[0].xy, at_corners[2].xy - at_corners[0].xy));
        test.level = 0.5 * log2(max(abs(uv_area * determinant(weights)) * size.x * size.y * 256 * edges.scale, 1e-30));
        test.coarsest_level = coarsest_level(cutout);
    }
    return test;
}

AlphaTest make_alpha_test(Triangle triangle, mat3 weights, Edges edges) {
    Cutout cutout = cutout_of(triangle.instance);
    Corner corners[3] = corners_of(triangle);
    return make_alpha_test(
        cutout, mat3(alpha_terms(cutout, corners[0]), alpha_terms(cutout, corners[1]), alpha_terms(cutout, corners[2])),
        weights, edges);
}

bool passes(AlphaTest test, Edges edges, vec3 values) {
    vec4 over_w = test.terms * values;
    vec3 here = over_w.xyz / over_w.w;
    if (test.binding != 0) {
        float level = clamp(roundEven(test.level - 1.5 * log2(over_w.w)), 0, test.coarsest_level);
        here.z *= textureLod(MAP_SAMPLER(test.binding), here.xy, level).a;
    }
    return is_kept(here.z, test.cutoff);
}

#endif
#endif
