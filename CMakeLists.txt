cmake_minimum_required(VERSION 3.28)
project(gloam VERSION 0.1.0 LANGUAGES CXX)

option(GLOAM_BUILD_PROGRAMS "Build the gloam program and the examples" ${PROJECT_IS_TOP_LEVEL})
option(GLOAM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/shaders.cmake)
include(cmake/targets.cmake)

# A layer may use only the layers before it.
foreach(layer core scene io animation physics navigation audio gpu graph render platform ui api builtin level script editor export)
    add_subdirectory(src/${layer})
endforeach()

if(GLOAM_BUILD_PROGRAMS)
    foreach(folder demo bench apps examples)
        add_subdirectory(${folder})
    endforeach()
endif()

if(GLOAM_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
