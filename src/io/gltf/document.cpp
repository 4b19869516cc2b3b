#include "io/gltf/document.h"

#include "io/gltf/container.h"
#include "io/gltf/features.h"
#include "io/gltf/uri.h"

#include <fmt/format.h>

#include <utility>

namespace gloam::io::gltf {
namespace {

constexpr std::uint64_t max_buffer_gibibytes = 16;

void check_total_length(const Json& buffers) {
    std::uint64_t total = 0;
    for (const Json& buffer : buffers.elements()) {
        total += buffer["byteLength"].whole();
        if (total > (max_buffer_gibibytes << 30U)) {
            buffer["byteLength"].fail(fmt::format("takes the buffers past the limit of {} GiB", max_buffer_gibibytes));
        }
    }
}

} // namespace

Document::Document(const Container& container, std::filesystem::path folder)
    : root_(Json::parse(container.json)), folder_(std::move(folder)) {
    check_requirements(root_);
    load_buffers(container.binary);
}

void Document::load_buffers(const std::optional<ByteView>& binary_chunk) {
    check_total_length(root_["buffers"]);
    for (const Json& buffer : root_["buffers"].elements()) {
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

ByteView Document::bytes_of(const Json& view) const {
    const ByteView buffer = buffers_[view["buffer"].index_in(root_["buffers"])];
    const std::uint64_t offset = view["byteOffset"].whole_or(0);
    const std::uint64_t length = view["byteLength"].whole();
    if (offset + length > buffer.size()) {
        view.fail(fmt::format("ends at byte {} of a buffer that has {}", offset + length, buffer.size()));
    }
    return buffer.subspan(offset, length);
}

} // namespace gloam::io::gltf
