// The bodies that a query may find: those of the three trees and, for the past, those of one record.
#pragma once

#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "world/api/call.hpp"
#include "world/api/ignore_list.hpp"

namespace graze::detail {

// The checks of a query, of the present or of the past.
template <int D>
class Query : public Question<D> {
public:
    Query(WorldState<D>* world, const PastMoment<D>& moment, const char* name)
        : Question<D>(world, name), world_(world), moment_(moment) {}

    bool allowed() const { return Question<D>::allowed() && this->check(world_->fault_of(moment_)); }

private:
    const WorldState<D>* world_;
    const PastMoment<D>& moment_;
};

template <int D>
class BodySearch {
public:
    BodySearch(WorldState<D>& world, const PastMoment<D>& moment, const Filter& filter)
        : world_(world),
          record_(moment.record),
          blend_(moment.blend),
          filter_(filter),
          ignored_(filter.ignore),
          present_(record_ ? filter.layers & ~world.history->layers : filter.layers),
          present_hosts_(world.bodies.part_layers().hosts_of(present_)) {
        if (present_.bits != 0) world.bodies.prepare_queries();
        if (filter.accept) ++world.filters_asking;
    }
    ~BodySearch() {
        if (filter_.accept) --world_.filters_asking;
    }
    BodySearch(const BodySearch&) = delete;
    BodySearch& operator=(const BodySearch&) = delete;

    // Call it before many threads search at once.
    void share() const { ignored_.expect_many(); }

    // In each of these `visit` takes a body's id and its shape, and returns what the tree's own visitor would.

    template <class Visit>
    void along(BoxCast<D> cast, Visit visit) const {
        if (record_)
            record_->tree.cast(cast, recorded_hosts(),
                               [&](std::uint32_t place) { return offer_recorded(place, cast.limit, visit); });
        if (present_.bits == 0) return;
        cast.records = {world_.bodies.colliders().data(), sizeof(Collider<D>)};
        for (const BoxTree<D>* tree : trees())
            if (tree->size() != 0 && cast.limit >= 0)
                tree->cast(cast, present_hosts_, [&](std::uint32_t body) { return offer(body, cast.limit, visit); });
    }

    // Here `visit` takes the place of a cast first.
    template <class Visit>
    void along_each(std::span<BoxCast<D>> casts, Visit visit) const {
        const auto search = [&](const BoxTree<D>& tree, std::uint64_t hosts, bool is_past) {
            tree.cast_many(casts, hosts, [&](std::size_t i, std::uint32_t leaf) {
                const auto visit_one = [&](std::uint32_t id, const ShapeAt<D>& shape) { return visit(i, id, shape); };
                return is_past ? offer_recorded(leaf, casts[i].limit, visit_one)
                               : offer(leaf, casts[i].limit, visit_one);
            });
        };
        if (record_) search(record_->tree, recorded_hosts(), true);
        if (present_.bits == 0 || casts.empty()) return;
        casts[0].records = {world_.bodies.colliders().data(), sizeof(Collider<D>)};
        for (const BoxTree<D>* tree : trees()) search(*tree, present_hosts_, false);
    }

    template <class Visit>
    void outward_from(const Bounds<D>& box, double limit, Visit visit) const {
        if (record_)
            record_->tree.nearest(round_outward(box), limit, recorded_hosts(),
                                  [&](std::uint32_t place) { return offer_recorded(place, limit, visit); });
        if (present_.bits == 0) return;
        for (const BoxTree<D>* tree : trees())
            tree->nearest(round_outward(box), limit, present_hosts_,
                          [&](std::uint32_t body) { return offer(body, limit, visit); });
    }

    // Here `visit` returns nothing, and the bodies come in no set order.
    template <class Visit>
    void around(const Bounds<D>& box, Visit visit) const {
        double unused = 0;
        const auto go_on = [&](std::uint32_t id, const ShapeAt<D>& shape) { return visit(id, shape), 0.0; };
        if (record_)
            record_->tree.overlap(round_outward(box), recorded_hosts(),
                                  [&](std::uint32_t place) { return offer_recorded(place, unused, go_on), true; });
        if (present_.bits == 0) return;
        for (const BoxTree<D>* tree : trees())
            tree->overlap(round_outward(box), present_hosts_,
                          [&](std::uint32_t body) { return offer(body, unused, go_on), true; });
    }

    // Fills `out` with the bodies near `box` for which `holds`.
    template <class Test>
    void collect(const Bounds<D>& box, std::vector<Body>& out, Test holds) const {
        out.clear();
        around(box, [&](std::uint32_t id, const ShapeAt<D>& shape) {
            if (holds(shape)) out.push_back(handle(id));
        });
        std::sort(out.begin(), out.end());
    }

    template <class Answer>
    OnBody<Answer> on_body(const Answer& answer, std::uint32_t id) const {
        return {answer, handle(id), id < recorded ? world_.bodies.label(id).user : record_->bodies[id - recorded].user};
    }

    // The answer of the least measure among those that it is shown.
    template <class Answer, float Answer::*Measure>
    class Least {
    public:
        explicit Least(double limit = 0) : limit_(limit) {}

        // `find(limit, answer)` asks the body. Returns the limit for a tree.
        template <class Find>
        GRAZE_INLINE double consider(const BodySearch& search, std::uint32_t body, Find find) {
            Answer answer;
            if (find(limit_, answer) &&
                (body_ == no_index || answer.*Measure < best_.*Measure ||
                 (answer.*Measure == best_.*Measure && std::pair(-depth_of(answer), search.handle(body)) <
                                                           std::pair(-depth_of(best_), search.handle(body_))))) {
                best_ = answer;
                body_ = body;
                // Whatever rounds to the same float may still win the tie.
                limit_ = min_of(limit_, widen(best_.*Measure) + std::abs(widen(best_.*Measure)) * 0x1p-23 + 0x1p-149);
            }
            return max_of(limit_, 0.0);
        }

