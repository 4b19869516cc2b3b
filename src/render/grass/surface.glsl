// The material of a blade, for material.glsl.

/// Shadows and indirect light are looked up as on the ground, so that they do not flicker from blade to blade.
void prepare_generated(inout Point point) {
    point.hit.face_normal = world_normal(point.triangle.instance, point.corners[0].passed[0].xyz);
}

void cover_generated(Point point, inout MaterialSurface own) {
    const float roundness = 0.6;
    Corner here = point.footprint.corners[0];
    vec3 side = normalize_or(point.triangle.instance.axes * here.passed[1].xyz, vec3(0));
    vec3 rounded = normalize(own.normal + side * (here.vertex.uv.x * roundness));
    own.normal = normalize_or(mix(rounded, point.hit.face_normal, here.passed[1].w), point.hit.face_normal);

    // Blades cast no shadows, so their shade on each other is painted.
    float shade = here.passed[0].w * (1 - smoothstep(0, 0.85, here.vertex.uv.y));
    own.base_color *= 1 - 0.65 * shade;
    own.occlusion = 1 - 0.5 * shade;
    own.specular *= 1 - shade;
    // Tips are paler.
    own.base_color = min(own.base_color * (1 + vec3(0.45, 0.25, 0.3) * square(here.vertex.uv.y) * here.passed[0].w), 1);
}
