find_package(nlohmann_json REQUIRED)

gloam_test(export
    SOURCES assets_test.cpp pack_test.cpp
    LIBRARIES gloam_internals gloam_export nlohmann_json::nlohmann_json rapidcheck)

# The package's checks build it. This gives the lint its compile command.
add_executable(own_game EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/package/own_game.cpp)
target_link_libraries(own_game PRIVATE gloam_internals)
