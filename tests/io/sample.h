#pragma once

#include "io/packed.h"
#include "support/scratch_folder.h"

#include <gloam/model.h>

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::test {

/// A glTF file for tests to alter: one node with a textured unit square that faces +Z. Its accessors and their
/// buffer views are 0 for positions, 1 for normals, 2 for UVs and 3 for indices, all in `square.bin`.
class Sample : public testing::Test {
public:
    Sample();

    /// Puts JSON text at a JSON pointer, making the objects and arrays on the way. The reader takes null as absent.
    void set(const std::string& pointer, std::string_view value);
    /// Appends to the buffer, and returns the index of a new buffer view.
    std::string add_view(const std::string& bytes);
    /// Returns the index of a new accessor that has `members` and a new view of `bytes`.
    std::string add_accessor(const std::string& bytes, std::string_view members);
    /// Gives the node a KHR_lights_punctual light.
    void set_light(std::string_view light);

    /// The sample as a binary file that holds its buffer.
    [[nodiscard]] std::string glb() const;

    /// Writes `square.gltf` and `square.bin`, and reads them.
    Model load();
    /// Writes only the one file, and reads it.
    Model load(const std::filesystem::path& name, std::string_view contents);
    MeshInstance load_instance() { return load().nodes.at(0).meshes.at(0); }

    /// The error of the same `load`, less the file's name, which must start it.
    std::string load_error();
    std::string load_error(const std::filesystem::path& name, std::string_view contents);

    ScratchFolder folder;
    ImportSettings settings;
    std::string json;
    std::string buffer;
    Image picture{.size = {2, 1}, .pixels = {{255, 0, 0, 255}, {0, 128, 255, 7}}}; ///< In `square.png`.
    std::vector<std::string> warnings; ///< Of the last `load`, each less the file's name.
};

} // namespace gloam::test
