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
