#include "graze/io/inspect.hpp"

#include <fmt/core.h>

#include "base/float_mode.hpp"
#include "io/inspect/holes.hpp"
#include "io/text/words.hpp"
#include "shape/chain.hpp"
#include "shape/compound.hpp"
#include "shape/mesh.hpp"
#include "shape/pieces.hpp"

namespace graze::io {

using namespace graze::detail;

namespace {

template <int D>
class Inspector {
public:
    explicit Inspector(const World<D>& world) : world_(world), unit_(world.unit()) {}

    Inspection<D> run() {
        for (const Body body : world_.bodies()) {
            inspection_.bodies.push_back({body});
            look_at(world_.shape(body), frame_of<D>(world_.position(body), world_.rotation(body)), 0);
            if (world_.motion(body) == Motion::character) check_height(body);
        }
        if (all_.min[0] <= all_.max[0]) inspection_.bounds = Aabb<D>{narrow(all_.min), narrow(all_.max)};
        if (level_.min[0] <= level_.max[0]) check_level();

        std::stable_sort(found_.begin(), found_.end(), [](const auto& a, const auto& b) {
            return std::pair(a.first.flaw, b.second) < std::pair(b.first.flaw, a.second);
        });
        for (auto& [warning, size] : found_) inspection_.warnings.push_back(std::move(warning));
        return std::move(inspection_);
    }

private:
    typename Inspection<D>::Item& item() { return inspection_.bodies.back(); }
    bool is_fixed() { return world_.motion(item().body) == Motion::fixed; }
    bool is_ground() { return is_fixed() && !world_.is_trigger(item().body) && world_.is_enabled(item().body); }

    void warn(Flaw flaw, Body body, const DVec<D>& place, double size, std::string message) {
        found_.push_back({{flaw, std::move(message), body, narrow(place)}, size});
    }

    void look_at(const Shape<D>& shape, const Frame<D>& frame, std::uint32_t part) {
        if (shape.kind() == ShapeKind::compound) {
            for (const Part<D>& each : geometry_of<CompoundGeometry<D>>(shape).parts)
                look_at(each.shape, frame.to_world(each.frame), part++);
            return;
        }
        if (shape.kind() == ShapeKind::plane) {
            is_endless_ = true;
            return;
        }
        all_ = all_.joined(bounds_of(shape, frame));
        if (is_fixed()) level_ = level_.joined(bounds_of(shape, frame));
        if constexpr (D == 2) {
            if (shape.kind() == ShapeKind::chain) look_at_chain(geometry_of<ChainGeometry>(shape).points, frame);
            if (shape.kind() == ShapeKind::tiles)
                for_each_piece(shape, frame, Bounds<2>::everything(), [&](auto&) { return ++item().tiles != 0; });
        } else {
            if (!is_one_piece(shape)) item().triangles += piece_count(shape);
            if (shape.kind() == ShapeKind::mesh) look_at_mesh(shape, frame, part);
        }
    }

    void look_at_chain(List<Vec2> points, const Frame<D>& frame) requires(D == 2) {
        const auto place = [&](std::size_t i) { return frame.to_world(widen(points[i])); };
        std::size_t empty = 0, first = 0;
        double total = 0, shortest = infinity;
        for (std::size_t i = 0; i + 1 < points.size(); ++i) {
            const double span = length(widen(points[i + 1]) - widen(points[i]));
            total += span;
            if (span > 0) shortest = std::min(shortest, span);
            if (span == 0 && empty++ == 0) first = i;
        }
        item().segments += points.size() - 1;
        if (empty > 0)
            warn(Flaw::degenerate, item().body, place(first), static_cast<double>(empty),
                 fmt::format("{} of no length, the first being number {}", counted(empty, "segment"), first));

        const double gap = length(widen(points.back()) - widen(points.front()));
        if (!is_ground() || gap == 0 || gap > 0.02 * total || gap > shortest / 2) return;
        warn(Flaw::hole, item().body, (place(0) + place(points.size() - 1)) * 0.5, gap,
             fmt::format("the chain's ends are {:.3g} apart; it may be meant as a loop", gap));
    }

