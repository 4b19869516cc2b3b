#include "io/assimp/source.h"

#include "core/files.h"
#include "core/text.h"
#include "io/assimp/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>

namespace gloam::io::assimp {
namespace {

namespace fs = std::filesystem;

/// Walks the lines that are not blank, whichever way they end.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(without_byte_order_mark(text)) {
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
            throw Error("the file is UTF-16; save it as UTF-8");
        }
    }

    bool next() {
        words_.clear();
        while (words_.empty() && !rest_.empty()) {
            const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
            text_ = trimmed(rest_.substr(0, end));
            rest_.remove_prefix(end);
            // After a header that ends its lines with a lone CR, a byte 10 is binary data.
            const bool is_pair = rest_.starts_with("\r\n") && !ended_with_lone_return_;
            ended_with_lone_return_ = !is_pair && rest_.starts_with('\r');
            rest_.remove_prefix(std::min<std::size_t>(is_pair ? 2 : 1, rest_.size()));
            ++number_;
            for (std::string_view tail = text_; !tail.empty(); tail = trimmed(tail.substr(words_.back().size()))) {
                words_.push_back(tail.substr(0, tail.find_first_of(" \t")));
            }
        }
        return !words_.empty();
    }

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] std::size_t size() const { return words_.size(); }
    [[nodiscard]] std::string_view word(std::size_t index) const { return index < size() ? words_[index] : ""; }

    [[noreturn]] void fail(std::string_view cause) const { throw Error(fmt::format("line {}: {}", number_, cause)); }

    template <class Number>
    [[nodiscard]] Number number(std::string_view word) const {
        const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
        Number value{};
        const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (fault != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value)) {
            fail(word.empty() ? "a number is missing"
                              : fmt::format("expected a {} number, not {}",
                                            std::is_integral_v<Number> ? "whole" : "finite", excerpt(word)));
        }
        return value;
    }

    void expect_numbers(std::size_t first, std::size_t count) const {
        for (std::size_t index = first; index < first + count; ++index) {
            std::ignore = number<double>(word(index));
        }
    }

    /// Appends the line with single spaces, and without a comment that follows other words.
    void append_to(std::string& output) const {
        for (std::size_t index = 0; index < size() && (index == 0 || !words_[index].starts_with('#')); ++index) {
            output.append(index == 0 ? "" : " ").append(words_[index]);
        }
        output += '\n';
    }

private:
    std::string_view rest_;
    std::string_view text_;
    std::vector<std::string_view> words_;
    std::size_t number_ = 0;
    bool ended_with_lone_return_ = false;
};

/// Names may hold runs of spaces and a #, so their lines stay as they are.
void append_named(const Lines& lines, std::string& output) {
    output.append(lines.word(0)).append(" ").append(trimmed(lines.text().substr(lines.word(0).size()))).append("\n");
}

std::string tidy_material_library(std::string_view text) {
    constexpr std::array<std::string_view, 10> numeric{"Kd", "Ks", "Ke", "Ns", "d", "Tr", "Pr", "Pm", "Pc", "Pcr"};
    std::string output;
    for (Lines lines(text); lines.next();) {
        if (std::ranges::find(numeric, lines.word(0)) == numeric.end()) {
            append_named(lines, output);
        } else if (lines.word(0).starts_with('K') && lines.size() == 2) {
            lines.expect_numbers(1, 1);
            output += fmt::format("{0} {1} {1} {1}\n", lines.word(0), lines.word(1));
        } else {
            lines.expect_numbers(1, lines.word(0).starts_with('K') ? 3 : 1);
            lines.append_to(output);
        }
    }
    return output;
}

void add_material_library(const fs::path& file, Source& source) {
    try {
        const Bytes bytes = read_input(file);
        source.material_library +=
            at_place(display(file.filename()), [&] { return tidy_material_library(as_text(bytes)); });
    } catch (const SystemError&) {
        throw;
    } catch (const Error& error) {
        source.warnings.push_back(fmt::format("{}; its materials are plain grey", error.what()));
    }
}

/// The line names one file, perhaps with spaces, or several. A model that was renamed with its library names the old
/// one.
std::vector<fs::path> find_material_libraries(const Lines& lines, const fs::path& model, Source& source) {
    const std::string whole = as_utf8(trimmed(lines.text().substr(lines.word(0).size())));
    if (const auto file = find_file(whole, model.parent_path())) {
        return {*file};
    }
    std::vector<fs::path> files;
    for (std::size_t index = 1; index < lines.size(); ++index) {
        if (const auto file = find_file(as_utf8(lines.word(index)), model.parent_path())) {
            files.push_back(*file);
        }
    }
    if (files.size() + 1 == lines.size()) {
        return files;
    }
    if (const auto twin = find_file(display(model.stem()) + ".mtl", model.parent_path()); twin && files.empty()) {
        return {*twin};
    }
    source.warnings.push_back(
        fmt::format("the material library {} is missing; its materials are plain grey", excerpt(whole)));
    return files;
}

