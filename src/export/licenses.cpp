#include "export/licenses.h"

#include "core/digest.h"
#include "core/files.h"
#include "export/own_files.h"
#include "io/project.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace gloam::shipping {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr const char* index_name = "index.json";
/// The packages whose headers or fonts are within the program.
constexpr std::array built_in{"cli11",         "entt",     "font-ttf-opensans",      "glm", "libvulkan-headers",
                              "nlohmann_json", "taskflow", "vulkan-memory-allocator"};

struct Package {
    std::string version{};
    std::string license{};
    std::set<std::string> libraries{};
    std::vector<fs::path> texts{}; ///< Files, and folders of them.
};
using Packages = std::map<std::string, Package>;

void add_from_conda(const fs::path& prefix, const LibrarySources& libraries, Packages& packages) {
    for (const fs::path& name : io::names_in(prefix / "conda-meta")) {
        if (name.extension() != ".json") {
            continue;
        }
        const json record = json::parse(io::as_text(read_file(prefix / "conda-meta" / name)),
                                        [](int depth, json::parse_event_t, json& key) {
                                            return depth != 1 || key != "paths_data"; // the bulk of it
                                        });
        Package package{record.value("version", ""), record.value("license", "")};
        package.texts.push_back(fs::path(record.value("extracted_package_dir", "")) / "info" / "licenses");
        for (const std::string file : record.value("files", json::array())) {
            if (file.starts_with("lib/") && libraries.contains(file.substr(4))) {
                package.libraries.insert(file.substr(4));
            } else if (file.starts_with("share/licenses/")) {
                package.texts.push_back(prefix / file);
            }
        }
        const std::string title = record.at("name");
        if (!package.libraries.empty() || std::ranges::count(built_in, title) > 0) {
            packages.emplace(title, std::move(package));
        }
    }
}

void add_from_index(const fs::path& folder, const LibrarySources& libraries, Packages& packages) {
    const json index = json::parse(io::as_text(read_file(folder / index_name)));
    for (const auto& [name, entry] : index.items()) {
        Package package{entry.at("version"), entry.at("license"), entry.at("libraries"), {folder / name}};
        const auto unused =
            std::erase_if(package.libraries, [&](const std::string& it) { return !libraries.contains(it); });
        if (unused == 0 || !package.libraries.empty()) {
            packages.emplace(name, std::move(package));
        }
    }
}

Packages find_packages(const LibrarySources& libraries) {
    std::set<fs::path> prefixes;
    for (const auto& [name, path] : libraries) {
        prefixes.insert(path.parent_path().parent_path());
    }
    Packages packages;
    for (const fs::path& prefix : prefixes) {
        try {
            fs::exists(prefix / "licenses" / index_name) ? add_from_index(prefix / "licenses", libraries, packages)
                                                         : add_from_conda(prefix, libraries, packages);
        } catch (const json::exception& error) {
            throw SystemError(fmt::format("{}: its list of packages is damaged: {}", display(prefix), error.what()));
        }
    }
    return packages;
}

} // namespace

void copy_licenses(const LibrarySources& libraries, const fs::path& folder, Log& log) {
    Packages packages = find_packages(libraries);
    packages["gloam"] = {GLOAM_VERSION, "MIT"};
    fs::create_directories(folder / "gloam");
    write_file(folder / "gloam" / "LICENSE", bytes_in(embedded_contents(own_files, "LICENSE")));

    LibrarySources unknown = libraries;
    std::erase_if(unknown, [](const auto& library) { return library.first.starts_with("libgloam"); });
    std::vector<std::string> lacking;
    json index;
    for (const auto& [name, package] : packages) {
        index[name] = {{"version", package.version}, {"license", package.license}, {"libraries", package.libraries}};
        for (const std::string& library : package.libraries) {
            unknown.erase(library);
        }
        for (const fs::path& text : package.texts) {
            if (fs::exists(text)) {
                fs::create_directories(folder / name);
                fs::copy(text, folder / name, fs::copy_options::recursive | fs::copy_options::skip_existing);
            }
        }
        if (!fs::exists(folder / name)) {
            lacking.push_back(name);
        }
    }
    write_file(folder / index_name, bytes_in(index.dump(2) + '\n'));
    for (const auto& [name, path] : unknown) {
        lacking.push_back(name);
    }
    if (!lacking.empty()) {
        log.warn(fmt::format("no text of a licence was found for {}", fmt::join(lacking, ", ")));
    }
}

} // namespace gloam::shipping
