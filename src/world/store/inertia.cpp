#include "world/store/inertia.hpp"

#include "shape/mass.hpp"

namespace graze::detail {

namespace {

// A wire has no inertia about its own line. This share of the sum of the moments is the least that any has.
constexpr double least_moment = 1e-4;

}  // namespace

template <int D>
void spread_mass(const Shape<D>& shape, Dynamics<D>& dynamics) {
    const MassSpread<D> spread = mass_spread_of(shape);
    if (!dynamics.center_is_given) dynamics.center_of_mass = narrow(spread.center);
    if (dynamics.inertia_is_given) return;
    if constexpr (D == 2) {
        dynamics.inertia = {narrow(spread.inertia)};
    } else {
        const DVec3* row = spread.inertia.axis;
        const double trace = row[0][0] + row[1][1] + row[2][2], least = least_moment * trace;
        const double determinant = dot(row[0], cross(row[1], row[2]));
        const double added = determinant < least * trace * trace / 4 ? least : 0;
        dynamics.inertia = {narrow(row[0][0] + added), narrow(row[1][1] + added), narrow(row[2][2] + added),
                            narrow(row[1][2]),         narrow(row[0][2]),         narrow(row[0][1])};
    }
}

template <int D>
Tensor<D> inertia_of(const Dynamics<D>& dynamics, [[maybe_unused]] const Basis<D>& basis) {
    if constexpr (D == 2) {
        return widen(dynamics.inertia[0]) * widen(dynamics.mass);
    } else {
        const Basis<3> own = own_inertia_of(dynamics);
        Basis<3> world;
        for (int i = 0; i < 3; ++i)
            world.axis[i] = basis.to_world(own.to_world(per_axis<3>([&](int j) { return basis.axis[j][i]; })));
        return world;
    }
}

template <int D>
Tensor<D> inverse_inertia_of(const Dynamics<D>& dynamics, const Basis<D>& basis) {
    if (!dynamics.can_turn()) return {};
    Tensor<D> inertia = inertia_of(dynamics, basis);
    if constexpr (D == 2) {
        return 1 / inertia;
    } else {
        // The lock takes whatever torque there is about its axis, which leaves the block of the free axes to invert.
        DVec3* row = inertia.axis;
        const double scale = row[0][0] + row[1][1] + row[2][2];
        for (int i = 0; i < 3; ++i) {
            if (!dynamics.is_locked(i)) continue;
            row[0][i] = row[1][i] = row[2][i] = 0;
            row[i] = unit_axis<3>(i) * scale;
        }
        Basis<3> inverse{{cross(row[1], row[2]), cross(row[2], row[0]), cross(row[0], row[1])}};
        const double determinant = dot(row[0], inverse.axis[0]);
        if (!(determinant > 0)) return {};
        for (int i = 0; i < 3; ++i) inverse.axis[i] = inverse.axis[i] * (dynamics.is_locked(i) ? 0 : 1 / determinant);
        return inverse;
    }
}

// The midpoint rule keeps both the energy and the size of the momentum. A few rounds of it come close enough that the
// energy can be put right by scaling. A turn too fast for it to follow precesses more slowly instead.
DVec3 precessed(const Dynamics<3>& dynamics, const Quat& rotation, const DVec3& spin, double dt) {
    constexpr double least_angle = 1e-3, most_angle = 0.5;
    const auto& moments = dynamics.inertia;
    const bool is_even =
        moments[0] == moments[1] && moments[1] == moments[2] && moments[3] == 0 && moments[4] == 0 && moments[5] == 0;
    if (is_even || !dynamics.can_turn() || dynamics.locked_axes != 0 || length(spin) * dt < least_angle) return spin;

    const Basis<3> basis = basis_of(rotation), inertia = own_inertia_of(dynamics);
    const Basis<3> inverse = inverse_inertia_of(dynamics, Frame<3>::identity().basis);
    const DVec3 before = basis.to_local(spin);
    const double half_step = min_of(dt, most_angle / length(spin)) / 2;
    DVec3 middle = before;
    for (int round = 0; round < 3; ++round)
        middle = before + times(inverse, cross(times(inertia, middle), middle)) * half_step;
    const DVec3 after = middle * 2 - before;
    const double ratio = dot(before, times(inertia, before)) / dot(after, times(inertia, after));
    const bool is_steady = length(after - before) < 0x1p-20 * length(before);
    return is_steady || !(ratio > 0 && ratio < infinity) ? spin : basis.to_world(after * std::sqrt(ratio));
}

#define GRAZE_INSTANTIATE(D)                                            \
    template void spread_mass(const Shape<D>&, Dynamics<D>&);           \
    template Tensor<D> inertia_of(const Dynamics<D>&, const Basis<D>&); \
    template Tensor<D> inverse_inertia_of(const Dynamics<D>&, const Basis<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
