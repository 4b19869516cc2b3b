#pragma once

#include "io/gltf/document.h"
#include "io/gltf/warnings.h"

#include <gloam/texture.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gloam {
class Jobs;
} // namespace gloam

namespace gloam::io::gltf {

/// The images that materials use, each in a numbered slot. They are requested, then fetched, then decoded.
class Images {
public:
    explicit Images(const Document& document) : document_(&document) {}

    /// The slot of an element of `images`. Those with the same source share one.
    std::size_t request(const Json& image);
    /// The slot of a roughness map, made from the alpha of the image in `slot` times `glossiness`.
    std::size_t request_roughness(std::size_t slot, float glossiness);
    /// Reads the files and their headers. Throws `Error` if the images together are too large.
    void fetch(Jobs& jobs);
    /// Different slots may be decoded on different threads.
    void decode(std::size_t slot);
    void warn_of_failures(Warnings& warnings) const;

    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    [[nodiscard]] std::size_t pixel_count(std::size_t slot) const { return slots_[slot].pixel_count; }
    /// No texture if the image is missing or cannot be decoded.
    [[nodiscard]] const Texture& texture(std::size_t slot) const { return slots_[slot].texture; }

private:
    struct Slot {
        Json image;
        std::string_view uri{};
        Bytes storage{};
        ByteView bytes{};
        std::size_t pixel_count = 0;
        Texture texture{};
        std::string failure{};
        std::optional<std::size_t> source{};      ///< The slot that this one is made from.
        std::map<float, std::size_t> roughness{}; ///< The slots made from this one, by glossiness.

        [[nodiscard]] std::string name() const;
        /// With its place in the file.
        [[nodiscard]] std::string long_name() const;
    };

    const Document* document_;
    std::vector<Slot> slots_;
    std::map<std::pair<std::string_view, std::size_t>, std::size_t> slots_by_source_; ///< By URI or buffer view.
};

} // namespace gloam::io::gltf
