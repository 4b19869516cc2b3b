add_library(navigation_roaming STATIC roaming.cpp)
target_include_directories(navigation_roaming PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(navigation_roaming PUBLIC gloam_script)
gloam_warnings(navigation_roaming)

gloam_test(navigation
    SOURCES agents_test.cpp scripts_test.cpp surface_test.cpp ../script/playing.cpp
    LIBRARIES navigation_roaming)
set(GLOAM_ASSETS ${PROJECT_SOURCE_DIR}/../shared/assets CACHE PATH "Sample scenes; tests skip those that it lacks")
target_compile_definitions(navigation_tests PRIVATE GLOAM_ASSETS="${GLOAM_ASSETS}")
