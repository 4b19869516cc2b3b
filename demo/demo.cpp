#include "demo/demo.h"

#include <array>
#include <string>

namespace gloam::demo {
namespace {

struct NamedDemo {
    std::string_view name;
    Scene (*create)(const Engine&);
};

constexpr auto demos = std::to_array<NamedDemo>({
    {"courtyard", courtyard},
    {"character", character},
    {"cloth", cloth},
    {"particles", particles},
    {"forest", forest},
    {"island", island},
    {"shafts", shafts},
    {"sky", sky},
    {"terrain", terrain},
});

} // namespace

Scene create(const Engine& engine, std::string_view name) {
    std::string names;
    for (const NamedDemo& demo : demos) {
        if (demo.name == name) {
            return demo.create(engine);
        }
        names += (names.empty() ? "demo:" : ", demo:") + std::string(demo.name);
    }
    throw Error("unknown demo '" + std::string(name) + "'; expected one of " + names);
}

} // namespace gloam::demo
