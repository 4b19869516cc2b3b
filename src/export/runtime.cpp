#include "export/runtime.h"

#include "core/files.h"
#include "export/elf.h"
#include "export/licenses.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace gloam::shipping {
namespace {

namespace fs = std::filesystem;

constexpr const char* cpu_driver = "libvulkan_lvp.so";
/// NVIDIA's Vulkan driver loads the first, ImGui's SDL2 the second, and GLFW the rest. Wayland's libraries, Xcursor and
/// the sound servers' are left to the desktop, since each must match the data or the server that is installed there.
constexpr std::array loaded_if_there{"libEGL.so.1",      "libSDL3.so.0",   "libX11.so.6",
                                     "libX11-xcb.so.1",  "libXext.so.6",   "libXi.so.6",
                                     "libXinerama.so.1", "libXrandr.so.2", "libXrender.so.1"};

/// These must match the system's loader.
bool is_glibc(std::string_view name) {
    constexpr std::array stems{"ld-linux-x86-64", "libc",      "libdl", "libm",   "libmvec",
                               "libpthread",      "libresolv", "librt", "libutil"};
    return std::ranges::count(stems, name.substr(0, name.find('.'))) > 0;
}

class Libraries {
public:
    Libraries(std::vector<fs::path> search_path, fs::path folder)
        : search_path_(std::move(search_path)), folder_(std::move(folder)) {
        fs::create_directories(folder_);
    }

    /// With all that it links. False if there is none of that name.
    bool try_copy(const std::string& name) {
        if (is_glibc(name) || sources_.contains(name)) {
            return true;
        }
        const auto home = std::ranges::find_if(search_path_, [&](const fs::path& it) { return fs::exists(it / name); });
        if (home == search_path_.end()) {
            return false;
        }
        std::vector<std::string> needed;
        {
            const fs::path source = sources_[name] = *home / name;
            Binary library(source);
            std::ranges::copy(library.search_path(), std::back_inserter(search_path_));
            library.set_search_path("$ORIGIN"); // With none, it takes the program's.
            // Conda builds its own place into libraries, which look there for data and for drivers to load.
            if (const fs::path prefix = source.parent_path().parent_path(); fs::exists(prefix / "conda-meta")) {
                library.replace_folder(prefix, "/usr");
            }
            write_file(folder_ / name, library.bytes());
            needed = library.needed();
        }
        copy(needed);
        return true;
    }

    void copy(const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            if (!try_copy(name)) {
                throw SystemError(fmt::format("the player needs {}, which is not among its own libraries", name));
            }
        }
    }

    [[nodiscard]] const LibrarySources& sources() const { return sources_; }

private:
    std::vector<fs::path> search_path_;
    fs::path folder_;
    LibrarySources sources_;
};

} // namespace

void copy_runtime(const Runtime& runtime, const fs::path& folder, Log& log) {
    const fs::path source = fs::weakly_canonical(fs::absolute(runtime.program));
    const fs::path target = folder / runtime.place;
    Binary program(source);
    std::vector<fs::path> search_path = program.search_path();
    search_path.push_back(source.parent_path());

    Libraries libraries(search_path, folder / "lib");
    libraries.copy(program.needed());
    libraries.copy({GLOAM_JOLT_MODULE});
    for (const char* name : loaded_if_there) {
        libraries.try_copy(name);
    }
    if (runtime.cpu_driver && !libraries.try_copy(cpu_driver)) {
        log.warn(fmt::format("this Gloam has no {}, so the game will need a Vulkan driver", cpu_driver));
    }
    copy_licenses(libraries.sources(), folder / "licenses", log);

    // The old one goes before any variable, and names folders that anyone might make on the player's machine.
    if (!program.set_search_path(display("$ORIGIN" / (folder / "lib").lexically_relative(target.parent_path())))) {
        throw SystemError(display(source) + ": it was linked with no room for a search path of libraries");
    }
    fs::create_directories(target.parent_path());
    write_file(target, program.bytes());
    fs::permissions(target, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add);
}

} // namespace gloam::shipping
