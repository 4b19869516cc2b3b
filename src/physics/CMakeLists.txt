add_subdirectory(jolt)

gloam_layer(physics
    SOURCES
        actors.cpp components.cpp floating.cpp links.cpp loader.cpp motion.cpp outlines.cpp placement.cpp
        simulation.cpp wireframe.cpp
    PUBLIC gloam_scene
    PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(gloam_physics gloam_jolt)
target_compile_definitions(gloam_physics PRIVATE GLOAM_JOLT_MODULE="$<TARGET_FILE_NAME:gloam_jolt>")
# For the programs of other projects, which are not built beside the module.
target_link_options(gloam_physics INTERFACE "LINKER:-rpath,$<TARGET_FILE_DIR:gloam_jolt>")
