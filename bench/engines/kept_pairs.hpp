// The fastest way to use a peer's bare tree: stretch each box along its body's path, touch the tree only when a body
// leaves its box, and keep the candidate pairs from step to step.
#pragma once

#include <array>

#include "engine.hpp"

namespace bench {

template <int D>
struct Box {
    std::array<float, D> low, high;

    bool overlaps(const Box& other) const {
        bool all = true;
        for (int i = 0; i < D; ++i) all &= int{low[i] <= other.high[i]} & int{other.low[i] <= high[i]};
        return all;
    }
    bool contains(const Box& other) const {
        bool all = true;
        for (int i = 0; i < D; ++i) all &= int{low[i] <= other.low[i]} & int{other.high[i] <= high[i]};
        return all;
    }
};

inline Box<2> tight_box(const workloads::Circle& circle) {
    const auto [x, y] = circle.position;
    return {{x - circle.radius, y - circle.radius}, {x + circle.radius, y + circle.radius}};
}

inline Box<3> box_around(workloads::Vec3 at, workloads::Vec3 half) {
    return {{at.x - half.x, at.y - half.y, at.z - half.z}, {at.x + half.x, at.y + half.y, at.z + half.z}};
}

inline Box<3> tight_box(const workloads::Body& body) {
    const auto [x, y, z, w] = body.pose.rotation;
    const auto extent = [&](float along_x, float along_y, float along_z) {
        const workloads::Vec3 half = body.shape.half;
        return 2 * (std::abs(along_x) * half.x + std::abs(along_y) * half.y + std::abs(along_z) * half.z) +
               body.shape.radius;
    };
    return box_around(body.pose.position, {extent(0.5f - y * y - z * z, x * y - z * w, x * z + y * w),
                                           extent(x * y + z * w, 0.5f - x * x - z * z, y * z - x * w),
                                           extent(x * z - y * w, y * z + x * w, 0.5f - x * x - y * y)});
}

template <int D>
Box<D> stretched(Box<D> box, const std::array<float, D>& move, float steps) {
    for (int i = 0; i < D; ++i) {
        box.low[i] += std::min(move[i] * steps, 0.0f) - 0.01f;
        box.high[i] += std::max(move[i] * steps, 0.0f) + 0.01f;
    }
    return box;
}

// A box that holds the body for this many steps, however it turns, unless it bounces.
inline Box<2> box_ahead(const workloads::Circle& circle, float steps) {
    return stretched<2>(tight_box(circle), {circle.move.x, circle.move.y}, steps);
}
inline Box<3> box_ahead(const workloads::Body& body, float steps) {
    const auto [x, y, z] = body.shape.half;
    const float reach = std::sqrt(x * x + y * y + z * z) + body.shape.radius;
    return stretched<3>(box_around(body.pose.position, {reach, reach, reach}), {body.move.x, body.move.y, body.move.z},
                        steps);
}

// A Tree has add(id, box), optimize(), move(id, box) and query(box, visit), with ids added in order from 0. A Cache is
// whatever the peer's narrow phase remembers about a pair.
template <class Body, class Tree, class Cache>
class KeptPairs {
public:
    // The first `moving` bodies move. A swarm's boxes outlast its run, which flatters the peer: only bounces reach the
    // tree.
    KeptPairs(const std::vector<Body>& bodies, std::size_t moving)
        : bodies_(bodies),
          moving_(static_cast<int>(moving)),
          steps_ahead_(moving == bodies.size() ? 42 : 128),
          has_moved_(moving) {
        for (int i = 0; i < static_cast<int>(bodies.size()); ++i) {
            tight_.push_back(tight_box(bodies[i]));
            if (i >= moving_) {
                fixed_tree_.add(i - moving_, tight_[i]);
                continue;
            }
            wide_.push_back(box_ahead(bodies[i], steps_ahead_));
            moving_tree_.add(i, wide_[i]);
        }
        moving_tree_.optimize();
        fixed_tree_.optimize();
        for (int i = 0; i < moving_; ++i) {
            for_each_near(i, [&](int other) {
                if (other > i) pairs_.push_back({i, other, {}});
            });
        }
        before_ = wide_;
    }

    // `depth_of(a, b, cache)` is the narrow phase.
    template <class DepthOf>
    Tally step(DepthOf depth_of) {
        move_boxes();
        add_pairs();
        Tally tally;
        std::size_t kept = 0;
        for (Pair& pair : pairs_) {
            if (tight_[pair.a].overlaps(tight_[pair.b]))
                tally.add_depth(depth_of(pair.a, pair.b, pair.cache));
            else if ((has_moved(pair.a) || has_moved(pair.b)) && !wide_[pair.a].overlaps(box_in(wide_, pair.b)))
                continue;
            pairs_[kept++] = pair;
        }
        pairs_.resize(kept);
        for (const int i : moved_) before_[i] = wide_[i], has_moved_[i] = false;
        return tally;
    }

private:
    using Bounds = decltype(tight_box(std::declval<Body>()));

    struct Pair {
        int a, b;  // `a` moves
        [[no_unique_address]] Cache cache;
    };

    bool has_moved(int i) const { return i < moving_ && has_moved_[i]; }
    const Bounds& box_in(const std::vector<Bounds>& boxes, int i) const { return i < moving_ ? boxes[i] : tight_[i]; }

    template <class Visit>
    void for_each_near(int i, Visit visit) {
        moving_tree_.query(wide_[i], visit);
        fixed_tree_.query(wide_[i], [&](int other) { visit(other + moving_); });
    }

    void move_boxes() {
        moved_.clear();
        for (int i = 0; i < moving_; ++i) {
            tight_[i] = tight_box(bodies_[i]);
            if (wide_[i].contains(tight_[i])) continue;
            wide_[i] = box_ahead(bodies_[i], steps_ahead_);
            moving_tree_.move(i, wide_[i]);
            moved_.push_back(i);
            has_moved_[i] = true;
        }
    }

    // A pair is new if its boxes did not overlap before, so no hash table is needed.
    void add_pairs() {
        for (const int i : moved_) {
            for_each_near(i, [&](int other) {
                if ((other > i || !has_moved(other)) && !before_[i].overlaps(box_in(before_, other)))
                    pairs_.push_back({i, other, {}});
            });
        }
    }

    const std::vector<Body>& bodies_;
    int moving_;
    float steps_ahead_;
    Tree moving_tree_, fixed_tree_;
    std::vector<Bounds> tight_, wide_, before_;
    std::vector<bool> has_moved_;
    std::vector<int> moved_;
    std::vector<Pair> pairs_;
};

struct NoCache {};

}  // namespace bench
