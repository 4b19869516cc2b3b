#include "demo/demo.h"

#include <string>

namespace gloam::demo {

Scene create(const Engine& engine, std::string_view name) {
    if (name == "cloth") {
        return cloth(engine);
    }
    if (name == "courtyard") {
        return courtyard(engine);
    }
    if (name == "shafts") {
        return shafts(engine);
    }
    if (name == "sky") {
        return sky(engine);
    }
    throw Error("unknown demo '" + std::string(name) +
                "'; expected demo:courtyard, demo:cloth, demo:shafts or demo:sky");
}

} // namespace gloam::demo
