// Saved copies of an array that share whatever they have in common.
#pragma once

#include <algorithm>
#include <array>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "base/shared.hpp"
#include "world/store/journal.hpp"

namespace graze::detail {

// A persistent array: a copy costs one pointer, and an edit copies only its path through the tree.
template <class T>
class Archive {
public:
    std::size_t size() const { return size_; }

    // `index` is at most the size, which grows to hold it.
    T& edit(std::uint32_t index) {
        GRAZE_ASSERT(index <= size_);
        size_ = std::max<std::size_t>(size_, index + 1);
        while (size_ > span_of(height_)) {
            auto* taller = Counted::make<Branch>();
            taller->children[0] = root_;
            root_ = Shared<Counted>(taller);
            ++height_;
        }
        Shared<Counted>* node = &root_;
        for (int height = height_; height > 0; --height)
            node = &own<Branch>(*node).children[index / span_of(height - 1) % branch_size];
        return own<Leaf>(*node).items[index % leaf_size];
    }

    const T& operator[](std::uint32_t index) const {
        GRAZE_ASSERT(index < size_);
        const Counted* node = root_.get();
        for (int height = height_; height > 0; --height) node = child(node, index / span_of(height - 1) % branch_size);
        return static_cast<const Leaf*>(node)->items[index % leaf_size];
    }

    // Shows at least the index of each of its items that `other` lacks or differs in.
    template <class Visit>
    void compare(const Archive& other, Visit& visit) const {
        const Counted* theirs = other.root_.get();
        for (int height = other.height_; height > height_; --height) theirs = child(theirs, 0);
        compare(root_.get(), height_, theirs, min_of(other.height_, height_), 0, visit);
    }

private:
    static constexpr std::size_t leaf_size = 8, branch_size = 16;
    struct Leaf : Counted {
        std::array<T, leaf_size> items{};
    };
    struct Branch : Counted {
        std::array<Shared<Counted>, branch_size> children;
    };

    static std::size_t span_of(int height) { return leaf_size << 4 * height; }
    static const Counted* child(const Counted* node, std::size_t place) {
        return node ? static_cast<const Branch*>(node)->children[place].get() : nullptr;
    }
    template <class Node>
    static Node& own(Shared<Counted>& node) {
        if (!node.get()) node = Shared<Counted>(Counted::make<Node>());
        return node.unshare<Node>();
    }

    template <class Visit>
    void compare(const Counted* ours, int height, const Counted* theirs, int their_height, std::size_t first,
                 Visit& visit) const {
        if (!ours || ours == theirs) return;
        if (height == 0) {
            for (std::size_t i = first; i < min_of(first + leaf_size, size_); ++i) visit(static_cast<std::uint32_t>(i));
            return;
        }
        for (std::size_t place = 0; place < branch_size; ++place) {
            const Counted* match = their_height == height ? child(theirs, place) : place == 0 ? theirs : nullptr;
            compare(child(ours, place), height - 1, match, min_of(their_height, height - 1),
                    first + place * span_of(height - 1), visit);
        }
    }

    Shared<Counted> root_;
    std::size_t size_ = 0;
    int height_ = 0;
};

// An archive of an array as it was when last saved or restored, and a journal of where the array has changed since.
// The array shrinks only by being restored.
template <class T>
class Mirror {
public:
    GRAZE_INLINE void note(std::uint32_t index) { journal_.note(index); }

    // The archived copy of an item that is taken to be unchanged, or null.
    const T* trusted(std::uint32_t index) const {
        return journal_.will_show(index) || index >= archive_.size() ? nullptr : &archive_[index];
    }

    // `read(index)` gives an item of the array.
    template <class Read>
    const Archive<T>& save(std::size_t size, Read read) {
        journal_.catch_up(size, [&](std::uint32_t index) { archive_.edit(index) = read(index); });
        return archive_;
    }

    // The array already has the size of `saved`. `write(index, item)` may be called twice for one item.
    template <class Write>
    void restore(const Archive<T>& saved, Write write) {
        const auto put_back = [&](std::uint32_t index) { write(index, saved[index]); };
        saved.compare(archive_, put_back);
        journal_.catch_up(saved.size(), [&](std::uint32_t index) {
            if (index < archive_.size()) put_back(index);
        });
        archive_ = saved;
    }

private:
    Archive<T> archive_;
    Journal journal_;
};

// A vector that tells its mirror of every change.
template <class T>
class MirroredVector {
public:
    std::uint32_t size() const { return static_cast<std::uint32_t>(items_.size()); }
    const T& operator[](std::uint32_t index) const { return items_[index]; }
    T& edit(std::uint32_t index) {
        mirror_.note(index);
        return items_[index];
    }
    void reserve(std::size_t size) { items_.reserve(size); }
    void grow(std::size_t size, const T& value = {}) { items_.resize(size, value); }

    const Archive<T>& save() {
        return mirror_.save(items_.size(), [&](std::uint32_t index) { return items_[index]; });
    }
    void restore(const Archive<T>& saved) {
        items_.resize(saved.size());
        mirror_.restore(saved, [&](std::uint32_t index, const T& item) { items_[index] = item; });
    }
    void forget_saves() { mirror_ = {}; }

private:
    Array<T> items_;
    Mirror<T> mirror_;
};

}  // namespace graze::detail
