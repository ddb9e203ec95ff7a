#include "tree/stored_tree.hpp"

#include <new>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "tree/leaf_kernel.hpp"
#include "tree/triangle_leaf.hpp"

namespace graze::detail {
namespace {

// Of the format, whatever the tree in memory could take.
constexpr int widest = 8, most_vertices = 24, deepest = 64;
constexpr std::size_t corner_bytes = 3 * widest;
static_assert(deepest <= max_tree_depth && most_vertices <= most_leaf_vertices &&
              corner_bytes == sizeof(LeafHeader::vertex_of));

// A node, or a leaf.
struct Entry {
    std::uint8_t count;     // of children, or of triangles
    std::uint8_t vertices;  // 0 for a node

    // Of a leaf's coordinates and indices.
    std::size_t word_bytes() const { return 4 * (3 * std::size_t{vertices} + count); }
    std::size_t lines() const {
        const std::size_t bytes = vertices == 0 ? sizeof(Node<3>) : sizeof(LeafHeader) + word_bytes();
        return (bytes + sizeof(CacheLine) - 1) / sizeof(CacheLine);
    }
};

void take_apart(const CacheLine* lines, std::uint32_t child, Array<Entry>& entries, ByteWriter& leaves) {
    if ((child & leaf_flag) == 0) {
        const auto& node = *reinterpret_cast<const Node<3>*>(lines + child);
        entries.push_back({static_cast<std::uint8_t>(std::popcount(node.used)), 0});
        for (int lane = 0; lane < widest; ++lane)
            if ((node.used >> lane & 1) != 0) take_apart(lines, node.child[lane], entries, leaves);
        return;
    }
    const TriangleLeaf leaf(lines + (child ^ leaf_flag));
    const Entry entry{static_cast<std::uint8_t>(std::popcount(leaf.used())),
                      static_cast<std::uint8_t>(leaf.vertex_count())};
    entries.push_back(entry);
    for (int corner = 0; corner < 3; ++corner) leaves.raw(leaf.vertex_of(corner), widest);
    leaves.raw(leaf.row(0), entry.word_bytes());
}

struct Totals {
    std::uint64_t triangles = 0, lines = 0, leaf_bytes = 0;
};

// Checks that the entries are one whole tree, depth first, before anything is allocated for it.
const char* measure(std::span<const Entry> entries, Totals& totals) {
    int missing[deepest + 1]{1};  // at each depth, how many children are still to come
    int depth = 0;
    for (const Entry& entry : entries) {
        if (missing[depth] == 0) return "a mesh's tree has more than one root";
        if (entry.count < 1 || entry.count > widest || entry.vertices > most_vertices)
            return "a node or a leaf of a mesh's tree is empty or too large";
        --missing[depth];
        totals.lines += entry.lines();
        if (entry.vertices == 0) {
            if (depth == deepest) return "a mesh's tree is too deep";
            if (depth > 0 && entry.count == 1) return "a node of a mesh's tree has only one child";
            missing[++depth] = entry.count;
            continue;
        }
        if (depth == 0) return "the root of a mesh's tree is a leaf";
        totals.triangles += entry.count;
        totals.leaf_bytes += corner_bytes + entry.word_bytes();
        while (depth > 0 && missing[depth] == 0) --depth;
    }
    if (missing[depth] != 0) return "a mesh's tree is not whole";
    return totals.triangles > std::uint64_t{1} << 28 ? "a mesh has too many triangles" : nullptr;
}

// Lays out entries that have been measured, and leaves of the measured size.
class Assembler {
public:
    Assembler(const Entry* entries, const std::byte* leaves, std::size_t triangles, PagedArray<CacheLine>& lines)
        : entry_(entries), leaves_(leaves), lines_(lines), seen_(triangles) {}

    std::uint32_t add_node(Aabb3& box) {
        const Entry entry = *entry_++;
        const std::uint32_t line = add_lines(entry);
        Node<3>& node = *new (&lines_[line]) Node<3>;
        box = Node<3>::no_box();
        for (int lane = 0; lane < entry.count; ++lane) {
            Aabb3 child_box;
            node.child[lane] = entry_->vertices == 0 ? add_node(child_box) : add_leaf(child_box) | leaf_flag;
            node.boxes.set(lane, child_box);
            box = joined(box, child_box);
        }
        node.used = static_cast<std::uint8_t>((1 << entry.count) - 1);
        return line;
    }

