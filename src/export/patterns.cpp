#include "export/patterns.h"

#include "core/files.h"
#include "export/draft.h"
#include "io/project.h"

#include <fnmatch.h>

#include <set>
#include <utility>

namespace gloam::shipping {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> entries_matching(const fs::path& folder, const fs::path& pattern) {
    if (io::status_of(folder / pattern).exists) {
        return {folder / pattern};
    }
    std::vector<fs::path> found;
    for (const fs::path& name : io::names_in(folder)) {
        if (fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD) == 0 && !name.native().ends_with('~') &&
            !is_export(folder / name)) {
            found.push_back(folder / name);
        }
    }
    return found;
}

} // namespace

std::vector<fs::path> files_matching(const fs::path& project, std::string_view pattern) {
    const fs::path steps = path_from_reference(pattern);
    if (steps.empty() || steps.is_absolute()) {
        return {};
    }
    std::vector found{project};
    for (const fs::path& step : steps) {
        for (const fs::path& folder : std::exchange(found, {})) {
            const std::vector<fs::path> entries = entries_matching(folder, step);
            found.insert(found.end(), entries.begin(), entries.end());
        }
    }
    std::set<fs::path> entered; // Links may form a ring.
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (io::status_of(found[index]).is_folder && entered.insert(io::real_path(found[index])).second) {
            const std::vector<fs::path> entries = entries_matching(found[index], "*");
            found.insert(found.end(), entries.begin(), entries.end());
        }
    }
    std::erase_if(found, [](const fs::path& path) { return !io::status_of(path).is_file; });
    return found;
}

} // namespace gloam::shipping