void check_face(const Lines& lines, std::int64_t vertex_count) {
    for (std::size_t index = 1; index < 4 || (index < lines.size() && !lines.word(index).starts_with('#')); ++index) {
        const auto vertex = lines.number<std::int64_t>(lines.word(index).substr(0, lines.word(index).find('/')));
        if (vertex == 0 || vertex > vertex_count || vertex < -vertex_count) {
            lines.fail(fmt::format("index {} is out of range for {} vertices", vertex, vertex_count));
        }
    }
}

/// Joins each line that ends in a backslash to the next. The lines after them keep their numbers.
std::string join_continued_lines(std::string_view text) {
    std::string output;
    output.reserve(text.size());
    std::size_t joined = 0;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (const std::string_view content = trimmed(line); content.ends_with('\\') && !content.starts_with('#')) {
            output.append(content.substr(0, content.size() - 1)).append(" ");
            ++joined;
        } else {
            output.append(line).append(1 + std::exchange(joined, 0), '\n');
        }
    }
    return output;
}

void prepare_obj(std::string_view original, const fs::path& path, Source& source) {
    const std::string text = join_continued_lines(original);
    std::int64_t vertex_count = 0;
    for (Lines lines(text); lines.next();) {
        vertex_count += lines.word(0) == "v" ? 1 : 0;
    }
    if (vertex_count == 0) {
        throw Error("this is not an OBJ model: it has no vertices");
    }
    std::set<fs::path> libraries;
    source.model = fmt::format("mtllib {}\n", material_library_name);
    for (Lines lines(text); lines.next();) {
        const std::string_view keyword = lines.word(0);
        if (keyword == "mtllib") {
            for (const fs::path& file : find_material_libraries(lines, path, source)) {
                if (libraries.insert(file).second) {
                    add_material_library(file, source);
                }
            }
        } else if (keyword == "v" || keyword == "vn" || keyword == "vt") {
            lines.expect_numbers(1, keyword == "vt" ? 1 : 3);
            lines.append_to(source.model);
        } else if (keyword == "f") {
            check_face(lines, vertex_count);
            lines.append_to(source.model);
        } else if (keyword == "o" || keyword == "g" || keyword == "usemtl" || keyword == "l" || keyword == "p") {
            append_named(lines, source.model);
        } else if (keyword == "surf" || keyword == "curv") {
            source.warnings.emplace_back("free-form curves and surfaces are left out");
        }
    }
    source.material_library += "# assimp refuses a library of a few bytes\n";
}

void prepare_stl(std::string_view file, Source& source) {
    constexpr std::size_t header_size = 84;
    constexpr std::size_t triangle_size = 50;
    // Binary files may start with "solid" too, but their count of triangles has a zero byte.
    if (file.substr(0, header_size).find('\0') != std::string_view::npos && !file.starts_with("\xFF\xFE")) {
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
        std::string line = keyword == "facet" ? "facet normal 0 0 1" : std::string(lines.text());
        source.model.append(keyword == "solid" ? keyword + line.substr(keyword.size()) : lower_case(line)).append("\n");
    }
    if (!ended) {
        throw Error("the file is truncated: it has no \"endsolid\"");
    }
}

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

void prepare_fbx(std::string_view file, Source& source) {
    if (file.starts_with("Kaydara FBX Binary")) {
        source.model = file;
        return;
    }
    for (Lines lines(file); lines.next();) {
        source.model.append(lines.text()).append("\n");
    }
}

} // namespace

Source prepare_source(Bytes file, Format format, const fs::path& path) {
    const Bytes owned = std::move(file);
    const std::string_view text = as_text(owned);
    if (trimmed(without_byte_order_mark(text)).empty()) {
        throw Error("the file is empty");
    }
    Source source{.format = format, .from_blender = text.substr(0, 2048).find("Blender") != std::string_view::npos};
    switch (format) {
    case Format::fbx:
        prepare_fbx(text, source);
        break;
    case Format::obj:
        prepare_obj(text, path, source);
        break;
    case Format::collada:
        source.model = text;
        break;
    case Format::ply:
        prepare_ply(text, source);
        break;
    case Format::stl:
        prepare_stl(text, source);
        break;
    }
    return source;
}

} // namespace gloam::io::assimp
