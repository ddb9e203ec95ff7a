#include <embree3/rtcore.h>

#include "engine.hpp"

namespace bench {
namespace {

using workloads::Kind;
using workloads::Vec3;

class Scene {
public:
    Scene(RTCSceneFlags flags, RTCBuildQuality quality) {
        rtcSetSceneFlags(scene_, flags);
        rtcSetSceneBuildQuality(scene_, quality);
    }

    template <class Vertex, class Index>
    void add(RTCGeometryType type, const std::vector<Vertex>& vertices, const std::vector<Index>& indices) {
        RTCGeometry geometry = rtcNewGeometry(device_, type);
        fill(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT, vertices);
        if (!indices.empty()) fill(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT, indices);
        rtcCommitGeometry(geometry);
        if (!vertices.empty()) rtcAttachGeometry(scene_, geometry);
    }

    Run cast(const Rays& rays) {
        rtcCommitScene(scene_);
        return for_each(rays, [scene = scene_](const workloads::Ray& ray, Tally& tally) {
            RTCIntersectContext context;
            rtcInitIntersectContext(&context);
            RTCRayHit query = query_of(ray);
            rtcIntersect1(scene, &context, &query);
            if (query.hit.geomID != RTC_INVALID_GEOMETRY_ID) tally.add_hit(query.ray.tfar);
        });
    }

    // Each call spends its rays, so they are written anew.
    Run cast_as_stream(const Rays& rays) {
        rtcCommitScene(scene_);
        return [&rays, scene = scene_, queries = std::vector<RTCRayHit>(rays.size())]() mutable {
            RTCIntersectContext context;
            rtcInitIntersectContext(&context);
            std::transform(rays.begin(), rays.end(), queries.begin(), query_of);
            rtcIntersect1M(scene, &context, queries.data(), static_cast<unsigned>(queries.size()), sizeof(RTCRayHit));
            Tally tally;
            for (const RTCRayHit& query : queries)
                if (query.hit.geomID != RTC_INVALID_GEOMETRY_ID) tally.add_hit(query.ray.tfar);
            return tally;
        };
    }

private:
    static RTCRayHit query_of(const workloads::Ray& ray) {
        const auto& [origin, direction, length] = ray;
        RTCRayHit query;
        query.ray = {origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, length, ~0U, 0, 0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        return query;
    }

    // The formats of two, three and four words follow that of one.
    template <class T>
    static void fill(RTCGeometry geometry, RTCBufferType type, RTCFormat one_word, const std::vector<T>& values) {
        constexpr std::size_t word = 4;
        const auto format = static_cast<RTCFormat>(one_word + sizeof(T) / word - 1);
        void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), values.size());
        std::copy(values.begin(), values.end(), static_cast<T*>(buffer));
    }

    RTCDevice device_ = rtcNewDevice("threads=1");
    RTCScene scene_ = rtcNewScene(device_);
};

template <RTCSceneFlags Flags, RTCBuildQuality Quality>
Run mesh_rays(const workloads::Level& level, const Rays& rays) {
    Scene scene(Flags, Quality);
    scene.add(RTC_GEOMETRY_TYPE_TRIANGLE, level.vertices, level.triangles);
    return scene.cast(rays);
}

Vec3 place(const workloads::Pose& pose, Vec3 v) {
    const auto [x, y, z, w] = pose.rotation;
    const Vec3 t{2 * (y * v.z - z * v.y), 2 * (z * v.x - x * v.z), 2 * (x * v.y - y * v.x)};
    return {pose.position.x + (v.x + w * t.x + y * t.z - z * t.y),
            pose.position.y + (v.y + w * t.y + z * t.x - x * t.z),
            pose.position.z + (v.z + w * t.z + x * t.y - y * t.x)};
}

Scene scene_of(const workloads::Scene3d& swarm, RTCBuildQuality quality) {
    struct Ball {
        Vec3 center;
        float radius;
    };
    using Quad = std::array<unsigned, 4>;
    constexpr Quad faces[] = {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}};
    std::vector<Ball> spheres, capsule_ends;
    std::vector<unsigned> capsules;
    std::vector<Vec3> corners;
    std::vector<Quad> quads;
    for (const workloads::Body& body : swarm.bodies) {
        const auto [x, y, z] = body.shape.half;
        if (body.shape.kind == Kind::sphere) {
            spheres.push_back({body.pose.position, body.shape.radius});
        } else if (body.shape.kind == Kind::capsule) {
            capsules.push_back(static_cast<unsigned>(capsule_ends.size()));
            for (const float end : {-y, y}) capsule_ends.push_back({place(body.pose, {0, end, 0}), body.shape.radius});
        } else {
            const auto first = static_cast<unsigned>(corners.size());
            for (const auto& [a, b, c, d] : faces) quads.push_back({first + a, first + b, first + c, first + d});
            for (int i = 0; i < 8; ++i)
                corners.push_back(place(body.pose, {i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z}));
        }
    }
    Scene scene(RTC_SCENE_FLAG_NONE, quality);
    scene.add(RTC_GEOMETRY_TYPE_SPHERE_POINT, spheres, std::vector<unsigned>());
    scene.add(RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE, capsule_ends, capsules);
    scene.add(RTC_GEOMETRY_TYPE_QUAD, corners, quads);
    return scene;
}

template <RTCBuildQuality Quality>
Engine at_quality(std::string_view name, std::string_view driven) {
    return {.name = name,
            .driven = driven,
            .mesh_rays = mesh_rays<RTC_SCENE_FLAG_NONE, Quality>,
            .world_rays = [](const workloads::Scene3d& swarm,
                             const Rays& rays) { return scene_of(swarm, Quality).cast(rays); },
            .ray_batch = [](const workloads::Scene3d& swarm, const Rays& rays,
                            Threads) { return scene_of(swarm, Quality).cast_as_stream(rays); }};
}

}  // namespace

std::vector<Engine> embree_engines() {
    return {at_quality<RTC_BUILD_QUALITY_MEDIUM>("embree", "raw"),
            at_quality<RTC_BUILD_QUALITY_HIGH>("embree-high", "raw, at high build quality"),
            {.name = "embree-robust",
             .driven = "raw, in robust mode",
             .mesh_rays = mesh_rays<RTC_SCENE_FLAG_ROBUST, RTC_BUILD_QUALITY_MEDIUM>}};
}

}  // namespace bench
