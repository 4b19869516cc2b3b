find_package(nlohmann_json REQUIRED)

gloam_layer(export
    SOURCES draft.cpp elf.cpp export.cpp gather.cpp licenses.cpp literals.cpp patterns.cpp runtime.cpp stamp.cpp usage.cpp
    PUBLIC gloam_io
    PRIVATE gloam_script nlohmann_json::nlohmann_json)
target_link_libraries(gloam_editor INTERFACE $<LINK_ONLY:gloam_export>)
set_property(SOURCE runtime.cpp PROPERTY COMPILE_DEFINITIONS GLOAM_JOLT_MODULE="$<TARGET_FILE_NAME:gloam_jolt>")

file(READ ${PROJECT_SOURCE_DIR}/LICENSE license_text)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/LICENSE)
configure_file(own_license.h.in generated/export/own_license.h @ONLY)
target_include_directories(gloam_export PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
