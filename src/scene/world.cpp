#include "scene/world.h"

#include "core/access.h"
#include "core/jobs.h"
#include "scene/cloth/drape.h"
#include "scene/mesh_state.h"
#include "scene/pose_bounds.h"
#include "scene/rigs.h"

#include <gloam/decal.h>
#include <gloam/error.h>
#include <gloam/grass.h>
#include <gloam/particles.h>
#include <gloam/scatter.h>
#include <gloam/terrain.h>
#include <gloam/water.h>

#include <entt/entity/storage.hpp>
#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace gloam::detail {
namespace {

constexpr EntityId none = entt::null;

/// A change has one matrix, and a skin's is not the entity's.
constexpr const char* skin_with_light = "an entity cannot have both a skin and a light; give the light to a child";

template <class T>
using Pool = entt::basic_storage<T, EntityId>;

void check_position(const glm::dvec3& position) {
    if (!std::isfinite(position.x + position.y + position.z)) {
        throw Error(fmt::format("position: must be finite, not {},{},{}", position.x, position.y, position.z));
    }
}

void check_transform(const Transform& transform) {
    check_position(transform.position);
    if (!std::isnormal(glm::dot(transform.rotation, transform.rotation))) {
        throw Error("rotation: must be a finite quaternion other than zero");
    }
    const glm::vec3& scale = transform.scale;
    if (!std::isfinite(scale.x + scale.y + scale.z)) {
        throw Error(fmt::format("scale: must be finite, not {},{},{}", scale.x, scale.y, scale.z));
    }
}

void check_morph_weights(std::span<const float> weights) {
    for (std::size_t target = 0; target < weights.size(); ++target) {
        if (!std::isfinite(weights[target])) {
            throw Error(fmt::format("morph_weights[{}]: must be finite, not {}", target, weights[target]));
        }
    }
}

void check_skin(const SkinBinding& skin) {
    if (skin.joints.empty()) {
        throw Error("joints: a skin needs at least one");
    }
    if (skin.inverse_bind_matrices.size() != skin.joints.size()) {
        throw Error(fmt::format("inverse_bind_matrices: there are {} for {} joints", skin.inverse_bind_matrices.size(),
                                skin.joints.size()));
    }
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
        if (!std::isfinite(glm::dot(glm::dmat4(skin.inverse_bind_matrices[joint]) * glm::dvec4(1), glm::dvec4(1)))) {
            throw Error(fmt::format("inverse_bind_matrices[{}]: is NaN or infinite", joint));
        }
    }
}

void check_joint_count(const MeshInstance* instance, const SkinBinding* skin) {
    if (instance != nullptr && instance->mesh && skin != nullptr) {
        const std::size_t needed = Access::state(instance->mesh)->joint_count;
        if (skin->joints.size() < needed) {
            throw Error(fmt::format("joints: the skin has {}, but the mesh needs {}", skin->joints.size(), needed));
        }
    }
}

/// Those for which the mesh has targets.
std::span<const float> usable_weights(const Mesh& mesh, std::span<const float> weights) {
    return weights.first(std::min(weights.size(), mesh ? Access::state(mesh)->morph_targets.size() : 0));
}

void store_string(Pool<std::string>& pool, EntityId id, std::string&& text) {
    pool.remove(id);
    if (!text.empty()) {
        pool.emplace(id, std::move(text));
    }
}

struct CachedPose {
    Pose pose;
    bool is_stale = true;
};

void measure_pose(Pose& pose, const MeshInstance& instance) {
    if (pose.drape) {
        const Posture posture{instance.mesh, instance.morph_weights, pose.joint_matrices};
        if (pose.drape->pattern()->is_for(posture)) {
            pose.bounds = pose.drape->view(posture).bounds;
            return;
        }
        pose.drape.reset();
    }
    pose.bounds = pose_bounds(*Access::state(instance.mesh), instance.morph_weights, pose.joint_matrices);
}

} // namespace

/// Where a mesh is drawn, and in what pose.
struct World::Placement {
    const glm::dmat4* matrix = nullptr;
    const Pose* pose = nullptr;

