// Checks a PLY file's body against its header.

#include "io/assimp/source/formats.h"
#include "io/lines.h"

#include <array>
#include <cstdint>

namespace gloam::io::assimp {
namespace {

struct PlyProperty {
    std::size_t count_size = 0; ///< 0 unless it is a list.
    std::size_t value_size = 0;
};

struct PlyElement {
    std::string_view name;
    std::uint32_t count = 0;
    std::vector<PlyProperty> properties{};
};

std::size_t ply_type_size(const Lines& lines, std::size_t word) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 16> sizes{{{"char", 1},
                                                                              {"uchar", 1},
                                                                              {"int8", 1},
                                                                              {"uint8", 1},
                                                                              {"short", 2},
                                                                              {"ushort", 2},
                                                                              {"int16", 2},
                                                                              {"uint16", 2},
                                                                              {"int", 4},
                                                                              {"uint", 4},
                                                                              {"int32", 4},
                                                                              {"uint32", 4},
                                                                              {"float", 4},
                                                                              {"float32", 4},
                                                                              {"double", 8},
                                                                              {"float64", 8}}};
    for (const auto& [name, size] : sizes) {
        if (name == lines.word(word)) {
            return size;
        }
    }
    lines.fail(fmt::format("{} is not a type", excerpt(lines.word(word))));
}

[[noreturn]] void fail_truncated(const PlyElement& element, std::uint32_t present) {
    throw Error(fmt::format("the file is truncated: it has {} of its {} {} elements", present, element.count,
                            excerpt(element.name)));
}

void copy_ply_text(Lines& lines, const PlyElement& element, std::string& output) {
    for (std::uint32_t index = 0; index < element.count; ++index) {
        if (!lines.next()) {
            fail_truncated(element, index);
        }
        std::size_t word = 0;
        for (const PlyProperty& property : element.properties) {
            const std::size_t count = property.count_size == 0 ? 1 : lines.number<std::uint32_t>(lines.word(word++));
            lines.expect_numbers(word, count);
            word += count;
        }
        lines.append_to(output);
    }
}

void skip_ply_binary(std::string_view& body, const PlyElement& element, bool big_endian) {
    for (std::uint32_t index = 0; index < element.count; ++index) {
        for (const PlyProperty& property : element.properties) {
            std::size_t count = property.count_size == 0 ? 1 : 0;
            for (std::size_t byte = 0; byte < property.count_size && property.count_size <= body.size(); ++byte) {
                const std::size_t at = big_endian ? byte : property.count_size - 1 - byte;
                count = (count << 8U) | static_cast<unsigned char>(body[at]);
            }
            if (count > body.size() || property.count_size + (count * property.value_size) > body.size()) {
                fail_truncated(element, index);
            }
            body.remove_prefix(property.count_size + (count * property.value_size));
        }
    }
}

} // namespace

void prepare_ply(std::string_view file, Source& source) {
    Lines lines(file);
    if (!lines.next() || lower_case(lines.text()) != "ply") {
        throw Error("this is not a PLY file: it does not start with \"ply\"");
    }
    source.model = "ply\n";
    std::string_view encoding;
    std::vector<PlyElement> elements;
    while (lines.word(0) != "end_header") {
        if (!lines.next()) {
            throw Error("header: the file is truncated: it has no \"end_header\"");
        }
        if (lines.word(0) == "format") {
            encoding = lines.word(1);
        } else if (lines.word(0) == "element") {
            elements.push_back({.name = lines.word(1), .count = lines.number<std::uint32_t>(lines.word(2))});
        } else if (lines.word(0) == "property" && !elements.empty()) {
            elements.back().properties.push_back(lines.word(1) == "list"
                                                     ? PlyProperty{ply_type_size(lines, 2), ply_type_size(lines, 3)}
                                                     : PlyProperty{0, ply_type_size(lines, 1)});
        } else if (lines.word(0) != "end_header" && lines.word(1) != "TextureFile") {
            continue;
        }
        lines.append_to(source.model);
    }
    if (encoding != "ascii" && encoding != "binary_little_endian" && encoding != "binary_big_endian") {
        throw Error(fmt::format("header: {} is not a format of PLY", excerpt(encoding)));
    }

    std::string_view body = lines.rest();
    source.model += encoding == "ascii" ? "" : body;
    for (const PlyElement& element : elements) {
        if (element.properties.empty() && element.count > 0) {
            throw Error(fmt::format("header: the element {} has no properties", excerpt(element.name)));
        }
        if (encoding == "ascii") {
            copy_ply_text(lines, element, source.model);
        } else {
            skip_ply_binary(body, element, encoding == "binary_big_endian");
        }
    }
}

} // namespace gloam::io::assimp
