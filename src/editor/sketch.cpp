#include "editor/sketch.h"

#include <glm/common.hpp>

#include <cmath>
#include <numbers>

namespace gloam::editor {

void Sketch::line(const glm::dvec3& from, const glm::dvec3& to, Ink ink, float width, float opacity) {
    if (const std::optional ends = view_.project(from, to)) {
        add({{ends->first, ends->second}, ink, width, opacity});
    }
}

void Sketch::ellipse(const glm::dvec3& center, const glm::dvec3& first, const glm::dvec3& second, Ink ink,
                     float opacity) {
    const std::vector<glm::dvec3> points = ellipse_points(center, first, second);
    for (std::size_t index = 1; index < points.size(); ++index) {
        line(points[index - 1], points[index], ink, 1.3F, opacity);
    }
}

void Sketch::box(const Bounds& box, const glm::dmat4& matrix, Ink ink, double share) {
    const auto corner = [&](unsigned bits) {
        return glm::dvec3(matrix *
                          glm::dvec4(glm::mix(box.min, box.max, glm::bvec3(bits & 1U, bits & 2U, bits & 4U)), 1));
    };
    for (unsigned bits = 0; bits < 8; ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            line(corner(bits), glm::mix(corner(bits), corner(bits ^ axis), share), ink, 1.3F);
        }
    }
}

void Sketch::fill(const std::vector<glm::dvec3>& corners, Ink ink, float opacity) {
    Stroke stroke{{}, ink, 0, opacity};
    for (const glm::dvec3& corner : corners) {
        const std::optional pixel = view_.project(corner);
        if (!pixel) {
            return;
        }
        stroke.points.push_back(*pixel);
    }
    add(std::move(stroke));
}

std::vector<glm::dvec3> ellipse_points(const glm::dvec3& center, const glm::dvec3& first, const glm::dvec3& second,
                                       int count) {
    std::vector<glm::dvec3> points;
    for (int index = 0; index <= count; ++index) {
        const double angle = 2 * std::numbers::pi * index / count;
        points.push_back(center + (first * std::cos(angle)) + (second * std::sin(angle)));
    }
    return points;
}

} // namespace gloam::editor
