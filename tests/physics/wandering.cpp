#include "physics/wandering.h"

#include "core/access.h"
#include "physics/mesh_triangles.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <map>
#include <vector>

namespace gloam::test {
namespace {

using glm::dvec3;
using Triangle = std::array<dvec3, 3>;

constexpr dvec3 up{0, 1, 0};
constexpr double frame_seconds = 1.0 / 60;

dvec3 normal_of(const Triangle& triangle) {
    return glm::normalize(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
}

bool lies_over(const Triangle& triangle, const dvec3& normal, const dvec3& point) {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int corner) {
        return glm::dot(glm::cross(triangle[(corner + 1) % 3] - triangle[corner], point - triangle[corner]), normal) >=
               0;
    });
}

double distance_to(const Triangle& triangle, const dvec3& point) {
    const dvec3 normal = normal_of(triangle);
    if (lies_over(triangle, normal, point)) {
        return std::abs(glm::dot(point - triangle[0], normal));
    }
    double least = INFINITY;
    for (int corner = 0; corner < 3; ++corner) {
        const dvec3 edge = triangle[(corner + 1) % 3] - triangle[corner];
        const double along = std::clamp(glm::dot(point - triangle[corner], edge) / glm::dot(edge, edge), 0.0, 1.0);
        least = std::min(least, glm::distance(point, triangle[corner] + (edge * along)));
    }
    return least;
}

/// The distance is convex along the segment, so thirds can be ruled out.
double distance_to(const Triangle& triangle, dvec3 from, dvec3 to) {
    while (glm::distance(from, to) > 1e-4) {
        const dvec3 third = (to - from) / 3.0;
        if (distance_to(triangle, from + third) < distance_to(triangle, to - third)) {
            to -= third;
        } else {
            from += third;
        }
    }
    return distance_to(triangle, from);
}

bool is_crossed(const Triangle& triangle, const dvec3& from, const dvec3& to) {
    const dvec3 normal = normal_of(triangle);
    const double before = glm::dot(from - triangle[0], normal);
    const double after = glm::dot(to - triangle[0], normal);
    return before * after < 0 && lies_over(triangle, normal, glm::mix(from, to, before / (before - after)));
}

/// A scene's triangles, sorted into columns.
class Level {
public:
    explicit Level(const Scene& scene) : cell_(std::max(glm::length(scene.bounds().size()) / 128, 1.0)) {
        for (const Entity& entity : scene.entities()) {
            if (const std::optional drawn = entity.get<MeshInstance>(); drawn && entity.get<Collider>()) {
                const glm::dmat4 matrix = entity.world_matrix();
                physics::for_each_triangle(*detail::Access::state(drawn->mesh), [&](const auto&... corners) {
                    add({dvec3(matrix * glm::dvec4(corners, 1))...});
                });
            }
        }
    }

    /// The least distance from a segment to a triangle, or else `reach`.
    [[nodiscard]] double clearance(const dvec3& from, const dvec3& to, double reach) const {
        visit_near(from, to, reach,
                   [&](const Triangle& near) { reach = std::min(reach, distance_to(near, from, to)); });
        return reach;
    }

    [[nodiscard]] bool blocks(const dvec3& from, const dvec3& to) const {
        bool found = false;
        visit_near(from, to, 0, [&](const Triangle& near) { found = found || is_crossed(near, from, to); });
        return found;
    }

    [[nodiscard]] dvec3 random_floor(std::mt19937& random, const Character& capsule) const {
        for (int attempt = 0; attempt < 100'000 && !triangles_.empty(); ++attempt) {
            const Triangle& floor = triangles_[random() % triangles_.size()];
            const dvec3 feet = ((floor[0] + floor[1] + floor[2]) / 3.0) + (up * 0.1);
            const double radius = capsule.radius;
            if (normal_of(floor).y > 0.95 &&
                clearance(feet + (up * radius), feet + (up * (capsule.height - radius)), radius) >= radius) {
                return feet;
            }
        }
        throw Error("the level has no floor with room to stand");
    }

private:
    template <class Visit>
    void visit_columns(const Bounds& box, const Visit& visit) const {
        const glm::ivec3 low(glm::floor(box.min / cell_));
        const glm::ivec3 high(glm::floor(box.max / cell_));
        for (int z = low.z; z <= high.z; ++z) {
            for (int x = low.x; x <= high.x; ++x) {
                visit(std::pair(x, z));
            }
        }
    }

    void add(const Triangle& triangle) {
        Bounds& box = boxes_.emplace_back();
        for (const dvec3& corner : triangle) {
            box.include(corner);
        }
        visit_columns(box, [this](const auto& column) { columns_[column].push_back(triangles_.size()); });
        triangles_.push_back(triangle);
    }

