#version 460
// One group for each visible meshlet, one thread for each vertex and then each triangle. It drops the
// triangles that cannot cover a pixel, fills the small ones if it has a target (see fill.glsl), and
// passes the rest on.

#include "render/raster/params.h"
PARAMS(TrianglesParams);

#include "render/common/queue.glsl"
#include "render/common/visibility.glsl"
#include "render/raster/culling.glsl"
#include "render/raster/edges.glsl"
#include "render/raster/screen.glsl"
#if defined(IDS) || defined(DEPTH) || defined(FRAGMENTS)
#define FILLS
#include "render/raster/fill.glsl"
#endif

const uint group_size = 1 << triangle_bits;
layout(local_size_x = group_size) in;

/// Above a bit for each plane of the frustum that a vertex is outside of.
const uint must_clip = 1 << 6;

shared ivec2 snapped[group_size];
shared float depths[group_size];
shared float inverse_ws[group_size];
shared uint outsides[group_size];
#if defined(CUTOUT) && !defined(HAS_COVERAGE)
#define SHARES_ALPHA_TERMS
shared vec3 shared_terms[group_size];
#endif

void project_vertex(uint corner, uint view, vec4 clip) {
    bvec3 below = lessThan(clip.xyz, vec3(-clip.ww, 0));
    bvec3 above = greaterThan(clip.xyz, clip.www);
    uvec3 bits = (uvec3(below) | uvec3(above) << 1) << uvec3(0, 2, 4);
    outsides[corner] = bits.x | bits.y | bits.z | (needs_clipping(view, clip) ? must_clip : 0);
    snapped[corner] = snap(view, clip);
    depths[corner] = clip.z / clip.w;
    inverse_ws[corner] = 1 / clip.w;
}

/// Has the sign that the area on the screen would, for a triangle that cannot be projected whole.
float homogeneous_area(uint id, uint view) {
    Triangle triangle = load_triangle(id);
    vec3 first = to_clip(view, corner_position(triangle, 0)).xyw;
    return dot(first, cross(to_clip(view, corner_position(triangle, 1)).xyw - first,
                            to_clip(view, corner_position(triangle, 2)).xyw - first));
}

bool is_facing(uint view, InstanceRecord instance, float area) {
    bool is_front = (area < 0) != has_flag(instance, instance_is_mirrored);
    return abs(area) > 0 && (is_front || !hides_back_faces(view, instance, params.is_shadow != 0));
}

void pass_on(uint id, bool is_clipped) {
    if (IS_SET(params.survivors) && !(is_clipped && IS_SET(params.large))) {
        atomicOr(WRITES(uint)(params.survivors).at[id / 32], 1U << (id % 32));
        return;
    }
    uint slot = reserve(params.large_queue, 0, 1, params.large_capacity, setups_per_group);
    if (slot < params.large_capacity) {
        params.large.at[slot] = id;
    }
}

#ifdef CUTOUT
AlphaTest alpha_test_for(uint id, InstanceRecord instance, uvec3 at, Edges edges) {
    mat3 weights = mat3(inverse_ws[at.x], 0, 0, 0, inverse_ws[at.y], 0, 0, 0, inverse_ws[at.z]);
#ifdef SHARES_ALPHA_TERMS
    return make_alpha_test(cutout_of(instance), mat3(shared_terms[at.x], shared_terms[at.y], shared_terms[at.z]),
                           weights, edges);
#else
    return make_alpha_test(load_triangle(id), weights, edges);
#endif
}
#endif

#ifdef FILLS
/// One loop, as threads with boxes of unlike shapes would wait for each other in two.
void fill_box(Filler filler, ivec2 size) {
#if defined(CUTOUT) || defined(GRASS)
    // All threads wait for any one's alpha test, so none should spend its turn on a pixel outside. Most of a blade's
    // box is outside.
    Spans spans = spans_of(filler.edges);
    ivec2 span = span_in_row(spans, 0, size.x);
    for (int row = 0; row < size.y;) {
        if (span.x <= span.y) {
            fill_pixel(filler, ivec2(span.x, row));
        }
        if (++span.x > span.y) {
            span = span_in_row(spans, ++row, size.x);
        }
    }
#else
    for (ivec2 offset = ivec2(0); offset.y < size.y;) {
        fill_pixel(filler, offset);
        offset = offset.x + 1 < size.x ? ivec2(offset.x + 1, offset.y) : ivec2(0, offset.y + 1);
    }
#endif
}
#endif

int small_area() {
#ifdef GRASS
    return 256; // most of a blade's box is outside it
#else
    return params.small_area;
#endif
}

void handle_triangle(uint id, uint view, InstanceRecord instance, uvec3 at) {
    uvec3 outside = uvec3(outsides[at.x], outsides[at.y], outsides[at.z]);
    if ((outside.x & outside.y & outside.z & ~must_clip) != 0) {
        return;
    }
    if (((outside.x | outside.y | outside.z) & must_clip) != 0) {
        if (is_facing(view, instance, homogeneous_area(id, view))) {
            pass_on(id, true);
        }
        return;
    }
    ivec2 corners[3] = {snapped[at.x], snapped[at.y], snapped[at.z]};
    ivec4 bounds = pixel_bounds(view, corners);
    if (is_empty(bounds) || !is_facing(view, instance, float(doubled_area(corners[0], corners[1], corners[2])))) {
        return;
    }
#ifdef FILLS
    ivec2 size = bounds.zw - bounds.xy + 1;
    if (size.x * size.y <= small_area() && max(size.x, size.y) <= raster_tile_side) {
        Filler filler = make_filler(corners, vec3(depths[at.x], depths[at.y], depths[at.z]), id, bounds.xy);
#ifdef CUTOUT
        filler.alpha_test = alpha_test_for(id, instance, at, filler.edges);
#endif
        fill_box(filler, size);
        return;
    }
#endif
    pass_on(id, (outside.x | outside.y | outside.z) != 0);
}

void main() {
    if (group_index() >= params.meshlets.queue.at[0].count) {
        return;
    }
    uint number = params.meshlets.numbers.at[params.meshlets.first.at[0] + group_index()];
    Candidate candidate = params.candidates.at[number];
    uint view = view_of(candidate);
    InstanceRecord instance = params.scene.instances.at[candidate.instance];
    MeshRecord mesh = instance.mesh.at[0];
    Meshlet meshlet = mesh.meshlets.at[meshlet_of(candidate)];

    uint thread = gl_LocalInvocationIndex;
    uvec3 corners = meshlet_corners(mesh, meshlet, min(thread, meshlet.triangle_count - 1));
    if (thread < meshlet.vertex_count) {
        Corner corner = load_corner(instance, mesh, vertex_in_view(mesh, meshlet, thread, view));
        project_vertex(thread, view, to_clip(view, place_vertex(instance, params.scene.eye, corner.vertex.position)));
#ifdef SHARES_ALPHA_TERMS
        shared_terms[thread] = alpha_terms(cutout_of(instance), corner);
#endif
    }
    barrier();

    if (thread < meshlet.triangle_count) {
        handle_triangle(number << triangle_bits | thread, view, instance, corners);
    }
}