    void look_at_mesh(const Shape<D>& shape, const Frame<D>& frame, std::uint32_t part) requires(D == 3) {
        const TriangleTree& tree = geometry_of<MeshGeometry>(shape).tree;
        const DVec3 scale = size_of<3>(ShapeAccess::data(shape));
        const bool counts_for_scale = is_fixed();
        std::size_t flat = 0;
        TreeTriangle first{};
        tree.overlap(tree.bounds(), [&](const TreeTriangle& triangle) {
            const DVec3 a = widen(triangle.corner[0]), b = widen(triangle.corner[1]), c = widen(triangle.corner[2]);
            const double longest = std::max({length(b - a), length(c - b), length(a - c)});
            // No higher than rounding could have made it.
            const double rounding =
                0x1p-23 * largest_component(highest(absolute(a), highest(absolute(b), absolute(c))));
            if (length(cross(b - a, c - a)) <= rounding * longest) {
                if (flat++ == 0 || triangle.index < first.index) first = triangle;
            } else if (counts_for_scale) {
                edge_lengths_.push_back(narrow(longest * largest_component(scale)));
            }
            return true;
        });
        if (flat > 0)
            warn(Flaw::degenerate, item().body, frame.to_world(multiply(widen(first.corner[0]), scale)),
                 static_cast<double>(flat),
                 fmt::format("{} of no area, the first being number {}", counted(flat, "triangle"), first.index));

        if (!is_ground() || has_solid_mesh(shape)) return;
        for (const auto& [is_crack, place, width, edges] : find_openings(world_, item().body, shape, frame, part))
            warn(is_crack ? Flaw::crack : Flaw::hole, item().body, place, width,
                 is_crack ? fmt::format("a crack up to {:.3g} wide, along {}", width, counted(edges, "edge"))
                          : fmt::format("a hole {:.3g} across, with {}", width, counted(edges, "edge")));
    }

    void warn_of_scale(Body body, const DVec<D>& place, const std::string& finding) {
        warn(Flaw::scale, body, place, 0,
             fmt::format("{} at {:g} {} to the metre; if that is wrong, set the unit or scale the level", finding,
                         unit_, unit_ == 1 ? "unit" : "units"));
    }

    void check_height(Body character) {
        const Bounds<D> box = widen(world_.bounds(character));
        const double metres = 2 * largest_component(box.half()) / unit_;
        if (metres < 0.2 || metres > 10)
            warn_of_scale(character, box.center(), fmt::format("the character measures {:.3g} m", metres));
    }

    void check_level() {
        const double metres = 2 * largest_component(level_.half()) / unit_;
        const auto middle = edge_lengths_.begin() + static_cast<std::ptrdiff_t>(edge_lengths_.size() / 2);
        std::nth_element(edge_lengths_.begin(), middle, edge_lengths_.end());
        const double usual_edge = edge_lengths_.size() < 500 ? 0 : *middle / unit_;
        if ((metres < 0.5 && !is_endless_) || metres > 20'000)
            warn_of_scale({}, level_.center(), fmt::format("the level is {:.5g} m across", metres));
        else if (usual_edge > 8)
            warn_of_scale(
                {}, level_.center(),
                fmt::format("the level is {:.5g} m across and its usual triangle {:.3g} m", metres, usual_edge));

        const double furthest = largest_component(highest(absolute(level_.min), absolute(level_.max)));
        if (furthest / unit_ > 16'384) {
            int exponent = 0;
            std::frexp(furthest, &exponent);
            warn(Flaw::far_out, {}, level_.center(), 0,
                 fmt::format("the level reaches {:.3g} km from the origin, where floats are {:.3g} mm apart",
                             furthest / unit_ / 1000, std::ldexp(1000, exponent - 24) / unit_));
        }
    }

    const World<D>& world_;
    double unit_;
    Inspection<D> inspection_;
    Bounds<D> all_ = Bounds<D>::empty(), level_ = Bounds<D>::empty();
    bool is_endless_ = false;
    std::vector<float> edge_lengths_;                   // the longest of each static triangle
    std::vector<std::pair<Warning<D>, double>> found_;  // with its size
};

}  // namespace

template <int D>
Inspection<D> inspect(const World<D>& world) {
    const StandardFloatMode mode;
    return Inspector<D>(world).run();
}
template Inspection<2> inspect(const World2&);
template Inspection<3> inspect(const World3&);

}  // namespace graze::io
