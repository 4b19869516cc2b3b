#include "commands.h"
#include "difference.h"
#include "outputs.h"
#include "values.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

namespace gloam::cli {
namespace {

/// Reads an image, box-filtered down to `size`.
HdrImage load_fitted(const std::filesystem::path& path, Size size) {
    const HdrImage image = load_hdr_image(path);
    const int factor = image.size.width / size.width;
    if (image.size != Size{size.width * factor, size.height * factor}) {
        throw Error(fmt::format("{}: its size, {}x{}, is not the reference's {}x{} or a whole multiple of that",
                                path_text(path), image.size.width, image.size.height, size.width, size.height));
    }
    return shrink(image, factor);
}

/// `NAME.mask.exr` or `NAME.mask.pfm` beside the reference, or else one that keeps every pixel.
HdrImage load_mask(const std::filesystem::path& reference_path, const HdrImage& reference) {
    for (const char* const extension : {".mask.exr", ".mask.pfm"}) {
        const std::filesystem::path path = std::filesystem::path(reference_path).replace_extension(extension);
        std::error_code ignored;
        if (std::filesystem::exists(path, ignored)) {
            return load_fitted(path, reference.size);
        }
    }
    return {.size = reference.size, .pixels = std::vector(reference.pixels.size(), glm::vec3(1))};
}

} // namespace

int run(const CompareOptions& options) {
    if (options.output) {
        check_output(*options.output, {".png"});
    }
    HdrImage reference = load_hdr_image(options.reference);
    const Size size = reference.size;
    HdrImage image = load_fitted(options.image, size);
    HdrImage mask = load_mask(options.reference, reference);
    Difference difference(std::move(reference), std::move(image), std::move(mask));
    if (options.relative_to) {
        difference.make_relative_to(load_fitted(*options.relative_to, size));
    }
    if (options.output) {
        Outputs outputs;
        outputs.add_image(*options.output, difference.heat_map());
        outputs.commit();
    }

    const double score = difference.score();
    fmt::print("pixels scored: {:.0f}%, brightness: {:.4f}\n", 100 * difference.coverage(), difference.brightness());
    fmt::print("pixels that agree: {:.3f}%\n", 100 * difference.agreement());
    fmt::print("{:.6f}\n", score);
    return options.max && score > *options.max ? 1 : 0;
}

} // namespace gloam::cli
