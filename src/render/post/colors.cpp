#include "render/post/colors.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace gloam::render {
namespace {

using glm::dmat3, glm::dvec2, glm::dvec3;

/// As CIE xy chromaticities.
struct Gamut {
    dvec2 red;
    dvec2 green;
    dvec2 blue;
    dvec2 white;
};
constexpr Gamut srgb{{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}, {0.3127, 0.329}};
constexpr Gamut ap1{{0.713, 0.293}, {0.165, 0.83}, {0.128, 0.044}, {0.32168, 0.33767}};

dvec3 xyz_of(const dvec2& xy) {
    return dvec3(xy, 1 - xy.x - xy.y) / xy.y;
}

dmat3 diagonal(const dvec3& scales) {
    return {scales.x, 0, 0, 0, scales.y, 0, 0, 0, scales.z};
}

dmat3 to_xyz(const Gamut& gamut) {
    const dmat3 primaries(xyz_of(gamut.red), xyz_of(gamut.green), xyz_of(gamut.blue));
    return primaries * diagonal(glm::inverse(primaries) * xyz_of(gamut.white));
}

/// In XYZ, by scaling the Bradford cone responses.
dmat3 adaptation(const dvec2& from, const dvec2& to) {
    const dmat3 to_cones =
        glm::transpose(dmat3(0.8951, 0.2664, -0.1614, -0.7502, 1.7135, 0.0367, 0.0389, -0.0685, 1.0296));
    return glm::inverse(to_cones) * diagonal((to_cones * xyz_of(to)) / (to_cones * xyz_of(from))) * to_cones;
}

/// A black body's chromaticity by Krystek's fit, moved to daylight's above 5,000 K as the CIE's illuminants are.
dvec2 white_at(double kelvin) {
    const dvec3 powers(1, kelvin, kelvin * kelvin);
    // NOLINTBEGIN(modernize-use-std-numbers): one is near 1 / pi by chance
    dvec2 uv(glm::dot(powers, {0.860117757, 1.54118254e-4, 1.28641212e-7}) /
                 glm::dot(powers, {1, 8.42420235e-4, 7.08145163e-7}),
             glm::dot(powers, {0.317398726, 4.22806245e-5, 4.20481691e-8}) /
                 glm::dot(powers, {1, -2.89741816e-5, 1.61456053e-7}));
    // NOLINTEND(modernize-use-std-numbers)
    uv += dvec2(-0.0026, 0.0019) * glm::smoothstep(4000.0, 5000.0, kelvin);
    return dvec2(3, 2) * uv / ((2 * uv.x) - (8 * uv.y) + 4);
}

dmat3 srgb_to_ap1() {
    return glm::inverse(to_xyz(ap1)) * adaptation(srgb.white, ap1.white) * to_xyz(srgb);
}

dmat3 ap1_saturation(double kept) {
    return dmat3(kept) + glm::outerProduct(dvec3(1 - kept), glm::row(to_xyz(ap1), 1));
}

} // namespace

mat3 white_balance(float kelvin, float tint) {
    constexpr double daylight = 6504;
    const dmat3 basis = to_xyz(srgb);
    const dvec3 gains(1, std::exp2(-tint / 2.0), 1);
    return diagonal(gains / (basis * gains).y) * glm::inverse(basis) *
           adaptation(white_at(kelvin), white_at(daylight)) * basis;
}

mat3 to_aces() {
    return ap1_saturation(0.96) * srgb_to_ap1();
}

mat3 from_aces() {
    return glm::inverse(srgb_to_ap1()) * ap1_saturation(0.93);
}

} // namespace gloam::render
