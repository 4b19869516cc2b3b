#pragma once

// Small files in each format. Each holds the triangle (0, 0, 0), (1, 0, 0), (0, 2, 0), in metres with +Y up.

#include <glm/vec3.hpp>

#include <array>
#include <bit>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::test {

inline const std::vector<glm::dvec3> triangle{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}};

extern const std::string obj_triangle; ///< Uses the material "paint" of paint.mtl.
extern const std::string ply_triangle;
extern const std::string stl_triangle;
std::string binary_ply_triangle(std::endian order, float first_x = 0);
std::string binary_stl_triangle();

/// A Collada file in centimetres with +Z up. `libraries` add to the geometry "shape", and `nodes` are the scene.
std::string collada(std::string_view libraries = "",
                    std::string_view nodes = R"(<node id="n" name="Shape"><instance_geometry url="#shape"/></node>)");
/// A Collada source of `count` elements. `type` is float, float4x4, Name or IDREF.
std::string collada_source(std::string_view id, std::string_view type, int count, std::string_view values);
/// The triangle, whose top follows the joint "Tip". That lies 1 m up, and turns about the front axis in a second.
std::string collada_rig();

/// Writes a text FBX file, in centimetres unless `settings` say otherwise. Objects go by the ids returned; 0 is the
/// scene.
class Fbx {
public:
    static std::string vector(std::string_view name, std::string_view xyz);
    static std::string number(std::string_view name, std::string_view value);
    static std::string whole(std::string_view name, int value);
    static std::string array(std::string_view name, std::string_view values);

    int add(std::string_view kind, std::string_view name, std::string_view subtype, std::string_view properties = "",
            std::string_view body = "");
    void connect(int child, int parent, std::string_view property = "");

    int add_node(std::string_view name, int parent, std::string_view properties = "");
    /// Returns the geometry.
    int add_triangle(int node, std::string_view layers = "", std::string_view vertices = "0,0,0,100,0,0,0,200,0");
    /// Binds vertices to a bone that lies at `place` in the bind pose.
    void add_cluster(int skin, int bone, std::string_view place, std::string_view vertices, std::string_view weights);
    /// Returns the layer of a clip that runs over these seconds.
    int add_clip(std::string_view name, int start, int stop);
    void add_curve(int layer, int target, std::string_view property, std::string_view component,
                   const std::vector<int>& seconds, std::string_view values);

    [[nodiscard]] std::string text() const;

    std::string settings;

private:
    std::string objects_;
    std::string connections_;
    int last_id_ = 0;
};

/// The triangle on a node 1 m along X. Its top follows the bone "Tip", 1 m up, which turns a right angle in a second.
Fbx fbx_rig(bool with_mesh = true);

} // namespace gloam::test
