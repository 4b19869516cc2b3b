if(CMAKE_HOST_LINUX)
    add_test(NAME setup COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run_test.sh ${PROJECT_SOURCE_DIR})
endif()