    [[nodiscard]] Bounds world_bounds(const Mesh& mesh) const {
        return (pose != nullptr ? pose->bounds : mesh.bounds()).transformed(*matrix);
    }
};

struct World::Node {
    glm::dmat4 matrix{1};
    Transform transform;
    std::uint64_t birth = 0;
    EntityId parent = none;
    EntityId last_child = none;
    EntityId previous_sibling = none;
    EntityId next_sibling = none;
    bool is_followed = false;    ///< More than a skin may depend on where it is.
    bool is_branch = false;      ///< Only during `move_branches`.
    bool matrix_is_stale = true; ///< Then so are those of its descendants.
    bool is_part = false;
    bool has_been_branch = false;
    bool is_deferred = false;
    bool awaits_change = false; ///< It is watched, and not yet in `watched_changes_`.
};

struct World::Storage {
    Pool<EntityId> ids;
    Pool<Node> nodes;
    Pool<std::string> names;
    Pool<std::string> extras;
    Pool<CachedPose> poses;
    Rigs rigs;
    std::tuple<Pool<MeshInstance>, Pool<Sun>, Pool<PointLight>, Pool<SpotLight>, Pool<ReflectionProbe>, Pool<FogVolume>,
               Pool<Lens>, Pool<Extension>, Pool<Cloth>, Pool<ClothPin>, Pool<ClothCollider>, Pool<Terrain>,
               Pool<Grass>, Pool<Scatter>, Pool<Water>, Pool<Emitter>, Pool<Attractor>, Pool<Decal>>
        components;
};

World::World() : storage_(std::make_unique<Storage>()) {}
World::~World() = default;

EntityId World::create(const Transform& transform) {
    check_transform(transform);
    const EntityId id = storage_->ids.generate();
    storage_->nodes.emplace(id, Node{.transform = transform, .birth = created_++});
    note_change(id);
    return id;
}

void World::destroy(EntityId id) {
    unlink(id);
    for (stack_ = {id}; !stack_.empty();) {
        const EntityId doomed = stack_.back();
        stack_.pop_back();
        for (EntityId child = node(doomed).last_child; child != none; child = node(child).previous_sibling) {
            stack_.push_back(child);
        }
        note_change(doomed);
        storage_->rigs.detach(doomed);
        while (!storage_->rigs.moved_by(doomed).empty()) {
            remove_skin(storage_->rigs.moved_by(doomed).back()->users.back());
        }
        std::apply([doomed](auto&... pools) { (pools.remove(doomed), ...); }, storage_->components);
        storage_->names.remove(doomed);
        storage_->extras.remove(doomed);
        storage_->poses.remove(doomed);
        storage_->nodes.erase(doomed);
        storage_->ids.erase(doomed);
    }
}

bool World::contains(EntityId id) const {
    return storage_->nodes.contains(id);
}

std::vector<EntityId> World::entities() const {
    const entt::basic_sparse_set<EntityId>& ids = storage_->nodes;
    return oldest_first({ids.begin(), ids.end()});
}

std::optional<EntityId> World::find_named(std::string_view name) const {
    std::optional<EntityId> oldest;
    for (const auto [id, own] : storage_->names.each()) {
        if (own == name && (!oldest || node(id).birth < node(*oldest).birth)) {
            oldest = id;
        }
    }
    return oldest;
}

template <Component T>
std::vector<EntityId> World::holders() const {
    const entt::basic_sparse_set<EntityId>& ids = std::get<Pool<T>>(storage_->components);
    return oldest_first({ids.begin(), ids.end()});
}

std::vector<EntityId> World::oldest_first(std::vector<EntityId> ids) const {
    std::ranges::sort(ids, {}, [this](EntityId id) { return node(id).birth; });
    return ids;
}

std::string World::name(EntityId id) const {
    return storage_->names.contains(id) ? storage_->names.get(id) : std::string();
}

void World::set_name(EntityId id, std::string name) {
    store_string(storage_->names, id, std::move(name));
}

