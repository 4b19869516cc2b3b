#include "assimp/samples.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

namespace gloam::test {
namespace {

constexpr std::int64_t fbx_ticks_per_second = 46'186'158'000;

template <class Value>
std::string bytes_of(std::initializer_list<Value> values, std::endian order = std::endian::little) {
    std::string result;
    for (const Value value : values) {
        auto bytes = std::bit_cast<std::array<char, sizeof(Value)>>(value);
        if (order != std::endian::native) {
            std::ranges::reverse(bytes);
        }
        result.append(bytes.data(), bytes.size());
    }
    return result;
}

} // namespace

const std::string obj_triangle = R"(mtllib paint.mtl
o Shape
v 0 0 0
v 1 0 0
v 0 2 0
vt 0 0
vt 1 0
vt 0 1
vn 0 0 1
usemtl paint
f 1/1/1 2/2/1 3/3/1
)";

const std::string ply_triangle = R"(ply
format ascii 1.0
comment a triangle
element vertex 3
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face 1
property list uchar int vertex_indices
end_header
0 0 0 255 128 0
1 0 0 255 128 0
0 2 0 255 128 0
3 0 1 2
)";

const std::string stl_triangle = R"(solid Shape
  facet normal 0 0 1
    outer loop
      vertex 0 0 0
      vertex 1 0 0
      vertex 0 2 0
    endloop
  endfacet
endsolid Shape
)";

std::string binary_ply_triangle(std::endian order, float first_x) {
    return fmt::format("ply\nformat binary_{}_endian 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                       "property float z\nelement face 1\nproperty list int int vertex_indices\nend_header\n",
                       order == std::endian::big ? "big" : "little") +
           bytes_of<float>({first_x, 0, 0, 1, 0, 0, 0, 2, 0}, order) + bytes_of<std::int32_t>({3, 0, 1, 2}, order);
}

std::string binary_stl_triangle() {
    return fmt::format("{:80}", "solid, though binary") + bytes_of<std::uint32_t>({1}) +
           bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2, 0}) + bytes_of<std::uint16_t>({0});
}

std::string collada_source(std::string_view id, std::string_view type, int count, std::string_view values) {
    const auto total = std::ranges::count(values, ' ') + 1;
    const std::string parameters =
        type == "float" && total == 3 * count
            ? R"(<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>)"
            : fmt::format(R"(<param name="VALUE" type="{}"/>)", type);
    return fmt::format(R"(<source id="{0}"><{1}_array id="{0}-data" count="{2}">{3}</{1}_array><technique_common>
<accessor source="#{0}-data" count="{4}" stride="{5}">{6}</accessor></technique_common></source>
)",
                       id, type == "float4x4" ? "float" : type, total, values, count, total / count, parameters);
}

std::string collada(std::string_view libraries, std::string_view nodes) {
    return fmt::format(R"(<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit name="centimeter" meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="shape" name="shape"><mesh>
{}<vertices id="corners"><input semantic="POSITION" source="#places"/></vertices>
<triangles count="1" material="surface"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
{}
<library_visual_scenes><visual_scene id="stage">{}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#stage"/></scene>
</COLLADA>
)",
                       collada_source("places", "float", 3, "0 0 0 100 0 0 0 0 200"), libraries, nodes);
}

std::string collada_rig() {
    return collada(
        R"(<library_controllers><controller id="rig"><skin source="#shape">)" +
            collada_source("joints", "Name", 2, "base tip") +
            collada_source("binds", "float4x4", 2,
                           "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 0 0 0 1 -100 0 0 0 1") +
            collada_source("weights", "float", 1, "1") + R"(
<joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
<vertex_weights count="3"><input semantic="JOINT" source="#joints" offset="0"/>
<input semantic="WEIGHT" source="#weights" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 1 0</v></vertex_weights>
</skin></controller></library_controllers><library_animations><animation id="bend" name="Bend">)" +
            collada_source("times", "float", 2, "0 1") + collada_source("angles", "float", 2, "0 90") + R"(
<sampler id="curve"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#angles"/></sampler>
<channel source="#curve" target="Rig_Tip/turn.ANGLE"/></animation></library_animations>)",
        R"(<node id="Rig_Base" sid="base" name="Base" type="JOINT"><node id="Rig_Tip" sid="tip" name="Tip" type="JOINT">
<translate>0 0 100</translate><rotate sid="turn">0 -1 0 0</rotate></node></node>
<node id="n" name="Shape"><instance_controller url="#rig"><skeleton>#Rig_Base</skeleton></instance_controller></node>)");
}

std::string Fbx::vector(std::string_view name, std::string_view xyz) {
    return fmt::format("P: \"{}\", \"Vector3D\", \"\", \"A\",{}\n", name, xyz);
}

