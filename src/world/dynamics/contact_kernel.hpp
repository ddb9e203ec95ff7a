// Solves contacts eight at a time, in floats, with every length relative to the bodies.
//
// Each point of a contact is one constraint. With n the normal from a to b, and r the arms from the two centres of
// mass, the speed at which the point opens is
//
//     u = n . (vb - va) + wb . (rb x n) - wa . (ra x n) + e
//
// where e is the speed of a surface that contacts cannot move. Impulses l >= 0 at the points change the speeds by K l,
// with K[i][j] = 1/ma + 1/mb + (ra[i] x n) . Ia^-1 (ra[j] x n) + the same for b. A sweep visits each contact and makes
// its u >= -room / h, which lets it close no further than it is open. Friction acts at one point, the centre of
// pressure, with a torque against twisting and rolling beside it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/dispatch.hpp"

namespace graze::detail {

// Of a turn, or of a linear and an angular velocity side by side: in 2D x, y, turn; in 3D x, y, z, unused, and the
// turn.
template <int D>
inline constexpr std::size_t motion_floats = D == 2 ? 4 : 8;
template <int D>
inline constexpr std::size_t turn_place = D == 2 ? 2 : 4;

// A soft contact is a damped spring, stated for one sub-step: it lets go of `leak` of its impulse, and opens by
// `recovery` of its depth. A deep pile rings unless the first is the larger, and then each contact sags in proportion.
inline constexpr float leak = 0.06f, recovery = 0.036f;
// The depth at which it then rests, over the length of a sub-step times the speed that its impulse gives.
inline constexpr float sag_per_impulse = leak / (recovery * (1 - leak));

template <int D>
inline constexpr std::size_t turn_floats = D == 2 ? 1 : 3;

// Overlaps are undone at the settings' speed, or at this many times their depth a second if that is more.
inline constexpr float deep_parting = 4;

// A contact on its way into the kernel and out.
template <int D>
struct alignas(16) ContactRow {
    static constexpr int most_points = D == 2 ? 2 : 4;
    static constexpr float absent = 1e18f;
    struct Point {
        float arm[D], distance;  // from a's centre of mass; a point that is not there is `absent` away
    };

    float normal[D], apart[D];                       // the second is from a's centre of mass to b's
    float friction;                                  // a push has none, and here minus the most force that it bears
    float rolling_resistance, rocking;               // the second is a further lever against rolling
    float surface[D], surface_spin[turn_floats<D>];  // of b's surface and not of b itself, at a's centre
    float rest;                                      // the distance at which it rests
    float sinking;                                   // below this one, shock propagation steps in
    float too_close, level;                          // nearer than the first, it is pushed towards the second
    Point points[most_points];

    // Forces to start from, and those that it ends with.
    float loads[most_points], friction_force[D], torque[turn_floats<D>];
    float impulse;             // the total along the normal
    float shortfall, closing;  // how far it ends below `sinking`, and how fast it is then closing

    void clear_forces() {
        for (float& load : loads) load = 0;
        for (float& force : friction_force) force = 0;
        for (float& part : torque) part = 0;
        impulse = 0;
    }
};

// Eight contacts that share no body. A batch that is not full repeats its last one.
struct Batch {
    std::uint32_t rows[8];
    std::uint32_t a[8], b[8];   // where their bodies are in the arrays, in floats
    std::uint32_t first_block;  // of its memory
    bool has_patches;           // if not, each has one point
    bool is_one_sided;          // contacts cannot move b
    bool is_like_last;          // in its colour and in `has_patches`
};

struct alignas(32) Block {
    float lanes[8];
};

// The arrays of bodies have `motion_floats` for each.
template <int D>
struct KernelArrays {
    ContactRow<D>* rows;
    const Batch* batches;
    Block* memory;
    const float* inverse_mass;  // and then the inverse inertia; in 3D xx, yy, zz, yz, zx, xy
    float *velocity, *moved, *pushed;
};

enum class Pass : std::uint8_t {
    prepare,      // reads the rows, and applies their forces for `step` seconds
    soft_sweep,   // one sub-step of stiff springs, `elapsed` seconds in
    rigid_sweep,  // towards the exact answer, each contact's points at once
    accelerate,   // goes on by `share` of the last direction, as conjugate gradients do
    restart,      // after the bodies have moved: applies the first forces again, at the contacts that have closed
    aim_pushes,   // sets the forces aside, and turns to undoing overlaps; its change is above 0 if there are any
    push_sweep,
    accelerate_pushes,
    finish,  // writes the results to the rows; its change is the largest shortfall between two dynamic bodies
};

struct PassSettings {
    float step, elapsed;  // seconds
    float fastest_recovery, parting_speed;
    // A spring that bears a greater impulse and is deeper than this is wedged in, and not pressed by the pile.
    float most_load, usual_sag;
    bool is_rigid;
    float share = 0;
};

struct Progress {
    float largest_change = 0;  // of a speed
    float work = 0;            // the sum of each change of impulse times that of its speed
};

GRAZE_DECLARE_KERNELS(template <int D> std::uint32_t blocks_in_batch(bool has_patches, bool is_rigid);
                      // Batches that run at once must share no body.
                      template <int D>
                      Progress run_pass(Pass pass, const PassSettings& settings, const KernelArrays<D>& arrays,
                                        std::size_t first, std::size_t end);
                      // Ends a sub-step for these floats of the bodies, and warm starts the next with the same
                      // impulses. `free` is the velocity before them, and `kick` what gravity adds.
                      void advance_bodies(float* velocity, float* moved, float* free, const float* kick, float step,
                                          bool is_last, std::size_t count);)

}  // namespace graze::detail
