gloam_test(sample
    SOURCES bot.cpp demo_test.cpp game_test.cpp
    LIBRARIES gloam_internals)
target_compile_definitions(sample_tests PRIVATE
    GLOAM_SAMPLE="${PROJECT_SOURCE_DIR}/sample" GLOAM_RECORDINGS="${CMAKE_CURRENT_BINARY_DIR}")
