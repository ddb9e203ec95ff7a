// WorldView's members that ask many questions at once.
#pragma once

#include <optional>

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

// `Batch` has a `Question` type and, for each index, `pose`, which may refuse, and `settle`. Returns false if any
// question was refused.
template <int D, class Batch>
bool ask_batch(WorldState<D>& world, const PastMoment<D>& moment, const Filter& filter, std::size_t count,
               const Batch& batch) {
    // A query may not allocate, so a group is as many as fit in this much of the stack.
    constexpr std::size_t group_size = 16384 / (sizeof(typename Batch::Question) + sizeof(BoxCast<D>));
    const BodySearch<D> search(world, moment, filter);
    search.share();
    std::atomic<bool> is_sound = true;
    // A game's predicate is called on no thread but its own.
    const Split split = filter.accept ? Split{count, 1} : world.workers.split(count, 64);
    world.workers.run(split, [&](const Chunk& chunk) {
        std::optional<typename Batch::Question> questions[group_size];
        BoxCast<D> paths[group_size];
        for (std::size_t first = chunk.begin; first < chunk.end; first += group_size) {
            const std::size_t size = min_of(chunk.end - first, group_size);
            for (std::size_t i = 0; i < size; ++i) {
                batch.pose(first + i, questions[i]);
                paths[i] = questions[i] ? questions[i]->path() : BoxCast<D>{{}, {}, {}, -1};
                if (!questions[i]) is_sound = false;
            }
            search.along_each(std::span(paths, size), [&](std::size_t i, std::uint32_t body, const ShapeAt<D>& shape) {
                return questions[i]->consider(search, body, shape);
            });
            for (std::size_t i = 0; i < size; ++i)
                if (questions[i]) batch.settle(first + i, *questions[i], search);
        }
    });
    return is_sound;
}

template <class Asked, class Answer>
struct OneAnswerEach {
    using Question = Asked;
    std::span<Result<OnBody<Answer>>> answers;

    void pose_unless(const char* fault, std::size_t i, std::optional<Question>& question, const auto&... given) const {
        question.reset();
        if (fault)
            answers[i] = Error{fault};
        else
            question.emplace(given...);
    }
    void settle(std::size_t i, const Question& question, const auto& search) const {
        answers[i] = question.answer(search);
    }
};

template <int D>
struct RayBatch : OneAnswerEach<FirstHit<D>, RayHit<D>> {
    List<Ray<D>> rays;

    void pose(std::size_t i, std::optional<FirstHit<D>>& question) const {
        this->pose_unless(fault_of(rays[i]), i, question, rays[i]);
    }
};

template <int D>
struct SweepBatch : OneAnswerEach<WorldSweep<D>, SweepHit<D>> {
    List<Placed<D>> shapes;
    List<Vec<D>> translations;

    void pose(std::size_t i, std::optional<WorldSweep<D>>& question) const {
        const Move<D> move{translations[i]};
        this->pose_unless(fault_of_sweep(shapes[i], move), i, question, shapes[i], move);
    }
};

// A list has no room for a refusal, so the shapes are all checked first.
template <int D>
struct OverlapBatch {
    using Question = OverlapList<D>;
    List<Placed<D>> shapes;
    std::span<std::vector<Body>> lists;

    void pose(std::size_t i, std::optional<Question>& question) const { question.emplace(shapes[i], lists[i]); }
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
