#include "level/source.h"

#include "core/files.h"
#include "core/text.h"
#include "io/input.h"
#include "io/project.h"

namespace gloam::level {

namespace fs = std::filesystem;

Source read_source(const fs::path& path) {
    const io::Bytes bytes = io::read_input(path);
    return {io::real_path(path), io::at_place(display(path), [&] { return Document(io::as_text(bytes)); })};
}

fs::path project_folder(const fs::path& level) {
    for (fs::path folder = level.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (io::status_of(folder / "main.gloam").exists) {
            return folder;
        }
    }
    return level.parent_path();
}

} // namespace gloam::level

bool gloam::is_level(const std::filesystem::path& path) {
    const bool is_backup = display(path.extension()).starts_with(".~");
    return lower_case(display((is_backup ? path.stem() : path).extension())) == ".gloam";
}
