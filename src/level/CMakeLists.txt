find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

gloam_layer(level
    SOURCES
        acting_kinds.cpp assets.cpp autosaver.cpp builder.cpp builtins.cpp clipboard.cpp document.cpp drawn_kinds.cpp
        effect_kinds.cpp form.cpp grid_file.cpp grids.cpp history.cpp json.cpp kinds.cpp load.cpp materials.cpp
        model_entry.cpp open_level.cpp outdoor_kinds.cpp painter.cpp placement.cpp problems.cpp reference.cpp scope.cpp
        source.cpp stage.cpp storage.cpp
    PUBLIC gloam_builtin
    PRIVATE gloam_io nlohmann_json::nlohmann_json PkgConfig::zstd)

# Built-in materials are cached under a digest of the code that paints and stores them, and of its compiler.
set(painting_code
    include/gloam/material.h include/gloam/procedural.h include/gloam/texture.h src/builtin/building.cpp
    src/builtin/ground.cpp src/builtin/noise.cpp src/builtin/painting.cpp src/level/builtins.cpp src/level/painter.cpp
    src/scene/decal_marks.cpp src/scene/material_state.h)
list(TRANSFORM painting_code PREPEND ${PROJECT_SOURCE_DIR}/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${painting_code})
set(painting "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_FLAGS}")
foreach(file ${painting_code})
    file(READ ${file} text)
    string(SHA256 painting "${painting}${text}")
endforeach()
file(CONFIGURE OUTPUT generated/painting_digest.h CONTENT [[
#pragma once

namespace gloam::level {
inline constexpr char painting_digest[] = "@painting@";
}
]] @ONLY)
target_include_directories(gloam_level SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
