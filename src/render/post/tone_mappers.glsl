// Each takes exposed linear colour to the display's linear 0 to 1.
#ifndef GLOAM_POST_TONE_MAPPERS_GLSL
#define GLOAM_POST_TONE_MAPPERS_GLSL

#include "render/common/math.glsl"

/// One half of an S-curve: leaves 0 with slope 1, and reaches `height` at `width`.
vec3 shoulder(vec3 x, float width, float height, float power) {
    float limit = pow(pow(height, -power) - pow(width, -power), -1 / power);
    return x / pow(1 + pow(x / limit, vec3(power)), vec3(1 / power));
}

/// After Sobotka's AgX: colours are drawn toward white, so that bright ones bleach and keep their hue,
/// and then pass an S-curve over the stops around middle grey.
vec3 agx(vec3 color) {
    const vec3 white_shares = vec3(0.2118, 0.3922, 0.3960); // each primary's X + Y + Z
    const float inset = 0.2;
    const float stops_below = 10;
    const float stops_above = 6.5;
    const float slope = 2.4 / (stops_below + stops_above);
    const float power = 2;
    const float gamma = 2.4;
    const float grey = pow(0.18, 1 / gamma);

    vec3 drawn_in = mix(color, vec3(dot(color, white_shares)), inset);
    vec3 rise = slope * clamp(log2(max(drawn_in, 1e-9) / 0.18), -stops_below, stops_above);
    vec3 signal = grey + shoulder(max(rise, 1e-9), slope * stops_above, 1 - grey, power) -
                  shoulder(max(-rise, 1e-9), slope * stops_below, grey, power);
    vec3 restored = (signal - inset * dot(signal, white_shares)) / (1 - inset);
    return pow(saturate(restored), vec3(gamma));
}

/// Khronos PBR Neutral, which shows base colours as they are, up to a knee.
vec3 neutral(vec3 color) {
    const float reflectance = 0.04;
    const float knee = 0.8 - reflectance;
    const float bleaching = 0.15;

    float least = -largest(-color);
    vec3 matte = color - (least < 2 * reflectance ? least - square(least) / (4 * reflectance) : reflectance);
    float peak = largest(matte);
    if (peak <= knee) {
        return matte;
    }
    float new_peak = 1 - square(1 - knee) / (peak + 1 - 2 * knee);
    return mix(vec3(new_peak), matte * (new_peak / peak), 1 / (bleaching * (peak - new_peak) + 1));
}

/// The look of ACES 1 on a 48 cd/m2 screen: one S-curve for each of its wide primaries. It meets that standard's grey,
/// which shows at 0.104, and its white, 6.5 stops above.
vec3 aces(vec3 color, mat3 to_wide, mat3 from_wide) {
    const float power = 1.53;
    const float grey = 0.104;
    const float white = exp2(6.5 * power);
    const float half_way = (1 - grey) / (grey - 1 / white);
    vec3 raised = pow(max(to_wide * color / 0.18, 1e-9), vec3(power));
    return from_wide * min(raised / (raised + half_way) * (1 + half_way / white), 1);
}

#endif
