// Checks an OBJ file, and gathers its material libraries.

#include "core/files.h"
#include "io/assimp/names.h"
#include "io/assimp/source/formats.h"
#include "io/assimp/source/lines.h"

#include <array>
#include <cstdint>
#include <set>
#include <utility>

namespace gloam::io::assimp {
namespace {

namespace fs = std::filesystem;

/// What follows the keyword. Names may hold runs of spaces and a #.
std::string_view argument_of(const Lines& lines) {
    return trimmed(lines.text().substr(lines.word(0).size()));
}

/// assimp has its own word for clear coat, and none for where Blender once put its metallic map.
std::string_view known_keyword(std::string_view keyword, bool from_blender) {
    if (from_blender && (keyword == "refl" || keyword == "map_refl")) {
        return "map_Pm";
    }
    return keyword == "Pc" ? "Pct" : keyword;
}

std::string tidy_material_library(std::string_view text, bool from_blender) {
    if (text.empty()) {
        throw Error("the file is empty");
    }
    constexpr std::array<std::string_view, 8> numeric{"Ns", "d", "Tr", "Pr", "Pm", "Ps", "Pc", "Pcr"};
    std::string output;
    for (Lines lines(text); lines.next();) {
        const std::string_view keyword = lines.word(0);
        std::string argument(argument_of(lines));
        if (keyword == "Kd" || keyword == "Ks" || keyword == "Ke") {
            const std::size_t step = lines.size() == 2 || lines.word(2).starts_with('#') ? 0 : 1;
            lines.expect_numbers(1, 1 + (2 * step));
            argument = fmt::format("{} {} {}", lines.word(1), lines.word(1 + step), lines.word(1 + (2 * step)));
        } else if (std::ranges::find(numeric, keyword) != numeric.end()) {
            lines.expect_numbers(1, 1);
            argument = lines.word(1);
        }
        output += fmt::format("{} {}\n", known_keyword(keyword, from_blender), argument);
    }
    return output;
}

void add_material_library(const fs::path& file, Source& source) {
    source.libraries.push_back(file);
    try {
        const Bytes bytes = read_input(file);
        source.material_library += at_place(display(file.filename()),
                                            [&] { return tidy_material_library(as_text(bytes), source.from_blender); });
    } catch (const SystemError&) {
        throw;
    } catch (const Error& error) {
        source.warnings.push_back(fmt::format("{}; its materials are plain grey", error.what()));
    }
}

/// The line names one file, perhaps with spaces, or several. A model that was renamed with its library names the old
/// one.
std::vector<fs::path> find_material_libraries(const Lines& lines, const fs::path& model, Source& source) {
    const std::string whole = as_utf8(argument_of(lines));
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

} // namespace

void prepare_obj(std::string_view file, const fs::path& path, Source& source) {
    const std::string text = join_continued_lines(file);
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
            for (const fs::path& library : find_material_libraries(lines, path, source)) {
                if (libraries.insert(library).second) {
                    add_material_library(library, source);
                }
            }
        } else if (keyword == "v" || keyword == "vn" || keyword == "vt") {
            lines.expect_numbers(1, keyword == "vt" ? 1 : 3);
            lines.append_to(source.model);
        } else if (keyword == "f") {
            check_face(lines, vertex_count);
            lines.append_to(source.model);
        } else if (keyword == "o" || keyword == "g" || keyword == "usemtl" || keyword == "l" || keyword == "p") {
            source.model += fmt::format("{} {}\n", keyword, argument_of(lines));
        } else if (keyword == "surf" || keyword == "curv") {
            source.warnings.emplace_back("free-form curves and surfaces are left out");
        }
    }
    source.material_library += "# assimp refuses a library of a few bytes\n";
}

} // namespace gloam::io::assimp
