# A user's project. It is no part of Gloam's build: the scripts beside it configure it.
cmake_minimum_required(VERSION 3.20)
project(outside LANGUAGES CXX)

if(GLOAM_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(gloam GIT_REPOSITORY ${GLOAM_GIT_URL} GIT_TAG ${GLOAM_GIT_TAG})
    FetchContent_MakeAvailable(gloam)
    set(examples ${gloam_SOURCE_DIR}/examples)
else()
    find_package(gloam 0.1 REQUIRED)
    set(examples ${gloam_DIR}/../../../examples)
endif()

add_executable(hello ${examples}/hello.cpp)
target_link_libraries(hello PRIVATE gloam::gloam)

add_executable(own_game own_game.cpp)
target_link_libraries(own_game PRIVATE gloam::gloam)
