#pragma once

#include "render/scene/material_table.h"
#include "render/scene/posed_mesh.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace gloam::render {

/// A scene's mesh instances, without gaps and sorted into bins. Any change moves at most one
/// instance in each bin.
class InstanceTable {
public:
    explicit InstanceTable(Assets& assets);

    /// Makes where each instance is now its past.
    void begin_frame(Jobs& jobs);
    /// Follows edits to materials. Call it before `set`, so that new ones get these samplers.
    void refresh_materials(int anisotropy);
    /// `entity` is an entity's index, or with a `generated` mesh a spare key.
    void set(uint entity, const MeshInstance& instance, const glm::dmat4& matrix, const detail::Pose* pose,
             const std::shared_ptr<MeshAsset>& generated = nullptr);
    void remove(uint entity);
    /// One that no entity has.
    uint take_spare_key();
    void give_back_key(uint key) { free_keys_.push_back(key); }
    [[nodiscard]] CasterLog& casters() { return casters_; }
    /// Takes over, in parallel, those of the world's changes that only move and pose a skinned mesh.
    void take_poses(detail::World& world, Jobs& jobs);
    /// Keeps these entities, and no others, from the camera.
    void set_unseen(std::vector<uint> entities);
    [[nodiscard]] MaterialTable& materials() { return materials_; }
    /// Notes the casters whose materials follow the clock or the camera.
    void note_restless_casters();
    [[nodiscard]] bool has_swaying() const { return swaying_ > 0; }
    /// Notes that the wind has moved those that sway, all in one box.
    void note_sway();

    /// Fills in the parts about instances and materials.
    void upload(Patcher& patcher, FrameScene& scene);
    /// The meshes whose vertices have yet to follow their pose.
    std::vector<std::shared_ptr<PosedMesh>> stale_poses();

private:
    struct Entry {
        uint entity = 0;
        std::size_t bin = 0;
        MaterialTable::Traits traits{}; ///< As they were when it was put into that bin.
        std::shared_ptr<MeshAsset> mesh{};
        std::shared_ptr<MaterialTable::Entry> material;
        std::shared_ptr<PosedMesh> posed{};
        bool is_cloth = false;
        bool has_moved = false;
    };

    /// What is left to do for a new pose, one at a time.
    struct Repose {
        uint slot = 0;
        std::weak_ptr<PosedMesh> newly_stale{};
        std::optional<uint> newly_moved{}; ///< Its entity.
        InstanceRecord record{};
        Bounds before{};
        Bounds after{};
    };

    /// Several threads may call it, for different entities. Nothing if more than place and pose have changed.
    std::optional<Repose> repose(const detail::EntityChange& change);
    [[nodiscard]] bool is_displaced(uint slot) const { return (records_[slot].flags & instance_is_displaced) != 0; }
    [[nodiscard]] std::optional<uint> slot_of(uint entity) const;
    std::optional<uint>& slot_for(uint entity);
    std::shared_ptr<MeshAsset> mesh_for(const Mesh& mesh, const Entry& entry);
    std::size_t bin_for(const MaterialTable::Traits& traits);
    InstanceRecord complete(InstanceRecord record, const Entry& entry);
    void set_pose(Entry& entry, const MeshInstance& instance, const detail::Pose* pose);
    void insert(Entry entry, const InstanceRecord& record);
    void note_caster(uint slot, bool is_of_outline = true);
    void note_edited_materials();
    /// Its past as of now. It touches nothing of other slots.
    PastInstance come_to_rest(uint slot);
    void settle(uint slot) { pasts_.set(slot, come_to_rest(slot)); }
    void move(uint from, uint to);

    Assets* assets_;
    MaterialTable materials_;
    MirroredArray<InstanceRecord> records_{"instances"};
    MirroredArray<PastInstance> pasts_{"past instances"};
    std::vector<uint> moved_; ///< Entities whose past differs from their present.
    std::vector<uint> unseen_;
    std::vector<std::optional<Repose>> reposes_;
    std::vector<Entry> entries_;
    std::vector<std::optional<uint>> slots_;
    std::vector<std::optional<uint>> spare_slots_;
    std::vector<uint> free_keys_;
    std::vector<Bin> bins_;
    /// By bin. They keep its program alive, even once a material has moved on to a later version.
    std::map<std::size_t, std::shared_ptr<const detail::ShaderVersion>> bin_shaders_;
    CasterLog casters_;
    std::size_t swaying_ = 0;
    Bounds swaying_casters_;
    double reach_ = 0;
    bool reach_may_shrink_ = false;
    std::vector<std::weak_ptr<PosedMesh>> stale_poses_;
};

} // namespace gloam::render
