// Rewrites the parts of valid Collada that assimp 6.0 misreads.

#include "io/assimp/source/formats.h"
#include "io/lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gloam::io::assimp {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != npos;
}

/// Replaces each element `name`, none of which holds another, by what `rewrite` makes of its text.
template <class Rewrite>
std::string rewritten(std::string_view text, std::string_view name, const Rewrite& rewrite) {
    const std::string opening = fmt::format("<{}", name);
    const std::string closing = fmt::format("</{}>", name);
    std::string output;
    for (std::size_t start = text.find(opening); start != npos; start = text.find(opening)) {
        const std::size_t name_end = start + opening.size();
        const std::size_t tag_end = text.find('>', start);
        if (tag_end == npos) {
            break;
        }
        if (!contains(" \t\r\n>", text.substr(name_end, 1))) {
            output += text.substr(0, name_end);
            text.remove_prefix(name_end);
            continue;
        }
        const bool is_empty = text[tag_end - 1] == '/';
        const std::size_t last_tag = is_empty ? tag_end : text.find(closing, tag_end);
        if (last_tag == npos) {
            break;
        }
        const std::size_t end = last_tag + (is_empty ? 1 : closing.size());
        output.append(text.substr(0, start)).append(rewrite(std::string(text.substr(start, end - start))));
        text.remove_prefix(end);
    }
    return output.append(text);
}

/// Of the first tag in `text`. Empty if it has none.
std::string attribute(std::string_view text, std::string_view name) {
    const std::string_view tag = text.substr(0, text.find('>'));
    for (std::size_t at = tag.find(name); at != npos; at = tag.find(name, at + 1)) {
        const std::size_t quote = tag.find_first_not_of(" =", at + name.size());
        if (at > 0 && tag[at - 1] <= ' ' && quote != npos && (tag[quote] == '"' || tag[quote] == '\'')) {
            return std::string(tag.substr(quote + 1, tag.find(tag[quote], quote + 1) - quote - 1));
        }
    }
    return {};
}

/// A missing bind shape would be all zeros.
std::string with_bind_shape(std::string skin) {
    if (!contains(skin, "<bind_shape_matrix")) {
        skin.insert(skin.find('>') + 1, "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>");
    }
    return skin;
}

/// A camera with no name would be skipped, and a vertical angle is right only beside an aspect ratio.
std::string readable_camera(std::string camera) {
    if (!contains(camera.substr(0, camera.find('>')), "name=")) {
        camera.insert(std::string_view("<camera").size(), R"( name="camera")");
    }
    if (const std::size_t end = camera.find("</perspective>"); end != npos && contains(camera, "<yfov")) {
        camera.insert(end, "<aspect_ratio>1</aspect_ratio>");
        camera = rewritten(camera, "xfov", [](const std::string&) { return ""; });
    }
    return rewritten(camera, "orthographic", [](const std::string&) { return ""; });
}

/// The ids of the shapes that a morph blends.
std::string targets_of(const std::string& morph) {
    std::string names;
    for (const char* array : {"IDREF_array", "Name_array"}) {
        rewritten(morph, array, [&](const std::string& element) {
            const std::size_t start = element.find('>') + 1;
            for (Lines lines(std::string_view(element).substr(start, element.find('<', start) - start));
                 lines.next();) {
                for (std::size_t word = 0; word < lines.size(); ++word) {
                    names += (names.empty() ? "" : ", ") + excerpt(lines.word(word));
                }
            }
            return "";
        });
    }
    return names;
}

/// A morph would fail the whole file, so whatever uses one gets its base mesh instead.
void remove_morphs(Source& source) {
    std::vector<std::pair<std::string, std::string>> bases;
    source.model = rewritten(source.model, "controller", [&](std::string controller) {
        const std::size_t morph = controller.find("<morph");
        if (morph != npos) {
            bases.emplace_back("#" + attribute(controller, "id"), attribute(controller.substr(morph), "source"));
            source.warnings.push_back(fmt::format("morph {}: its targets cannot be read and are left out: {}",
                                                  excerpt(attribute(controller, "id")), targets_of(controller)));
            controller.clear();
        }
        return controller;
    });
    if (bases.empty()) {
        return;
    }
    for (const auto& user : {std::pair("skin", "source"), std::pair("instance_controller", "url")}) {
        source.model = rewritten(source.model, user.first, [&](std::string element) {
            const std::string used = attribute(element, user.second);
            const auto base = std::ranges::find_if(bases, [&](const auto& entry) { return entry.first == used; });
            return base == bases.end() ? element : element.replace(element.find(used), used.size(), base->second);
        });
    }
    // Only a channel for a node has a slash in its target.
    source.model = rewritten(source.model, "channel", [](const std::string& channel) {
        return contains(attribute(channel, "target"), "/") ? channel : "";
    });
}

} // namespace

void prepare_collada(std::string_view file, Source& source) {
    if (contains(file, "<orthographic")) {
        source.warnings.emplace_back("an orthographic camera is read as a perspective one");
    }
    source.model = rewritten(rewritten(file, "skin", with_bind_shape), "camera", readable_camera);
    remove_morphs(source);
}

} // namespace gloam::io::assimp