std::string World::extras(EntityId id) const {
    return storage_->extras.contains(id) ? storage_->extras.get(id) : std::string();
}

void World::set_extras(EntityId id, std::string extras) {
    store_string(storage_->extras, id, std::move(extras));
}

bool World::is_part(EntityId id) const {
    return node(id).is_part;
}

void World::mark_as_part(EntityId id) {
    node(id).is_part = true;
}

const Transform& World::transform(EntityId id) const {
    return node(id).transform;
}

void World::set_transform(EntityId id, const Transform& transform) {
    check_transform(transform);
    node(id).transform = transform;
    invalidate_or_defer(id);
}

void World::set_position(EntityId id, const glm::dvec3& position) {
    check_position(position);
    Node& moved = node(id);
    moved.transform.position = position;
    if (moved.parent == none && moved.last_child == none) {
        moved.matrix[3] = glm::dvec4(position, 1);
        note_move(id);
    } else {
        invalidate_or_defer(id);
    }
}

const glm::dmat4& World::world_matrix(EntityId id) {
    invalidate_deferred();
    const Node& wanted = node(id);
    if (wanted.matrix_is_stale) {
        stack_.clear();
        for (EntityId above = id; above != none && node(above).matrix_is_stale; above = node(above).parent) {
            stack_.push_back(above);
        }
        for (; !stack_.empty(); stack_.pop_back()) {
            Node& stale = node(stack_.back());
            const glm::dmat4 local = stale.transform.matrix();
            stale.matrix = stale.parent == none ? local : node(stale.parent).matrix * local;
            stale.matrix_is_stale = false;
        }
    }
    return wanted.matrix;
}

std::optional<EntityId> World::parent(EntityId id) const {
    return node(id).parent == none ? std::nullopt : std::optional(node(id).parent);
}

void World::set_parent(EntityId id, std::optional<EntityId> parent) {
    Node& child = node(id);
    // Only an entity with children can be its new parent's ancestor.
    for (EntityId above = parent.value_or(none); above != none;
         above = child.last_child == none ? none : node(above).parent) {
        if (above == id) {
            throw Error("parent: an entity cannot be put below itself");
        }
    }
    unlink(id);
    if (parent) {
        child.parent = *parent;
        child.previous_sibling = std::exchange(node(*parent).last_child, id);
        if (child.previous_sibling != none) {
            node(child.previous_sibling).next_sibling = id;
        }
    }
    invalidate_matrices(id);
}

std::vector<EntityId> World::children(EntityId id) const {
    std::vector<EntityId> all;
    for (EntityId child = node(id).last_child; child != none; child = node(child).previous_sibling) {
        all.push_back(child);
    }
    std::ranges::reverse(all);
    return all;
}

template <Component T>
const T* World::find(EntityId id) const {
    const auto& pool = std::get<Pool<T>>(storage_->components);
    return pool.contains(id) ? &pool.get(id) : nullptr;
}

template <Component T>
void World::set(EntityId id, const T& component) {
    if constexpr (std::same_as<T, MeshInstance>) {
        check_morph_weights(component.morph_weights);
        check_joint_count(&component, find_skin(id));
    } else if (requires { component.casts_shadows; } && find_skin(id) != nullptr) {
        throw Error(skin_with_light);
    }
    node(id).is_followed = true;
    auto& pool = std::get<Pool<T>>(storage_->components);
    [[maybe_unused]] T& stored = pool.contains(id) ? (pool.get(id) = component) : pool.emplace(id, component);
    if constexpr (std::same_as<T, MeshInstance>) {
        stored.morph_weights.resize(usable_weights(stored.mesh, stored.morph_weights).size());
    }
    note_change(id);
}

template <Component T>
void World::remove(EntityId id) {
    note_change(id);
    std::get<Pool<T>>(storage_->components).remove(id);
    if constexpr (std::same_as<T, Cloth> || std::same_as<T, MeshInstance>) {
        storage_->poses.remove(id);
    }
}

