// Hashes, rollback, snapshots and history.
#include "call.hpp"

using namespace graze;
using namespace graze::c;

namespace {

template <int D>
bool take_shapes(Call& call, const GrazeShape* const* handles, std::size_t count, std::vector<Shape<D>>& out) {
    if (!call.given(handles, count, "the array of shapes")) return false;
    for (const GrazeShape* handle : std::span(handles, count))
        if (const Shape<D>* shape = call.shape<D>(handle)) out.push_back(*shape);
    return !call.refused();
}

}  // namespace

GrazeStatus graze_world_hash(const GrazeWorld* world, uint64_t* hash) {
    return on_world(__func__, world, [&](Call& call, const auto& w) { call.put(hash, w.hash()); });
}

GrazeCheckpoint* graze_checkpoint_create() {
    return new GrazeCheckpoint;
}

void graze_checkpoint_destroy(GrazeCheckpoint* checkpoint) {
    delete checkpoint;
}

GrazeStatus graze_world_save(const GrazeWorld* world, GrazeCheckpoint* into) {
    return on_world(__func__, world, [&]<int D>(Call& call, const World<D>& w) {
        if (!call.given(into, "the checkpoint")) return;
        if (auto* same = std::get_if<Checkpoint<D>>(&into->either))
            w.save(*same);
        else if (Checkpoint<D> made = w.save())
            into->either = std::move(made);
    });
}

GrazeStatus graze_world_restore(GrazeWorld* world, const GrazeCheckpoint* checkpoint) {
    return on_world(__func__, world, [&]<int D>(Call& call, World<D>& w) {
        if (!call.given(checkpoint, "the checkpoint")) return;
        const auto* same = std::get_if<Checkpoint<D>>(&checkpoint->either);
        if (same || in_its_dimension(*checkpoint, [](const auto& saved) { return !saved; }))
            w.restore(same ? *same : Checkpoint<D>{});
        else
            call.refuse(GRAZE_ERROR_DIMENSION, "the checkpoint is of a world of the other dimension");
    });
}

GrazeStatus graze_world_snapshot(const GrazeWorld* world, const GrazeShape* const* left_out, size_t left_out_count,
                                 void** bytes, size_t* size) {
    return on_world(__func__, world, [&]<int D>(Call& call, const World<D>& w) {
        std::vector<Shape<D>> shapes;
        if (!call.given(bytes, "the place for the bytes") || !call.given(size, "the place for the size") ||
            !take_shapes(call, left_out, left_out_count, shapes))
            return;
        const std::vector<std::byte> made = w.snapshot(shapes);
        if (call.refused()) return;
        *bytes = std::memcpy(::operator new(made.size()), made.data(), made.size());
        *size = made.size();
    });
}

GrazeStatus graze_world_load(GrazeWorld* world, const void* bytes, size_t size, const GrazeShape* const* left_out,
                             size_t left_out_count) {
    return on_world(__func__, world, [&]<int D>(Call& call, World<D>& w) {
        std::vector<Shape<D>> shapes;
        if (!call.given(bytes, size, "the snapshot") || !take_shapes(call, left_out, left_out_count, shapes)) return;
        call.blame(GRAZE_ERROR_SNAPSHOT);
        w.load(bytes_of(bytes, size), shapes);
    });
}

int32_t graze_snapshot_dimension(const void* bytes, size_t size) {
    return snapshot_dimension(bytes_of(bytes, size));
}

void graze_free(void* bytes) {
    ::operator delete(bytes);
}

GrazeStatus graze_world_keep_history(GrazeWorld* world, GrazeLayers layers, int32_t ticks) {
    return on_world(__func__, world, [&](Call&, auto& w) { w.keep_history(Layers(layers), ticks); });
}

GrazeStatus graze_world_record(GrazeWorld* world, int64_t tick) {
    return on_world(__func__, world, [&](Call&, auto& w) { w.record(tick); });
}

GrazeStatus graze_world_recorded_ticks(const GrazeWorld* world, double* oldest, double* newest) {
    return on_world(__func__, world, [&](Call& call, const auto& w) {
        const Result<TickRange> range = w.recorded_ticks();
        call.answer(static_cast<bool>(range));
        call.put(oldest, range->oldest);
        call.put(newest, range->newest);
    });
}

GrazeStatus graze_world_placed_at(const GrazeWorld* world, double tick, GrazeBody body, GrazePose* pose,
                                  GrazeShape** shape) {
    return on_world(__func__, world, [&]<int D>(Call& call, const World<D>& w) {
        const PastWorld<D> past = w.at(tick);
        if (!past) call.refuse(GRAZE_ERROR_VALUE, past.error());
        const bool there = past && past.contains(body_of(body));
        const Placed<D> placed = there ? past.placed(body_of(body)) : Placed<D>{};
        call.answer(there);
        call.put(pose, GrazePose{to_c(placed.position), rotation_to_c(placed.rotation)});
        if (shape) call.put(shape, there ? new_handle(placed.shape) : nullptr);
    });
}
