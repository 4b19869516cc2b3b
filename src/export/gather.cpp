#include "export/gather.h"

#include "core/files.h"
#include "core/text.h"
#include "export/literals.h"
#include "export/patterns.h"
#include "export/usage.h"
#include "io/assimp/format.h"
#include "io/lut.h"
#include "io/probes.h"
#include "io/sky.h"
#include "level/grids.h"
#include "script/modules.h"
#include "script/play.h"
#include "script/store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <deque>

namespace gloam::shipping {
namespace {

namespace fs = std::filesystem;
using level::Json;

std::string extension_of(const fs::path& path) {
    return lower_case(display(path.extension()));
}

bool is_model(const fs::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".gltf" || extension == ".glb" ||
           std::ranges::count(io::assimp::formats, extension, io::assimp::extension_of) > 0;
}

/// So much that there should be such a file.
bool looks_like_asset(const std::string& text) {
    static constexpr auto extensions = std::to_array<std::string_view>(
        {".gloam", ".lua", ".material", ".pass", ".gi",  ".cube", ".png", ".jpg",  ".jpeg", ".webp",
         ".tga",   ".dds", ".hdr",      ".exr",  ".pfm", ".wav",  ".ogg", ".flac", ".ttf",  ".otf"});
    const fs::path path = path_from_reference(text);
    const bool is_sentence = path.begin() != path.end() && path.begin()->native().find(' ') != std::string::npos;
    return !is_sentence && text.find_first_of("%*:\n") == std::string::npos &&
           (is_model(path) || std::ranges::count(extensions, extension_of(path)) > 0);
}

class Gatherer {
public:
    Gatherer(const Engine& engine, const fs::path& folder)
        : usage_(opened(folder)), assets_(std::make_shared<level::Assets>(engine, folder)) {}

    void add_pattern(const std::string& pattern, const std::string& place) {
        const std::vector<fs::path> files = files_matching(usage_->folder(), pattern);
        if (files.empty()) {
            usage_->add_missing(pattern, place);
        }
        std::ranges::for_each(files, [this](const fs::path& file) { add(io::real_path(file)); });
    }

    void add(const fs::path& path) {
        if (known_.insert(path).second) {
            queue_.push_back(path);
        }
    }

    io::PackContents finish() {
        for (; !queue_.empty(); queue_.pop_front()) {
            load(queue_.front());
            for (const fs::path& path : usage_->take_references()) {
                if (!usage_->has(path)) {
                    add(path);
                } else if (is_level(path) && searched_.insert(path).second) {
                    search_extras(assets_->prefab(path)->document);
                }
            }
        }
        io::PackContents contents = usage_->contents();
        std::ranges::for_each(doubts_, [&](const Doubt& doubt) { settle(doubt, contents.files); });
        if (const std::set<std::string> missing = usage_->missing(); !missing.empty()) {
            throw Error(io::located("", fmt::format("the project lacks {}", fmt::join(missing, "; and "))));
        }
        return contents;
    }

private:
    /// A text that names no file by itself.
    struct Doubt {
        std::string text;
        std::string place;
        bool is_start;
    };

    static std::shared_ptr<Usage> opened(const fs::path& folder) {
        auto usage = std::make_shared<Usage>(folder);
        // The list of open projects shares it, so what ends its use must be counted apart.
        std::shared_ptr<Usage> use(usage.get(), [usage](Usage*) {});
        io::open_project(usage, use);
        return use;
    }

    /// As a game would, so that all that it reads in turn is noted.
    void load(const fs::path& path) {
        usage_->note_reference({}, path);
        const std::string extension = extension_of(path);
        if (io::is_bake(path)) {
            io::load_probes(path);
        } else if (is_level(path)) {
            load_level(path);
        } else if (extension == ".lua") {
            search_script(path);
        } else if (is_model(path)) {
            load_model(path);
        } else if (extension == ".material") {
            assets_->shader(path);
        } else if (extension == ".pass" || extension == ".gi") {
            std::ignore = assets_->engine().load_extension(path);
        } else {
            std::ranges::for_each(io::cube_faces(path), io::read_input);
            if (io::status_of(path).is_file) {
                usage_->add(path);
            }
        }
    }

    void load_model(const fs::path& path) {
        // A script may choose any of its scenes and variants.
        if (const Model& model = assets_->model(path, {}); model.scenes.size() > 1 || !model.variants.empty()) {
            for (const fs::path& file : model.files) {
                if (io::status_of(file).is_file) {
                    usage_->add(file);
                }
            }
        }
    }

