// Rays through a picture and its depths: the frame's own, or the one from below a water's level.
#ifndef GLOAM_WATER_PICTURES_GLSL
#define GLOAM_WATER_PICTURES_GLSL

#include "render/common/images.glsl"
#include "render/common/math.glsl"

/// X and Y from 0 to 1, and depth.
vec3 project(Picture picture, vec3 position) {
    vec4 clip = picture.view.to_clip * vec4(position - picture.eye, 1);
    return clip.xyz / max(clip.w, 1e-9) * vec3(0.5, 0.5, 1) + vec3(0.5, 0.5, 0);
}

ivec2 pixel_in(Picture picture, vec2 at) {
    return clamp(ivec2(at * vec2(picture.view.size)), ivec2(0), picture.view.size - 1);
}

float depth_in(Picture picture, vec2 at) {
    return load(picture.depth, pixel_in(picture, at)).x;
}

/// The sky is very far away.
vec3 position_in(Picture picture, vec2 at, float depth) {
    View view = picture.view;
    float term = max(depth, 1e-10) * view.depth_terms.x + view.depth_terms.y;
    vec2 across = at * vec2(view.size) * view.pixel_scale + view.pixel_offset;
    return picture.eye + view.to_world * (view.is_orthographic != 0 ? vec3(across, term) : vec3(across, 1) / term);
}

vec3 luminance_in(Picture picture, vec2 at) {
    return textureLod(BILINEAR(picture.color), at, 0).rgb /
           (picture.exposure != 0 ? picture.exposure : params.pre_exposure.at[0]);
}

struct Glimpse {
    vec3 luminance;
    float distance;
    float weight; ///< How surely the ray meets that.
    float sky;    ///< How surely it otherwise meets nothing.
};
const Glimpse no_glimpse = Glimpse(vec3(0), 0, 0, 0);

/// 1 within the picture, falling to 0 at its edge.
float inset_of(vec2 at, vec2 start) {
    // A ray that starts near an edge and runs along it is not cut off.
    vec2 margin = clamp(min(start, 1 - start) / 2, 1e-4, 0.06);
    vec2 inset = min(at, 1 - at) / margin;
    return saturate(min(inset.x, inset.y));
}

Glimpse trace_picture(Picture picture, vec3 start, vec3 direction, float noise) {
    const int steps = 20;
    const int halvings = 5;
    vec3 ahead = picture.view.to_world[2];
    float z = dot(start - picture.eye, ahead);
    bool comes_back = dot(direction, ahead) < -1e-3;
    vec3 first = project(picture, start);
    vec3 last = project(picture, start + direction * (comes_back ? -0.9 * z / dot(direction, ahead) : 100 * z + 1e3));
    vec2 to_edge = (step(first.xy, last.xy) - first.xy) / (last.xy - first.xy + 1e-12);
    vec3 way = (last - first) * saturate(min(abs(to_edge.x), abs(to_edge.y)));

    Glimpse glimpse = Glimpse(vec3(0), 0, 0, comes_back ? 0 : inset_of(last.xy, first.xy));
    vec2 best = vec2(0);
    float before = 0;
    float last_depth = 0;
    bool was_hidden = false;
    for (int index = 1; index <= steps && glimpse.weight < 1; ++index) {
        float share = index < steps ? (index - noise) / steps : 1;
        share *= 0.3 + 0.7 * share;
        vec3 point = first + way * share;
        float depth = depth_in(picture, point.xy);
        if (!was_hidden && depth <= max(point.z, 0) && last_depth > max(point.z, 0)) {
            // It has gone past what was behind it, and may have clipped its edge.
            float passing = clamp((last_depth - first.z) / way.z + (share - before) / 32, before, share);
            vec3 there = first + way * passing;
            float its_depth = depth_in(picture, there.xy);
            share = its_depth > there.z ? passing : share;
            point = first + way * share;
            depth = its_depth > there.z ? its_depth : depth;
        }
        last_depth = depth;
        bool is_hidden = depth > max(point.z, 0);
        if (is_hidden) {
            float stride = (share - before) / 2;
            float probe = share - stride;
            for (int halving = 0; halving < halvings && !was_hidden; ++halving) {
                vec3 nearer = first + way * probe;
                float its_depth = depth_in(picture, nearer.xy);
                stride /= 2;
                if (its_depth > max(nearer.z, 0)) {
                    point = nearer;
                    depth = its_depth;
                    probe -= stride;
                } else {
                    probe += stride;
                }
            }
            // The ray may only pass behind what hides it. The nearer that is to its line, the likelier a hit.
            vec3 offset = position_in(picture, point.xy, depth) - start;
            float distance = dot(offset, direction);
            float slack =
                0.03 * distance + (picture.view.is_orthographic != 0 ? picture.view.pixel_scale.y
                                                                     : z * max(picture.view.pixel_scale.y / 2, 2e-3));
            float weight = distance > 0 ? saturate(2 - length(cross(offset, direction)) / slack) : 0;
            if (weight > glimpse.weight) {
                glimpse.distance = distance;
                glimpse.weight = weight;
                best = point.xy;
            }
            glimpse.sky = 0;
        }
        was_hidden = is_hidden;
        before = share;
    }
    if (glimpse.weight > 0) {
        glimpse.luminance = luminance_in(picture, best);
        glimpse.weight *= inset_of(best, first.xy);
    }
    return glimpse;
}

#endif
