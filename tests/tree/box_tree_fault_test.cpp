#include <gtest/gtest.h>

#include "tree/box_tree.hpp"

namespace graze::detail {

// Breaks a sound tree in one way at a time.
struct Saboteur {
    static constexpr std::uint32_t count = 200, victim = 100, absent = count;

    template <int D>
    static BoxTree<D> sound_tree() {
        BoxTree<D> tree;
        tree.reserve(count, absent + 1);
        for (std::uint32_t id = 0; id < count; ++id)
            tree.set(id, round_outward(Bounds<D>::around(unit_axis<D>(0) * id, splat<D>(0.25))), id == victim ? 5 : 0);
        tree.commit();
        return tree;
    }

    // A tree, and the parts of it that lie around the victim.
    template <int D>
    struct Parts {
        BoxTree<D> tree = sound_tree<D>();
        WideTree<D>& wide = tree.tree_;
        std::uint32_t slot = tree.slot_of_[victim], place = tree.places_[slot];
        Node<D>& node = wide.nodes_[place / 8];
        Node<D>& parent = wide.nodes_[node.parent / 8];
        int lane = static_cast<int>(place % 8), parent_lane = static_cast<int>(node.parent % 8);
    };

    template <int D, class Spoil>
    static void expect(const char* fault, Spoil spoil) {
        Parts<D> parts;
        ASSERT_STREQ(parts.tree.find_fault(), nullptr);
        spoil(parts);
        EXPECT_STREQ(parts.tree.find_fault(), fault);
    }

    template <int D>
    static void spoil_slots(bool with_edit_pending) {
        const auto check = [&](const char* fault, auto spoil) {
            expect<D>(fault, [&](Parts<D>& p) {
                if (with_edit_pending) p.tree.set(0, {});
                spoil(p);
            });
        };
        check("a tree has not one place for each item", [](Parts<D>& p) { p.tree.places_.pop_back(); });
        check("an item's id does not lead to its slot", [](Parts<D>& p) { p.tree.slot_of_[victim] ^= 1; });
        check("an item's id does not lead to its slot", [](Parts<D>& p) { p.tree.items_[p.slot].id = 1 << 20; });
        check("an id has a slot but no item", [](Parts<D>& p) { p.tree.slot_of_[absent] = 0; });
    }

    template <int D>
    static void spoil_leaves() {
        using P = Parts<D>;
        expect<D>("a committed tree lists edits", [](P& p) { p.tree.moved_ids_.push_back(victim); });
        expect<D>("a leaf has no item", [](P& p) { p.node.child[p.lane] = absent | leaf_flag; });
        expect<D>("a leaf is not at its item's place", [](P& p) { p.tree.places_[p.slot] ^= 1; });
        expect<D>("a leaf is not at its item's place", [](P& p) { p.node.child[p.lane] = leaf_flag; });
        expect<D>("a leaf differs from its item", [](P& p) { p.tree.items_[p.slot].low[D - 1] -= 1; });
        expect<D>("a leaf differs from its item", [](P& p) { p.tree.items_[p.slot].layer = 6; });
        expect<D>("an item has no leaf", [](P& p) { p.wide.erase(p.place); });
    }

    template <int D>
    static void spoil_summaries() {
        using P = Parts<D>;
        const char* const too_small = "a node's box does not hold its child's";
        expect<D>(too_small, [](P& p) { p.parent.boxes.row[0][p.parent_lane] += 0.125f; });
        expect<D>(too_small, [](P& p) { p.parent.boxes.row[2 * D - 1][p.parent_lane] -= 0.125f; });
        expect<D>(too_small, [](P& p) { p.wide.bounds_.box.max.x -= 1; });
        expect<D>("an unused lane has a box", [](P& p) { p.node.used ^= 1 << p.lane; });
        expect<D>("a node lacks the layer of its leaf", [](P& p) { p.node.layers = 1; });
        expect<D>("a node lacks a layer of its child", [](P& p) { p.parent.layers = 1; });
    }

    template <int D>
    static void spoil_links() {
        using P = Parts<D>;
        expect<D>("a link leads to no node", [](P& p) { p.parent.child[p.parent_lane] = 1 << 20; });
        expect<D>("a node and its parent disagree", [](P& p) { p.node.parent ^= 1; });
        expect<D>("a node and its parent disagree", [](P& p) { p.node.child[p.lane] = p.wide.root_; });
        expect<D>("a node is empty", [](P& p) { p.node.used = 0; });
        expect<D>("a node lies below the tree's depth", [](P& p) { --p.wide.depth_; });
        expect<D>("a tree is deeper than a walk's stack allows", [](P& p) { p.wide.depth_ = max_tree_depth + 1; });
        expect<D>("a node is neither used nor free", [](P& p) { p.wide.nodes_.emplace_back(); });
        expect<D>("the list of free nodes is broken", [](P& p) { p.wide.free_count_ = 1; });
        expect<D>("the list of free nodes is broken", [](P& p) { p.wide.first_free_ = p.wide.root_; });
    }
};

namespace {

TEST(TreeFaults, InSlotsAreFoundEvenBeforeACommit) {
    for (const bool with_edit_pending : {false, true}) {
        Saboteur::spoil_slots<2>(with_edit_pending);
        Saboteur::spoil_slots<3>(with_edit_pending);
    }
}

TEST(TreeFaults, InLeavesAreFound) {
    Saboteur::spoil_leaves<2>();
    Saboteur::spoil_leaves<3>();
}

TEST(TreeFaults, InBoxesAndLayersAreFound) {
    Saboteur::spoil_summaries<2>();
    Saboteur::spoil_summaries<3>();
}

TEST(TreeFaults, InLinksAreFound) {
    Saboteur::spoil_links<2>();
    Saboteur::spoil_links<3>();
}

}  // namespace
}  // namespace graze::detail
