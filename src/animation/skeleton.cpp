#include "animation/skeleton.h"

#include <gloam/error.h>

#include <algorithm>
#include <cmath>

namespace gloam::animation {

using detail::EntityId;

Skeleton::Skeleton(detail::World& world, const ClipPlayer& clips, ClipTables& tables, EntityId figure,
                   const std::string& root_bone)
    : world_(&world), clips_(&clips), tables_(&tables), figure_(figure) {
    if (root_bone.empty()) {
        return;
    }
    root_bone_ = find_bone(world, figure, root_bone);
    if (root_bone_ == figure) {
        throw Error("root_bone: must be a descendant of the entity, not the entity itself");
    }
    root_at_rest_.rest_position = world.transform(*root_bone_).position;
    for (EntityId above = *world.parent(*root_bone_); above != figure; above = *world.parent(above)) {
        root_at_rest_.parent = world.transform(above).matrix() * root_at_rest_.parent;
    }
}

std::shared_ptr<const BoundClip> Skeleton::bind(const std::string& name) {
    const Clip clip = clips_->clip(figure_, name);
    std::shared_ptr<const BoundClip>& known = bound_[name];
    if (!known || &known->table->clip().tracks() != &clip.tracks()) {
        const std::vector<Channel> channels = clips_->bind(figure_, clip);
        BoundClip bound{tables_->get(clip, root_in(channels))};
        for (const Channel& channel : channels) {
            link(channel, bound);
        }
        known = std::make_shared<const BoundClip>(std::move(bound));
    }
    return known;
}

std::optional<RootBone> Skeleton::root_in(std::span<const Channel> channels) const {
    if (!root_bone_) {
        return std::nullopt;
    }
    const auto track_for = [&](TrackProperty property) {
        const auto found = std::ranges::find(channels, Target{*root_bone_, property}, &Channel::target);
        return found != channels.end() ? found->track : nullptr;
    };
    RootBone root = root_at_rest_;
    root.position = track_for(TrackProperty::position);
    root.rotation = track_for(TrackProperty::rotation);
    // It would only keep figures that are posed apart from sharing a table.
    root.rest_position = root.position != nullptr ? glm::dvec3(0) : root.rest_position;
    return root;
}

void Skeleton::link(const Channel& channel, BoundClip& bound) {
    const auto [entity, property] = channel.target;
    const auto column = static_cast<std::uint32_t>(bound.table->first_column(*channel.track));
    if (property != TrackProperty::morph_weights) {
        const auto known = std::ranges::find(bones_, entity, &Bone::entity);
        Bone& bone = known != bones_.end() ? *known : bones_.emplace_back(Bone{entity});
        std::optional<std::uint32_t>& slot = bone.slots[static_cast<std::size_t>(property)];
        slot = slot ? *slot : add_slot({channel.target});
        (property == TrackProperty::rotation ? bound.rotations : bound.others).push_back({*slot, column});
        return;
    }

    auto morphs = std::ranges::find(morphs_, entity, &Morphs::entity);
    if (morphs == morphs_.end()) {
        const std::size_t targets = world_->find<MeshInstance>(entity)->mesh.morph_target_names().size();
        morphs = morphs_.insert(morphs, {entity, static_cast<std::uint32_t>(slots_.size()), targets});
        for (std::size_t first = 0; first < targets; first += 4) {
            add_slot({channel.target, first});
        }
    }
    const std::size_t columns = std::min(ClipTable::column_count(*channel.track), (morphs->targets + 3) / 4);
    for (std::uint32_t next = 0; next < columns; ++next) {
        bound.others.push_back({morphs->first_slot + next, column + next});
    }
}

std::uint32_t Skeleton::add_slot(const Slot& slot) {
    slots_.push_back(slot);
    rest_.push_back(read(slot));
    return static_cast<std::uint32_t>(slots_.size() - 1);
}

glm::vec4 Skeleton::read(const Slot& slot) const {
    const Transform& transform = world_->transform(slot.target.entity);
    switch (slot.target.property) {
    case TrackProperty::position:
        return {transform.position, 0};
    case TrackProperty::rotation:
        return as_value(glm::normalize(transform.rotation));
    case TrackProperty::scale:
        return {transform.scale, 0};
    case TrackProperty::morph_weights:
        break;
    }
    const std::vector<float>& weights = world_->find<MeshInstance>(slot.target.entity)->morph_weights;
    glm::vec4 value(0);
    for (std::size_t target = slot.first_weight; target < std::min(slot.first_weight + 4, weights.size()); ++target) {
        value[static_cast<int>(target % 4)] = weights[target];
    }
    return value;
}

void Skeleton::read_rest() {
    std::ranges::transform(slots_, rest_.begin(), [this](const Slot& slot) { return read(slot); });
}

void Skeleton::list_transforms(std::span<const glm::vec4> pose, Transforms& transforms) const {
    for (const Bone& bone : bones_) {
        if (!world_->contains(bone.entity)) {
            continue;
        }
        const Transform& old = world_->transform(bone.entity);
        const auto& [position, rotation, scale] = bone.slots;
        const Transform posed{.position = position ? glm::dvec3(pose[*position]) : old.position,
                              .rotation = rotation ? as_rotation(pose[*rotation]) : old.rotation,
                              .scale = scale ? glm::vec3(pose[*scale]) : old.scale};
        const bool differs =
            posed.position != old.position || posed.rotation != old.rotation || posed.scale != old.scale;
        // A sum of huge keys can overflow.
        if (differs && std::isfinite(glm::dot(posed.position + glm::dvec3(posed.scale), glm::dvec3(1)))) {
            transforms.emplace_back(bone.entity, posed);
        }
    }
}

void Skeleton::write_morph_weights(std::span<const glm::vec4> pose) const {
    std::vector<float> weights;
    for (const Morphs& morphs : morphs_) {
        weights.resize(morphs.targets);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            weights[target] = pose[morphs.first_slot + (target / 4)][static_cast<int>(target % 4)];
        }
        world_->set_morph_weights(morphs.entity, weights);
    }
}

} // namespace gloam::animation
