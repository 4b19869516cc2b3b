// The light that one point or spot light scatters along a stretch of air. Its falloff is integrated in closed form, so
// a glow does not depend on where the slices cut it.
#ifndef GLOAM_FOG_LAMP_GLOW_GLSL
#define GLOAM_FOG_LAMP_GLOW_GLSL

#include "render/common/air_light.glsl"

/// A stretch of air, about its middle.
struct Beam {
    vec3 middle;
    vec3 direction;
    float half_length;
    float clear;        ///< See `Stretch`.
    float blur_squared; ///< Added to squared distances: a column is wider than its ray, which may hit the lamp.
    float extinction;   ///< On the way from the lamp.
    float dither;
};

/// The mean over `ends`, for one candela. They count from the line's nearest point to the lamp.
float mean_glow(Beam beam, vec2 ends, float gap_squared, float inverse_range_squared) {
    gap_squared += beam.blur_squared;
    vec2 inverse = inversesqrt(ends * ends + gap_squared);
    float both = inverse.x * inverse.y;
    // With c the cosine of half the angle a that the ends span at the lamp, the mean of 1 / d^2 is `both` a / sin a.
    // That ratio is within 1% of pi / (c (2 + (pi - 2) c)).
    float c_squared = max(0.5 + 0.5 * (ends.x * ends.y + gap_squared) * both, 1e-6);
    float inverse_c = inversesqrt(c_squared);
    float c = c_squared * inverse_c;
    float falloff = both * inverse_c * pi / (2 + (pi - 2) * c);

    // Equal angles bring equal light, so the rest is taken at the ends and where the angle is halved.
    vec2 cosines = -ends * inverse;
    float halfway = clamp(0.5 * (cosines.x + cosines.y) * inverse_c, -1, 1);
    float turning = (phase(cosines.x) + 4 * phase(halfway) + phase(cosines.y)) / 6;
    float distance = 2 * c / (inverse.x + inverse.y);
    float window = saturate(1 - square(square(distance) * inverse_range_squared));
    return falloff * turning * square(window) * exp(-beam.extinction * distance);
}

/// A spot light's cone, whose radius is widened in quadrature so that near its tip it cannot slip between columns.
struct Cone {
    vec3 axis;
    float cosine_squared;
    float waist; ///< The square of the least radius, times `cosine_squared`.
};

Cone cone_of(PlacedLight light, Beam beam, float nearest) {
    const float blurs_wide = 4;
    // A lamp behind the surface is not widened, or its cone might come through.
    float radius = clamp(beam.clear - nearest, 0, blurs_wide * sqrt(beam.blur_squared));
    float cosine_squared = light.cone_scale > 0 ? square(light.cone_offset / light.cone_scale) : 0;
    return Cone(light.direction, cosine_squared, cosine_squared * square(radius));
}

/// The part of a line that is within the cone, or its mirror image. `gap` leads from the lamp to the line.
vec2 within_cone(Cone cone, vec3 gap, vec3 direction) {
    float along = dot(direction, cone.axis);
    float start = dot(gap, cone.axis);
    float a = square(along) - cone.cosine_squared;
    a = abs(a) < 1e-7 ? 1e-7 : a;
    float b = start * along;
    float root = sqrt(max(b * b - a * (square(start) - cone.cosine_squared * dot(gap, gap) + cone.waist), 0));
    vec2 crossings = (vec2(-root, root) * sign(a) - b) / a;
    return a < 0 ? crossings : (along > 0 ? vec2(crossings.y, endless_range) : vec2(-endless_range, crossings.x));
}

/// The share of a spot light's intensity at `offset` from it. Widening spreads the light, and adds none.
float share_in_cone(PlacedLight light, Cone cone, vec3 offset) {
    float ahead = dot(offset, cone.axis);
    float width = square(ahead) * max(1 - cone.cosine_squared, 1e-7) + 1e-30;
    float dilution = width / (width + cone.waist);
    float cosine = ahead * inversesqrt(mix(square(ahead), dot(offset, offset), dilution) + 1e-30);
    return square(saturate(light.cone_offset + cosine * light.cone_scale)) * dilution;
}

/// For a light with a cone or a shadow, which are sampled. `nearest` is how far along the beam it is passed.
float shaped_glow(Beam beam, uint index, float nearest) {
    PlacedLight light = params.lighting.clusters.lights.at[index];
    uint lamp = lamp_of(index);
    vec3 gap = beam.middle + beam.direction * nearest - light.position;
    float gap_squared = dot(gap, gap);
    vec2 ends = vec2(-beam.half_length, beam.half_length) - nearest;
    bool is_spot = light.cone_scale > 0;
    Cone cone = cone_of(light, beam, nearest);
    if (is_spot) {
        vec2 inside = within_cone(cone, gap, beam.direction);
        ends = vec2(max(ends.x, inside.x), min(ends.y, inside.y));
    }
    float span = ends.y - ends.x;
    if (!(span > 0)) {
        return 0;
    }
    const float lookups_per_radian = 12;
    float angle = span * inversesqrt(gap_squared + square(clamp(0, ends.x, ends.y)) + beam.blur_squared);
    int steps = int(clamp(ceil(angle * lookups_per_radian), is_spot ? 2 : 1, params.steps));
    vec2 seen = vec2(0);
    for (int step = 0; step < steps; ++step) {
        float along = ends.x + span * (step + beam.dither) / steps;
        float share = is_spot ? share_in_cone(light, cone, gap + beam.direction * along) : 1;
        if (share > 0) {
            share *=
                air_sees_lamp(lamp, light.position, beam.middle + beam.direction * min(along + nearest, beam.clear));
        }
        seen += vec2(share, 1) / (gap_squared + square(along) + beam.blur_squared);
    }
    return mean_glow(beam, ends, gap_squared, light.inverse_range_squared) * (seen.x / seen.y) *
           (span / (2 * beam.half_length));
}

#endif
