#include "tree/triangle_tree.hpp"

#include <new>

#include "base/assert.hpp"
#include "base/bits_as.hpp"
#include "base/min_max.hpp"
#include "tree/query_kernel.hpp"
#include "tree/split.hpp"
#include "tree/triangle_leaf.hpp"

namespace graze::detail {
namespace {

using Triangles = std::span<const std::array<std::uint32_t, 3>>;

// The vertices of one leaf. They are shared by their bits, so that a mesh with split normals takes no more room.
class LeafVertices {
public:
    std::uint8_t add(const Vec3& vertex) {
        const auto bits = bits_as<Bits>(vertex);
        const auto differs = [&](const Bits& other) {
            return (other[0] ^ bits[0]) | (other[1] ^ bits[1]) | (other[2] ^ bits[2]);
        };
        auto slot = (bits[0] * 0x9e3779b97f4a7c15 + bits[1] * 0xbf58476d1ce4e5b9 + bits[2] * 0x94d049bb133111eb) >> 57;
        while (table_[slot] != 0 && differs(held_[table_[slot] - 1]) != 0) slot = (slot + 1) % std::size(table_);
        if (table_[slot] == 0) {
            GRAZE_ASSERT(count_ < most_leaf_vertices);
            held_[count_] = bits;
            table_[slot] = ++count_;
        }
        return static_cast<std::uint8_t>(table_[slot] - 1);
    }

    std::uint8_t count() const { return count_; }
    float coordinate(int vertex, int axis) const { return bits_as<float>(held_[vertex][axis]); }

private:
    using Bits = std::array<std::uint32_t, 3>;

    Bits held_[most_leaf_vertices];
    std::uint8_t table_[128]{};  // by hash: an index into held_, plus one
    std::uint8_t count_ = 0;
};

// Builds a binary tree by the surface area heuristic, then merges it into the wide tree of least cost by dynamic
// programming, after Ylitie, Karras and Laine (2017).
class Builder {
public:
    Builder(std::span<const Vec3> vertices, Triangles triangles) : vertices_(vertices), triangles_(triangles) {}

    Aabb3 build(PagedArray<CacheLine>& lines) {
        items_.reserve(triangles_.size());
        for (const auto& [a, b, c] : triangles_) {
            GRAZE_ASSERT(a < vertices_.size() && b < vertices_.size() && c < vertices_.size());
            const auto point = [&](std::uint32_t i) { return Aabb3{vertices_[i], vertices_[i]}; };
            const auto index = static_cast<std::uint32_t>(items_.size());
            items_.push_back(Item::of(joined(joined(point(a), point(b)), point(c)), index, 0));
        }
        forks_.reserve(items_.size() / 3 + 1);
        add_fork(0, static_cast<std::uint32_t>(items_.size()), 0);

        lines_.reserve(items_.size() * 40 / sizeof(CacheLine) + 2 * lines_per_node);
        add_node(0);
        add_lines(
            sizeof(Node<3>));  // so that a row can be loaded, or a node prefetched, from anywhere in the last leaf
        items_ = PagedArray<Item>();
        lines = lines_;  // a copy has no spare capacity
        return forks_[0].box;
    }

private:
    static constexpr std::size_t lines_per_node = sizeof(Node<3>) / sizeof(CacheLine);

    // Below this, runs are halved, which 2^31 triangles survive 31 times.
    static constexpr int deepest_free_fork = max_tree_depth - 31;

    // A query's time in a leaf, where that in a node is 1; and the worth of a leaf's memory, in mean areas a triangle.
    static constexpr double leaf_cost = 1.8, leaf_room_cost = 6;

    // A node of the binary tree. Its first child follows it.
    struct Fork {
        Aabb3 box;
        std::uint32_t begin, end;  // its items
        std::uint32_t second;      // 0 if it is not split
        // When it is given i + 1 lanes: how many go to its first child, or 0 if it stays whole.
        std::uint8_t first_share[8];
        bool is_leaf = true;  // rather than a node, when it stays whole
    };

    // The least that the nodes and leaves of a fork cost a query, if it is given i + 1 lanes.
    using Costs = std::array<double, 8>;

    Costs add_fork(std::uint32_t begin, std::uint32_t end, int depth) {
        const Survey run = GRAZE_DISPATCH(survey(items_.data(), begin, end));
        const std::size_t index = forks_.size();
        forks_.push_back({run.bounds.box<3>(), begin, end, 0, {}});
        const double area = exposure(forks_[index].box);
        if (index == 0) room_of_leaf_ = leaf_room_cost * area / static_cast<double>(items_.size());
        const double as_leaf = leaf_cost * area + room_of_leaf_;
        Costs costs;
        // Halving a leaf saves at most its own cost.
        if (run.count() == 1 || (run.count() <= 8 && leaf_cost * area <= 2 * room_of_leaf_))
            return costs.fill(as_leaf), costs;

        const std::uint32_t middle = depth < deepest_free_fork ? GRAZE_DISPATCH(split_by_area<3>(items_.data(), run))
                                                               : split_by_count(items_.data(), run, run.count() / 2);
        GRAZE_ASSERT(middle > begin && middle < end && depth < max_tree_depth);
        const Costs first = add_fork(begin, middle, depth + 1);
        forks_[index].second = static_cast<std::uint32_t>(forks_.size());
        const Costs second = add_fork(middle, end, depth + 1);

        Fork& fork = forks_[index];
        for (int lanes = 2; lanes <= 8; ++lanes) {
            double least = infinity;
            int best = 0;
            for (int share = 1; share < lanes; ++share) {
                const double cost = first[share - 1] + second[lanes - share - 1];
                best = cost < least ? share : best;
                least = min_of(least, cost);
            }
            costs[lanes - 1] = least;
            fork.first_share[lanes - 1] = static_cast<std::uint8_t>(best);
        }
        costs[0] = costs[7] + area + 1e-100;
        fork.is_leaf = run.count() <= 8 && as_leaf <= costs[0];
        if (fork.is_leaf) costs[0] = as_leaf;
        for (int i = 1; i < 7; ++i)
            if (costs[0] < costs[i]) costs[i] = costs[0], fork.first_share[i] = 0;
        return costs;
    }

