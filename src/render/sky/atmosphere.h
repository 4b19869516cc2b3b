#pragma once

#include "render/sky/stage.h"

namespace gloam::render {

/// The tables and domes of an atmosphere, each made again only when what it shows has changed.
class AtmosphereImages {
public:
    /// Gives the stage its atmosphere. True if that looks different now.
    bool update(const FrameContext& frame, SkyStage& stage);

private:
    SkyStage::Tables update_tables(const FrameContext& frame);

    Recipe tables_;
    Recipe domes_;
};

} // namespace gloam::render
