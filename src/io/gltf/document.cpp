#include "io/gltf/document.h"

#include "io/gltf/container.h"
#include "io/gltf/features.h"
#include "io/gltf/meshopt.h"
#include "io/gltf/uri.h"

#include <fmt/format.h>

#include <utility>

namespace gloam::io::gltf {
namespace {

constexpr std::uint64_t max_buffer_gibibytes = 16;

/// A buffer that only stands in for what is decompressed.
bool is_placeholder(const Document& document, const Json& buffer, bool is_binary_chunk) {
    return meshopt_extension(buffer)["fallback"].flag_or(false) ||
           (!buffer["uri"] && !is_binary_chunk &&
            (is_required(document, "EXT_meshopt_compression") || is_required(document, "KHR_meshopt_compression")));
}

void check_total_length(const Document& document) {
    std::uint64_t total = 0;
    const auto add = [&](const Json& length) {
        total += length.whole();
        if (total > (max_buffer_gibibytes << 30U)) {
            length.fail(fmt::format("takes the buffers past the limit of {} GiB", max_buffer_gibibytes));
        }
    };
    for (const Json& buffer : document["buffers"].elements()) {
        if (buffer["uri"]) {
            add(buffer["byteLength"]);
        }
    }
    for (const Json& view : document["bufferViews"].elements()) {
        if (meshopt_extension(view)) {
            add(view["byteLength"]);
        }
    }
}

} // namespace

Document::Document(const Container& container, std::filesystem::path folder)
    : root_(Json::parse(container.json)), folder_(std::move(folder)) {
    check_requirements(root_);
    check_total_length(*this);
    load_buffers(container.binary);
    decompress_views();
}

void Document::load_buffers(const std::optional<ByteView>& binary_chunk) {
    for (const Json& buffer : root_["buffers"].elements()) {
        if (is_placeholder(*this, buffer, buffers_.empty() && binary_chunk)) {
            buffers_.emplace_back();
            continue;
        }
        const std::uint64_t length = buffer["byteLength"].whole();
        const Json uri = buffer["uri"];
        ByteView bytes;
        if (uri) {
            const std::string_view text = uri.text();
            bytes = storage_.emplace_back(at_place(uri.place(), [&] { return read_uri(text, folder_); }));
        } else if (buffers_.empty() && binary_chunk) {
            bytes = *binary_chunk;
        } else {
            buffer.fail("has no uri, and there is no binary chunk for it");
        }
        if (bytes.size() < length) {
            buffer.fail(fmt::format("{} is truncated: it has {} of its {} bytes",
                                    uri ? excerpt(uri.text()) : "the binary chunk", bytes.size(), length));
        }
        buffers_.push_back(bytes.first(length));
    }
}

void Document::decompress_views() {
    const Json views = root_["bufferViews"];
    for (std::size_t index = 0; index < views.size(); ++index) {
        if (const Json extension = meshopt_extension(views.at(index))) {
            decompressed_views_[index] = decode_meshopt(views.at(index), slice(extension));
        }
    }
}

ByteView Document::bytes_of(const Json& reference) const {
    const Json views = root_["bufferViews"];
    const auto decompressed = decompressed_views_.find(reference.index_in(views));
    return decompressed != decompressed_views_.end() ? decompressed->second : slice(reference.lookup_in(views));
}

ByteView Document::slice(const Json& range) const {
    const ByteView buffer = buffers_[range["buffer"].index_in(root_["buffers"])];
    const std::uint64_t offset = range["byteOffset"].whole_or(0);
    const std::uint64_t length = range["byteLength"].whole();
    if (offset + length > buffer.size()) {
        range.fail(fmt::format("ends at byte {} of a buffer that has {}", offset + length, buffer.size()));
    }
    return buffer.subspan(offset, length);
}

} // namespace gloam::io::gltf
