// The courtyard's strings of coloured lamps. Every bulb is a light of its own.

#include "demo/courtyard.h"

#include <gloam/shapes.h>

#include <vector>

namespace gloam::demo {
namespace {

constexpr std::array<glm::vec3, 5> colors{
    {{1, 0.55, 0.16}, {1, 0.14, 0.1}, {1, 0.55, 0.16}, {1, 0.36, 0.04}, {0.1, 0.62, 0.5}}};

class Festoons {
public:
    explicit Festoons(Scene& scene) : scene_(&scene) {
        const Mesh globe(shapes::sphere(bulb_radius, 12));
        for (const glm::vec3& color : colors) {
            const Material glow({.base_color = glm::vec3(0), .emission = 420.0F * color});
            bulbs_.push_back({.mesh = globe, .material = glow, .casts_shadows = false});
        }
    }

    /// Hangs a wire that dips by `sag` between two points, with `count` lamps on it.
    void hang(const glm::vec3& from, const glm::vec3& to, float sag, int count) {
        const auto along = [&](float t) { return glm::mix(from, to, t) - glm::vec3(0, 4 * sag * t * (1 - t), 0); };
        const glm::vec3 side = glm::normalize(glm::cross(to - from, {0, 1, 0}));
        const auto wire = [&](glm::vec2 t) {
            const glm::vec3 normal = side * std::cos(2 * pi * t.y) + glm::vec3(0, std::sin(2 * pi * t.y), 0);
            return SurfacePoint{along(t.x) + 0.004F * normal, normal, t};
        };
        append(wires_, surface({2 * count, 4}, wire));
        for (int i = 0; i < count; ++i) {
            add_lamp(along((static_cast<float>(i) + 0.5F) / static_cast<float>(count)) - glm::vec3(0, bulb_radius, 0));
        }
    }

    void finish() {
        scene_->add(MeshInstance{
            .mesh = Mesh(wires_), .material = Material({.base_color = glm::vec3(0.01F)}), .casts_shadows = false});
    }

private:
    static constexpr float bulb_radius = 0.03F;

    void add_lamp(const glm::vec3& position) {
        const std::size_t color = lamp_count_++ % colors.size();
        Entity lamp = scene_->add(bulbs_[color], {.position = position});
        lamp.set(PointLight{.color = colors.at(color), .candela = 22, .range = 2.6F, .casts_shadows = false});
    }

    Scene* scene_;
    std::vector<MeshInstance> bulbs_;
    MeshData wires_;
    std::size_t lamp_count_ = 0;
};

} // namespace

void add_festoons(Scene& scene) {
    Festoons festoons(scene);
    for (const float turn : gallery_turns) {
        const glm::mat3 side(turned(turn));
        for (int bay = -1; bay <= bay_count; ++bay) {
            const glm::vec3 middle(bay_centre(bay), 3.3F, 0.35F - outer_half);
            const glm::vec3 half(bay_width / 2, 0, 0);
            festoons.hang(side * (middle - half), side * (middle + half), 0.5F, 8);
        }
    }
    constexpr float height = eaves_height - 0.05F;
    constexpr float reach = court_half - 0.25F;
    for (const auto& [north_x, south_x] : {std::pair(-3.6F, -1.2F), {1.2F, -1.2F}, {1.2F, 3.6F}}) {
        festoons.hang({north_x, height, -reach}, {south_x, height, reach}, 0.55F, 36);
    }
    festoons.finish();
}

} // namespace gloam::demo
