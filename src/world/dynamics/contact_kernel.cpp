#include "world/dynamics/contact_kernel.hpp"

#include "world/dynamics/batch_solver.hpp"

GRAZE_KERNEL_BEGIN

namespace {

// One function for each pass and size, so that each is compiled on its own.
template <int D, int N, Pass Kind>
GRAZE_FLATTEN void run_batch(const PassSettings& settings, const KernelArrays<D>& arrays, const Batch& batch,
                             Float8& largest, Float8& work) {
    BatchSolver<D, N> solver(settings, arrays, batch);
    if constexpr (Kind == Pass::prepare) solver.prepare();
    if constexpr (Kind == Pass::rigid_sweep)
        solver.rigid_sweep(arrays.velocity, arrays.velocity == arrays.pushed, largest, work);
    if constexpr (Kind == Pass::accelerate) solver.accelerate(arrays.velocity);
    if constexpr (Kind == Pass::restart) solver.restart();
    if constexpr (Kind == Pass::aim_pushes)
        if (solver.aim_pushes()) largest = splat8(1);
    if constexpr (Kind == Pass::finish)
        if (const Float8 shortfall = solver.finish(); !batch.is_one_sided) largest = max8(largest, shortfall);
}

template <class... Solvers>
GRAZE_INLINE void take_turns(Solvers&&... solvers) {
    (solvers.find_rooms(), ...);
    (solvers.load_velocities(), ...);
    (solvers.rub_if_rough(), ...);
    (solvers.press_softly(), ...);
    (solvers.store_velocities(), ...);
}

template <int D, int N, class... Batches>
GRAZE_FLATTEN void sweep_together(const PassSettings& settings, const KernelArrays<D>& arrays,
                                  const Batches&... batches) {
    take_turns(BatchSolver<D, N>(settings, arrays, batches)...);
}

template <int D>
void sweep_softly(const PassSettings& settings, const KernelArrays<D>& arrays, std::size_t first, std::size_t end) {
    constexpr int patch = ContactRow<D>::most_points;
    for (const Batch *batch = arrays.batches + first, *stop = arrays.batches + end; batch != stop; ++batch) {
        if (batch + 1 != stop && batch[1].is_like_last) {
            if (batch->has_patches)
                sweep_together<D, patch>(settings, arrays, batch[0], batch[1]);
            else
                sweep_together<D, 1>(settings, arrays, batch[0], batch[1]);
            ++batch;
        } else if (batch->has_patches) {
            sweep_together<D, patch>(settings, arrays, *batch);
        } else {
            sweep_together<D, 1>(settings, arrays, *batch);
        }
    }
}

template <int D, Pass Kind>
Progress run_batches(const PassSettings& settings, const KernelArrays<D>& arrays, std::size_t first, std::size_t end) {
    Float8 largest = splat8(0), work = splat8(0);
    for (std::size_t i = first; i < end; ++i) {
        if constexpr (Kind == Pass::prepare || Kind == Pass::finish)
            for (const std::uint32_t row : arrays.batches[min_of(i + 2, end - 1)].rows) {
                const char* const bytes = reinterpret_cast<const char*>(arrays.rows + row);
                for (std::size_t at = 0; Kind == Pass::prepare && at < offsetof(ContactRow<D>, loads); at += 64)
                    prefetch(bytes + at);
                prefetch(bytes + offsetof(ContactRow<D>, loads)), prefetch(bytes + offsetof(ContactRow<D>, closing));
            }
        if (arrays.batches[i].has_patches)
            run_batch<D, D == 2 ? 2 : 4, Kind>(settings, arrays, arrays.batches[i], largest, work);
        else
            run_batch<D, 1, Kind>(settings, arrays, arrays.batches[i], largest, work);
    }
    float lanes[8];
    store8(lanes, work);
    return {-least_of(-largest),
            ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) + ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]))};
}

template <int D, int N>
std::uint32_t blocks_in(bool is_rigid) {
    static_assert(sizeof(Float8) == sizeof(Block));
    const std::size_t bytes = sizeof(Constraints<D, N>) + (is_rigid ? sizeof(Conjugate<D, N>) : 0);
    return static_cast<std::uint32_t>((bytes + sizeof(Block) - 1) / sizeof(Block));
}

}  // namespace

template <int D>
std::uint32_t blocks_in_batch(bool has_patches, bool is_rigid) {
    return has_patches ? blocks_in < D, D == 2 ? 2 : 4 > (is_rigid) : blocks_in<D, 1>(is_rigid);
}

template <int D>
Progress run_pass(Pass pass, const PassSettings& settings, const KernelArrays<D>& arrays, std::size_t first,
                  std::size_t end) {
    // Pushes are solved as velocities are, with no friction.
    KernelArrays<D> of_pushes = arrays;
    of_pushes.velocity = arrays.pushed;
    switch (pass) {
        case Pass::prepare: return run_batches<D, Pass::prepare>(settings, arrays, first, end);
        case Pass::soft_sweep: return sweep_softly<D>(settings, arrays, first, end), Progress{};
        case Pass::rigid_sweep: return run_batches<D, Pass::rigid_sweep>(settings, arrays, first, end);
        case Pass::accelerate: return run_batches<D, Pass::accelerate>(settings, arrays, first, end);
        case Pass::restart: return run_batches<D, Pass::restart>(settings, arrays, first, end);
        case Pass::aim_pushes: return run_batches<D, Pass::aim_pushes>(settings, arrays, first, end);
        case Pass::push_sweep: return run_batches<D, Pass::rigid_sweep>(settings, of_pushes, first, end);
        case Pass::accelerate_pushes: return run_batches<D, Pass::accelerate>(settings, of_pushes, first, end);
        case Pass::finish: break;
    }
    return run_batches<D, Pass::finish>(settings, arrays, first, end);
}

void advance_bodies(float* velocity, float* moved, float* free, const float* kick, float step, bool is_last,
                    std::size_t count) {
    GRAZE_ASSERT(count % 8 == 0);
    for (std::size_t i = 0; i < count; i += 8) {
        const Float8 now = load8(velocity + i);
        store8(moved + i, load8(moved + i) + now * splat8(step));
        if (is_last) continue;
        const Float8 next = now + load8(kick + i);
        store8(velocity + i, next + (now - load8(free + i)));
        store8(free + i, next);
    }
}

#define GRAZE_INSTANTIATE(D)                               \
    template std::uint32_t blocks_in_batch<D>(bool, bool); \
    template Progress run_pass(Pass, const PassSettings&, const KernelArrays<D>&, std::size_t, std::size_t);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

GRAZE_KERNEL_END