    std::uint32_t add_lines(std::size_t bytes) {
        const std::size_t first = lines_.size();
        lines_.resize(first + (bytes + sizeof(CacheLine) - 1) / sizeof(CacheLine));
        return static_cast<std::uint32_t>(first);
    }

    // Lists the forks that fill `lanes` lanes in place of `from`, and returns the end of the list.
    std::uint32_t* list_children(std::uint32_t from, int lanes, std::uint32_t* children) const {
        const int share = forks_[from].first_share[lanes - 1];
        if (share != 0)
            return list_children(forks_[from].second, lanes - share, list_children(from + 1, share, children));
        *children = from;
        return children + 1;
    }

    std::uint32_t add_node(std::uint32_t from) {
        std::uint32_t children[8];
        const auto count = list_children(from, 8, children) - children;
        const std::uint32_t line = add_lines(sizeof(Node<3>));
        Node<3> node;
        for (int lane = 0; lane < count; ++lane) {
            const Fork& fork = forks_[children[lane]];
            node.boxes.set(lane, fork.box);
            node.child[lane] = fork.is_leaf ? add_leaf(fork) | leaf_flag : add_node(children[lane]);
        }
        node.used = static_cast<std::uint8_t>((1 << count) - 1);
        new (&lines_[line]) Node<3>(node);
        return line;
    }

    std::uint32_t add_leaf(const Fork& fork) {
        LeafVertices shared;
        LeafHeader header{};
        const int count = static_cast<int>(fork.end - fork.begin);
        GRAZE_ASSERT(count >= 1 && count <= 8);
        for (int lane = 0; lane < count; ++lane) {
            const auto& corners = triangles_[items_[fork.begin + lane].id];
            for (int i = 0; i < 3; ++i) header.vertex_of[i][lane] = shared.add(vertices_[corners[i]]);
        }
        header.vertex_count = shared.count();
        header.used = static_cast<std::uint8_t>((1 << count) - 1);

        const std::uint32_t line = add_lines(sizeof header + sizeof(float) * (3 * shared.count() + count));
        std::byte* next = reinterpret_cast<std::byte*>(lines_.data() + line);
        const auto put = [&next](const auto& value) {
            std::memcpy(next, &value, sizeof value);
            next += sizeof value;
        };
        put(header);
        for (int axis = 0; axis < 3; ++axis)
            for (int i = 0; i < shared.count(); ++i) put(shared.coordinate(i, axis));
        for (std::uint32_t i = fork.begin; i < fork.end; ++i) put(items_[i].id);
        return line;
    }

    std::span<const Vec3> vertices_;
    Triangles triangles_;
    PagedArray<CacheLine> lines_;
    PagedArray<Item> items_;
    PagedArray<Fork> forks_;
    double room_of_leaf_ = 0;
};

}  // namespace

TriangleTree::TriangleTree(std::span<const Vec3> vertices, Triangles triangles) : size_(triangles.size()) {
    if (size_ != 0) bounds_ = Builder(vertices, triangles).build(lines_);
}

std::size_t TriangleTree::bytes() const {
    return lines_.capacity() * sizeof(CacheLine);
}

bool TriangleTree::overlap(const Aabb3& box, FunctionRef<bool(const TreeTriangle&)> visit) const {
    return size_ == 0 || GRAZE_DISPATCH(overlap_triangles(view(), box, visit));
}

double TriangleTree::cast(const BoxCast<3>& cast, FunctionRef<double(const TreeTriangle&)> visit) const {
    if (size_ == 0) return cast.limit;
    return GRAZE_DISPATCH(cast_at_triangles(view(), cast, visit));
}

double TriangleTree::sweep(const BoxCast<3>& cast, const RoundedBox& body,
                           FunctionRef<double(const TreeTriangle&)> visit) const {
    GRAZE_ASSERT(body.arm_count == 0 || body.arm_count == 1 || body.arm_count == 3);
    if (size_ == 0) return cast.limit;
    return GRAZE_DISPATCH(sweep_at_triangles(view(), cast, body, visit));
}

double TriangleTree::nearest(const Aabb3& box, double limit, FunctionRef<double(const TreeTriangle&)> visit) const {
    if (size_ == 0) return limit;
    return GRAZE_DISPATCH(nearest_triangles(view(), box, limit, visit));
}

bool TriangleTree::raycast(const DVec3& origin, const DVec3& direction, double limit, bool any,
                           TriangleHit& hit) const {
    if (size_ == 0 || is_zero(direction)) return false;
    return GRAZE_DISPATCH(raycast_triangles(view(), origin, direction, limit, any, hit));
}

}  // namespace graze::detail
