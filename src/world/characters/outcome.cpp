#include "world/characters/outcome.hpp"

#include "convex/gap.hpp"

namespace graze::detail {

namespace {

template <int D>
Surface<D> surface_of(const StepView<D>& world, std::uint32_t character, const Bump<D>& bump) {
    const DVec<D> velocity = velocity_at(world, bump.body, bump.point, bump.piece.part) +
                             belt_velocity(world, character, bump.body, bump.normal);
    return {bump.piece, world.bodies.handle(bump.body), narrow(bump.point), narrow(bump.normal), narrow(velocity)};
}

// A flat foot or head can touch several flush pieces at once, and a game means the one at its middle.
template <int D>
void name_middle_piece(const StepView<D>& world, const Character<D>& character, const DVec<D>& position,
                       Surface<D>& surface) {
    const ShapeKind figure = world.collider(character.body).shape.kind();
    if (!surface || figure == ShapeKind::capsule || figure == ShapeKind::ball) return;
    const Collider<D>& other = world.collider(surface.body.index);
    if (other.shape.kind() <= ShapeKind::plane || other.motion == Motion::character) return;

    const Gait<D> gait = gait_of(world, character);
    const DVec<D> normal = widen(surface.normal), middle = position + bounds_of(gait.shape).center();
    if (std::abs(dot(normal, gait.up)) < cosines::same_contact) return;
    const DVec<D> spot = middle + gait.up * (dot(widen(surface.point) - middle, normal) / dot(gait.up, normal));
    const bool has_moved = world.tracks.index_of(surface.body.index) != no_index;
    const Frame<D> frame = has_moved ? world.course(surface.body.index).end_frame() : other.frame();
    std::optional<Convex<D>> first;
    for_each_piece<D>(other.shape, frame, Bounds<D>{spot, spot}.grown(gait.gap), [&](const Convex<D>& piece) {
        if ((!first || comes_before(piece, *first)) &&
            world.piece_meets(surface.body.index, piece.piece, character.body) &&
            are_within(Convex<D>::point(spot), piece, gait.gap / 2))
            first = piece;
        return true;
    });
    if (first) static_cast<Piece&>(surface) = first->piece;
}

}  // namespace

template <int D>
CharacterState<D> state_after(const StepView<D>& world, const Character<D>& character, const Stance<D>& stance,
                              const Journey<D>& journey, const DVec<D>& ground_velocity) {
    CharacterState<D> state{narrow(stance.position),
                            narrow(stance.velocity),
                            stance.grounded,
                            journey.landed,
                            journey.crushed || bool(character.crusher),
                            narrow(journey.stepped)};
    if (stance.grounded) {
        state.ground = surface_of(world, character.body, journey.ground);
        state.ground.normal = narrow(journey.tread);
        // Neither a character nor, between steps, a ground that move_to drives has a velocity to read.
        if ((character.by_hand || journey.ground.motion == Motion::character) &&
            state.ground.body == character.last.ground.body && !is_zero(ground_velocity))
            state.ground.velocity = narrow(ground_velocity);
    }
    if (journey.beside) state.beside = surface_of(world, character.body, *journey.beside);
    if (journey.steep) state.steep = surface_of(world, character.body, *journey.steep);
    const bool has_ceilings = !floats(world, character);
    for (const Bump<D>& bump : journey.bumps) {
        const bool overhead = has_ceilings && dot(bump.normal, character.settings.up) < -cosines::same_quarter;
        if (bump.blocks) (overhead ? state.ceiling : state.wall) = surface_of(world, character.body, bump);
    }
    name_middle_piece(world, character, stance.position, state.ground);
    name_middle_piece(world, character, stance.position, state.ceiling);
    return state;
}

template <int D>
float turn_by_ground(const StepView<D>& world, const Character<D>& character) {
    if constexpr (D == 3) {
        const Body ground = character.last.ground.body;
        if (character.stance.grounded && world.bodies.contains(ground) && world.tracks.has(ground.index))
            return narrow(dot(world.course(ground.index).of_part(character.last.ground.part).legs().back().turned_at(1),
                              character.settings.up));
    }
    return 0;
}

template float turn_by_ground(const StepView<2>&, const Character<2>&);
template float turn_by_ground(const StepView<3>&, const Character<3>&);
template CharacterState<2> state_after(const StepView<2>&, const Character<2>&, const Stance<2>&, const Journey<2>&,
                                       const DVec2&);
template CharacterState<3> state_after(const StepView<3>&, const Character<3>&, const Stance<3>&, const Journey<3>&,
                                       const DVec3&);

}  // namespace graze::detail
