// Bridson et al., "Curl-Noise for Procedural Fluid Flow": the curl of a random field neither gathers nor thins out.
#ifndef GLOAM_PARTICLES_EDDIES_GLSL
#define GLOAM_PARTICLES_EDDIES_GLSL

#include "render/common/math.glsl"

/// Of random vectors on a lattice, blended smoothly.
vec3 curl_at(vec3 place) {
    ivec3 cell = ivec3(floor(place));
    vec3 past = place - vec3(cell);
    vec3 eased = smoothstep(0, 1, past);
    vec3 slope = 6 * past * (1 - past);
    vec3 sum = vec3(0);
    [[unroll]] for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = ivec3(corner) >> ivec3(0, 1, 2) & 1;
        ivec3 at = (cell + side) & (eddy_period - 1);
        uint bits = hash((at.z * eddy_period + at.y) * eddy_period + at.x);
        vec3 potential = vec3(uvec3(bits) >> uvec3(0, 10, 20) & 1023) / 511.5 - 1;
        vec3 weights = mix(1 - eased, eased, bvec3(side));
        sum += cross(slope * vec3(2 * side - 1) * weights.yzx * weights.zxy, potential);
    }
    return sum;
}

/// About 1 long. The finer layer lies askew, which hides the lattice.
vec3 eddies_at(vec3 place) {
    const mat3 askew = mat3(2, 2, -1, -1, 2, 2, 2, -1, 2); // a rotation times 3: whole numbers keep the period
    return 0.5 * curl_at(place) + curl_at(askew * place + 0.37) * askew * 0.1;
}

#endif
