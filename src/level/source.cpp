#include "level/source.h"

#include "core/files.h"
#include "core/text.h"
#include "io/input.h"

namespace gloam::level {

namespace fs = std::filesystem;

Source read_source(const fs::path& path) {
    const io::Bytes bytes = io::read_input(path);
    return {fs::weakly_canonical(fs::absolute(path)),
            io::at_place(display(path), [&] { return Document(io::as_text(bytes)); })};
}

fs::path project_folder(const fs::path& level) {
    std::error_code ignored;
    for (fs::path folder = level.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::exists(folder / "main.gloam", ignored)) {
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
