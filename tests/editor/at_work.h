#pragma once

#include "editor/session.h"
#include "level/project.h"

#include <optional>

namespace gloam::test {

/// A session on a level of a scratch project.
class AtWork : public Project {
public:
    void open(std::string_view entities, std::string_view header = "") {
        write(entities, header);
        reopen();
    }
    void reopen() { session.emplace(engine, path, journal); }

    editor::Workbench& bench() { return session->bench(); }
    const Json& record(Id id) { return bench().document().records().at(id); }
    glm::dvec3 position(Id id) { return bench().entity(id).world_matrix()[3]; }
    std::vector<Id> selected() { return {bench().selection().ids().begin(), bench().selection().ids().end()}; }
    glm::dvec2 pixel(const glm::dvec3& point) { return session->view().project(point).value(); }

    editor::Journal journal;
    std::optional<editor::Session> session;
};

MATCHER_P2(is_near, wanted, reach, "") {
    *result_listener << "is " << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::distance(glm::dvec3(arg), wanted) <= reach;
}

inline auto is_at(double x, double y, double z, double reach = 1e-4) {
    return is_near(glm::dvec3(x, y, z), reach);
}

} // namespace gloam::test
