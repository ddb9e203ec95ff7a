// How much faster a baked level loads than it builds: the benchmark's own level, and each level file that is named.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <span>

#include "graze/bake.hpp"
#include "graze/io/level.hpp"
#include "shape/mesh.hpp"
#include "workloads.hpp"

namespace {

using namespace graze;

struct Soup {
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
    std::vector<std::uint32_t> materials;
};

void require(bool condition, std::string_view cause) {
    if (condition) return;
    fmt::print(stderr, "graze-loading: {}\n", cause);
    std::exit(2);
}

// The median, in milliseconds. What `make` returns is freed outside the time.
template <class Make>
double time_of(const Make& make) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    for (double total = 0; times.size() < 5 || (total < 200 && times.size() < 101); total += times.back()) {
        const auto start = Clock::now();
        const auto made = make();
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

// Each mesh once, with its vertices shared as an importer would have them.
std::vector<Soup> soups_of(const Level3& level) {
    std::vector<Soup> soups;
    std::vector<const detail::MeshGeometry*> seen;
    for (const LevelBody<3>& body : level.bodies) {
        if (body.def.shape.kind() != ShapeKind::mesh) continue;
        const auto& geometry = detail::geometry_of<detail::MeshGeometry>(body.def.shape);
        if (std::find(seen.begin(), seen.end(), &geometry) != seen.end()) continue;
        seen.push_back(&geometry);
        Soup& soup = soups.emplace_back(Soup{
            {}, std::vector<Triangle>(geometry.tree.size()), {geometry.materials.begin(), geometry.materials.end()}});
        std::map<std::array<float, 3>, std::uint32_t> numbers;
        geometry.tree.overlap(geometry.tree.bounds(), [&](const detail::TreeTriangle& triangle) {
            for (int i = 0; i < 3; ++i) {
                const Vec3 v = triangle.corner[i];
                const auto [entry, is_new] = numbers.try_emplace({v.x, v.y, v.z}, numbers.size());
                if (is_new) soup.vertices.push_back(v);
                soup.triangles[triangle.index][i] = entry->second;
            }
            return true;
        });
    }
    return soups;
}

std::vector<Shape3> build(const std::vector<Soup>& soups) {
    std::vector<Shape3> shapes;
    shapes.reserve(soups.size());
    for (const Soup& soup : soups) shapes.push_back(mesh(soup.vertices, soup.triangles, {.materials = soup.materials}));
    return shapes;
}

template <int D>
void report(const std::string& name, const Level<D>& level, const std::vector<Soup>& soups, double import) {
    std::vector<std::byte> bytes;
    const Result<> baked = bake(level, bytes);
    require(static_cast<bool>(baked), baked ? "" : baked.error());
    const double load = time_of([&] {
        Level<D> loaded;
        require(static_cast<bool>(load_baked(bytes, loaded)), "the baked level does not load");
        return loaded;
    });
    const auto beside_load = [&](double time) {
        return time > 0 ? fmt::format("{:.2f} ms ({:.1f}x)", time, time / load) : "";
    };
    std::size_t triangles = 0;
    for (const Soup& soup : soups) triangles += soup.triangles.size();
    fmt::print("| {} | {} | {} | {} kB | {:.3f} ms | {} | {} |\n", name, level.bodies.size(), triangles,
               bytes.size() / 1000, load, beside_load(soups.empty() ? 0 : time_of([&] { return build(soups); })),
               beside_load(import));
}

}  // namespace

int main(int count, char** arguments) {
    fmt::print("| level | bodies | triangles | baked | load | build | import |\n|---|---|---|---|---|---|---|\n");
    const workloads::Level town = workloads::level();
    std::vector<Soup> soups{{{}, town.triangles, {}}};
    for (const auto& v : town.vertices) soups[0].vertices.emplace_back(v.x, v.y, v.z);
    Level3 one_mesh;
    one_mesh.bodies.emplace_back().def.shape = build(soups)[0];
    report("benchmark", one_mesh, soups, 0);

    for (const std::filesystem::path file : std::span(arguments, count).subspan(1)) {
        const auto level = io::read_level(file);
        require(static_cast<bool>(level), level.error());
        const double import = time_of([&] { return io::read_level(file); });
        if (const auto* solid = std::get_if<Level3>(&*level))
            report(file.filename().string(), *solid, soups_of(*solid), import);
        else
            report(file.filename().string(), std::get<Level2>(*level), {}, import);
    }
}
