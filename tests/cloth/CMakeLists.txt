gloam_test(cloth
    SOURCES drawing_test.cpp motion_test.cpp tailor.cpp ../render/stage.cpp
    LIBRARIES gloam_internals gloam_animation gloam_render)
if(TARGET gloam_demo)
    target_sources(cloth_tests PRIVATE garment_test.cpp)
    target_link_libraries(cloth_tests PRIVATE gloam_demo)
endif()
