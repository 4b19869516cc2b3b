#include "animation/binding.h"

#include "animation/names.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace gloam::animation {
namespace {

using detail::EntityId;
using detail::World;

/// `mixamorig:Hips`, `Armature|Hips` and `mixamorig1_Hips` are all `Hips`.
std::string without_prefix(std::string_view name) {
    if (const std::size_t separator = name.find_last_of(":|"); separator != std::string_view::npos) {
        name.remove_prefix(separator + 1);
    }
    // Formats that allow no colon in a name replace or drop it.
    if (constexpr std::string_view mixamo = "mixamorig"; name.starts_with(mixamo)) {
        name.remove_prefix(std::min(name.find_first_not_of("0123456789_", mixamo.size()), name.size()));
    }
    return std::string(name);
}

/// The entities at and below a root, by name. The one nearest the root wins a name.
class Names {
public:
    Names(const World& world, EntityId root) {
        std::vector<EntityId> below = descendants(world, root);
        // A model's root is named after its file, as one of its nodes often is, so it comes last.
        below.push_back(root);
        for (const EntityId id : below) {
            const std::string name = world.name(id);
            exact_.emplace(name, id);
            bare_.emplace(without_prefix(name), id);
        }
        exact_.erase("");
        bare_.erase("");
    }

    [[nodiscard]] std::optional<EntityId> exactly(const std::string& name) const { return find(exact_, name); }
    [[nodiscard]] std::optional<EntityId> loosely(const std::string& name) const {
        return find(bare_, without_prefix(name));
    }

private:
    using Index = std::unordered_map<std::string, EntityId>;

    static std::optional<EntityId> find(const Index& index, const std::string& name) {
        const auto found = index.find(name);
        return found != index.end() ? std::optional(found->second) : std::nullopt;
    }

    Index exact_;
    Index bare_;
};

void add_channels(const World& world, EntityId node, const Track& track, std::vector<Channel>& channels) {
    if (!world.contains(node)) {
        return;
    }
    if (track.property != TrackProperty::morph_weights) {
        channels.push_back({.target = {node, track.property}, .track = &track});
        return;
    }
    std::vector<EntityId> holders = world.children(node);
    std::erase_if(holders, [&](EntityId child) { return !world.is_part(child); });
    holders.push_back(node);
    for (const EntityId holder : holders) {
        if (world.find<MeshInstance>(holder) != nullptr) {
            channels.push_back({.target = {holder, track.property}, .track = &track});
        }
    }
}

} // namespace

std::vector<EntityId> descendants(const World& world, EntityId root) {
    std::vector<EntityId> below = world.children(root);
    for (std::size_t next = 0; next < below.size(); ++next) {
        const std::vector<EntityId> children = world.children(below[next]);
        below.insert(below.end(), children.begin(), children.end());
    }
    return below;
}

EntityId find_bone(const World& world, EntityId root, const std::string& name) {
    const Names names(world, root);
    if (const std::optional found = names.exactly(name) ? names.exactly(name) : names.loosely(name)) {
        return *found;
    }
    std::vector<std::string> known;
    for (const EntityId id : descendants(world, root)) {
        known.push_back(world.name(id));
    }
    throw unknown_name("bone", name, known);
}

std::vector<Channel> bind_tracks(const World& world, EntityId root, const Clip& clip,
                                 std::span<const EntityId> own_nodes) {
    std::vector<Channel> channels;
    std::vector<Channel> loose_channels;
    std::optional<Names> names;
    for (const Track& track : clip.tracks()) {
        if (track.node_index && *track.node_index < own_nodes.size()) {
            add_channels(world, own_nodes[*track.node_index], track, channels);
        } else if (!track.node_index && track.node.empty()) {
            add_channels(world, root, track, channels);
        } else {
            const Names& known = names ? *names : names.emplace(world, root);
            if (const std::optional exact = known.exactly(track.node)) {
                add_channels(world, *exact, track, channels);
            } else if (const std::optional loose = known.loosely(track.node)) {
                add_channels(world, *loose, track, loose_channels);
            }
        }
    }
    // Of several tracks for one target, the first that names it exactly is kept.
    channels.insert(channels.end(), loose_channels.begin(), loose_channels.end());
    std::ranges::stable_sort(channels, {}, &Channel::target);
    channels.erase(std::ranges::unique(channels, {}, &Channel::target).begin(), channels.end());
    return channels;
}

} // namespace gloam::animation
