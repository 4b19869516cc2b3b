#include "physics/jolt/queries.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace gloam::physics::jolt {
namespace {

using Leaves = JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector>;

Found<Hit> found(const Record& record, const JPH::SubShapeID& id, const Hit& hit) {
    return {hit, record.entity, record.part(id).entity};
}

std::vector<Triangle> triangles_of(Leaves& leaves, const JPH::AABox& box, const Origin& origin) {
    std::ranges::stable_sort(leaves.mHits, {},
                             [](const JPH::TransformedShape& leaf) { return leaf.mBodyID.GetIndex(); });
    constexpr int batch = 256;
    std::array<JPH::Float3, std::size_t{3} * batch> corners{};
    std::vector<Triangle> triangles;
    for (const JPH::TransformedShape& leaf : leaves.mHits) {
        JPH::Shape::GetTrianglesContext context{};
        leaf.GetTrianglesStart(context, box, JPH::Vec3::sZero());
        while (const int count = leaf.GetTrianglesNext(context, batch, corners.data())) {
            for (int first = 0; first < 3 * count; first += 3) {
                const auto corner = [&](int index) { return origin.outward(JPH::Vec3(corners[first + index])); };
                triangles.push_back({corner(0), corner(1), corner(2)});
            }
        }
    }
    return triangles;
}

} // namespace

std::optional<Found<Hit>> cast_ray(const Bodies& bodies, const glm::dvec3& from, const glm::dvec3& to,
                                   const Sight& sight) {
    const JPH::RRayCast ray(bodies.origin.inward(from), to_jolt(glm::vec3(to - from)));
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> nearest;
    bodies.query().CastRay(ray, settings, nearest, {}, {}, sight, sight);
    if (!nearest.HadHit()) {
        return std::nullopt;
    }
    const JPH::RayCastResult& hit = nearest.mHit;
    const Record& record = bodies.at(hit.mBodyID);
    const JPH::Vec3 normal =
        hit.mFraction > 0 ? record.body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction))
                          : -ray.mDirection.NormalizedOr(-JPH::Vec3::sAxisY());
    return found(record, hit.mSubShapeID2,
                 {.distance = glm::distance(from, to) * hit.mFraction,
                  .point = from + ((to - from) * double{hit.mFraction}),
                  .normal = to_glm(normal.Dot(ray.mDirection) > 0 ? -normal : normal)});
}

std::optional<Found<Hit>> cast_shape(const Bodies& bodies, const JPH::Shape& shape, const Pose& from,
                                     const glm::dvec3& to, const Sight& sight) {
    const JPH::Mat44 start = bodies.origin.inward(from);
    const auto cast =
        JPH::RShapeCast::sFromWorldTransform(&shape, JPH::Vec3::sOne(), start, to_jolt(glm::vec3(to - from.position)));
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mReturnDeepestPoint = true;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> nearest;
    bodies.query().CastShape(cast, settings, start.GetTranslation(), nearest, {}, {}, sight, sight);
    if (!nearest.HadHit()) {
        return std::nullopt;
    }
    const JPH::ShapeCastResult& hit = nearest.mHit;
    return found(bodies.at(hit.mBodyID2), hit.mSubShapeID2,
                 {.distance = glm::distance(from.position, to) * hit.mFraction,
                  .point = from.position + glm::dvec3(to_glm(hit.mContactPointOn2)),
                  .normal = to_glm(-hit.mPenetrationAxis.NormalizedOr(-JPH::Vec3::sAxisY()))});
}

std::vector<EntityId> find_overlaps(const Bodies& bodies, const JPH::Shape& shape, JPH::Mat44Arg place,
                                    const Sight& sight) {
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::ClosestHitPerBodyCollisionCollector<JPH::CollideShapeCollector> all;
    bodies.query().CollideShape(&shape, JPH::Vec3::sOne(), place.PreTranslated(shape.GetCenterOfMass()), settings,
                                place.GetTranslation(), all, {}, {}, sight, sight);
    std::set<EntityId> entities;
    for (const JPH::CollideShapeResult& hit : all.mHits) {
        entities.insert(bodies.at(hit.mBodyID2).entity);
    }
    return {entities.begin(), entities.end()};
}

std::vector<Triangle> find_triangles(const Bodies& bodies, const Bounds& box, const Sight& sight) {
    const JPH::AABox near(bodies.origin.inward(box.min), bodies.origin.inward(box.max));
    Leaves leaves;
    // This query does not tell a shape filter which body it is asking about.
    bodies.query().CollectTransformedShapes(near, leaves, {}, {}, sight);
    const auto unseen = std::ranges::remove_if(leaves.mHits, [&](const JPH::TransformedShape& leaf) {
        return !sight.sees(bodies.at(leaf.mBodyID).part(leaf.mSubShapeIDCreator.GetID()));
    });
    leaves.mHits.erase(unseen.begin(), unseen.end());
    return triangles_of(leaves, near, bodies.origin);
}

std::vector<Triangle> all_triangles(const JPH::Shape& shape) {
    const JPH::TransformedShape placed(shape.GetCenterOfMass(), JPH::Quat::sIdentity(), &shape, JPH::BodyID());
    const JPH::AABox all = placed.GetWorldSpaceBounds();
    Leaves leaves;
    placed.CollectTransformedShapes(all, leaves);
    return triangles_of(leaves, all, {glm::dvec3(0)});
}

std::optional<float> depth_below(const JPH::TransformedShape& ground, JPH::Vec3Arg point) {
    const JPH::AABox box = ground.GetWorldSpaceBounds();
    const JPH::RRayCast ray({point.GetX(), box.mMax.GetY() + 1, point.GetZ()}, {0, -box.GetSize().GetY() - 2, 0});
    JPH::RayCastResult hit;
    return ground.CastRay(ray, hit) ? std::optional((ray.GetPointOnRay(hit.mFraction) - point).GetY()) : std::nullopt;
}

} // namespace gloam::physics::jolt
