#include "io/gltf/container.h"

#include "core/text.h"

#include <fmt/format.h>

#include <cstdint>

namespace gloam::io::gltf {
namespace {

constexpr std::string_view magic = "glTF";
constexpr std::size_t header_size = 12;
constexpr std::size_t chunk_header_size = 8;

/// The bytes after the header, up to the length that it gives.
ByteView glb_body(ByteView file) {
    if (file.size() < header_size) {
        throw Error(fmt::format("header: the file is truncated after {} bytes", file.size()));
    }
    const auto version = load<std::uint32_t>(&file[4]);
    const auto length = load<std::uint32_t>(&file[8]);
    if (version != 2) {
        throw Error(fmt::format("header: this is version {} of binary glTF, and only version 2 can be read", version));
    }
    if (length > file.size()) {
        throw Error(fmt::format("header: the file is truncated: it has {} of its {} bytes", file.size(), length));
    }
    if (length <= header_size) {
        throw Error(fmt::format("header: a length of {} bytes leaves no room for the JSON", length));
    }
    return file.first(length).subspan(header_size);
}

Container open_glb(ByteView file) {
    Container container;
    ByteView rest = glb_body(file);
    // Later chunks belong to extensions.
    for (int index = 0; index < 2 && !rest.empty(); ++index) {
        if (rest.size() < chunk_header_size || load<std::uint32_t>(rest.data()) > rest.size() - chunk_header_size) {
            throw Error(fmt::format("chunk {}: is truncated: it runs past the end of the file", index));
        }
        const std::string_view type = as_text(rest.subspan(4, 4));
        const ByteView content = rest.subspan(chunk_header_size, load<std::uint32_t>(rest.data()));
        rest = rest.subspan(chunk_header_size + content.size());
        if (index == 0) {
            if (type != "JSON") {
                throw Error(fmt::format("chunk 0: expected JSON, not {}", excerpt(type)));
            }
            container.json = as_text(content);
        } else if (type == std::string_view("BIN\0", 4)) {
            container.binary = content;
        }
    }
    return container;
}

} // namespace

Container open_container(ByteView file) {
    const std::string_view text = as_text(file);
    const std::string_view content = trimmed(without_byte_order_mark(text));
    if (content.empty()) {
        throw Error("the file is empty");
    }
    if (text.starts_with(magic) || magic.starts_with(text)) {
        return open_glb(file);
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw Error("the file is UTF-16, but glTF must be UTF-8");
    }
    if (!content.starts_with('{')) {
        throw Error(fmt::format("this is not a glTF file: it starts with {}", excerpt(content.substr(0, 24))));
    }
    return {.json = text};
}

} // namespace gloam::io::gltf
