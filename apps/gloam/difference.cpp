#include "difference.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace gloam::cli {
namespace {

constexpr int block_side = 4;
constexpr double agreement_tolerance = 0.02;

double channel_sum(const glm::dvec3& color) {
    return color.x + color.y + color.z;
}

/// `otherwise` stands for 0 / 0.
double ratio(double part, double whole, double otherwise) {
    if (whole > 0) {
        return part / whole;
    }
    return part == 0 ? otherwise : std::numeric_limits<double>::infinity();
}

/// The sum of `value(pixel index)` over each block. Blocks at the right and bottom edges may be smaller.
template <class Value>
BasicImage<glm::dvec3> block_sums(const HdrImage& image, int side, const Value& value) {
    BasicImage<glm::dvec3> sums{.size = {(image.size.width + side - 1) / side, (image.size.height + side - 1) / side}};
    sums.pixels.resize(sums.index(0, sums.size.height), glm::dvec3(0));
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            sums.at(x / side, y / side) += value(image.index(x, y));
        }
    }
    return sums;
}

} // namespace

HdrImage shrink(const HdrImage& image, int factor) {
    const auto sums = block_sums(image, factor, [&](std::size_t index) { return glm::dvec3(image.pixels[index]); });
    HdrImage result{.size = sums.size};
    for (const glm::dvec3& sum : sums.pixels) {
        result.pixels.emplace_back(sum / static_cast<double>(factor * factor));
    }
    return result;
}

Difference::Difference(HdrImage reference, HdrImage image, HdrImage mask)
    : reference_(std::move(reference)), image_(std::move(image)), mask_(std::move(mask)),
      reference_sum_(masked_sum(reference_)) {}

void Difference::make_relative_to(const HdrImage& lit) {
    reference_sum_ = masked_sum(lit);
}

double Difference::score() const {
    const auto blocks = block_sums(image_, block_side, [this](std::size_t index) { return error_at(index); });
    double error = 0;
    for (const glm::dvec3& block : blocks.pixels) {
        error += channel_sum(glm::abs(block));
    }
    return ratio(error, reference_sum_, 0);
}

double Difference::brightness() const {
    return ratio(masked_sum(image_), reference_sum_, 1);
}

double Difference::coverage() const {
    double sum = 0;
    for (const glm::vec3& weight : mask_.pixels) {
        sum += channel_sum(weight);
    }
    return sum / (3 * static_cast<double>(mask_.pixels.size()));
}

double Difference::agreement() const {
    const double mean = reference_mean();
    double agreeing = 0;
    double all = 0;
    for (std::size_t index = 0; index < mask_.pixels.size(); ++index) {
        const glm::dvec3 tolerance = agreement_tolerance * glm::max(glm::dvec3(reference_.pixels[index]), mean);
        const double weight = channel_sum(mask_.pixels[index]);
        agreeing += glm::all(glm::lessThanEqual(glm::abs(error_at(index)), tolerance)) ? weight : 0;
        all += weight;
    }
    return ratio(agreeing, all, 1);
}

Image Difference::heat_map() const {
    const double saturation = reference_mean() / 2;
    Image map{.size = mask_.size};
    for (std::size_t index = 0; index < mask_.pixels.size(); ++index) {
        const double over = ratio(channel_sum(glm::max(error_at(index), 0.0)) / 3, saturation, 0);
        const double under = ratio(channel_sum(glm::max(-error_at(index), 0.0)) / 3, saturation, 0);
        const glm::dvec3 grey = 0.3 * (1.0 - glm::dvec3(mask_.pixels[index]));
        const glm::dvec3 color = glm::dvec3(over, 0.3 * std::min(over + under, 2.0), under) + grey;
        map.pixels.emplace_back(glm::round(255.0 * glm::clamp(color, 0.0, 1.0)), 255);
    }
    return map;
}

glm::dvec3 Difference::error_at(std::size_t index) const {
    return (glm::dvec3(image_.pixels[index]) - glm::dvec3(reference_.pixels[index])) * glm::dvec3(mask_.pixels[index]);
}

double Difference::masked_sum(const HdrImage& image) const {
    double sum = 0;
    for (std::size_t index = 0; index < mask_.pixels.size(); ++index) {
        sum += channel_sum(glm::dvec3(image.pixels[index]) * glm::dvec3(mask_.pixels[index]));
    }
    return sum;
}

double Difference::reference_mean() const {
    return ratio(reference_sum_, 3 * static_cast<double>(mask_.pixels.size()) * coverage(), 0);
}

} // namespace gloam::cli
