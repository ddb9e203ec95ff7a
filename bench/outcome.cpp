#include "outcome.hpp"

namespace bench {
namespace {

struct Ball {
    workloads::Vec3 centre;
    double radius;

    double left() const { return centre.x - radius; }
    double right() const { return centre.x + radius; }
};

// False for a NaN.
bool is_in_bounds(workloads::Vec3 at, const workloads::Simulation& scene) {
    const workloads::Vec3 low = scene.low, high = scene.high;
    return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y && at.z >= low.z && at.z <= high.z;
}

void measure_overlap(std::vector<Ball>& balls, Outcome& outcome) {
    std::sort(balls.begin(), balls.end(), [](const Ball& a, const Ball& b) { return a.left() < b.left(); });
    Tally overlaps;
    for (auto a = balls.begin(); a != balls.end(); ++a) {
        for (auto b = a + 1; b != balls.end() && b->left() < a->right(); ++b) {
            const double x = a->centre.x - b->centre.x, y = a->centre.y - b->centre.y, z = a->centre.z - b->centre.z;
            const double depth = a->radius + b->radius - std::sqrt(x * x + y * y + z * z);
            overlaps.add_depth(depth);
            outcome.deepest_overlap = std::max(outcome.deepest_overlap, depth);
        }
    }
    if (overlaps.count > 0) outcome.mean_overlap = overlaps.sum / static_cast<double>(overlaps.count);
}

}  // namespace

Points starting_centres(const workloads::Simulation& scene) {
    Points centres;
    for (const workloads::Item& item : scene.items)
        if (item.moved == workloads::Moved::by_contacts) centres.push_back(item.position);
    return centres;
}

Outcome outcome_of(const workloads::Simulation& scene, const Points& centres) {
    Outcome outcome;
    std::vector<Ball> balls;
    double heights = 0;
    auto next = centres.begin();
    for (const workloads::Item& item : scene.items) {
        if (item.moved != workloads::Moved::by_contacts) continue;
        const workloads::Vec3 at = *next++;
        if (!is_in_bounds(at, scene)) {
            ++outcome.escapes;
            continue;
        }
        ++outcome.inside;
        heights += at.y - scene.low.y;
        if (item.shape.kind == workloads::Kind::sphere) balls.push_back({at, item.shape.radius});
    }
    if (outcome.inside > 0) outcome.mean_height = heights / static_cast<double>(outcome.inside);
    measure_overlap(balls, outcome);
    return outcome;
}

// Solvers differ by less than a quarter. The mean of a few bodies is largely chance, so it is allowed more.
bool heights_agree(const Outcome& a, const Outcome& b) {
    const double share = std::max(0.25, 2 / std::sqrt(static_cast<double>(a.inside + a.escapes)));
    return std::abs(a.mean_height - b.mean_height) <= share * std::max(a.mean_height, b.mean_height);
}

}  // namespace bench