std::string Fbx::number(std::string_view name, std::string_view value) {
    return fmt::format("P: \"{}\", \"double\", \"\", \"A\",{}\n", name, value);
}

std::string Fbx::whole(std::string_view name, int value) {
    return fmt::format("P: \"{}\", \"int\", \"\", \"\",{}\n", name, value);
}

std::string Fbx::array(std::string_view name, std::string_view values) {
    return fmt::format("{}: *{} {{\na: {}\n}}\n", name, std::ranges::count(values, ',') + 1, values);
}

int Fbx::add(std::string_view kind, std::string_view name, std::string_view subtype, std::string_view properties,
             std::string_view body) {
    objects_ += fmt::format("{}: {}, \"{}::{}\", \"{}\" {{\nProperties70:  {{\n{}}}\n{}}}\n", kind, ++last_id_,
                            kind == "AnimationStack" ? "AnimStack" : kind, name, subtype, properties, body);
    return last_id_;
}

void Fbx::connect(int child, int parent, std::string_view property) {
    connections_ += property.empty() ? fmt::format("C: \"OO\",{},{}\n", child, parent)
                                     : fmt::format("C: \"OP\",{},{}, \"{}\"\n", child, parent, property);
}

int Fbx::add_node(std::string_view name, int parent, std::string_view properties) {
    const int node = add("Model", name, "Null", properties);
    connect(node, parent);
    return node;
}

int Fbx::add_triangle(int node, std::string_view layers, std::string_view vertices) {
    const int geometry = add("Geometry", "Shape", "Mesh", "",
                             array("Vertices", vertices) + array("PolygonVertexIndex", "0,1,-3") + std::string(layers));
    connect(geometry, node);
    return geometry;
}

void Fbx::add_cluster(int skin, int bone, std::string_view place, std::string_view vertices, std::string_view weights) {
    const int cluster = add("Deformer", "", "Cluster", "",
                            array("Indexes", vertices) + array("Weights", weights) +
                                array("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1") +
                                array("TransformLink", fmt::format("1,0,0,0,0,1,0,0,0,0,1,0,{},1", place)));
    connect(cluster, skin);
    connect(bone, cluster);
}

int Fbx::add_clip(std::string_view name, int start, int stop) {
    const int stack =
        add("AnimationStack", name, "",
            fmt::format("P: \"LocalStart\", \"KTime\", \"\", \"\",{}\nP: \"LocalStop\", \"KTime\", \"\", \"\",{}\n",
                        start * fbx_ticks_per_second, stop * fbx_ticks_per_second));
    const int layer = add("AnimationLayer", "Base", "");
    connect(layer, stack);
    return layer;
}

void Fbx::add_curve(int layer, int target, std::string_view property, std::string_view component,
                    const std::vector<int>& seconds, std::string_view values) {
    std::string times;
    for (const int second : seconds) {
        times += fmt::format("{}{}", times.empty() ? "" : ",", second * fbx_ticks_per_second);
    }
    const int group = add("AnimationCurveNode", "", "");
    connect(group, layer);
    connect(group, target, property);
    connect(add("AnimationCurve", "", "", "", array("KeyTime", times) + array("KeyValueFloat", values)), group,
            fmt::format("d|{}", component));
}

std::string Fbx::text() const {
    return fmt::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension:  {{\nFBXVersion: 7400\n}}\n"
        "GlobalSettings:  {{\nProperties70:  {{\n{}{}}}\n}}\nObjects:  {{\n{}}}\nConnections:  {{\n{}}}\n",
        whole("TimeMode", 11), settings, objects_, connections_);
}

Fbx fbx_rig(bool with_mesh) {
    Fbx fbx;
    const int base = fbx.add_node("Base", 0, Fbx::vector("Lcl Translation", "100,0,0"));
    // Joints from Maya and Mixamo have a pre-rotation.
    const int tip = fbx.add_node("Tip", base,
                                 Fbx::vector("Lcl Translation", "0,100,0") + Fbx::vector("PreRotation", "0,0,30") +
                                     Fbx::vector("Lcl Rotation", "0,0,-30"));
    fbx.add_curve(fbx.add_clip("Bend", 1, 2), tip, "Lcl Rotation", "Z", {1, 2}, "-30,60");
    if (with_mesh) {
        const int skin = fbx.add("Deformer", "", "Skin");
        fbx.connect(skin, fbx.add_triangle(fbx.add_node("Shape", 0, Fbx::vector("Lcl Translation", "100,0,0"))));
        fbx.add_cluster(skin, base, "100,0,0", "0,1", "1,1");
        fbx.add_cluster(skin, tip, "100,100,0", "2", "1");
    }
    return fbx;
}

} // namespace gloam::test
