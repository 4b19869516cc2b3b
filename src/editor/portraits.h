#pragma once

#include "editor/things.h"

#include <future>
#include <map>
#include <optional>
#include <string>

namespace gloam::editor {

/// Makes small pictures of models, prefabs, materials and images, one at a time. Files are read on another thread.
class Portraits {
public:
    static constexpr int side = 96;

    static bool has_one(const Thing& thing);

    [[nodiscard]] bool is_busy() const { return loading_.valid(); }
    void start(Workbench& bench, const Thing& thing);
    /// Once, when it is done. Its background is clear, and it is empty if the thing cannot be read.
    std::optional<Image> take(Workbench& bench);

private:
    struct Loaded {
        Image image{};
        std::optional<Model> model{};
    };

    Image draw(Workbench& bench, const Loaded& loaded);

    Thing thing_;
    std::future<Loaded> loading_;
    std::optional<Renderer> renderer_;
};

} // namespace gloam::editor
