find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

set(includes "$<TARGET_PROPERTY:gloam_headers,INTERFACE_INCLUDE_DIRECTORIES>")
add_test(NAME docs COMMAND Python3::Interpreter -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST docs PROPERTY ENVIRONMENT
    GLOAM=$<TARGET_FILE:gloam_program>
    CXX=${CMAKE_CXX_COMPILER}
    "CPLUS_INCLUDE_PATH=$<JOIN:${includes},:>"
    XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
