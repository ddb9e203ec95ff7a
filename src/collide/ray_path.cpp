#include "collide/ray_path.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "collide/contact.hpp"
#include "collide/first_touch.hpp"
#include "collide/seams.hpp"
#include "collide/solid_mesh.hpp"
#include "convex/core.hpp"

namespace graze::detail {

namespace {

// The angle by which rounding to floats can tilt a direction against a surface.
constexpr double tilt = 0x1p-22;

}  // namespace

template <int D>
RayPath<D>::RayPath(const UnitRay<D>& ray, const ShapeAt<D>& target)
    : ray_(ray),
      target_(target),
      start_(standing_of(target, ray.origin)),
      noise_(double_share * rounding_of(target, ray.origin)),
      resolution_(seam_width(target, ray.origin)) {}

// A surface has no inward side, so a ray that starts on it, or goes on in its plane, is not stopped.
template <int D>
bool RayPath<D>::is_stopped_by_sheet(const Convex<D>& piece, RaySpan<D>& span) const {
    if (piece.front != 0 && dot(facet_normal(piece), ray_.direction) * piece.front >= 0) return false;
    if (!find_ray_span(ray_.origin, ray_.direction, piece, noise_, span)) return false;
    const DVec<D> facet = span.enters ? span.normal : facet_normal(piece);
    const double rate = dot(facet, ray_.direction);
    if (std::abs(rate) > tilt) span.normal = rate > 0 ? -facet : facet;
    if (span.start != RayStart::outside) return false;
    return start_.place != RayStart::on_surface || span.entry * (std::abs(rate) - tilt) > start_.tolerance;
}

template <int D>
bool RayPath<D>::is_in_a_seam(const RaySpan<D>& span) const {
    return span.exit > resolution_ &&
           enters_seam<D>({point_at(span.entry), ray_.direction, (span.exit - span.entry) / 2}, target_);
}

template <int D>
bool RayPath<D>::is_stopped_by_solid(const Convex<D>& piece, RaySpan<D>& span) const {
    const auto meets = [&](double tolerance, RaySpan<D>& found) {
        return find_ray_span(ray_.origin, ray_.direction, piece, tolerance, found);
    };
    if (start_.place == RayStart::on_surface) {
        // Sliding on, the ray may stray a little into the next piece.
        if (!meets(start_.tolerance, span)) return false;
        RaySpan<D> strayed = span;
        if (span.enters && span.entry > 0) meets(start_.tolerance + tilt * span.entry, strayed);
        return strayed.enters || is_in_a_seam(span);
    }
    if (meets(noise_, span)) return span.exit > 0;
    // The crack between two parts that floats could not make flush.
    return target_.shape.kind() == ShapeKind::compound && meets(resolution_, span) && is_in_a_seam(span);
}

template <int D>
void RayPath<D>::for_each_span(double from, double limit,
                               FunctionRef<double(const Convex<D>&, const RaySpan<D>&)> visit) const {
    GRAZE_ASSERT(from >= 0);
    const double reach = max_of(start_.tolerance, resolution_);
    const Bounds<D> box = Bounds<D>::around(point_at(from), splat<D>(reach));
    for_each_piece_along(target_.shape, target_.frame, box, ray_.direction, max_of(limit - from, 0.0),
                         [&](const Convex<D>& piece) {
                             RaySpan<D> span;
                             if (is_sheet(piece) ? is_stopped_by_sheet(piece, span) : is_stopped_by_solid(piece, span))
                                 limit = visit(piece, span);
                             return limit < 0 ? limit : max_of(limit - from, 0.0);
                         });
}

template <int D>
bool RayPath<D>::find_first(double from, std::optional<std::uint32_t> part, RayHit<D>& hit) const {
    FirstTouch<D> first(past(ray_.limit), resolution_);
    for_each_span(from, first.search_limit(), [&](const Convex<D>& piece, const RaySpan<D>& span) {
        const DVec<D> point = point_at(span.entry);
        if (span.entry < from || part.value_or(piece.piece.part) != piece.piece.part) return first.search_limit();
        SeamMouth<D> face{piece, span.normal};
        if (!span.enters && !is_sheet(piece) && span.entry <= first.search_limit()) {
            const auto mouth = mouth_of_seam<D>({point, ray_.direction, (span.exit - span.entry) / 2}, target_);
            if (mouth && mouth->normal != face.normal)
                face = {part.value_or(mouth->piece.piece.part) == mouth->piece.piece.part ? mouth->piece : piece,
                        mouth->normal};
        }
        first.add({Convex<D>::point(point), face.piece, {span.entry, 0, -face.normal, point}});
        return first.search_limit();
    });
    if (!first.found() || !is_within(first.earliest(), ray_.limit)) return false;
    const auto& chosen = first.choose(2 * max_of(start_.tolerance, resolution_));
    hit = {chosen.b.piece, narrow(first.earliest()), narrow(point_at(first.earliest())), narrow(-chosen.touch.normal)};
    return true;
}

template <int D>
double RayPath<D>::next_crossing(double from, std::uint32_t part) const {
    double next = infinity;
    for_each_span(from, beyond, [&](const Convex<D>& piece, const RaySpan<D>& span) {
        if (piece.piece.part == part && span.entry > from + resolution_) next = min_of(next, span.entry);
        return min_of(next, beyond);
    });
    return next;
}

template <int D>
bool RayPath<D>::starts_in_mesh(const ShapeAt<D>& mesh, Piece owner, RayHit<D>& hit) const {
    if (start_.place == RayStart::outside) return false;
    const double exit = next_crossing(0, owner.part);
    if (exit == infinity || !part_encloses(target_, owner.part, point_at(exit / 2))) return false;
    const NearestPair<D> surface = nearest_piece(mesh, ray_.origin, infinity);
    const Piece triangle = surface.a.piece;
    hit = inside_hit({owner.part, triangle.element, triangle.material != 0 ? triangle.material : owner.material});
    if (start_.place == RayStart::inside) return true;

    if (nearest_piece(mesh, point_at(exit / 2), start_.tolerance + tilt * exit).found) return false;  // along a face
    const DVec<D> facet = normalize_or(facet_normal(surface.a), ray_.direction);
    hit.normal = narrow(dot(facet, ray_.direction) > 0 ? -facet : facet);
    hit.inside = false;
    return true;
}

template class RayPath<2>;
template class RayPath<3>;

}  // namespace graze::detail
