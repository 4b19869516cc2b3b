#pragma once

#include "level/open_level.h"
#include "support/scratch_folder.h"

#include <gloam/engine.h>

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace gloam::test {

using level::Id;
using level::Json;
using Pointer = Json::json_pointer;

/// A folder of levels, and an engine whose warnings are kept.
class Project : public testing::Test {
public:
    /// `header` is any members before the entities, each followed by a comma.
    static std::string level_text(std::string_view entities, std::string_view header = "") {
        return R"({"format": "gloam level", "version": 1, )" + std::string(header) + R"("entities": [)" +
               std::string(entities) + "]}";
    }

    void write(std::string_view entities, std::string_view header = "") const {
        folder.write("main.gloam", level_text(entities, header));
    }

    Scene load(std::string_view entities, std::string_view header = "") const {
        write(entities, header);
        return engine.load_scene(path);
    }

    /// A glTF file of these nodes, which hold nothing.
    void write_model(std::string_view roots, std::string_view nodes) const {
        folder.write("house.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [)" + std::string(roots) +
                                       R"(]}], "nodes": [)" + std::string(nodes) + "]}");
    }

    ScratchFolder folder;
    std::filesystem::path path = folder / "main.gloam";
    std::vector<std::string> warnings;
    Engine engine{{.cache_folder = "", .threads = 1, .on_message = [this](Severity, std::string_view text) {
                       warnings.emplace_back(text);
                   }}};
};

} // namespace gloam::test
