// Every crossing of a ray, in order and with no list to sort: each search finds the next place where the ray meets a
// piece, and that starts a crossing unless the ray is already in the same part.
#include <tuple>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "collide/ray_path.hpp"
#include "collide/seams.hpp"
#include "collide/solid_mesh.hpp"

namespace graze::detail {

namespace {

template <int D>
class Crossings {
public:
    Crossings(const UnitRay<D>& ray, const ShapeAt<D>& target, FunctionRef<void(const RayCrossing<D>&)> visit)
        : ray_(ray), target_(target), path_(ray, target), visit_(visit) {}

    void run() {
        for_each_solid_mesh(target_, [&](const SolidMesh<D>& solid) {
            RayHit<D> hit;
            if (path_.starts_in_mesh(solid.at, solid.owner, hit)) report(hit, exit_from_mesh(0, solid.owner.part));
        });
        for (Place place{-1, 0}; advance(place);) {
            if (is_continued(place)) continue;
            RayHit<D> hit;
            if (!path_.find_first(place.distance, place.part, hit)) continue;
            if (place.distance == 0 && path_.start().place == RayStart::inside) hit = path_.inside_hit(hit);
            const double exit = exit_after(place);
            report(hit, exit);
            if (target_.shape.kind() != ShapeKind::compound) place.distance = max_of(exit, place.distance);
        }
    }

private:
    struct Place {
        double distance;
        std::uint32_t part;

        bool operator<(const Place& other) const {
            return std::tie(distance, part) < std::tie(other.distance, other.part);
        }
    };

    void report(const RayHit<D>& hit, double exit) const {
        const DVec<D> normal = is_within(exit, ray_.limit) ? normal_at_exit(exit, hit) : DVec<D>{};
        visit_({hit, max_of(hit.distance, narrow(min_of(exit, ray_.limit))), narrow(normal)});
    }

    // A ray leaves a convex piece where one that comes back from beyond enters it.
    DVec<D> normal_at_exit(double exit, const RayHit<D>& hit) const {
        std::optional<Convex<D>> last;
        RaySpan<D> through{};
        path_.for_each_span(exit, exit, [&](const Convex<D>& piece, const RaySpan<D>& span) {
            if (piece.piece.part != hit.part || std::abs(span.exit - exit) > path_.resolution()) return exit;
            if (!last || span.exit > through.exit || (span.exit == through.exit && comes_before(piece, *last)))
                last = piece, through = span;
            return exit;
        });
        if (!last) return -widen(hit.normal);
        if (is_sheet(*last)) return -through.normal;
        const DVec<D> beyond_it = path_.point_at(2 * through.exit - through.entry + path_.resolution());
        RaySpan<D> back;
        if (find_ray_span(beyond_it, -ray_.direction, *last, path_.resolution() / 1024, back)) return back.normal;
        // It only brushes the piece, so it leaves as the mirror image of how it came.
        return through.normal - ray_.direction * (2 * min_of(dot(through.normal, ray_.direction), 0.0));
    }

    bool advance(Place& place) const {
        Place next{past(ray_.limit), ~0U};
        path_.for_each_span(max_of(place.distance, 0.0), next.distance,
                            [&](const Convex<D>& piece, const RaySpan<D>& span) {
                                const Place met{span.entry, piece.piece.part};
                                if (place < met && met < next) next = met;
                                return next.distance;
                            });
        place = next;
        return next.part != ~0U && is_within(next.distance, ray_.limit);
    }

    // Whether the ray comes to this place through the same part.
    bool is_continued(const Place& place) const {
        const double just_before = place.distance - path_.resolution();
        bool continued = false;
        path_.for_each_span(place.distance, place.distance, [&](const Convex<D>& piece, const RaySpan<D>& span) {
            continued |= piece.piece.part == place.part && span.entry < place.distance && span.exit >= just_before;
            return place.distance;
        });
        if (continued || !is_solid_mesh_part(target_, place.part)) return continued;
        double previous = 0;
        path_.for_each_span(0, place.distance, [&](const Convex<D>& piece, const RaySpan<D>& span) {
            if (piece.piece.part == place.part && span.entry < just_before) previous = max_of(previous, span.entry);
            return place.distance;
        });
        return is_in_mesh(previous, place.distance, place.part);
    }

    bool is_in_mesh(double from, double to, std::uint32_t part) const {
        return to < infinity && part_encloses(target_, part, path_.point_at((from + to) / 2));
    }

    double exit_from_mesh(double from, std::uint32_t part) const {
        for (;;) {  // each round passes at least one triangle
            const double next = path_.next_crossing(from, part);
            if (!is_in_mesh(from, next, part)) return from;
            GRAZE_ASSERT(next > from);
            from = next;
        }
    }

    double exit_after(const Place& place) const {
        if (is_solid_mesh_part(target_, place.part)) return exit_from_mesh(place.distance, place.part);
        double exit = place.distance;
        for (double reached = -1; reached < exit && exit < ray_.limit;) {  // each round passes at least one piece
            reached = exit;
            path_.for_each_span(reached, reached, [&](const Convex<D>& piece, const RaySpan<D>& span) {
                if (piece.piece.part == place.part && span.entry <= reached + path_.resolution())
                    exit = max_of(exit, span.exit);
                return reached;
            });
        }
        return exit;
    }

    const UnitRay<D>& ray_;
    const ShapeAt<D>& target_;
    RayPath<D> path_;
    FunctionRef<void(const RayCrossing<D>&)> visit_;
};

}  // namespace

template <int D>
void for_each_crossing(const UnitRay<D>& ray, const ShapeAt<D>& target,
                       std::type_identity_t<FunctionRef<void(const RayCrossing<D>&)>> visit) {
    Crossings<D>(ray, target, visit).run();
}

template void for_each_crossing(const UnitRay<2>&, const ShapeAt<2>&, FunctionRef<void(const RayCrossing<2>&)>);
template void for_each_crossing(const UnitRay<3>&, const ShapeAt<3>&, FunctionRef<void(const RayCrossing<3>&)>);

}  // namespace graze::detail
