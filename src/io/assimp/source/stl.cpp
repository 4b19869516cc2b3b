// Checks that an STL file is whole.

#include "io/assimp/source/formats.h"
#include "io/lines.h"

#include <cstdint>

namespace gloam::io::assimp {

void prepare_stl(std::string_view file, Source& source) {
    constexpr std::size_t header_size = 84;
    constexpr std::size_t triangle_size = 50;
    // Binary files may start with "solid" too, but they soon hold a zero byte.
    if (file.substr(0, header_size + triangle_size).find('\0') != std::string_view::npos &&
        !file.starts_with("\xFF\xFE")) {
        if (file.size() < header_size) {
            throw Error(fmt::format("header: the file is truncated after {} bytes", file.size()));
        }
        const std::size_t count = load<std::uint32_t>(std::as_bytes(std::span(file)).data() + 80);
        if (const std::size_t room = (file.size() - header_size) / triangle_size; count > room) {
            throw Error(fmt::format("the file is truncated: it has {} of its {} triangles", room, count));
        }
        source.model = file.substr(0, header_size + (count * triangle_size));
        return;
    }
    bool ended = false;
    for (Lines lines(file); lines.next();) {
        const std::string keyword = lower_case(lines.word(0));
        if (source.model.empty() && keyword != "solid") {
            lines.fail(fmt::format("an STL file starts with \"solid\", not {}", excerpt(lines.word(0))));
        }
        if (keyword == "vertex") {
            lines.expect_numbers(1, 3);
        }
        ended = keyword == "endsolid" || (ended && keyword != "solid");
        // The stored normals are not used, and some tools write NaN there.
        const std::string line = keyword == "facet" ? "facet normal 0 0 1" : std::string(lines.text());
        source.model.append(keyword == "solid" ? keyword + line.substr(keyword.size()) : lower_case(line)).append("\n");
    }
    if (!ended) {
        throw Error("the file is truncated: it has no \"endsolid\"");
    }
}

} // namespace gloam::io::assimp
