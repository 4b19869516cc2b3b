#pragma once

#include "render/scene/material_table.h"
#include "render/scene/posed_mesh.h"

#include <array>
#include <memory>
#include <optional>
#include <vector>

namespace gloam::render {

/// A scene's mesh instances, without gaps and sorted into bins. Any change moves at most one
/// instance in each bin.
class InstanceTable {
public:
    explicit InstanceTable(Assets& assets);

    /// Follows edits to materials. Call it before `set`, so that new ones get these samplers.
    void refresh_materials(int anisotropy);
    /// `entity` is an entity's index.
    void set(uint entity, const MeshInstance& instance, const glm::dmat4& matrix, const detail::Pose* pose);
    void remove(uint entity);

    /// Fills in the parts about instances and materials.
    void upload(FrameScene& scene);
    /// The meshes whose vertices have yet to follow their pose.
    std::vector<std::shared_ptr<PosedMesh>> stale_poses();

private:
    struct Entry {
        uint entity = 0;
        MaterialShader bin = MaterialShader::plain;
        std::shared_ptr<MeshAsset> mesh;
        std::shared_ptr<MaterialTable::Entry> material;
        std::shared_ptr<PosedMesh> posed{};
    };

    [[nodiscard]] std::optional<uint> slot_of(uint entity) const;
    static InstanceRecord complete(InstanceRecord record, const Entry& entry);
    void set_pose(Entry& entry, const MeshInstance& instance, const detail::Pose* pose);
    void insert(Entry entry, const InstanceRecord& record);
    void move(uint from, uint to);

    Assets* assets_;
    MaterialTable materials_;
    MirroredArray<InstanceRecord> records_{"instances"};
    std::vector<Entry> entries_;
    std::vector<std::optional<uint>> slots_;
    std::array<Bin, material_shader_count> bins_{};
    std::vector<std::weak_ptr<PosedMesh>> stale_poses_;
};

} // namespace gloam::render
