#include "io/gltf/hierarchy.h"

#include <fmt/format.h>

#include <ranges>
#include <set>

namespace gloam::io::gltf {
namespace {

struct Links {
    std::optional<std::size_t> parent;
    std::vector<std::size_t> children;
};

std::vector<Links> read_links(const Json& nodes) {
    std::vector<Links> links(nodes.size());
    for (std::size_t node = 0; node < links.size(); ++node) {
        for (const Json& reference : nodes.at(node)["children"].elements()) {
            const std::size_t child = reference.index_in(nodes);
            if (links[child].parent) {
                reference.fail(fmt::format("node {} is already a child of node {}", child, *links[child].parent));
            }
            links[child].parent = node;
            links[node].children.push_back(child);
        }
    }
    return links;
}

/// Climbs from each node until it meets a root or an earlier climb; meeting its own trail is a cycle.
void refuse_cycles(const Json& nodes, const std::vector<Links>& links) {
    std::vector<std::optional<std::size_t>> climbs(links.size());
    for (std::size_t start = 0; start < links.size(); ++start) {
        std::optional<std::size_t> node = start;
        for (; node && !climbs[*node]; node = links[*node].parent) {
            climbs[*node] = start;
        }
        if (node && climbs[*node] == start) {
            nodes.at(*node).fail("is its own ancestor: the nodes form a cycle");
        }
    }
}

std::vector<std::size_t> read_roots(const Document& document, std::optional<std::size_t> chosen,
                                    const std::vector<Links>& links) {
    std::vector<std::size_t> roots;
    const Json scenes = document["scenes"];
    if (!document["scene"] && scenes.size() == 0) {
        for (std::size_t node = 0; node < links.size(); ++node) {
            if (!links[node].parent) {
                roots.push_back(node);
            }
        }
        return roots;
    }

    if (!chosen && document["scene"]) {
        chosen = document["scene"].index_in(scenes);
    }
    const Json scene = scenes.at(chosen.value_or(0));
    std::vector<bool> listed(links.size());
    for (const Json& reference : scene["nodes"].elements()) {
        const std::size_t node = reference.index_in(document["nodes"]);
        if (links[node].parent) {
            reference.fail(fmt::format("node {} is not a root but a child of node {}", node, *links[node].parent));
        }
        if (listed[node]) {
            reference.fail(fmt::format("node {} is listed twice", node));
        }
        listed[node] = true;
        roots.push_back(node);
    }
    return roots;
}

/// Adds a node and those of its ancestors that are not there yet.
void add_from_outside(const Json& nodes, const std::vector<Links>& links, std::size_t node, Hierarchy& hierarchy) {
    std::vector<std::size_t> absent;
    for (std::optional next = node; next && !hierarchy.places[*next]; next = links[*next].parent) {
        absent.push_back(*next);
    }
    for (const std::size_t index : std::views::reverse(absent)) {
        const std::optional<std::size_t> parent = links[index].parent;
        hierarchy.places[index] = hierarchy.nodes.size();
        hierarchy.nodes.push_back({.json = nodes.at(index),
                                   .parent = parent ? hierarchy.places[*parent] : std::nullopt,
                                   .is_in_scene = false});
    }
}

void add_outside_joints(const Document& document, const std::vector<Links>& links, Hierarchy& hierarchy) {
    const Json nodes = document["nodes"];
    const Json skins = document["skins"];
    std::set<std::size_t> used;
    for (const SceneNode& node : hierarchy.nodes) {
        if (node.json["skin"] && node.json["mesh"]) {
            used.insert(node.json["skin"].index_in(skins));
        }
    }
    for (const std::size_t skin : used) {
        for (const Json& joint : skins.at(skin)["joints"].elements()) {
            add_from_outside(nodes, links, joint.index_in(nodes), hierarchy);
        }
    }
}

} // namespace

Hierarchy read_hierarchy(const Document& document, std::optional<std::size_t> scene) {
    const Json nodes = document["nodes"];
    const std::vector<Links> links = read_links(nodes);
    refuse_cycles(nodes, links);

    struct Visit {
        std::size_t node;
        std::optional<std::size_t> parent;
    };
    // A stack of our own, since a chain of nodes may be deeper than the call stack.
    std::vector<Visit> pending;
    const auto push = [&](const std::vector<std::size_t>& siblings, std::optional<std::size_t> parent) {
        for (const std::size_t node : std::views::reverse(siblings)) {
            pending.push_back({.node = node, .parent = parent});
        }
    };
    push(read_roots(document, scene, links), std::nullopt);

    Hierarchy hierarchy;
    hierarchy.places.resize(links.size());
    while (!pending.empty()) {
        const Visit visit = pending.back();
        pending.pop_back();
        hierarchy.places[visit.node] = hierarchy.nodes.size();
        push(links[visit.node].children, hierarchy.nodes.size());
        hierarchy.nodes.push_back({.json = nodes.at(visit.node), .parent = visit.parent});
    }
    add_outside_joints(document, links, hierarchy);
    return hierarchy;
}

} // namespace gloam::io::gltf
