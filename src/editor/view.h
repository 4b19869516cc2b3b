#pragma once

#include <gloam/camera.h>

#include <glm/ext/quaternion_double.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <optional>
#include <utility>

namespace gloam::editor {

struct Ray {
    glm::dvec3 origin{0};
    glm::dvec3 direction{0, 0, -1};

    [[nodiscard]] glm::dvec3 at(double distance) const { return origin + (direction * distance); }
    /// Unset if the plane lies behind it or along it.
    [[nodiscard]] std::optional<glm::dvec3> meet(const glm::dvec3& point, const glm::dvec3& normal) const;
    /// Distances along the result match those along this one.
    [[nodiscard]] Ray transformed(const glm::dmat4& matrix) const;
};

/// A camera and its picture. Pixels count from the top left corner.
class View {
public:
    View(const Camera& camera, const glm::dvec2& size);

    [[nodiscard]] const glm::dvec2& size() const { return size_; }
    [[nodiscard]] const glm::dvec3& eye() const { return eye_; }
    /// Right, down and ahead.
    [[nodiscard]] const glm::dmat3& axes() const { return axes_; }

    /// Its direction is of unit length.
    [[nodiscard]] Ray ray(const glm::dvec2& pixel) const;
    /// The way that it looks at a point, of unit length.
    [[nodiscard]] glm::dvec3 toward(const glm::dvec3& point) const;
    /// Unset behind the eye.
    [[nodiscard]] std::optional<glm::dvec2> project(const glm::dvec3& point) const;
    /// The part of a line that lies ahead.
    [[nodiscard]] std::optional<std::pair<glm::dvec2, glm::dvec2>> project(const glm::dvec3& from,
                                                                           const glm::dvec3& to) const;
    [[nodiscard]] double metres_per_pixel(const glm::dvec3& point) const;
    /// False only if all of the box lies outside that rectangle of the picture.
    [[nodiscard]] bool may_show(const Bounds& box, const glm::dvec2& low, const glm::dvec2& high) const;

private:
    [[nodiscard]] glm::dvec2 pixel_of(const glm::dvec3& seen) const;

    glm::dvec3 eye_;
    glm::dvec2 size_;
    glm::dmat3 axes_{1};
    bool is_parallel_;
    double pitch_; ///< The width of a pixel, one metre ahead.
};

/// The editor's camera, which circles a target. Angles are in degrees.
struct Navigator {
    glm::dvec3 target{0, 1, 0};
    double distance = 18;
    double yaw = 30; ///< At 0 it looks along -Z.
    double pitch = -30;
    bool is_parallel = false;
    double speed = 6; ///< Of flight, in m/s.

    [[nodiscard]] Camera camera() const;

    void orbit(const glm::dvec2& degrees);
    /// Turns about the eye.
    void look(const glm::dvec2& degrees);
    /// What lies at the target follows the cursor.
    void pan(const View& view, const glm::dvec2& pixels);
    /// Multiplies the distance to `anchor`, which keeps its place in the picture.
    void zoom(double factor, const glm::dvec3& anchor);
    /// `way` is rightward, upward and ahead.
    void fly(const glm::dvec3& way, double seconds);
    void frame(const Bounds& box, double aspect);
    /// Stands where that camera does.
    void take(const Camera& other);
    /// For an entity that should look along its -Z as this does.
    [[nodiscard]] glm::dquat rotation() const;
};

} // namespace gloam::editor