    template <class Visit>
    void visit_near(const dvec3& from, const dvec3& to, double reach, const Visit& visit) const {
        const Bounds box{glm::min(from, to) - reach, glm::max(from, to) + reach};
        visit_columns(box, [&](const auto& place) {
            if (const auto column = columns_.find(place); column != columns_.end()) {
                for (const std::size_t index : column->second) {
                    if (glm::all(glm::lessThanEqual(glm::max(box.min, boxes_[index].min),
                                                    glm::min(box.max, boxes_[index].max)))) {
                        visit(triangles_[index]);
                    }
                }
            }
        });
    }

    double cell_;
    std::vector<Triangle> triangles_;
    std::vector<Bounds> boxes_;
    std::map<std::pair<int, int>, std::vector<std::size_t>> columns_;
};

/// On the way from the capsule's middle up to its head, out to its shoulder and back to the eye.
bool is_walled_off(const Level& level, const dvec3& middle, const Camera& camera) {
    const dvec3 sight = camera.target - camera.eye;
    const dvec3 ahead(sight.x, 0, sight.z);
    const dvec3 shoulder = camera.eye + (sight * glm::dot(middle - camera.eye, ahead) / glm::dot(ahead, ahead));
    const dvec3 head(middle.x, shoulder.y, middle.z);
    return level.blocks(middle, head) || level.blocks(head, shoulder) || level.blocks(shoulder, camera.eye);
}

} // namespace

const Frame& RandomInput::next(double seconds) {
    Input& input = frame_.input;
    input.begin_frame();
    frame_.seconds = seconds;
    patience_ -= seconds;
    if (patience_ <= 0) {
        patience_ = 0.05 + (uniform() * uniform() * 2);
        for (const auto& [button, chance] :
             {std::pair(Button::w, 0.75), std::pair(Button::s, 0.1), std::pair(Button::a, 0.25),
              std::pair(Button::d, 0.25), std::pair(Button::left_shift, 0.7), std::pair(Button::space, 0.45)}) {
            uniform() < chance ? input.press(button) : input.release(button);
        }
        mouse_speed_.x = uniform() < 0.5 ? 0 : (uniform() - 0.5) * 5000;
        mouse_speed_.y = (uniform() - 0.5) * 1500;
    }
    input.move_axis(Axis::mouse_x, mouse_speed_.x * seconds);
    input.move_axis(Axis::mouse_y, mouse_speed_.y * seconds);
    return frame_;
}

Wandering wander(Scene& scene, double seconds, std::uint32_t seed) {
    for (const Entity& entity : scene.entities()) {
        if (!entity.parent()) {
            add_colliders(entity);
        }
    }
    const Level level(scene);
    const double bottom = scene.bounds().min.y - 5;
    std::mt19937 random(seed);
    const Character capsule;
    const double radius = capsule.radius;
    Entity hero = scene.add(capsule, {.position = level.random_floor(random, capsule)});
    Player player(scene, hero);
    RandomInput input(seed);

    Wandering result;
    const auto frames = static_cast<int>(std::lround(seconds / frame_seconds));
    for (int frame = 0; frame < frames; ++frame) {
        if (frame % 600 == 0) {
            player.set_settings({.view = static_cast<PlayerView>(frame / 600 % 2), .shoulder = 0.4F});
        }
        if (hero.transform().position.y < bottom) {
            hero.set_position(level.random_floor(random, capsule));
            Physics(scene).set_velocity(hero, {0, 0, 0});
            ++result.falls;
        }
        const dvec3 before = hero.transform().position;
        const auto start = std::chrono::steady_clock::now();
        player.update(input.next(frame_seconds));
        scene.update(frame_seconds);
        result.step_microseconds +=
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / frames;

        const dvec3 feet = hero.transform().position;
        const dvec3 middle = up * (capsule.height / 2.0);
        const dvec3 eye = player.camera().eye;
        result.metres += glm::distance(before, feet);
        const CharacterState state = Physics(scene).character_state(hero);
        result.grounded_share += state.grounded ? 1.0 / frames : 0;
        result.longest_flight = std::max(result.longest_flight, state.air_seconds);
        result.deepest =
            std::max(result.deepest,
                     radius - level.clearance(feet + (up * radius), feet + (up * (capsule.height - radius)), radius));
        result.crossings += level.blocks(before + middle, feet + middle) ? 1 : 0;
        result.camera_clearance = level.clearance(eye, eye, result.camera_clearance);
        result.camera_crossings += is_walled_off(level, feet + middle, player.camera()) ? 1 : 0;
    }
    return result;
}

} // namespace gloam::test
