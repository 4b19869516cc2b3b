#include "render/sky/blur.h"

#include "render/sky/equirect.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace gloam::render {
namespace {

/// Raise it with any change to what `blurred_levels` returns.
constexpr int blur_version = 1;
constexpr int finest_rows = 128;
constexpr int coarsest_rows = 8;
/// A cell is taken whole if it spans less than this share of the distance over which the lobe changes.
constexpr float opening = 0.45F;

glm::vec3 normalized(const glm::vec3& vector) {
    const glm::dvec3 exact(vector);
    return exact != glm::dvec3(0) ? glm::normalize(exact) : exact;
}

} // namespace

struct PanoramaBlur::Sum {
    glm::vec3 axis;
    float alpha;
    glm::vec3 light{0};
    float weight = 0;

    [[nodiscard]] float lobe(const glm::vec3& direction) const {
        const float cosine = std::max(glm::dot(axis, direction), 0.0F);
        const float spread = (alpha * alpha * (1 + cosine)) + (1 - cosine);
        return cosine * alpha * alpha / (spread * spread);
    }
};

PanoramaBlur::PanoramaBlur(const HdrImage& panorama) {
    const auto add_level = [this](int rows) -> BasicImage<Cell>& {
        return levels_.emplace_back(Size{2 * rows, rows}, std::vector<Cell>(std::size_t{2} * rows * rows));
    };
    // Each texel of a small panorama is split, so that every cell gets some.
    const int split =
        std::max((2 * finest_rows - 1) / panorama.size.width, (finest_rows - 1) / panorama.size.height) + 1;
    const Size size{panorama.size.width * split, panorama.size.height * split};
    std::vector<glm::vec3> headings(static_cast<std::size_t>(size.width));
    for (int x = 0; glm::vec3& heading : headings) {
        heading = texel_direction({size.width, 1}, x++, 0);
    }
    BasicImage<Cell>& finest = add_level(finest_rows);
    for (int y = 0; y < size.height; ++y) {
        const auto solid_angle = static_cast<float>(texel_solid_angle(size, y));
        const glm::vec3 ahead = texel_direction({1, size.height}, 0, y);
        for (int x = 0; const glm::vec3& heading : headings) {
            const glm::vec3 direction(heading.x * -ahead.z, ahead.y, heading.z * -ahead.z);
            const glm::vec3 light = panorama.at(x / split, y / split) * solid_angle;
            Cell& cell = finest.at(x++ * finest.size.width / size.width, y * finest_rows / size.height);
            cell = {cell.light + light, cell.solid_angle + solid_angle, cell.center + (direction * solid_angle),
                    cell.center_of_light + (direction * static_cast<float>(luminance_of(light)))};
        }
    }
    for (int rows = finest_rows / 2; rows >= coarsest_rows; rows /= 2) {
        BasicImage<Cell>& level = add_level(rows);
        const BasicImage<Cell>& finer = levels_[levels_.size() - 2];
        for (int index = 0; const Cell& part : finer.pixels) {
            Cell& cell = level.at(index % finer.size.width / 2, index / finer.size.width / 2);
            cell = {cell.light + part.light, cell.solid_angle + part.solid_angle, cell.center + part.center,
                    cell.center_of_light + part.center_of_light};
            ++index;
        }
    }
    for (BasicImage<Cell>& level : levels_) {
        for (Cell& cell : level.pixels) {
            cell.center = normalized(cell.center);
            cell.center_of_light = normalized(cell.center_of_light);
        }
    }
}

HdrImage PanoramaBlur::blurred(float roughness, Size size, Jobs& jobs) const {
    HdrImage result{size};
    result.pixels.resize(result.index(0, size.height));
    jobs.parallel_for(static_cast<std::size_t>(size.height), [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < size.width; ++x) {
            Sum sum{texel_direction(size, x, y), roughness * roughness};
            for (int cell = 0; cell < 2 * coarsest_rows * coarsest_rows; ++cell) {
                add_cell(sum, levels_.size() - 1, cell / coarsest_rows, cell % coarsest_rows);
            }
            result.at(x, y) = sum.light / sum.weight;
        }
    });
    return result;
}

void PanoramaBlur::add_cell(Sum& sum, std::size_t level, int x, int y) const {
    const Cell& cell = levels_[level].at(x, y);
    const float span = std::numbers::pi_v<float> / static_cast<float>(levels_[level].size.height);
    const float cosine = glm::dot(cell.center, sum.axis);
    if (cosine < -span) {
        return;
    }
    const float reach_squared = (2 - (2 * cosine)) + (4 * sum.alpha * sum.alpha);
    if (level == 0 || span * span < opening * opening * reach_squared) {
        sum.light += cell.light * sum.lobe(cell.center_of_light);
        sum.weight += cell.solid_angle * sum.lobe(cell.center);
        return;
    }
    for (int part = 0; part < 4; ++part) {
        add_cell(sum, level - 1, (2 * x) + (part % 2), (2 * y) + (part / 2));
    }
}

std::vector<HdrImage> blurred_levels(const HdrImage& panorama, int level_count, Jobs& jobs, const Cache& cache) {
    const std::string layout = fmt::format("{} {} {}", blur_version, level_count, panorama.size.width);
    return cache.get(Cache::Kind::skies, {bytes_in(layout), bytes_in(panorama.pixels)}, [&] {
        const PanoramaBlur blur(panorama);
        std::vector<HdrImage> levels;
        for (int level = 1; level < level_count; ++level) {
            const int rows = std::max(256 >> level, 32);
            const float roughness = static_cast<float>(level) / static_cast<float>(level_count - 1);
            levels.push_back(blur.blurred(roughness, {2 * rows, rows}, jobs));
        }
        return levels;
    });
}

} // namespace gloam::render
