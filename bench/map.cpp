#include "map.hpp"

#include "graze/graze.hpp"
#include "graze/io/model.hpp"

namespace bench {
namespace {

using graze::Vec3;
using workloads::detail::Random;

class Surveyor {
public:
    explicit Surveyor(const workloads::Level& map)
        : mesh{graze::mesh(std::vector<Vec3>(map.vertices.begin(), map.vertices.end()), map.triangles)}, map_(map) {
        for (std::uint32_t triangle = 0; triangle < map.triangles.size(); ++triangle)
            if (const Vec3 front = front_of(triangle); front.y > 0.7 * length(front)) floors_.push_back(triangle);
    }

    bool is_front(std::uint32_t triangle, Vec3 normal) const { return dot(front_of(triangle), normal) > 0; }

    // Every floor triangle is as likely, so queries gather where the detail is, as players do.
    Vec3 above_a_floor(Random& random, double low, double high) const {
        const std::uint32_t triangle = floors_[random.index(floors_.size())];
        const auto u = float(std::sqrt(random.real(0, 1))), v = float(random.real(0, 1));
        return corner(triangle, 0) * (1 - u) + corner(triangle, 1) * (u * (1 - v)) + corner(triangle, 2) * (u * v) +
               Vec3{0, float(random.real(low, high)), 0};
    }

    // `propose` fills in a query, and returns whether it will do.
    template <class Propose>
    Rays collect(std::size_t count, Propose propose) const {
        Rays queries;
        for (std::size_t tries = 0; !floors_.empty() && queries.size() < count && tries < 20 * count; ++tries)
            if (workloads::Ray query{}; propose(query)) queries.push_back(query);
        return queries;
    }

    const graze::Placed3 mesh;

private:
    Vec3 corner(std::uint32_t triangle, int index) const { return map_.vertices[map_.triangles[triangle][index]]; }
    Vec3 front_of(std::uint32_t triangle) const {
        const Vec3 a = corner(triangle, 1) - corner(triangle, 0), b = corner(triangle, 2) - corner(triangle, 0);
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }

    const workloads::Level& map_;
    std::vector<std::uint32_t> floors_;
};

}  // namespace

graze::io::Loaded<workloads::Level> read_map(const std::string& file, double unit) {
    const auto model = graze::io::read_model(file);
    if (!model) return graze::io::Failure{model.error()};
    workloads::Level map{{}, model->triangles, {}, 0};
    for (const Vec3& vertex : model->vertices) map.vertices.push_back(vertex * float(1 / unit));
    if (map_sweeps(map, 100).empty())
        return graze::io::Failure{file + ": no floor has room for a person; is Y up, and is --map-unit right?"};
    return map;
}

Rays map_rays(const workloads::Level& map, std::size_t count) {
    const Surveyor surveyor(map);
    Random random{15};
    return surveyor.collect(count, [&](workloads::Ray& ray) {
        ray = {surveyor.above_a_floor(random, 0.5, 2), workloads::detail::scaled(random.direction<3>(), 1), 200};
        const auto hit = graze::raycast({ray.origin, ray.direction, ray.length}, surveyor.mesh);
        return !hit || surveyor.is_front(hit->element, hit->normal);
    });
}

Rays map_sweeps(const workloads::Level& map, std::size_t count) {
    const Surveyor surveyor(map);
    const graze::Shape3 shape =
        graze::capsule(workloads::person.radius, 2 * (workloads::person.half.y + workloads::person.radius));
    Random random{16};
    return surveyor.collect(count, [&](workloads::Ray& move) {
        const auto heading = random.direction<2>();
        const double down = random.real(0, 0.5), flat = std::sqrt(1 - down * down);
        move = {surveyor.above_a_floor(random, 1.1, 1.9),
                workloads::detail::vec(heading[0] * flat, -down, heading[1] * flat), float(random.real(0.5, 5))};
        const graze::Placed3 person{shape, move.origin};
        if (graze::contact(person, surveyor.mesh, 0.05f)) return false;
        const auto hit = graze::sweep(person, Vec3(move.direction) * move.length, surveyor.mesh);
        return !hit || surveyor.is_front(hit->element, hit->normal);
    });
}

}  // namespace bench
