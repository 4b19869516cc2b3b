// Calls a user's functions for the engine, which declares these in corner.glsl and material.glsl.

void enter_material(InstanceRecord instance) {
    offered_time = params.scene.time + time_shift;
    offered_instance_values = instance.values;
    offered_object_to_world = mat4(instance.axes);
    offered_object_to_world[3].xyz = instance.position.high;
    load_parameters(instance.material);
    samples_taken = 0;
    has_rehearsed = false;
}

/// Readies one of the rehearsals, or with `rehearsals` the performance.
offered_Point begin_take(int take, InstanceRecord instance, Footprint footprint, mat3 frame, vec3 face_normal) {
    if (take == 0) {
        for (uint number = 0; number < most_samples; ++number) {
            rehearsed_uvs[number] = mat3x2(0);
        }
    }
    current_take = take;
    samples_taken = 0;
    has_rehearsed = true;

    Corner corner = footprint.corners[take % rehearsals];
    unpack_varyings(corner.passed);
    vec3 from_eye = place_vertex(instance, params.scene.eye, corner.vertex.position);
    offered_Point point;
    point.position = params.scene.eye.high + (params.scene.eye.low + from_eye);
    point.object_position = corner.vertex.position;
    // The normal turns from one take to the next as the vertices' normals do.
    vec3 turn =
        world_normal(instance, corner.vertex.normal) - world_normal(instance, footprint.corners[0].vertex.normal);
    point.normal = frame[2] + turn;
    point.face_normal = face_normal;
    point.tangent = frame[0];
    point.bitangent = frame[1];
    point.to_eye = normalize_or(-from_eye, face_normal);
    point.uv = corner.vertex.uv;
    point.uv1 = corner.vertex.uv1;
    point.color = corner.vertex.color;
    point.depth = dot(from_eye, params.scene.ahead);
    return point;
}

#ifdef HAS_VERTEX
void run_vertex(InstanceRecord instance, inout Corner corner) {
    enter_material(instance);
    unpack_varyings(corner.passed);
    vec3 rest = corner.vertex.position;
    user_vertex(corner.vertex);
    pack_varyings(corner.passed);
    if (any(isnan(corner.vertex.position)) || any(isinf(corner.vertex.position))) {
        corner.vertex.position = rest;
    }
}
#endif

#ifdef HAS_COVERAGE
float run_coverage(InstanceRecord instance, Footprint footprint) {
    enter_material(instance);
    vec3 normal = world_normal(instance, footprint.corners[0].vertex.normal);
    mat3 frame = mat3(vec3(0), vec3(0), normal);
    user_coverage(begin_take(0, instance, footprint, frame, normal));
    user_coverage(begin_take(1, instance, footprint, frame, normal));
    user_coverage(begin_take(2, instance, footprint, frame, normal));
    return user_coverage(begin_take(rehearsals, instance, footprint, frame, normal));
}
#endif

#ifdef GLOAM_COMMON_MATERIAL_GLSL
void rehearse_surface(offered_Point point, MaterialSurface surface) {
    user_surface(point, surface);
}

void run_surface(InstanceRecord instance, Footprint footprint, mat3 frame, vec3 face_normal,
                 inout MaterialSurface surface) {
    enter_material(instance);
    rehearse_surface(begin_take(0, instance, footprint, frame, face_normal), surface);
    rehearse_surface(begin_take(1, instance, footprint, frame, face_normal), surface);
    rehearse_surface(begin_take(2, instance, footprint, frame, face_normal), surface);
    user_surface(begin_take(rehearsals, instance, footprint, frame, face_normal), surface);
}
#endif
