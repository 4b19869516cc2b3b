// A GI module: sky light that falls straight down each column, until it meets a voxel.

parameter color illuminance = 9000, 12000, 18000; // On open, level ground, in lux.
parameter float ceiling = 500 from 0 to 100000;   // Nothing this far above a face shades it.

vec3 light(Face face) {
    const vec3 up = vec3(0, 1, 0);
    return trace(vec3(0), up, ceiling).is_blocked ? vec3(0) : illuminance * max(dot(face.normal, up), 0);
}
