#pragma once

// Grass, decals and water have no voxels. GI sees them by the colours that they give to the faces below them.

#include "render/common/covers.h"
#include "render/common/voxel_scene.h"

#include <functional>
#include <utility>
#include <vector>

namespace gloam::render {

class FaceCovers {
public:
    FaceCovers(graph::Graph& graph, const Voxels& voxels)
        : graph_(&graph), voxels_(&voxels), covers_(graph.buffer<FaceCover>("face covers", voxels.faces->faces.count)) {
    }

    /// Adds a pass whose shader is made with covers.glsl.
    template <class Params>
    void lay(const gpu::Shader& shader, Params params) {
        graph::Pass& pass = graph_->add_pass("GI covers");
        params.faces = {.voxels = voxels_->read(pass),
                        .queue = pass.read(voxels_->faces->queue),
                        .covers = pass.write(covers_),
                        .capacity = static_cast<uint>(covers_.count),
                        .is_first = uint{std::exchange(is_empty_, false)}};
        pass.dispatch(shader, params, voxels_->faces->queue);
    }

    [[nodiscard]] const graph::Buffer<FaceCover>& buffer() const { return covers_; }

private:
    graph::Graph* graph_;
    const Voxels* voxels_;
    graph::Buffer<FaceCover> covers_;
    bool is_empty_ = true;
};

/// All that lies over the faces in one frame, the lowest first.
struct Covering {
    std::vector<std::function<void(FaceCovers&)>> layers;
    /// Numbers that change whenever the layers do, and not with the camera.
    std::vector<double> state;

    void note(double number) { state.push_back(number); }
    /// A vector or a matrix.
    template <class Numbers>
        requires requires { Numbers::length(); }
    void note(const Numbers& numbers) {
        for (int index = 0; index < Numbers::length(); ++index) {
            note(numbers[index]);
        }
    }
    template <class... Values>
        requires(sizeof...(Values) > 1)
    void note(const Values&... values) {
        (note(values), ...);
    }
};

} // namespace gloam::render
