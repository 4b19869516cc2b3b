# A project of its own, which build.sh configures: Debian's Filament needs Debian's compiler, not that of .env/.
cmake_minimum_required(VERSION 3.25)
project(gloam_peers LANGUAGES CXX)

set(OGRE_PREFIX "" CACHE PATH "The conda-forge environment that holds ogre-next")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The programs run from the bundle. An RPATH, unlike a RUNPATH, also serves the libraries that they open.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN/lib")
add_link_options(LINKER:--disable-new-dtags)

include(../../cmake/targets.cmake)

add_library(peers_harness STATIC harness.cpp scene.cpp)
target_link_libraries(peers_harness PRIVATE stb)

set(ogre_include ${OGRE_PREFIX}/include/OGRE-Next)
add_executable(ogre_bench ogre_bench.cpp)
# clang-tidy cannot parse Ogre's headers as C++20.
set_target_properties(ogre_bench PROPERTIES CXX_STANDARD 17)
target_include_directories(ogre_bench SYSTEM PRIVATE
    ${ogre_include} ${ogre_include}/Hlms/Common ${ogre_include}/Hlms/Pbs)
target_link_directories(ogre_bench PRIVATE ${OGRE_PREFIX}/lib)
target_link_libraries(ogre_bench PRIVATE peers_harness OgreNextMain OgreNextHlmsPbs GL)

find_package(filament 1.9 REQUIRED)
find_program(MATC matc REQUIRED)
add_custom_command(OUTPUT lit.filamat DEPENDS lit.mat
    COMMAND ${MATC} -a vulkan -p desktop -o lit.filamat ${CMAKE_CURRENT_SOURCE_DIR}/lit.mat)
add_executable(filament_bench filament_bench.cpp lit.filamat)
target_compile_definitions(filament_bench PRIVATE FILAMENT_VERSION="${filament_VERSION}")
target_link_libraries(filament_bench PRIVATE peers_harness filament::filament)

foreach(target peers_harness ogre_bench filament_bench)
    gloam_warnings(${target})
endforeach()