void World::set_morph_weights(EntityId id, std::span<const float> weights) {
    auto& pool = std::get<Pool<MeshInstance>>(storage_->components);
    if (!pool.contains(id)) {
        return;
    }
    check_morph_weights(weights);
    MeshInstance& instance = pool.get(id);
    const std::span usable = usable_weights(instance.mesh, weights);
    if (!std::ranges::equal(usable, instance.morph_weights)) {
        instance.morph_weights.assign(usable.begin(), usable.end());
        note_change(id);
    }
}

const SkinBinding* World::find_skin(EntityId id) const {
    const Rig* rig = storage_->rigs.used_by(id);
    return rig != nullptr ? &rig->skin : nullptr;
}

void World::set_skin(EntityId id, SkinBinding skin) {
    check_skin(skin);
    check_joint_count(find<MeshInstance>(id), &skin);
    if (find<Sun>(id) != nullptr || find<PointLight>(id) != nullptr || find<SpotLight>(id) != nullptr) {
        throw Error(skin_with_light);
    }
    storage_->rigs.attach(id, std::move(skin));
    note_change(id);
}

void World::remove_skin(EntityId id) {
    storage_->rigs.detach(id);
    note_change(id);
}

std::pair<glm::dmat4, const Pose&> World::cloth_pose(EntityId id) {
    invalidate_deferred();
    const Placement placement = place(id, *find<MeshInstance>(id));
    return {*placement.matrix, *placement.pose};
}

void World::set_drape(EntityId id, std::shared_ptr<const Drape> drape) {
    storage_->poses.get(id).pose.drape = std::move(drape);
    note_change(id);
}

Bounds World::bounds() {
    invalidate_deferred();
    if (std::exchange(mesh_changes_, 0) > 0) {
        bounds_ = {};
        unmeasured_ = 0;
        for (const auto [id, instance] : std::get<Pool<MeshInstance>>(storage_->components).each()) {
            bounds_.include(place(id, instance).world_bounds(instance.mesh));
        }
    }
    return bounds_;
}

Bounds World::loose_bounds() {
    invalidate_deferred();
    // Each change pays for measuring some meshes, so that no frame pays for all.
    constexpr std::size_t meshes_per_change = 2;
    constexpr std::size_t meshes_for_any_change = 256;
    const auto& pool = std::get<Pool<MeshInstance>>(storage_->components);
    const std::size_t changes = std::exchange(unpaid_changes_, 0);
    needs_sweep_ |= changes > 0;
    std::size_t budget = needs_sweep_ || unmeasured_ > 0 ? meshes_for_any_change + (changes * meshes_per_change) : 0;
    if (budget >= pool.size()) {
        needs_sweep_ = false;
        unmeasured_ = 0;
        return bounds();
    }
    // A removal moves the last mesh, which is measured or new, into the gap. So none is missed.
    for (unmeasured_ = std::min(unmeasured_, pool.size()); budget > 0; --budget) {
        if (unmeasured_ == 0) {
            if (!std::exchange(needs_sweep_, false)) {
                break;
            }
            unmeasured_ = pool.size();
            next_bounds_ = {};
        }
        const EntityId id = pool.data()[--unmeasured_];
        next_bounds_.include(place(id, pool.get(id)).world_bounds(pool.get(id).mesh));
        bounds_ = unmeasured_ == 0 ? next_bounds_ : bounds_;
    }
    return bounds_;
}

void World::take_changes(const std::function<void(const EntityChange&)>& visit) {
    invalidate_deferred();
    for (const std::uint32_t index : changed_) {
        // If `visit` throws, the next call goes on from here.
        std::optional<EntityId>& id = change_by_index_[index];
        if (id && contains(*id)) {
            EntityChange change{index,          &world_matrix(*id),    find<MeshInstance>(*id),
                                find<Sun>(*id), find<PointLight>(*id), find<SpotLight>(*id)};
            if (change.mesh != nullptr) {
                const Placement placement = place(*id, *change.mesh);
                change.matrix = placement.matrix;
                change.pose = placement.pose;
                const Bounds box = placement.world_bounds(change.mesh->mesh);
                bounds_.include(box);
                next_bounds_.include(box);
            }
            visit(change);
        } else if (id) {
            visit({index});
        }
        id.reset();
    }
    changed_.clear();
}

