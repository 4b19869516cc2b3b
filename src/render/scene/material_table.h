#pragma once

#include "render/common/frame_context.h"
#include "render/scene/assets.h"
#include "render/scene/mirrored_array.h"

#include <gloam/material.h>

#include <cstdint>
#include <memory>
#include <set>
#include <utility>
#include <vector>

namespace gloam::render {

/// The materials that a scene's instances use.
class MaterialTable {
public:
    /// What instances must know of their material.
    struct Traits {
        MaterialKind kind = MaterialKind::plain;
        const UserProgram* program = nullptr;
        bool two_sided = false;
        bool is_foliage = false;
        float sway = 0; ///< In radians.
        float flutter = 0;

        [[nodiscard]] bool sways() const { return sway > 0 || flutter > 0; }
        bool operator==(const Traits&) const = default;
    };

    /// One material's place in the table, which it gives up when nothing refers to it.
    struct Entry {
        Entry(MaterialTable& owner, Material source);
        ~Entry();
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;

        MaterialTable* table;
        Material material;
        uint index = 0;
        std::uint64_t version = 0;
        std::shared_ptr<const detail::ShaderVersion> shader_version;
        Traits traits;
        std::unique_ptr<gpu::Buffer> parameters;
        std::vector<std::shared_ptr<TextureAsset>> textures;
    };

    explicit MaterialTable(Assets& assets) : assets_(&assets) {}

    std::shared_ptr<Entry> get(const Material& material);
    /// Takes up edits to the materials. True if one changed its traits.
    bool refresh(int anisotropy);
    /// The indices of those that have changed since the last call.
    std::set<uint> take_edited() { return std::exchange(edited_, {}); }
    /// Fills in the parts about materials.
    void upload(Patcher& patcher, FrameScene& scene);

private:
    /// Binds the images of textures that are new, or that the budget has resized.
    void settle_textures();
    void update(Entry& entry);
    MaterialRecord describe(Entry& entry);
    uint bind(const TextureMap& map, TextureUse use, std::vector<std::shared_ptr<TextureAsset>>& used,
              float cutoff = 0);
    std::vector<uvec4> pack_parameters(const MaterialData& data, std::vector<std::shared_ptr<TextureAsset>>& used);
    [[nodiscard]] bool filters_in_shaders() const;
    void tally(const MaterialRecord& record, int change);

    Assets* assets_;
    int anisotropy_ = 1;
    std::uint64_t changes_seen_ = 0;
    std::uint64_t textures_seen_ = 0;
    std::set<uint> edited_;
    std::multiset<float> lookup_shifts_;
    int refracting_ = 0;
    int faintly_emitting_ = 0;
    MirroredArray<MaterialRecord> records_{"materials"};
    std::vector<uint> free_indices_;
    SharedCache<const void*, Entry> entries_;
};

} // namespace gloam::render
