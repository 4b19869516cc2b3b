#pragma once

#include "editor/sketch.h"
#include "editor/workbench.h"

#include <optional>
#include <span>
#include <string>
#include <thread>
#include <vector>

namespace gloam::editor {

/// A room is a floor with walls around it.
enum class Piece { room, floor, wall, doorway, window, stairs };
std::span<const std::string_view> choice_names(Piece);

/// Paints the pieces of a building on a grid. A piece replaces any of its sort in its place, and Control erases.
class BuildTool {
public:
    void update(Workbench& bench, const Pointer& pointer, Sketch& sketch);
    /// Has the built-in materials painted on another thread, its own first, so that no stroke waits for one.
    [[nodiscard]] static std::jthread paint_ahead(const Engine& engine);
    void cancel() { start_.reset(); }
    [[nodiscard]] bool is_dragging() const { return start_.has_value(); }
    /// Of the storey's floor.
    [[nodiscard]] double elevation() const { return ground + (storey * height); }

    Piece piece = Piece::room;
    int storey = 0;
    double ground = 0; ///< The elevation of storey 0.
    double cell = 2;
    double height = 3;
    std::string floor_material = "builtin:planks";
    std::string wall_material = "builtin:brick";

private:
    struct Segment {
        Piece piece;
        glm::dvec3 position;
        double yaw;
        glm::dvec3 size;
    };

    /// The places are in cells, along X and Z.
    [[nodiscard]] std::vector<Segment> plan(const glm::dvec2& from, const glm::dvec2& to, const View& view) const;
    void add_walls(std::vector<Segment>& plan, Piece kind, glm::dvec2 corner, int axis, double count) const;
    [[nodiscard]] Segment stairs(const glm::dvec2& from, const glm::dvec2& to, const View& view) const;
    /// Pointing at a wall of this storey means that wall, not the ground behind it.
    [[nodiscard]] std::optional<glm::dvec2> place_under(Workbench& bench, const Ray& ray) const;
    void build(Workbench& bench, std::span<const Segment> segments, bool erases) const;

    std::optional<glm::dvec2> start_;
    glm::dvec2 end_{0};
};

} // namespace gloam::editor
