gloam_test(assimp
    SOURCES collada_test.cpp faults_test.cpp fbx_test.cpp importing.cpp mesh_formats_test.cpp samples.cpp
    LIBRARIES gloam_io)
