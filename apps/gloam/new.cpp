#include "commands.h"
#include "outputs.h"
#include "starter.h"
#include "values.h"

#include <fmt/format.h>

#include <system_error>

namespace gloam::cli {
namespace {

std::filesystem::path place_of(const StarterFile& file, const std::filesystem::path& folder) {
    return folder / (file.path == "starter.gloam" ? "main.gloam" : file.path);
}

} // namespace

int run(const NewOptions& options) {
    std::error_code failure;
    for (const StarterFile& file : starter_files) {
        const std::filesystem::path place = place_of(file, options.folder);
        if (std::filesystem::exists(std::filesystem::symlink_status(place, failure))) {
            throw Error(fmt::format("{}: it exists already, and a new project would replace it", path_text(place)));
        }
    }
    Outputs outputs;
    for (const StarterFile& file : starter_files) {
        const std::filesystem::path place = place_of(file, options.folder);
        if (std::filesystem::create_directories(place.parent_path(), failure); failure) {
            throw Error(fmt::format("{}: cannot make the folder: {}", path_text(options.folder), failure.message()));
        }
        outputs.add_text(place, file.text);
    }
    outputs.commit();
    fmt::print("Made {}. `gloam edit` opens that folder, and `gloam play` plays it.\n",
               path_text(options.folder / "main.gloam"));
    return 0;
}

} // namespace gloam::cli
