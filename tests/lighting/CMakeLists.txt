if(UNIX)
    set(score ${PROJECT_SOURCE_DIR}/lighting/score.sh)
    add_test(NAME lighting_scorer COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/score_test.sh ${score})
    add_test(NAME lighting
        COMMAND bash ${score} --frames 2 --size 256x144 traced cornell leak_lit leak -- $<TARGET_FILE:gloam_program>)
    set(cache ${CMAKE_CURRENT_BINARY_DIR}/cache)
    set_tests_properties(lighting PROPERTIES
        ENVIRONMENT "XDG_CACHE_HOME=${cache};MESA_SHADER_CACHE_DIR=${cache}/driver")
endif()
