// Bodies: many teleports at once, which is how a swarm moves.
#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "world/store/bodies.hpp"

namespace graze::detail {

namespace {

template <int D>
GRAZE_INLINE Pose<D> pose_of(const Vec<D>& position, const Collider<D>& now) {
    return {position, now.rotation};
}
template <int D>
GRAZE_INLINE const Pose<D>& pose_of(const Pose<D>& pose, const Collider<D>& /*now*/) {
    return pose;
}

}  // namespace

// While their tree is out of date anyway, most movers change nothing but their own slot. The rest follow, in order.
template <int D>
template <class Item>
void Bodies<D>::teleport_plain_movers_first(List<Body> bodies, List<Item> items, Workers& workers, const Split& split) {
    std::size_t edited_count = edited_.size();
    make_room(edited_, edited_count + bodies.size());
    edited_.resize(edited_count + bodies.size());
    std::uint32_t* const fresh = edited_.data() + edited_count;
    std::array<std::uint32_t*, Workers::max_chunks> ends{};
    const std::span put_off(at_least(put_off_teleports_, split.chunks), split.chunks);

    workers.run(split, [&](const Chunk& chunk) {
        reuse(put_off[chunk.index]);
        const auto [colliders, edited_at] = this->mover_arrays();
        std::uint32_t* end = fresh + chunk.begin;
        const std::uint32_t now = step_number_;
        const Body* handles = bodies.data();
        const Item* given = items.data();
        for (std::size_t i = chunk.begin, last = chunk.end; i < last; ++i) {
            const std::uint32_t body = handles[i].index;
            Collider<D>& moved = colliders[body];
            prefetch(&colliders[handles[min_of(i + 32, last - 1)].index].position);
            if (moved.set != Set::moving || moved.moves_itself()) [[unlikely]] {
                put_off[chunk.index].push_back(static_cast<std::uint32_t>(i));
                continue;
            }
            const Pose<D>& pose = pose_of(given[i], moved);
            if (moved.position == pose.position && moved.rotation == pose.rotation) continue;
            moved.position = pose.position;
            moved.rotation = pose.rotation;
            *end = body;
            end += std::exchange(edited_at[body], now) != now;
        }
        ends[chunk.index] = end;
    });
    for (std::size_t index = 0; index < split.chunks; ++index) {
        const std::uint32_t* begin = fresh + split[index].begin;
        const auto count = static_cast<std::size_t>(ends[index] - begin);
        if (begin != edited_.data() + edited_count) std::copy_n(begin, count, edited_.data() + edited_count);
        edited_count += count;
    }
    edited_.resize(edited_count);

    for (const Array<std::uint32_t>& places : put_off)
        for (const std::uint32_t i : places) teleport(bodies[i].index, pose_of(items[i], collider(bodies[i].index)));
}

template <int D>
template <class Item>
void Bodies<D>::teleport(List<Body> bodies, List<Item> items, Workers& workers, const Split& split) {
    GRAZE_ASSERT(bodies.size() == items.size() && bodies.size() == split.items);
    if (bodies.size() > movers_.size() / 2) trees_.forget_movers();
    if (!trees_.follows_movers() && !counts_teleports_)
        return teleport_plain_movers_first(bodies, items, workers, split);
    for (std::size_t i = 0; i < bodies.size(); ++i)
        teleport(bodies[i].index, pose_of(items[i], collider(bodies[i].index)));
}

#define GRAZE_INSTANTIATE(D)                                                             \
    template void Bodies<D>::teleport(List<Body>, List<Vec<D>>, Workers&, const Split&); \
    template void Bodies<D>::teleport(List<Body>, List<Pose<D>>, Workers&, const Split&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
