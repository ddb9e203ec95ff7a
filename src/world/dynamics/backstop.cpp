#include "world/dynamics/backstop.hpp"

namespace graze::detail {

template <int D>
void Backstop<D>::run(const StepView<D>& world, std::span<const PairKey> candidates, const BoxTree<D>& obstacles,
                      const PairList<D>& contacts, Tracks<D>& tracks) {
    refill(is_near_, tracks.dynamic().size(), std::uint8_t{0});
    for (const PairKey key : candidates) {
        const std::uint32_t a = tracks.dynamic_index_of(first_of(key)), b = tracks.dynamic_index_of(second_of(key));
        if ((a == no_index) != (b == no_index) && world.responds(first_of(key), second_of(key)))
            is_near_[min_of(a, b)] = 1;
    }
    reuse(near_, diverted_);
    for (std::size_t i = 0; i < is_near_.size(); ++i)
        if (is_near_[i] != 0) near_.push_back(tracks.dynamic()[i].body);

    const auto work = [&](const Chunk& chunk, TraceSpace<D>& space) {
        for (const std::uint32_t body : std::span(near_).subspan(chunk.begin, chunk.end - chunk.begin)) {
            const Track<D>& track = *world.tracks.find(body);
            TraceStart<D> start{track, track.first, &contacts};
            const Frame<D> frame{widen(world.collider(body).position), track.basis};
            const DVec<D> unlifted = frame.origin - track.arm, lift = track.first.start - unlifted;
            if (!is_zero(lift)) start.leg.start = unlifted + nudge(world, space, body, frame, lift);

            const std::size_t first_leg = space.legs.size(), first_hit = space.hits.size();
            const TraceEnd end = trace(world, obstacles, space, start);
            if (space.hits.size() == first_hit && is_zero(lift))
                space.legs.resize(first_leg);
            else
                space.routes.push_back({body, static_cast<std::uint32_t>(space.legs.size() - first_leg),
                                        static_cast<std::uint32_t>(space.hits.size() - first_hit), end});
        }
    };
    for (const TraceSpace<D>& space : spaces_.run(world.workers, near_.size(), 16, work))
        space.for_each_route([&](const Route& route, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits) {
            Track<D>& track = tracks.of(route.item);
            adopt_route(tracks, track, legs, hits, route.end);
            track.diverted = !hits.empty();
            if (track.diverted) diverted_.push_back(route.item);
        });
}

template class Backstop<2>;
template class Backstop<3>;

}  // namespace graze::detail
