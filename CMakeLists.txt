cmake_minimum_required(VERSION 3.28)
project(gloam VERSION 0.1.0 LANGUAGES CXX)

option(GLOAM_BUILD_PROGRAMS "Build the gloam program and the examples" ${PROJECT_IS_TOP_LEVEL})
option(GLOAM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Batches build several times faster, so a project that takes Gloam in gets them unless it has chosen.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)
endif()

include(cmake/shaders.cmake)
include(cmake/targets.cmake)

# A layer may use only the layers before it.
set(gloam_layers core scene io animation physics navigation audio gpu graph render platform ui
    api builtin level script editor export)
foreach(layer ${gloam_layers})
    add_subdirectory(src/${layer})
endforeach()

# All the layers' code, and none of their headers.
add_library(gloam_library INTERFACE)
target_link_libraries(gloam_library INTERFACE gloam_headers $<LINK_ONLY:gloam_editor> $<LINK_ONLY:gloam_export>)
add_library(gloam::gloam ALIAS gloam_library)

if(GLOAM_BUILD_PROGRAMS)
    foreach(folder demo bench apps examples)
        add_subdirectory(${folder})
    endforeach()
    if(PROJECT_IS_TOP_LEVEL)
        include(cmake/package.cmake)
    endif()
endif()

if(GLOAM_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
