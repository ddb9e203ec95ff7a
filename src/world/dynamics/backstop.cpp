#include "world/dynamics/backstop.hpp"

#include "world/dynamics/brink.hpp"

namespace graze::detail {

template <int D>
void Backstop<D>::run(const StepView<D>& world, std::span<const std::uint32_t> bodies, const BoxTree<D>& obstacles,
                      const PairList<D>& contacts, Tracks<D>& tracks) {
    reuse(diverted_);
    const auto work = [&](const Chunk& chunk, TraceSpace<D>& space) {
        for (const std::uint32_t body : bodies.subspan(chunk.begin, chunk.end - chunk.begin)) {
            const Track<D>& track = *world.tracks.find(body);
            TraceStart<D> start{track, track.first, &contacts};
            const Frame<D> frame{widen(world.collider(body).position), track.basis};
            const DVec<D> unlifted = frame.origin - track.arm, lift = track.first.start - unlifted;
            if (!is_zero(lift)) start.leg.start = unlifted + nudge(world, space, body, frame, lift);

            const std::size_t first_leg = space.legs.size(), first_hit = space.hits.size();
            TraceEnd end = trace(world, obstacles, space, start);
            const auto dropped =
                space.hits.size() == first_hit ? leg_from_brink(world, space, track, start.leg) : std::nullopt;
            if (dropped) {
                if (dropped->from == 0) space.legs.pop_back();
                end = trace<D>(world, obstacles, space, {track, *dropped, &contacts});
            }
            if (space.hits.size() == first_hit && is_zero(lift) && !dropped)
                space.legs.resize(first_leg);
            else
                space.routes.push_back({body, static_cast<std::uint32_t>(space.legs.size() - first_leg),
                                        static_cast<std::uint32_t>(space.hits.size() - first_hit), end});
        }
    };
    for (const TraceSpace<D>& space : spaces_.run(world.workers, bodies.size(), 16, work))
        space.for_each_route([&](const Route& route, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits) {
            Track<D>& track = tracks.of(route.item);
            if (!hits.empty()) tracks.keep_plan(track);
            adopt_route(tracks, track, legs, hits, route.end);
            track.diverted = !hits.empty();
            track.balked =
                std::any_of(hits.begin(), hits.end(), [](const Hit<D>& hit) { return hit.rank == Rank::character; });
            if (track.diverted) diverted_.push_back(route.item);
        });
}

template class Backstop<2>;
template class Backstop<3>;

}  // namespace graze::detail
