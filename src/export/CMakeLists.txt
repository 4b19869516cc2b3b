find_package(nlohmann_json REQUIRED)

gloam_layer(export
    SOURCES draft.cpp elf.cpp export.cpp gather.cpp licenses.cpp literals.cpp patterns.cpp runtime.cpp stamp.cpp
        usage.cpp
    PUBLIC gloam_io
    PRIVATE gloam_script nlohmann_json::nlohmann_json)
target_compile_definitions(gloam_export
    PRIVATE GLOAM_JOLT_MODULE="$<TARGET_FILE_NAME:gloam_jolt>" GLOAM_VERSION="${PROJECT_VERSION}")

gloam_embed_text(gloam_export ROOT ${PROJECT_SOURCE_DIR} FILES LICENSE
    HEADER export/own_files.h TYPE gloam::EmbeddedFile NAME gloam::shipping::own_files)
