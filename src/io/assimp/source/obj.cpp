// Checks an OBJ file, and gathers its material libraries.

#include "core/files.h"
#include "io/assimp/names.h"
#include "io/assimp/source/formats.h"
#include "io/lines.h"
#include "io/project.h"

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

/// assimp heeds letter case. It has its own word for clear coat, and none for where Blender once put its metallic map.
std::string known_keyword(std::string_view keyword, bool from_blender) {
    const std::string lower = lower_case(keyword);
    if (from_blender && (lower == "refl" || lower == "map_refl")) {
        return "map_Pm";
    }
    for (const char* known : {"newmtl", "d", "Kd", "Ks", "Ke", "Ns", "Tr", "Pr", "Pm", "Ps", "Pcr"}) {
        if (lower == lower_case(known)) {
            return known;
        }
    }
    return lower == "pc" ? "Pct" : std::string(keyword);
}

/// These take one to three numbers. assimp ignores them, but always skips three words, and so the file's name too.
std::string without_vector_options(const Lines& lines) {
    const auto start_of = [&](std::size_t word) {
        return static_cast<std::size_t>(lines.word(word).data() - lines.text().data());
    };
    std::string text(lines.text());
    for (std::size_t option = lines.size() - 1; option-- > 1;) {
        if (lines.word(option) == "-o" || lines.word(option) == "-s" || lines.word(option) == "-t") {
            std::size_t end = option + 1;
            while (end + 1 < lines.size() && end < option + 4 &&
                   lines.word(end).find_first_not_of("0123456789.+-eE") == std::string_view::npos) {
                ++end;
            }
            text.erase(start_of(option), end > option + 1 ? start_of(end) - start_of(option) : 0);
        }
    }
    return std::string(trimmed(std::string_view(text).substr(lines.word(0).size())));
}

std::string tidy_material_library(std::string_view text, bool from_blender) {
    if (text.empty()) {
        throw Error("the file is empty");
    }
    constexpr std::array<std::string_view, 8> numeric{"Ns", "d", "Tr", "Pr", "Pm", "Ps", "Pct", "Pcr"};
    std::string output;
    for (Lines lines(text); lines.next();) {
        const std::string keyword = known_keyword(lines.word(0), from_blender);
        std::string argument = keyword == "newmtl" ? std::string(argument_of(lines)) : without_vector_options(lines);
        if (keyword == "Kd" || keyword == "Ks" || keyword == "Ke") {
            const std::size_t step = lines.size() == 2 || lines.word(2).starts_with('#') ? 0 : 1;
            lines.expect_numbers(1, 1 + (2 * step));
            argument = fmt::format("{} {} {}", lines.word(1), lines.word(1 + step), lines.word(1 + (2 * step)));
        } else if (std::ranges::find(numeric, keyword) != numeric.end()) {
            const std::size_t value = lines.word(1) == "-halo" ? 2 : 1;
            lines.expect_numbers(value, 1);
            argument = lines.word(value);
        }
        output += fmt::format("{} {}\n", keyword, argument);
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
    note_missing(model.parent_path(), whole);
    source.warnings.push_back(
        fmt::format("the material library {} is missing; its materials are plain grey", excerpt(whole)));
    return files;
}

/// How many words follow the keyword before any comment.
std::size_t value_count(const Lines& lines) {
    std::size_t count = 0;
    while (count + 1 < lines.size() && !lines.word(count + 1).starts_with('#')) {
        ++count;
    }
    return count;
}

/// assimp skips a vertex that has an unusual count of numbers, or one that starts with a point, and so shifts all later
/// indices. Where only some vertices have colours, it makes the others black.
void append_vertex_data(const Lines& lines, bool has_colors, std::string& output) {
    const std::string_view keyword = lines.word(0);
    const std::size_t given = value_count(lines);
    std::size_t kept = 3;
    std::string_view padding;
    if (keyword == "vt") {
        kept = given < 2 ? 1 : 2;
        padding = given < 2 ? " 0" : "";
    } else if (keyword == "v" && has_colors) {
        kept = given < 6 ? 3 : 6;
        padding = given < 6 ? " 1 1 1" : "";
    } else if (keyword == "v" && given == 4) {
        kept = 4;
    }
    lines.expect_numbers(1, kept);
    output += keyword;
    for (std::size_t word = 1; word <= kept; ++word) {
        output.append(lines.word(word).starts_with('.') ? " 0" : " ").append(lines.word(word));
    }
    output.append(padding).append("\n");
}

void check_face(const Lines& lines, std::int64_t vertex_count) {
    const std::size_t count = std::max<std::size_t>(value_count(lines), 3);
    for (std::size_t index = 1; index <= count; ++index) {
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
    bool has_colors = false;
    for (Lines lines(text); lines.next();) {
        if (lines.word(0) == "v") {
            ++vertex_count;
            has_colors = has_colors || value_count(lines) >= 6;
        }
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
            append_vertex_data(lines, has_colors, source.model);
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
