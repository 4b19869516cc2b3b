// The one function of `Engine` that needs this layer.

#include "level/stage.h"

#include <gloam/engine.h>

namespace gloam {

Scene Engine::load_scene(const std::filesystem::path& path, const ImportSettings& settings) const {
    if (!is_level(path)) {
        return create_scene(load_model(path, settings));
    }
    const auto source = std::make_shared<level::Source>(level::read_source(path));
    const auto assets = std::make_shared<level::Assets>(*this, level::project_folder(source->path));
    return level::Stage(assets, source, level::StageUse::playing).scene();
}

} // namespace gloam