    // There are as many numbers as triangles, so if none is missing, none is repeated or out of range.
    const char* fault() const {
        if (fault_) return fault_;
        return std::memchr(seen_.data(), 0, seen_.size()) ? "a mesh's triangles are not numbered once each" : nullptr;
    }
    double outer_radius() const { return std::sqrt(squared_radius_); }

private:
    std::uint32_t add_lines(const Entry& entry) {
        GRAZE_ASSERT(next_line_ + entry.lines() <= lines_.size());
        return std::exchange(next_line_, next_line_ + static_cast<std::uint32_t>(entry.lines()));
    }

    // Bytewise: one below `limit`, which is at most 128, has its top bit clear both before and after the sum.
    static bool are_all_below(const std::byte* corners, std::uint8_t limit) {
        GRAZE_ASSERT(limit <= 128);
        constexpr std::uint64_t each = 0x0101010101010101;
        std::uint64_t words[3], tops = 0;
        std::memcpy(words, corners, sizeof words);
        for (const std::uint64_t word : words) tops |= word | (word + each * (128U - limit));
        return (tops & each * 128) == 0;
    }

    std::uint32_t add_leaf(Aabb3& box) {
        const Entry entry = *entry_++;
        const std::uint32_t line = add_lines(entry);
        const std::byte* const corners = std::exchange(leaves_, leaves_ + corner_bytes + entry.word_bytes());
        if (!are_all_below(corners, entry.vertices)) {
            fault_ = "a corner of a triangle is not one of its leaf's vertices";
            return line;
        }
        auto* const bytes = reinterpret_cast<std::byte*>(lines_.data() + line);
        std::memcpy(bytes + offsetof(LeafHeader, vertex_of), corners, corner_bytes);
        bytes[offsetof(LeafHeader, vertex_count)] = std::byte{entry.vertices};
        bytes[offsetof(LeafHeader, used)] = static_cast<std::byte>((1 << entry.count) - 1);
        std::memcpy(bytes + sizeof(LeafHeader), corners + corner_bytes, entry.word_bytes());

        std::uint8_t* const seen = seen_.data();
        const std::size_t triangles = seen_.size();
        for (const std::byte* number = leaves_ - 4 * entry.count; number != leaves_; number += 4) {
            std::uint32_t index = 0;
            std::memcpy(&index, number, sizeof index);
            if (index < triangles) seen[index] = 1;
        }

        const TriangleLeaf leaf(lines_.data() + line);
        if (!GRAZE_DISPATCH(bound_leaf(leaf, box))) fault_ = "a vertex of a mesh is not finite";
        if (length_squared(highest(absolute(widen(box.min)), absolute(widen(box.max)))) > squared_radius_)
            for (int lane = 0; lane < entry.count; ++lane)
                for (const Vec3& corner : leaf.triangle(lane).corner)
                    squared_radius_ = max_of(squared_radius_, length_squared(widen(corner)));
        return line;
    }

    const Entry* entry_;
    const std::byte* leaves_;
    PagedArray<CacheLine>& lines_;
    std::uint32_t next_line_ = 0;
    Array<std::uint8_t> seen_;
    double squared_radius_ = 0;
    const char* fault_ = nullptr;
};

}  // namespace

void StoredTree::write(ByteWriter& out, const TriangleTree& tree) {
    GRAZE_ASSERT(tree.size() != 0);
    Array<Entry> entries;
    ByteWriter leaves;
    take_apart(tree.lines_.data(), 0, entries, leaves);
    out.list(entries);
    out.raw(leaves.bytes().data(), leaves.bytes().size());
}

TriangleTree StoredTree::read(ByteReader& in, double& outer_radius) {
    TriangleTree tree({}, {});
    const Array<Entry> entries = in.list<Entry>();
    Totals totals;
    if (!in.check(measure(entries, totals))) return tree;
    const std::span<const std::byte> leaves =
        in.raw(static_cast<std::size_t>(min_of<std::uint64_t>(totals.leaf_bytes, SIZE_MAX)));
    if (!in) return tree;

    // As in a built tree, a node's worth of room follows the last leaf.
    tree.lines_.resize(static_cast<std::size_t>(totals.lines) + Entry{}.lines());
    Assembler assembler(entries.data(), leaves.data(), static_cast<std::size_t>(totals.triangles), tree.lines_);
    Aabb3 box;
    assembler.add_node(box);
    if (!in.check(assembler.fault())) return tree;
    tree.bounds_ = box;
    tree.size_ = static_cast<std::size_t>(totals.triangles);
    outer_radius = assembler.outer_radius();
    return tree;
}

}  // namespace graze::detail
