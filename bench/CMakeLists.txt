add_library(gloam_bench STATIC characters.cpp cloth.cpp forest.cpp island.cpp level.cpp measure.cpp meshes.cpp
    particles.cpp scenes.cpp terrain.cpp)
target_include_directories(gloam_bench PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gloam_bench PUBLIC gloam::gloam PRIVATE gloam_demo)
gloam_warnings(gloam_bench)