void World::offer_poses(Jobs& jobs, const std::function<void(std::size_t)>& prepare,
                        const std::function<bool(const EntityChange&, std::size_t)>& take) {
    constexpr std::size_t per_job = 64;
    invalidate_deferred();
    if (std::min(changed_.size(), storage_->poses.size()) < 2 * per_job) {
        return;
    }
    prepare(changed_.size());
    std::vector<std::pair<Bounds, std::size_t>> taken((changed_.size() + per_job - 1) / per_job);
    jobs.parallel_for(taken.size(), [&](std::size_t job) {
        Bounds box;
        std::size_t count = 0;
        for (std::size_t next = job * per_job; next < std::min((job + 1) * per_job, changed_.size()); ++next) {
            std::optional<EntityId>& id = change_by_index_[changed_[next]];
            const Rig* rig = id && storage_->poses.contains(*id) ? storage_->rigs.used_by(*id) : nullptr;
            if (rig == nullptr || node(*id).matrix_is_stale) {
                continue;
            }
            const auto& [pose, is_stale] = storage_->poses.get(*id);
            if (!is_stale && !pose.joint_matrices.empty() &&
                take({.index = changed_[next], .matrix = &rig->matrix, .mesh = find<MeshInstance>(*id), .pose = &pose},
                     next)) {
                box.include(pose.bounds.transformed(rig->matrix));
                ++count;
                id.reset();
            }
        }
        taken[job] = {box, count};
    });
    for (const auto& [box, count] : taken) {
        bounds_.include(box);
        next_bounds_.include(box);
        // These cost too little to pay for measuring others.
        unpaid_changes_ -= std::min(count, unpaid_changes_);
        needs_sweep_ |= count > 0;
    }
}

void World::watch(EntityId id) {
    node(id).is_followed = true;
    has_watched_ = true;
    node(id).awaits_change = true;
}

std::vector<EntityId> World::take_watched() {
    invalidate_deferred();
    for (const EntityId id : watched_changes_) {
        if (contains(id)) {
            watch(id);
        }
    }
    return std::exchange(watched_changes_, {});
}

World::Node& World::node(EntityId id) const {
    return storage_->nodes.get(id);
}

void World::note_change(EntityId id) {
    list_change(id);
    if (storage_->poses.contains(id)) {
        storage_->poses.get(id).is_stale = true;
    }
}

void World::list_change(EntityId id) {
    const auto index = static_cast<std::uint32_t>(entt::to_entity(id));
    if (index >= change_by_index_.size()) {
        change_by_index_.resize(index + std::size_t{1});
    }
    if (!std::exchange(change_by_index_[index], id)) {
        changed_.push_back(index);
    }
    if (has_watched_ && std::exchange(node(id).awaits_change, false)) {
        watched_changes_.push_back(id);
    }
    if (find<MeshInstance>(id) != nullptr) {
        ++mesh_changes_;
        ++unpaid_changes_;
    }
}

void World::note_move(EntityId id) {
    const std::span rigs = storage_->rigs.moved_by(id);
    if (rigs.empty() || node(id).is_followed) {
        note_change(id);
    }
    for (Rig* rig : rigs) {
        // The users of a stale rig have been noted already.
        if (!std::exchange(rig->is_stale, true)) {
            for (const EntityId user : rig->users) {
                note_change(user);
            }
        }
    }
}

World::Placement World::place(EntityId id, const MeshInstance& instance) {
    const MeshState* mesh = Access::state(instance.mesh).get();
    Rig* rig = mesh != nullptr && mesh->joint_count > 0 ? storage_->rigs.used_by(id) : nullptr;
    const bool is_cloth = mesh != nullptr && find<Cloth>(id) != nullptr;
    if (rig == nullptr && !is_cloth &&
        std::ranges::all_of(instance.morph_weights, [](float weight) { return weight == 0; })) {
        return {.matrix = &world_matrix(id)};
    }
    CachedPose& cached = storage_->poses.contains(id) ? storage_->poses.get(id) : storage_->poses.emplace(id);
    if (std::exchange(cached.is_stale, false)) {
        cached.pose.joint_matrices.clear();
        if (rig != nullptr) {
            rig->follow(*this);
            cached.pose.joint_matrices = rig->joint_matrices;
        }
        cached.pose.is_cloth = is_cloth;
        measure_pose(cached.pose, instance);
    }
    return {.matrix = rig != nullptr ? &rig->matrix : &world_matrix(id), .pose = &cached.pose};
}

