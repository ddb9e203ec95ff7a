#include "world/dynamics/brink.hpp"

#include "convex/core.hpp"
#include "world/motion/integration.hpp"

namespace graze::detail {

template <int D>
std::optional<Leg<D>> leg_from_brink(const StepView<D>& world, VetoAccess& access, const Track<D>& track,
                                     const Leg<D>& leg) {
    const std::uint32_t body = track.body;
    const Skin skin = world.skin_of(body);
    const DVec<D> fall = fall_of(world, world.dynamics(body));
    if (!track.supported || world.collider(body).shape.kind() != ShapeKind::box || world.dynamics(body).can_turn() ||
        !is_zero(leg.turn) || length(leg.shift) <= skin.gap || is_zero(fall) || world.dynamics(body).in_large_pile)
        return std::nullopt;
    const DVec<D> down = fall / length(fall);
    const Convex<D> box = only_piece(world.inset_shape(body), Frame<D>{leg.start, track.basis});
    const Convex<D> lowered = translated(box, down * skin.begin());

    // Lowered into its ground, it is cast back from where it ends: it has left that ground where it would first touch.
    double leaves = -1;
    const Bounds<D> reach = bounds_of(lowered).grown(skin.gap);
    world.bodies.trees().fixed().overlap(round_outward(reach), world.layers_met_by(body), [&](std::uint32_t other) {
        const Collider<D>& ground = world.collider(other);
        return !world.responds(body, other) ||
               for_each_piece<D>(ground.shape, ground.frame(), reach, [&](const Convex<D>& piece) {
                   Touch<D> touch;
                   if (world.piece_meets(other, piece.piece, body) && faces(piece, leg.start) &&
                       std::abs(separation(box, piece, down)) <= skin.begin() && are_within(lowered, piece, 0) &&
                       cast(translated(lowered, leg.shift), -leg.shift, piece, skin.gap, 1, touch))
                       leaves = max_of(leaves, 1 - touch.fraction);
                   return leaves < 1;
               });
    });
    if (!(leaves >= 0 && leaves < 1)) return std::nullopt;
    Leg<D> rest = leg.rest_from(leaves);
    const DVec<D> drop = nudge(world, access, body, {rest.start, track.basis}, down * skin.begin());
    if (dot(drop, down) < skin.begin() - skin.margin()) return std::nullopt;
    rest.start += drop;
    return rest;
}

template std::optional<Leg<2>> leg_from_brink(const StepView<2>&, VetoAccess&, const Track<2>&, const Leg<2>&);
template std::optional<Leg<3>> leg_from_brink(const StepView<3>&, VetoAccess&, const Track<3>&, const Leg<3>&);

}  // namespace graze::detail
