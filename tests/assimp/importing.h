#pragma once

#include "scene/mesh_state.h"
#include "support/scratch_folder.h"

#include <gloam/model.h>

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

namespace gloam::test {

class Importing : public testing::Test {
public:
    /// Writes the file and reads it.
    Model load(const std::filesystem::path& name, std::string_view contents);
    /// The error of the same `load`, less the file's name, which must start it. Empty if there is none.
    std::string load_error(const std::filesystem::path& name, std::string_view contents);
    /// Writes a PNG image of one row.
    void write_image(const std::filesystem::path& name, const std::vector<glm::u8vec4>& pixels) const;

    ScratchFolder folder;
    std::vector<std::string> warnings; ///< Of the last `load`, each less the file's name.
};

/// With every `from` turned into `to`. Fails the test if there is none.
std::string replaced(std::string text, std::string_view from, std::string_view to);

std::size_t node_named(const Model& model, std::string_view name);
const MeshInstance& first_instance(const Model& model);
const detail::MeshState& state_of(const MeshInstance& instance);
glm::dmat4 world_matrix(const Model& model, std::size_t node);

/// The model at a moment of a clip, which binds by name.
Model posed(Model model, const Clip& clip, float time);

/// Whether the morphed and skinned vertices lie at these places in the world and no others, to 0.2 mm.
testing::AssertionResult has_vertices(const Model& model, const std::vector<glm::dvec3>& expected);
testing::AssertionResult is_near(const glm::dvec3& actual, const glm::dvec3& expected);

} // namespace gloam::test
