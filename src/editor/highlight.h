#pragma once

#include "editor/sketch.h"
#include "editor/workbench.h"

#include <map>
#include <vector>

namespace gloam::editor {

/// Draws what is selected: the outlines of its meshes, and the reach of its lights, volumes and colliders.
class Highlight {
public:
    void draw(Workbench& bench, Sketch& sketch);

private:
    /// With the normals of the triangles on its two sides. At a border the second is the first's opposite.
    struct Edge {
        glm::vec3 from;
        glm::vec3 to;
        glm::vec3 left;
        glm::vec3 right;
    };
    struct Edges {
        Mesh mesh; ///< Keeps the key alive.
        std::vector<Edge> edges;
    };

    /// Null if even its simplest level of detail has too many.
    const std::vector<Edge>* edges_of(const Mesh& mesh);
    /// False if it would take too long.
    bool outline(const std::vector<Entity>& parts, Ink ink, Sketch& sketch);

    std::map<const void*, Edges> meshes_;
    std::ptrdiff_t budget_ = 0; ///< Of edges that may still be tested in this frame.
};

} // namespace gloam::editor
