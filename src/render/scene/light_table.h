#pragma once

#include "render/common/frame_context.h"
#include "render/scene/mirrored_array.h"
#include "scene/world.h"

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

namespace gloam::render {

/// A scene's suns, and its point and spot lights without gaps.
class LightTable {
public:
    void apply(const detail::EntityChange& change);
    /// A quicker `apply` for an entity that has only moved. It declines any but a point light with nothing else to
    /// draw.
    bool follow(std::uint32_t index, const glm::dmat4& matrix);
    /// Fills in the parts about lights.
    void upload(gpu::Device& device, Patcher& patcher, FrameScene& scene);

private:
    // An entity has two keys: one for its point light, and the next for its spot light.
    void set(std::size_t key, const LightRecord& record);
    void remove(std::size_t key);
    void set_lamp(const Lamp& lamp);
    void remove_lamp(std::size_t key);

    MirroredArray<LightRecord> records_{"lights"};
    std::vector<std::size_t> keys_;
    std::vector<std::optional<uint>> slots_;
    std::vector<Lamp> lamps_;
    std::vector<std::optional<uint>> lamp_indices_; ///< By key.
    std::vector<bool> is_bare_point_;               ///< By the entity's index.
    std::uint64_t changes_ = 0;
    uint rangeless_count_ = 0;
    std::map<uint, Sun> suns_;
};

} // namespace gloam::render