void World::invalidate_matrices(EntityId root) {
    for (stack_ = {root}; !stack_.empty();) {
        const EntityId id = stack_.back();
        stack_.pop_back();
        note_move(id);
        if (!std::exchange(node(id).matrix_is_stale, true)) {
            for (EntityId child = node(id).last_child; child != none; child = node(child).previous_sibling) {
                stack_.push_back(child);
            }
        }
    }
}

void World::invalidate_or_defer(EntityId root) {
    if (!node(root).has_been_branch) {
        invalidate_matrices(root);
    } else if (!std::exchange(node(root).is_deferred, true)) {
        deferred_.push_back(root);
    }
}

void World::invalidate_deferred() {
    for (; !deferred_.empty(); deferred_.pop_back()) {
        if (contains(deferred_.back()) && std::exchange(node(deferred_.back()).is_deferred, false)) {
            invalidate_matrices(deferred_.back());
        }
    }
}

void World::unlink(EntityId id) {
    Node& child = node(id);
    if (child.previous_sibling != none) {
        node(child.previous_sibling).next_sibling = child.next_sibling;
    }
    if (child.next_sibling != none) {
        node(child.next_sibling).previous_sibling = child.previous_sibling;
    } else if (child.parent != none) {
        node(child.parent).last_child = child.previous_sibling;
    }
    child.parent = child.previous_sibling = child.next_sibling = none;
}

/// Moves branches that share no entity with those of any other thread, and leaves all that is shared for later.
class World::BranchMover {
public:
    explicit BranchMover(World& world) : world_(&world) {}

    /// The matrix of the root's parent must be up to date.
    void move(const BranchMove& branch) {
        for (const auto& [id, transform] : branch.transforms) {
            if (is_within(id, branch.root)) {
                world_->node(id).transform = transform;
                world_->node(id).matrix_is_stale = true;
            } else {
                strays_.emplace_back(id, transform);
            }
        }
        rigs_.clear();
        refresh_matrices(branch.root);
        for (const RigCount& count : rigs_) {
            if (count.moved_joint != none && count.joints == count.rig->skin.joints.size()) {
                refresh_poses(*count.rig);
            } else if (count.moved_joint != none) {
                shared_joints_.push_back(count.moved_joint);
            }
        }
    }

    void note_changes() {
        for (const EntityId id : changed_) {
            world_->note_change(id);
        }
        for (const EntityId id : posed_) {
            world_->list_change(id);
        }
    }

    void move_the_rest() {
        for (const EntityId joint : shared_joints_) {
            world_->note_move(joint);
        }
        for (const auto& [id, transform] : strays_) {
            world_->set_transform(id, transform);
        }
    }

private:
    struct RigCount {
        Rig* rig = nullptr;
        std::size_t joints = 0; ///< In this branch.
        EntityId moved_joint = none;
    };

    [[nodiscard]] bool is_within(EntityId id, EntityId root) const {
        while (id != root && id != none) {
            id = world_->node(id).parent;
        }
        return id == root;
    }

    void refresh_matrices(EntityId root) {
        for (stack_ = {root}; !stack_.empty();) {
            const EntityId id = stack_.back();
            stack_.pop_back();
            Node& at = world_->node(id);
            const bool moved = std::exchange(at.matrix_is_stale, false);
            const std::span rigs = world_->storage_->rigs.moved_by(id);
            if (moved) {
                const glm::dmat4 local = at.transform.matrix();
                at.matrix = at.parent == none ? local : world_->node(at.parent).matrix * local;
            }
            if (moved && at.is_followed) {
                changed_.push_back(id);
            }
            for (Rig* rig : rigs) {
                const auto known = std::ranges::find(rigs_, rig, &RigCount::rig);
                RigCount& count = known != rigs_.end() ? *known : rigs_.emplace_back(RigCount{rig});
                ++count.joints;
                count.moved_joint = moved ? id : count.moved_joint;
            }
            for (EntityId child = at.last_child; child != none; child = world_->node(child).previous_sibling) {
                world_->node(child).matrix_is_stale |= moved;
                stack_.push_back(child);
            }
        }
    }