        Result<OnBody<Answer>> answer(const BodySearch& search) const {
            if (body_ == no_index) return {};
            return search.on_body(best_, body_);
        }

    private:
        Answer best_;
        std::uint32_t body_ = no_index;
        double limit_;
    };

    // Asks a question such as FirstHit.
    template <class Asked>
    auto ask(Asked asked) const {
        along(asked.path(),
              [&](std::uint32_t body, const ShapeAt<D>& shape) { return asked.consider(*this, body, shape); });
        return asked.answer(*this);
    }

    const Filter& filter() const { return filter_; }
    Body handle(std::uint32_t id) const {
        return id < recorded ? world_.bodies.handle(id) : record_->bodies[id - recorded].body;
    }

private:
    // An id is a body's index, or this plus a place in the record.
    static constexpr std::uint32_t recorded = most_slots;

    static float depth_of(const auto& /*answer*/) { return 0; }
    static float depth_of(const SweepHit<D>& hit) { return hit.depth; }

    std::uint64_t recorded_hosts() const { return world_.bodies.part_layers().hosts_of(filter_.layers); }
    std::array<const BoxTree<D>*, 3> trees() const { return world_.bodies.trees().all(); }

    GRAZE_INLINE bool accepts(std::uint32_t id) const {
        if (filter_.ignore.empty() && !filter_.accept) return true;
        const Body body = handle(id);
        return !ignored_.contains(body) && (!filter_.accept || filter_.accept(body));
    }

    template <class Visit>
    GRAZE_INLINE double offer(std::uint32_t body, double& limit, Visit& visit) const {
        const Collider<D>& collider = world_.collider(body);
        // What an answer names comes from memory while the shape does.
        prefetch(&world_.bodies.generations()[body]), prefetch(&world_.bodies.label(body));
        // A body that has left the recorded layers since is found in the record.
        if (may_find(collider.shape, collider.layer, collider.is_trigger(), present_) &&
            (!record_ || world_.history->sees_as_now(world_.bodies, *record_, handle(body))) && accepts(body))
            limit = show(body, {collider.shape, collider.frame()}, collider.layer, present_, visit);
        return limit;
    }

    template <class Visit>
    double offer_recorded(std::uint32_t place, double& limit, Visit& visit) const {
        const RecordedBody<D>& body = record_->bodies[place];
        if (may_find(body.shape, body.layer, body.trigger, filter_.layers) && accepts(recorded + place))
            limit = show(recorded + place, Rewound<D>(*record_, body, blend_).at(), body.layer, filter_.layers, visit);
        return limit;
    }

    GRAZE_INLINE bool may_find(const Shape<D>& shape, std::uint8_t layer, bool is_trigger, Layers wanted) const {
        if (!has_roles(shape)) [[likely]]
            return wanted.contains({layer}) && (!is_trigger || filter_.triggers);
        const BodyLayers own = layers_of(shape, layer, is_trigger);
        return (wanted & (filter_.triggers ? own.all() : own.solid)) != Layers{};
    }

    // Shows `visit` as much of a body's shape as the filter lets it see.
    template <class Visit>
    GRAZE_INLINE double show(std::uint32_t id, const ShapeAt<D>& at, std::uint8_t layer, Layers wanted,
                             Visit& visit) const {
        if (!has_roles(at.shape) && !filter_.skip_back_faces) [[likely]]
            return visit(id, at);
        return visit(id, ShapeAt<D>{view_of(at.shape, layer, wanted), at.frame});
    }

    Shape<D> view_of(const Shape<D>& shape, std::uint8_t layer, Layers wanted) const {
        Shape<D> sided = filter_.skip_back_faces ? front_view(shape) : shape;
        if (!has_roles(shape)) return sided;
        return role_view(sided, [&](const PartRole& role) {
            return wanted.contains(role.layer.value_or(Layer{layer})) && (!role.trigger || filter_.triggers);
        });
    }

    WorldState<D>& world_;
    const Record<D>* record_;
    double blend_;
    const Filter& filter_;
    mutable IgnoreList ignored_;
    Layers present_;  // those that are seen as they are now
    std::uint64_t present_hosts_;
};

// A ray's closest hit, as a question that is put to each body along a path.
template <int D>
class FirstHit {
public:
    explicit FirstHit(const Ray<D>& ray) : ray_(unit_ray(ray)), least_(ray_.limit) {}

    BoxCast<D> path() const { return {ray_.origin, ray_.direction, {}, ray_.limit}; }
    GRAZE_INLINE double consider(const BodySearch<D>& search, std::uint32_t body, const ShapeAt<D>& shape) {
        return least_.consider(search, body, [&](double limit, RayHit<D>& hit) {
            const UnitRay<D> shorter{ray_.origin, ray_.direction, limit};
            return find_ray_hit(shorter, shape, hit) &&
                   (!hit.inside || !search.filter().skip_inside || find_next_entry(shorter, shape, hit));
        });
    }
    Result<OnBody<RayHit<D>>> answer(const BodySearch<D>& search) const { return least_.answer(search); }

private:
    UnitRay<D> ray_;
    typename BodySearch<D>::template Least<RayHit<D>, &RayHit<D>::distance> least_;
};

}  // namespace graze::detail
