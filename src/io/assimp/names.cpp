#include "io/assimp/names.h"

#include "core/files.h"
#include "core/text.h"
#include "io/project.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

namespace gloam::io::assimp {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> entry_in_any_case(const fs::path& folder, const fs::path& name) {
    if (auto exact = try_follow(folder, name); exact && status_of(*exact).exists) {
        return exact;
    }
    const std::string wanted = lower_case(display(name));
    for (const fs::path& other : names_in(folder)) {
        if (lower_case(display(other)) == wanted) {
            return try_follow(folder, other);
        }
    }
    return std::nullopt;
}

std::optional<fs::path> walk(std::optional<fs::path> path, std::span<const fs::path> steps) {
    for (const fs::path& step : steps) {
        path = path ? entry_in_any_case(*path, step) : path;
    }
    return path && status_of(*path).is_file ? path : std::nullopt;
}

} // namespace

std::string as_utf8(std::string_view text) {
    try {
        std::ignore = path_from_utf8(text).u32string();
        return std::string(text);
    } catch (const fs::filesystem_error&) {
        std::u32string latin1;
        for (const char byte : text) {
            latin1 += static_cast<unsigned char>(byte);
        }
        return display(latin1);
    }
}

std::optional<fs::path> find_file(std::string_view reference, const fs::path& folder) {
    constexpr std::size_t max_path_length = 4096;
    reference = trimmed(reference);
    if (reference.size() > 2 && reference.starts_with('"') && reference.ends_with('"')) {
        reference = reference.substr(1, reference.size() - 2);
    }
    if (reference.empty() || reference.size() > max_path_length) {
        return std::nullopt;
    }
    const fs::path path = path_from_reference(reference);
    const fs::path start = folder.empty() ? "." : folder;
    if (auto exact = walk(try_follow(start, path), {})) {
        return exact;
    }

    const fs::path relative = path.relative_path();
    const std::vector<fs::path> steps(relative.begin(), relative.end());
    for (std::size_t skipped = 0; skipped < steps.size(); ++skipped) {
        if (auto found = walk(start, std::span(steps).subspan(skipped))) {
            return found;
        }
    }
    return walk(start, std::vector<fs::path>{"textures", path.filename()});
}

} // namespace gloam::io::assimp
