#include "io/assimp/names.h"

#include "core/files.h"
#include "core/text.h"

#include <algorithm>
#include <span>
#include <system_error>
#include <tuple>
#include <vector>

namespace gloam::io::assimp {
namespace {

namespace fs = std::filesystem;

fs::path entry_in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code ignored;
    if (fs::exists(folder / name, ignored)) {
        return folder / name;
    }
    const std::string wanted = lower_case(display(name));
    fs::path found;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (lower_case(display(entry.path().filename())) == wanted && (found.empty() || entry.path() < found)) {
            found = entry.path();
        }
    }
    return found;
}

std::optional<fs::path> follow(fs::path path, std::span<const fs::path> steps) {
    for (const fs::path& step : steps) {
        path = entry_in_any_case(path, step);
        if (path.empty()) {
            return std::nullopt;
        }
    }
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ? std::optional(path) : std::nullopt;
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
    if (std::error_code ignored; fs::is_regular_file(start / path, ignored)) {
        return start / path;
    }

    const fs::path relative = path.relative_path();
    const std::vector<fs::path> steps(relative.begin(), relative.end());
    for (std::size_t skipped = 0; skipped < steps.size(); ++skipped) {
        if (auto found = follow(start, std::span(steps).subspan(skipped))) {
            return found;
        }
    }
    return follow(start, std::vector<fs::path>{"textures", path.filename()});
}

} // namespace gloam::io::assimp
