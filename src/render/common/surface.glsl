// All that lighting knows of a point. Shaders that do not define LAYERED ignore the layers.
#ifndef GLOAM_COMMON_SURFACE_GLSL
#define GLOAM_COMMON_SURFACE_GLSL

#include "render/common/math.glsl"
#include "render/common/shadows.h"

/// What a material's function is given, and may change.
struct MaterialSurface {
    vec3 base_color;
    float alpha;
    vec3 normal;
    float metallic;
    float roughness;
    float specular;
    vec3 emission;
    float occlusion;
    float clearcoat;
    float clearcoat_roughness;
    float anisotropy;
    vec3 sheen_color;
    float sheen_roughness;
    float subsurface;
    vec3 subsurface_color;
    float transmission;
    float thickness; ///< In the world.
};

/// What few materials have.
struct Layers {
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
    float anisotropy;
    vec3 tangent; ///< Along which highlights stretch.
    vec3 sheen_color;
    float sheen_roughness;
    vec3 scatter;      ///< The share of diffuse light that spreads below the surface.
    vec3 through;      ///< The share that comes out on the other side.
    float thickness;   ///< 0 for a sheet.
    float relief;      ///< How far below its triangle the point that is seen lies.
    bool has_lightmap; ///< Then the emission holds all indirect diffuse light.
};

struct Surface {
    vec3 base_color;
    vec3 normal;
    vec3 face_normal; ///< Of the triangle, on the camera's side.
    vec3 reflectance; ///< Of the dielectric, head on, before `specular` scales it.
    vec3 emission;
    float roughness;
    float metallic;
    float occlusion;
    float specular;
    float bulge;        ///< How far above its triangle the smooth surface lies.
    bool is_simplified; ///< Its triangle is of a simpler level of detail.
    Layers layers;
};

Layers no_layers(vec3 normal) {
    return Layers(0, 0, normal, 0, vec3(1, 0, 0), vec3(0), 0, vec3(0), vec3(0), 0, 0, false);
}

#endif
