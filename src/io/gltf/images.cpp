#include "io/gltf/images.h"

#include "core/jobs.h"
#include "io/gltf/uri.h"
#include "io/image/formats.h"

#include <fmt/format.h>

#include <cstdint>

namespace gloam::io::gltf {
namespace {

/// As many as 256 images of 4096x4096.
constexpr std::uint64_t max_total_pixels = std::uint64_t{1} << 32U;

} // namespace

template <class Work>
void Images::Slot::attempt(const Work& work) {
    try {
        if (failure.empty()) {
            work();
        }
    } catch (const SystemError&) {
        throw;
    } catch (const Error& error) {
        failure = error.what();
    }
}

std::string Images::Slot::name() const {
    return uri.empty() || uri.starts_with("data:") ? "" : excerpt(uri);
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
                          .bytes = view ? document_->bytes_of(view.lookup_in(views)) : ByteView(),
                          .failure = view || !uri.empty() ? "" : "has neither a uri nor a bufferView"});
    }
    return entry->second;
}

void Images::fetch(Jobs& jobs) {
    jobs.parallel_for(size(), [&](std::size_t index) {
        Slot& slot = slots_[index];
        slot.attempt([&] {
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
        total += slot.pixel_count;
        if (total > max_total_pixels) {
            slot.image.fail(fmt::format("takes the images past the limit of {} pixels", max_total_pixels));
        }
    }
}

void Images::decode(std::size_t slot) {
    Slot& image = slots_[slot];
    image.attempt([&] { image.texture = at_place(image.name(), [&] { return Texture(decode_image(image.bytes)); }); });
    image.bytes = {};
    image.storage = Bytes();
}

void Images::warn_of_failures(Warnings& warnings) const {
    for (const Slot& slot : slots_) {
        if (!slot.failure.empty()) {
            warnings.add(slot.image, fmt::format("{}; the texture is left out", slot.failure));
        }
    }
}

} // namespace gloam::io::gltf
