#pragma once

#include <gloam/character.h>
#include <gloam/scene.h>

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace gloam {

/// The component that lets its entity find its own way, see and hear. With a `Character` it has that size and speed,
/// and walks through the controller. With none it glides over the surface as a default `Character` would walk, and
/// touches nothing.
struct Agent {
    float pace = 1;
    bool avoids = true;
    float sight_range = 25;
    float sight_angle = 130;
    std::optional<float> eye_height{};
    float hearing = 1;

    bool operator==(const Agent&) const = default;

    void reflect(Fields& fields) {
        fields.add("pace", &pace,
                   {.doc = "Multiplies its speed. A character goes no faster than it can.", .min = 0.01, .max = 100});
        fields.add("avoids", &avoids, {.doc = "It steps around agents and characters, and out of their way."});
        fields.add("sight_range", &sight_range, {.doc = "How far it sees.", .unit = "m", .min = 0, .max = 1e6});
        fields.add("sight_angle", &sight_angle,
                   {.doc = "The width of its view, from side to side.", .unit = "degrees", .min = 0, .max = 360});
        fields.add("eye_height", &eye_height,
                   {.doc = "Above its feet; auto is near its top.", .unit = "m", .min = 0, .max = 1000});
        fields.add("hearing", &hearing, {.doc = "Multiplies the reach of noises; 0 is deaf.", .min = 0, .max = 1000});
    }
};

template <>
std::optional<Agent> Entity::get<Agent>() const;
/// An agent that is changed keeps its goal.
template <>
void Entity::set<Agent>(const Agent& component);
template <>
void Entity::remove<Agent>();

/// Whether a path reaches its goal.
enum class PathStatus {
    complete,
    unreachable, ///< No way leads to the goal.
    too_far,     ///< The search gave up.
    no_start,    ///< There is no surface near the start.
};
std::span<const std::string_view> choice_names(PathStatus);

/// What `Navigation::find_path` has found.
struct NavigationPath {
    PathStatus status = PathStatus::no_start;
    /// The start, the corners and the end, on the surface. One that is not complete ends as near as it can.
    std::vector<glm::dvec3> points{};

    /// Metres.
    [[nodiscard]] double length() const;
};

/// Where an agent is to go.
struct AgentGoal {
    glm::dvec3 position{0};
    /// It takes the place of `position`, and is followed for as long as it exists.
    Entity entity{};
    /// It stops this many metres short.
    float within = 0.1F;
    bool run = false; ///< At its `run_speed`.
};

/// How far an agent has come toward its goal.
enum class AgentStatus {
    idle,
    moving,
    arrived,
    unreachable, ///< It goes as near as it can, and goes on if a way opens.
    blocked,     ///< It has made no headway for three seconds, or has no surface. It keeps trying.
};
std::span<const std::string_view> choice_names(AgentStatus);

/// What an agent is doing as of the last step.
struct AgentState {
    AgentStatus status = AgentStatus::idle;
    double distance = 0;   ///< What is left of its path, in metres.
    glm::vec3 velocity{0}; ///< Level, in m/s.
};

/// Something that agents can hear. It plays no sound.
struct NoiseEvent {
    glm::dvec3 position{0};
    float loudness = 10; ///< How far it is heard in the open, in metres.
    Entity source{};     ///< It neither hears nor muffles the noise.
};

/// A noise as one agent heard it.
struct HeardNoise {
    NoiseEvent noise{};
    float strength = 0; ///< From 0 at the limit of hearing to 1.
    double time = 0;    ///< The scene's, in seconds.
};

/// A square of the surface, for drawing. Its mesh has vertex colours, and stays the same one until the square changes.
struct NavigationPiece {
    glm::dvec3 position{0};
    Mesh mesh{};
};

/// A scene's walkable surface and its agents, which move in the steps of physics. All that are made from one scene
/// refer to the same one. Each size of `Character` has a surface of its own, which is made from the colliders as it is
/// needed and follows them. Places are in world space. NaN, infinity and values out of range throw `Error`.
class Navigation {
public:
    explicit Navigation(const Scene& scene);
    /// That of the entity's scene.
    explicit Navigation(const Entity& entity);

    /// A goal counts as reached by a way to the nearest surface, if that is within a metre of the walker's side.
    [[nodiscard]] NavigationPath find_path(const glm::dvec3& from, const glm::dvec3& to,
                                           const Character& walker = {}) const;
    /// On the surface, within `reach` metres, which is at most 100.
    [[nodiscard]] std::optional<glm::dvec3> nearest(const glm::dvec3& point, double reach = 4,
                                                    const Character& walker = {}) const;
    /// Evenly from all that can be walked to without leaving the radius. The sequence is the same in each run.
    [[nodiscard]] std::optional<glm::dvec3> random_point(const glm::dvec3& around, double radius,
                                                         const Character& walker = {});
    /// Whether a straight walk leads from one to the other.
    [[nodiscard]] bool is_clear(const glm::dvec3& from, const glm::dvec3& to, const Character& walker = {}) const;

    /// Makes the surface over and under a box now, on all threads. This changes no result.
    void prepare(const Bounds& box, const Character& walker = {});
    /// Those around a point, nearest first. It makes at most `most_new` of them, and leaves out the rest.
    [[nodiscard]] std::vector<NavigationPiece> pieces(const glm::dvec3& around, double radius, int most_new = 1'000'000,
                                                      const Character& walker = {}) const;

    /// Returns the agents that hear it.
    std::vector<Entity> make_noise(const NoiseEvent& noise);

    // These throw `Error` for an entity that is no agent.

    /// It may be called in every step: the same goal keeps its path.
    void go_to(const Entity& agent, const AgentGoal& goal);
    /// Drops its goal.
    void halt(const Entity& agent);
    /// It turns to that point, wherever it walks. Unset is the way it goes.
    void face(const Entity& agent, const std::optional<glm::dvec3>& point);
    [[nodiscard]] AgentState agent_state(const Entity& agent) const;
    /// The corners that lie ahead of it.
    [[nodiscard]] std::vector<glm::dvec3> route(const Entity& agent) const;

    /// In range, in its view, and behind no collider. Characters hide nothing.
    [[nodiscard]] bool sees(const Entity& agent, const glm::dvec3& point) const;
    /// The same for the head or the middle of a character or agent, or else for the entity's origin.
    [[nodiscard]] bool sees(const Entity& agent, const Entity& target) const;
    /// The last noise that it has heard; of those at one time, the strongest.
    [[nodiscard]] std::optional<HeardNoise> heard(const Entity& agent) const;

private:
    std::shared_ptr<detail::SceneState> state_;
};

} // namespace gloam
