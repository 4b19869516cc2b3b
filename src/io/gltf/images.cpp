#include "io/gltf/images.h"

#include "core/jobs.h"
#include "io/attempt.h"
#include "io/gltf/uri.h"
#include "io/image/formats.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstdint>

namespace gloam::io::gltf {
namespace {

/// As many as 256 images of 4096x4096.
constexpr std::uint64_t max_total_pixels = std::uint64_t{1} << 32U;

Texture bake_roughness(Image image, float glossiness) {
    std::array<std::uint8_t, 256> roughness{};
    for (std::size_t gloss = 0; gloss < roughness.size(); ++gloss) {
        roughness[gloss] = static_cast<std::uint8_t>(std::lround(255 - (glossiness * static_cast<float>(gloss))));
    }
    for (glm::u8vec4& pixel : image.pixels) {
        pixel = {255, roughness[pixel.a], 255, 255};
    }
    return Texture(std::move(image));
}

} // namespace

std::string Images::Slot::name() const {
    return uri.empty() || uri.starts_with("data:") ? "" : excerpt(uri);
}

std::string Images::Slot::long_name() const {
    return name().empty() ? image.place() : located(image.place(), name());
}

std::size_t Images::request(const Json& image) {
    const Json views = (*document_)["bufferViews"];
    const Json view = image["bufferView"];
    const std::string_view uri = view ? "" : image["uri"].text_or("");
    const auto [entry, is_new] =
        slots_by_source_.try_emplace({uri, view ? view.index_in(views) : views.size()}, size());
    if (is_new) {
        slots_.push_back({.image = image,
                          .uri = uri,
                          .bytes = view ? document_->bytes_of(view) : ByteView(),
                          .failure = view || !uri.empty() ? "" : "has neither a uri nor a bufferView"});
    }
    return entry->second;
}

std::size_t Images::request_roughness(std::size_t slot, float glossiness) {
    const std::size_t baked = slots_[slot].roughness.try_emplace(glossiness, size()).first->second;
    if (baked == size()) {
        slots_.push_back({.image = slots_[slot].image, .source = slot});
    }
    return baked;
}

void Images::fetch(Jobs& jobs) {
    jobs.parallel_for(size(), [&](std::size_t index) {
        Slot& slot = slots_[index];
        if (slot.source) {
            return;
        }
        attempt(slot.failure, [&] {
            if (!slot.uri.empty()) {
                slot.storage = read_uri(slot.uri, document_->folder());
                slot.bytes = slot.storage;
            }
            const Size size = at_place(slot.name(), [&] { return measure_image(slot.bytes); });
            slot.pixel_count = static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
        });
    });
    std::uint64_t total = 0;
    for (const Slot& slot : slots_) {
        total += slot.source ? slots_[*slot.source].pixel_count : slot.pixel_count;
        if (total > max_total_pixels) {
            slot.image.fail(fmt::format("takes the images past the limit of {} pixels", max_total_pixels));
        }
    }
}

void Images::decode(std::size_t slot) {
    Slot& image = slots_[slot];
    if (image.source) {
        return;
    }
    attempt(image.failure, [&] {
        image.texture = at_place(image.name(), [&] {
            // Baking needs the pixels now.
            return image.roughness.empty() ? make_texture(image.bytes, image.long_name())
                                           : Texture(decode_image(image.bytes));
        });
    });
    image.bytes = {};
    image.storage = Bytes();
    if (image.texture) {
        for (const auto& [glossiness, baked] : image.roughness) {
            slots_[baked].texture = bake_roughness(image.texture.image(), glossiness);
        }
    }
}

void Images::warn_of_failures(Warnings& warnings) const {
    for (const Slot& slot : slots_) {
        if (!slot.failure.empty()) {
            warnings.add(slot.image, fmt::format("{}; the texture is left out", slot.failure));
        }
    }
}

} // namespace gloam::io::gltf
