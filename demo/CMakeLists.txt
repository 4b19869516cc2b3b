add_library(gloam_demo STATIC
    building.cpp
    character.cpp
    cloth.cpp
    course.cpp
    courtyard.cpp
    demo.cpp
    festoons.cpp
    flagpole.cpp
    forest.cpp
    fountain.cpp
    garden.cpp
    harbour.cpp
    hills.cpp
    island.cpp
    lanterns.cpp
    materials.cpp
    meshes.cpp
    particles.cpp
    shafts.cpp
    shelter.cpp
    skirt.cpp
    sky.cpp
    terrain.cpp
    valley.cpp)
target_include_directories(gloam_demo PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gloam_demo PUBLIC gloam::gloam)
gloam_warnings(gloam_demo)
