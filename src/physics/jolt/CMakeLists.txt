find_package(Jolt REQUIRED)

# The package is a distribution build, but its definitions would follow this project's build type.
get_target_property(defines Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>" "" defines "${defines}")
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${defines};JPH_NO_DEBUG")

# Jolt runs AVX instructions as it loads, so no program links it. This module is loaded once the processor is known to
# be fit, which also keeps the inline functions that are compiled here from the rest of the program.
add_library(gloam_jolt MODULE bodies.cpp capsule.cpp contacts.cpp joints.cpp queries.cpp shapes.cpp walker.cpp
    world.cpp)
set_target_properties(gloam_jolt PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
# It may use only what the layers define in their headers.
set(layers ${PROJECT_BINARY_DIR}/layers)
target_include_directories(gloam_jolt PRIVATE ${layers}/core ${layers}/scene ${layers}/physics)
target_link_libraries(gloam_jolt PRIVATE gloam_headers Jolt::Jolt)
target_link_options(gloam_jolt PRIVATE LINKER:--no-undefined)
# Jolt has no run-time type information.
target_compile_options(gloam_jolt PRIVATE -fno-sanitize=vptr)
gloam_warnings(gloam_jolt)
