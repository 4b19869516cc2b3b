#pragma once

#include <gloam/image.h>

namespace gloam::cli {

/// The mean of each `factor` x `factor` block. The size must be a multiple of `factor`.
HdrImage shrink(const HdrImage& image, int factor);

/// How an image differs from a reference, with each pixel weighted by a mask. All three have one size.
class Difference {
public:
    Difference(HdrImage reference, HdrImage image, HdrImage mask);

    /// Measures everything against the brightness of `lit`, which has the same size, instead of the reference's.
    void make_relative_to(const HdrImage& lit);

    /// sum|image - reference| / sum(reference) over RGB, after averaging 4x4 blocks so that noise
    /// cancels. Against a black reference it is 0 or infinite.
    [[nodiscard]] double score() const;
    /// The image's brightness over the reference's.
    [[nodiscard]] double brightness() const;
    /// The share of all pixels that the mask keeps.
    [[nodiscard]] double coverage() const;
    /// The share of those in which every channel is within 2% of the reference, or of its mean if that is more.
    [[nodiscard]] double agreement() const;

    /// Red is too bright and blue too dark, saturating at half the reference's mean. Masked pixels are grey.
    [[nodiscard]] Image heat_map() const;

private:
    [[nodiscard]] glm::dvec3 error_at(std::size_t index) const;
    [[nodiscard]] double masked_sum(const HdrImage& image) const;
    [[nodiscard]] double reference_mean() const;

    HdrImage reference_;
    HdrImage image_;
    HdrImage mask_;
    double reference_sum_;
};

} // namespace gloam::cli
