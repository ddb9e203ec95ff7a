// WorldView's members that ask many questions at once.
#pragma once

#include <optional>

#include "world/api/place_order.hpp"
#include "world/api/sweep_members.hpp"

namespace graze {

using namespace detail;

namespace detail {

// The bodies that a shape touches, as a question along a path of no length.
template <int D>
class OverlapList {
public:
    OverlapList(const Placed<D>& shape, std::vector<Body>& out) : probe_(at(shape)), out_(out) { out.clear(); }

    BoxCast<D> path() const {
        const Bounds<D> box = widen(round_outward(bounds_of(probe_.shape, probe_.frame)));
        return {box.center(), {}, box.half(), 0};
    }
    double consider(const BodySearch<D>& search, std::uint32_t body, const ShapeAt<D>& other) {
        if (shapes_within(probe_, other, 0)) out_.push_back(search.handle(body));
        return 0;
    }
    void sort() { std::sort(out_.begin(), out_.end()); }

private:
    ShapeAt<D> probe_;
    std::vector<Body>& out_;
};

// `Batch` has a `Question` type and, for each index, `place`, `fault`, `refuse`, `pose` and `settle`. Returns false if
// any question was refused.
template <int D, class Batch>
bool ask_batch(WorldState<D>& world, const PastMoment<D>& moment, const Filter& filter, std::size_t count,
               const Batch& batch) {
    constexpr std::size_t group_size = 12288 / (sizeof(typename Batch::Question) + sizeof(BoxCast<D>));
    const BodySearch<D> search(world, moment, filter);
    search.share();
    std::atomic<bool> is_sound = true;
    const auto ask_group = [&](std::size_t first, std::span<const std::uint16_t> offsets) {
        std::optional<typename Batch::Question> questions[group_size];
        BoxCast<D> paths[group_size];
        for (std::size_t i = 0; i < offsets.size(); ++i) {
            batch.prefetch(first + offsets[i]);
            paths[i].limit = -1;
            if (const char* fault = batch.fault(first + offsets[i]))
                batch.refuse(first + offsets[i], fault), is_sound = false;
            else
                paths[i] = questions[i].emplace(batch.pose(first + offsets[i])).path();
        }
        search.along_each(std::span(paths, offsets.size()),
                          [&](std::size_t i, std::uint32_t body, const ShapeAt<D>& shape) {
                              return questions[i]->consider(search, body, shape);
                          });
        for (std::size_t i = 0; i < offsets.size(); ++i)
            if (questions[i]) batch.settle(first + offsets[i], *questions[i], search);
    };
    // A game's predicate is called on no thread but its own.
    const Split split = filter.accept ? Split{count, 1} : world.workers.split(count, 64);
    world.workers.run(split, [&](const Chunk& chunk) {
        for (std::size_t first = chunk.begin; first < chunk.end; first += PlaceOrder::most) {
            const PlaceOrder order(min_of(chunk.end - first, PlaceOrder::most),
                                   [&](std::size_t offset) { return batch.place(first + offset); });
            for (std::span<const std::uint16_t> left = order.offsets(); !left.empty();) {
                const std::size_t taken = min_of(left.size(), group_size);
                ask_group(first, left.first(taken));
                left = left.subspan(taken);
            }
        }
    });
    return is_sound;
}

template <class Answer>
struct OneAnswerEach {
    std::span<Result<OnBody<Answer>>> answers;

    void prefetch(std::size_t i) const { prefetch_record(answers[i]); }
    void refuse(std::size_t i, const char* fault) const { answers[i] = Error{fault}; }
    void settle(std::size_t i, const auto& question, const auto& search) const { answers[i] = question.answer(search); }
};

template <int D>
struct RayBatch : OneAnswerEach<RayHit<D>> {
    using Question = FirstHit<D>;
    List<Ray<D>> rays;

    Vec<D> place(std::size_t i) const { return rays[i].origin; }
    const char* fault(std::size_t i) const { return fault_of(rays[i]); }
    Question pose(std::size_t i) const { return Question(rays[i]); }
};

template <int D>
struct SweepBatch : OneAnswerEach<SweepHit<D>> {
    using Question = WorldSweep<D>;
    List<Placed<D>> shapes;
    List<Vec<D>> translations;

    Vec<D> place(std::size_t i) const { return shapes[i].position; }
    const char* fault(std::size_t i) const { return fault_of_sweep<D>(shapes[i], {translations[i]}); }
    Question pose(std::size_t i) const { return {shapes[i], {translations[i]}}; }
};

template <int D>
struct OverlapBatch {
    using Question = OverlapList<D>;
    List<Placed<D>> shapes;
    std::span<std::vector<Body>> lists;

    Vec<D> place(std::size_t i) const { return shapes[i].position; }
    void prefetch(std::size_t i) const { detail::prefetch(lists[i].data()); }
    const char* fault(std::size_t /*i*/) const {
        return nullptr;
    }  // a list has no room for one, so all are checked first
    void refuse(std::size_t /*i*/, const char* /*fault*/) const {}
    Question pose(std::size_t i) const { return {shapes[i], lists[i]}; }
    void settle(std::size_t /*i*/, Question& question, const BodySearch<D>& /*search*/) const { question.sort(); }
};

}  // namespace detail

template <int D>
Result<> WorldView<D>::raycast_batch(List<Ray<D>> rays, std::span<Result<OnBody<RayHit<D>>>> hits,
                                     const Filter& filter) const {
    const Query<D> question(state_, moment_, "raycast_batch");
    if (!question.allowed() || !question.require(rays.size() == hits.size(), "the two lists differ in length") ||
        !question.require(ask_batch(*state_, moment_, filter, rays.size(), RayBatch<D>{{hits}, rays}),
                          "a ray was refused: its hit says why"))
        return question.error();
    return {};
}

template <int D>
Result<> WorldView<D>::sweep_batch(List<Placed<D>> shapes, List<Vec<D>> translations,
                                   std::span<Result<OnBody<SweepHit<D>>>> hits, const Filter& filter) const {
    const Query<D> question(state_, moment_, "sweep_batch");
    if (!question.allowed() ||
        !question.require(shapes.size() == hits.size() && translations.size() == hits.size(),
                          "the lists differ in length") ||
        !question.require(ask_batch(*state_, moment_, filter, hits.size(), SweepBatch<D>{{hits}, shapes, translations}),
                          "a sweep was refused: its hit says why"))
        return question.error();
    return {};
}

template <int D>
Result<> WorldView<D>::overlap_batch(List<Placed<D>> shapes, std::span<std::vector<Body>> bodies,
                                     const Filter& filter) const {
    const Query<D> question(state_, moment_, "overlap_batch");
    if (!question.allowed() || !question.require(shapes.size() == bodies.size(), "the two lists differ in length"))
        return question.error();
    for (const Placed<D>& shape : shapes)
        if (!question.check(fault_of(shape))) return question.error();
    ask_batch(*state_, moment_, filter, shapes.size(), OverlapBatch<D>{shapes, bodies});
    return {};
}

}  // namespace graze
