# The scenes share one program, since each link of the library takes seconds.
add_library(example_scenes STATIC
    scenes/animation.cpp scenes/cloth.cpp scenes/extensions.cpp scenes/lighting.cpp scenes/navigation.cpp
    scenes/particles.cpp scenes/physics.cpp scenes/surfaces.cpp scenes/terrain.cpp scenes/water.cpp)
target_compile_definitions(example_scenes PUBLIC GLOAM_EXAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(example_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(example_scenes PUBLIC gloam::gloam)
gloam_warnings(example_scenes)

foreach(example hello play ship sound still third_person tour)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE gloam::gloam)
    gloam_warnings(${example})
endforeach()
target_link_libraries(tour PRIVATE example_scenes)
