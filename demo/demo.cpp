#include "demo/demo.h"

#include <string>

namespace gloam::demo {

Scene create(const Engine& engine, std::string_view name) {
    if (name == "courtyard") {
        return courtyard(engine);
    }
    throw Error("unknown demo '" + std::string(name) + "'; expected demo:courtyard");
}

} // namespace gloam::demo