    void load_level(const fs::path& path) {
        level::Stage stage(assets_, assets_->prefab(path), level::StageUse::playing);
        const Json& header = stage.scope().source().document.header();
        if (usage_->name_of(path) == first_level) {
            io::at_place(display(path), [&] { script::identity_in(header, ""); });
        }
        // Scripts can take any of these by name.
        const Json materials = header.value("materials", Json::object());
        for (const auto& material : materials.items()) {
            std::ignore = stage.scope().material(material.key());
        }
        const Json grids = header.value("grids", Json::object());
        for (const auto& grid : grids.items()) {
            io::at_place(display(path), [&] { level::load_grid(stage.scope(), grid.key()); });
        }

        // A game reads these only as it draws.
        const auto check = [&](const fs::path& file, const auto& reader) {
            if (io::status_of(file).exists) {
                usage_->note_reference(path, file);
                io::at_place(display(path), [&] { reader(file); });
            }
        };
        const Settings& settings = stage.scene().settings();
        check(settings.sky.hdri, io::load_sky);
        check(settings.post.lut, io::load_lut);
        check(settings.gi.probes, io::load_probes);

        std::ranges::for_each(stage.roles().scripts, [this](const level::ScriptRole& role) { add_properties(role); });
    }

    void add_properties(const level::ScriptRole& role) {
        if (!declared_.contains(role.file)) {
            declared_[role.file] = script::declared_properties(*assets_, role.file);
        }
        add(role.file);
        for (const script::Property& property : declared_[role.file]) {
            if (property.initial.is_string()) {
                consider(property.initial, usage_->name_of(role.file));
            }
            const auto given = role.properties.find(property.name);
            if (given == role.properties.end() || !given->second.value.is_string() ||
                level::is_blank(given->second.value)) {
                continue;
            }
            const auto& [value, scope] = given->second;
            const std::string place = usage_->name_of(scope.source().path);
            if (property.type == script::PropertyType::text || property.type == script::PropertyType::choice) {
                consider(value, place);
            } else if (const fs::path file = io::at_place(place, [&] { return scope.path(value); });
                       io::status_of(file).exists) {
                add(file);
            }
        }
    }

    void search_extras(const level::Document& document) {
        for (const auto& [id, record] : document.records()) {
            for (const Json& value : record.value("extras", Json()).flatten()) {
                std::ignore = value.is_string() && add_if_there(value);
            }
        }
    }

    void search_script(const fs::path& path) {
        const io::Bytes text = io::read_input(path);
        for (const auto& [literal, line, use] : literals_in(io::as_text(text))) {
            const std::string place = fmt::format("{}:{}", usage_->name_of(path), line);
            if (use == Literal::Use::whole) {
                consider(literal, place);
            } else if (use == Literal::Use::pattern) {
                add_pattern(literal, place);
            } else if (use == Literal::Use::start) {
                doubts_.push_back({literal, place, true});
            } else if (literal != script::ai_module && !add_if_there(script::module_path(literal)) &&
                       use == Literal::Use::module) {
                usage_->add_missing(script::module_path(literal), place);
            }
        }
    }

    bool add_if_there(const std::string& text) {
        const auto path = text.empty() ? std::nullopt : io::try_follow(usage_->folder(), path_from_reference(text));
        const bool is_there =
            path && (io::status_of(*path).is_file ||
                     (*path != usage_->folder() && (io::is_bake(*path) || !io::cube_faces(*path).empty())));
        if (is_there) {
            add(*path);
        }
        return is_there;
    }

    void consider(const std::string& text, const std::string& place) {
        if (!add_if_there(text) && looks_like_asset(text)) {
            doubts_.push_back({text, place, false});
        }
    }

    /// A script may join it to other text, and so come to a file that is packed after all.
    void settle(const Doubt& doubt, const std::set<std::string>& packed) {
        if (!doubt.is_start) {
            if (std::ranges::none_of(packed,
                                     [&](const std::string& name) { return name.ends_with('/' + doubt.text); })) {
                usage_->add_missing(doubt.text, doubt.place);
            }
        } else if (doubt.text.find('/') != std::string::npos) {
            const std::vector<fs::path> files = files_matching(usage_->folder(), doubt.text + '*');
            const auto left_out =
                std::ranges::find_if(files, [this](const fs::path& file) { return !usage_->has(io::real_path(file)); });
            if (left_out != files.end()) {
                assets_->warn(
                    io::located(doubt.place, fmt::format("a path is computed from {:?}, and {} is not packed; to pack "
                                                         "all such files, add the comment --@include {}*",
                                                         doubt.text, usage_->name_of(*left_out), doubt.text)));
            }
        }
    }

    std::shared_ptr<Usage> usage_;
    std::shared_ptr<level::Assets> assets_;
    std::set<fs::path> known_;
    std::deque<fs::path> queue_;
    std::set<fs::path> searched_;
    std::map<fs::path, std::vector<script::Property>> declared_;
    std::vector<Doubt> doubts_;
};

} // namespace

io::PackContents gather(const Engine& engine, const fs::path& project, std::span<const std::string> patterns) {
    Gatherer gatherer(engine, project);
    gatherer.add(io::follow(project, first_level));
    for (const std::string& pattern : patterns) {
        gatherer.add_pattern(pattern, "the list to include");
    }
    return gatherer.finish();
}

} // namespace gloam::shipping
