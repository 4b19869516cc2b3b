#include "level/painter.h"

#include "level/builtins.h"

#include <future>
#include <map>
#include <utility>

namespace gloam::level {

const MaterialData& painted_material(const std::string& name) {
    // A deferred future runs for the first thread that asks, and holds up any other until it is done.
    static const auto all = [] {
        std::map<std::string, std::shared_future<MaterialData>> futures;
        for (const std::string_view each : builtin_material_names()) {
            futures.emplace(each, std::async(std::launch::deferred, make_builtin_material, each));
        }
        return futures;
    }();
    if (!all.contains(name)) {
        make_builtin_material(name); // throws, with the names that there are
    }
    return all.at(name).get();
}

std::jthread paint_ahead(std::vector<std::string> names) {
    for (const std::string_view name : builtin_material_names()) {
        names.emplace_back(name);
    }
    return std::jthread([all = std::move(names)](const std::stop_token& stop) {
        for (auto name = all.begin(); name != all.end() && !stop.stop_requested(); ++name) {
            painted_material(*name);
        }
    });
}

} // namespace gloam::level
