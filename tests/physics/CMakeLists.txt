add_library(physics_wandering STATIC wandering.cpp)
target_include_directories(physics_wandering PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(physics_wandering PUBLIC gloam_internals PRIVATE gloam_physics)
gloam_warnings(physics_wandering)
if(NOT MSVC)
    target_compile_options(physics_wandering PRIVATE -O2)
endif()

gloam_test(physics
    SOURCES actions_test.cpp bodies_test.cpp character_test.cpp player_test.cpp queries_test.cpp
    LIBRARIES physics_wandering gloam_platform glfw)

# The C library hides AVX2 from the process.
add_test(NAME physics_without_avx2
    COMMAND physics_tests --gtest_also_run_disabled_tests --gtest_filter=*WithoutAvx2*)
set_tests_properties(physics_without_avx2 PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2)
