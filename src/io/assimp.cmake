find_package(assimp REQUIRED)

target_sources(gloam_io PRIVATE
    assimp.cpp model.cpp
    assimp/clips.cpp assimp/isolate.cpp assimp/materials.cpp assimp/meshes.cpp assimp/names.cpp assimp/nodes.cpp assimp/normals.cpp
    assimp/parse.cpp assimp/source.cpp assimp/textures.cpp
    assimp/source/collada.cpp assimp/source/fbx.cpp assimp/source/obj.cpp assimp/source/ply.cpp assimp/source/stl.cpp)
target_link_libraries(gloam_io PRIVATE assimp::assimp)
