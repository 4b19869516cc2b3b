// Smooth noise from 0 to 1, with one random value at each whole-numbered point.

float random_at(ivec3 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1U ^ uint(cell.y) * 0x7FEB3D55U ^ uint(cell.z) * 0x51ED270BU;
    bits = (bits ^ bits >> 15) * 0x9E3779B1U;
    return float((bits ^ bits >> 13) * 0x9E3779B1U >> 8) / 16777216;
}

float noise(vec3 place) {
    ivec3 cell = ivec3(floor(place));
    vec3 along = smoothstep(0, 1, fract(place));
    float sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = ivec3(corner, corner >> 1, corner >> 2) & 1;
        vec3 weights = mix(1 - along, along, vec3(side));
        sum += random_at(cell + side) * weights.x * weights.y * weights.z;
    }
    return sum;
}

float rough_noise(vec3 place) {
    return 0.55 * noise(place) + 0.3 * noise(2.1 * place) + 0.15 * noise(4.3 * place);
}
