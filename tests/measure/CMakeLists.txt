# These measure, and are no tests. They need the tests' helpers and the layers' own headers, so they are not in bench/.
find_package(imgui REQUIRED)
find_package(nlohmann_json REQUIRED)

foreach(program editor_bench navigation_bench wander)
    add_executable(${program} ${program}.cpp)
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    gloam_warnings(${program})
endforeach()
target_link_libraries(editor_bench PRIVATE gloam_internals gloam_render imgui::imgui nlohmann_json::nlohmann_json)
target_link_libraries(navigation_bench PRIVATE navigation_roaming)
target_link_libraries(wander PRIVATE physics_wandering)