    void refresh_poses(Rig& rig) {
        rig.is_stale = true;
        rig.follow(*world_);
        for (const EntityId user : rig.users) {
            const auto* instance = world_->find<MeshInstance>(user);
            const MeshState* mesh = instance != nullptr ? Access::state(instance->mesh).get() : nullptr;
            // Cloth reaches beyond its skin, and is measured when it is next asked for.
            if (mesh != nullptr && mesh->joint_count > 0 && world_->storage_->poses.contains(user) &&
                world_->find<Cloth>(user) == nullptr) {
                CachedPose& cached = world_->storage_->poses.get(user);
                cached.pose.joint_matrices = rig.joint_matrices;
                cached.pose.bounds = pose_bounds(*mesh, instance->morph_weights, rig.joint_matrices);
                cached.pose.is_cloth = cached.is_stale = false;
                posed_.push_back(user);
                std::erase(changed_, user);
            } else {
                changed_.push_back(user);
            }
        }
    }

    World* world_;
    std::vector<EntityId> stack_;
    std::vector<RigCount> rigs_;
    std::vector<EntityId> changed_;
    std::vector<EntityId> posed_;         ///< They have changed too, but their poses are fresh.
    std::vector<EntityId> shared_joints_; ///< Of rigs that reach beyond one branch.
    std::vector<std::pair<EntityId, Transform>> strays_;
};

void World::move_branches(std::span<const BranchMove> moves, Jobs& jobs) {
    for (const BranchMove& move : moves) {
        node(move.root).is_branch = true;
    }
    std::vector<const BranchMove*> apart;
    std::vector<const BranchMove*> nested;
    for (const BranchMove& move : moves) {
        EntityId above = node(move.root).parent;
        while (above != none && !node(above).is_branch) {
            above = node(above).parent;
        }
        (above == none ? apart : nested).push_back(&move);
    }
    for (const BranchMove& move : moves) {
        node(move.root).is_branch = false;
    }
    for (const BranchMove* move : apart) {
        Node& root = node(move->root);
        root.has_been_branch = true;
        root.matrix_is_stale |= std::exchange(root.is_deferred, false);
    }
    invalidate_deferred();

    // What these make stale is refreshed with the branches that they are in.
    for (const BranchMove* move : nested) {
        for (const auto& [id, transform] : move->transforms) {
            node(id).transform = transform;
            invalidate_matrices(id);
        }
    }
    for (const BranchMove* move : apart) {
        if (const EntityId above = node(move->root).parent; above != none) {
            world_matrix(above);
        }
    }

    constexpr std::size_t per_job = 8;
    std::vector<BranchMover> movers((apart.size() + per_job - 1) / per_job, BranchMover(*this));
    jobs.parallel_for(movers.size(), [&](std::size_t job) {
        for (std::size_t index = job * per_job; index < std::min((job + 1) * per_job, apart.size()); ++index) {
            movers[job].move(*apart[index]);
        }
    });
    std::ranges::for_each(movers, &BranchMover::note_changes);
    std::ranges::for_each(movers, &BranchMover::move_the_rest);
}

#define GLOAM_INSTANTIATE(T)                                                                                           \
    template std::vector<EntityId> World::holders<T>() const;                                                          \
    template const T* World::find<T>(EntityId) const;                                                                  \
    template void World::set<T>(EntityId, const T&);                                                                   \
    template void World::remove<T>(EntityId);
GLOAM_FOR_EACH_COMPONENT(GLOAM_INSTANTIATE)

} // namespace gloam::detail
