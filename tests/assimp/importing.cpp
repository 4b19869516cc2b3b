#include "assimp/importing.h"

#include "core/access.h"
#include "core/files.h"
#include "io/model.h"

#include <gloam/error.h>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <stdexcept>

namespace gloam::test {
namespace {

std::string without_name(const std::string& message, const std::filesystem::path& path) {
    const std::string prefix = display(path) + ": ";
    EXPECT_TRUE(message.starts_with(prefix)) << message;
    return message.substr(std::min(prefix.size(), message.size()));
}

std::vector<float> sample(const Track& track, float time) {
    const std::size_t width = track.values.size() / track.times.size();
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
    const std::size_t from = after - 1;
    const std::size_t to = std::min(after, track.times.size() - 1);
    const float share = from == to ? 0 : (time - track.times[from]) / (track.times[to] - track.times[from]);
    std::vector<float> values(width);
    for (std::size_t lane = 0; lane < width; ++lane) {
        values[lane] = std::lerp(track.values[(from * width) + lane], track.values[(to * width) + lane], share);
    }
    return values;
}

glm::dvec3 world_vertex(const Model& model, std::size_t node, const MeshInstance& instance, std::size_t vertex) {
    const detail::MeshState& mesh = state_of(instance);
    glm::dvec4 position(mesh.positions[vertex], 1);
    for (std::size_t target = 0; target < instance.morph_weights.size(); ++target) {
        position += glm::dvec4(instance.morph_weights[target] * mesh.morph_targets[target].positions[vertex], 0);
    }
    const std::optional<ModelSkin>& skin = model.nodes[node].skin;
    if (!skin) {
        return world_matrix(model, node) * position;
    }
    glm::dvec4 sum(0);
    for (const JointWeights& set : mesh.joint_weights) {
        for (int lane = 0; lane < 4; ++lane) {
            const std::size_t joint = set.joints[vertex][lane];
            sum += world_matrix(model, skin->joints.at(joint)) * glm::dmat4(skin->inverse_bind_matrices.at(joint)) *
                   position * static_cast<double>(set.weights[vertex][lane]);
        }
    }
    return sum;
}

} // namespace

Model Importing::load(const std::filesystem::path& name, std::string_view contents) {
    folder.write(name, contents);
    warnings.clear();
    Jobs jobs(2);
    Log log(
        [&](Severity, std::string_view text) { warnings.push_back(without_name(std::string(text), folder / name)); });
    return io::load_model(folder / name, {}, jobs, log, Cache());
}

std::string Importing::load_error(const std::filesystem::path& name, std::string_view contents) {
    try {
        load(name, contents);
    } catch (const SystemError&) {
        throw;
    } catch (const Error& error) {
        return without_name(error.what(), folder / name);
    }
    return {};
}

void Importing::write_image(const std::filesystem::path& name, const std::vector<glm::u8vec4>& pixels) const {
    std::filesystem::create_directories((folder / name).parent_path());
    save_image(folder / name, Image{.size = {static_cast<int>(pixels.size()), 1}, .pixels = pixels});
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::size_t node_named(const Model& model, std::string_view name) {
    const auto found = std::ranges::find(model.nodes, name, &ModelNode::name);
    if (found == model.nodes.end()) {
        throw std::out_of_range("no node is called " + std::string(name));
    }
    return static_cast<std::size_t>(found - model.nodes.begin());
}

const MeshInstance& first_instance(const Model& model) {
    const auto found = std::ranges::find_if(model.nodes, [](const ModelNode& node) { return !node.meshes.empty(); });
    return model.nodes.at(static_cast<std::size_t>(found - model.nodes.begin())).meshes.front();
}

const detail::MeshState& state_of(const MeshInstance& instance) {
    return *detail::Access::state(instance.mesh);
}

glm::dmat4 world_matrix(const Model& model, std::size_t node) {
    const ModelNode& own = model.nodes.at(node);
    return (own.parent ? world_matrix(model, *own.parent) : glm::dmat4(1)) * own.transform.matrix();
}

Model posed(Model model, const Clip& clip, float time) {
    for (const Track& track : clip.tracks()) {
        ModelNode& node = model.nodes[node_named(model, track.node)];
        const std::vector<float> values = sample(track, time);
        if (track.property == TrackProperty::position) {
            node.transform.position = {values[0], values[1], values[2]};
        } else if (track.property == TrackProperty::rotation) {
            node.transform.rotation = glm::normalize(glm::quat(values[3], values[0], values[1], values[2]));
        } else if (track.property == TrackProperty::scale) {
            node.transform.scale = {values[0], values[1], values[2]};
        } else {
            node.meshes.at(0).morph_weights = values;
        }
    }
    return model;
}

testing::AssertionResult is_near(const glm::dvec3& actual, const glm::dvec3& expected) {
    return testing::AssertionResult(glm::distance(actual, expected) < 2e-4)
           << "(" << actual.x << ", " << actual.y << ", " << actual.z << ")";
}

testing::AssertionResult has_vertices(const Model& model, const std::vector<glm::dvec3>& expected) {
    std::vector<glm::dvec3> actual;
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        for (const MeshInstance& instance : model.nodes[node].meshes) {
            for (std::size_t vertex = 0; vertex < state_of(instance).positions.size(); ++vertex) {
                actual.push_back(world_vertex(model, node, instance, vertex));
            }
        }
    }
    const auto covers = [](const std::vector<glm::dvec3>& all, const std::vector<glm::dvec3>& part) {
        return std::ranges::all_of(part, [&](const glm::dvec3& point) {
            return std::ranges::any_of(all, [&](const glm::dvec3& other) { return is_near(point, other); });
        });
    };
    testing::AssertionResult result(covers(actual, expected) && covers(expected, actual));
    for (const glm::dvec3& point : actual) {
        result << is_near(point, point).message();
    }
    return result;
}

} // namespace gloam::test
