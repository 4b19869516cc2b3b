#pragma once

#include "scene/cloth/obstacles.h"
#include "scene/cloth/pattern.h"
#include "scene/wind.h"

#include <memory>

namespace gloam::detail {

class Drape;

/// A cloth is simulated in the world's axes, about an origin that goes with its pins.
struct ClothFrame {
    glm::dvec3 origin{0};
    glm::dmat3 axes{1}; ///< Of its mesh.
    glm::dvec3 velocity{0};
};

struct PinPath {
    glm::vec3 from;
    glm::vec3 to;
};

/// All that one cloth's surroundings do during a span of steps.
struct DrapeMove {
    std::shared_ptr<const Drape> drape;
    Cloth cloth;
    /// The masses are first carried rigidly from the axes that they were left in, if those differ.
    ClothFrame left{};
    glm::dmat3 first_axes{1};
    glm::vec3 velocity{0}; ///< Of the origin.
    float scale = 1;
    float extent = 0; ///< No loose mass gets farther from the origin along any axis.
    std::vector<PinPath> pins{};
    std::vector<ObstaclePath> obstacles{};
    LocalWind wind{}; ///< At the end.
};

/// How a cloth is drawn, in its instance's space.
struct DrapeView {
    glm::mat4 from_masses;
    std::vector<glm::vec3> pins;
    Bounds bounds;
};

/// The time between two postures.
struct Interval {
    double seconds = 0;
    double stepped_seconds = 0;
    bool is_hitch = false; ///< It is too long to step through.
};

/// What the CPU knows of one cloth. Its masses are only on the GPU.
class Drape {
public:
    Drape(std::shared_ptr<const Pattern> pattern, const Posture& posture);

    [[nodiscard]] const std::shared_ptr<const Pattern>& pattern() const { return pattern_; }
    /// Where the masses were before their first step.
    [[nodiscard]] const std::vector<glm::vec3>& start() const { return start_; }
    [[nodiscard]] const ClothFrame& frame() const { return frame_; }

    /// Fills in the rest of a move that has its `cloth`.
    void follow(DrapeMove& move, const Posture& posture, std::span<const ObstacleMove> obstacles,
                const Interval& interval);
    /// Any change of posture since `follow` takes the cloth along.
    [[nodiscard]] DrapeView view(const Posture& posture) const;

private:
    [[nodiscard]] ClothFrame frame_of(const Posture& posture) const;
    [[nodiscard]] glm::vec3 place_of(std::uint32_t mass, const Posture& posture) const;
    /// Takes the new frame. True if the cloth is to be carried there, and not dragged.
    bool jumps_to(ClothFrame next, const Interval& interval);
    void add_obstacles(DrapeMove& move, std::span<const ObstacleMove> obstacles, bool jumps, double seconds) const;

    std::shared_ptr<const Pattern> pattern_;
    ClothFrame frame_;
    glm::dvec3 apparent_velocity_{0}; ///< Jumps included.
    std::vector<glm::vec3> start_;
    std::vector<glm::vec3> pins_;
    double reach_ = 0; ///< From the pins.
    double extent_ = 0;
};

} // namespace gloam::detail
