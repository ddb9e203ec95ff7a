#pragma once

#include <cstddef>
#include <vector>

namespace graze::c {

// An empty vector that keeps its memory from call to call. It is on loan, so a callback may call the library again.
template <class T>
class Scratch {
public:
    Scratch() { items.swap(spare()); }
    // Holds `make(0)` to `make(count - 1)`.
    template <class Make>
    Scratch(std::size_t count, Make make) : Scratch() {
        items.resize(count);
        for (std::size_t i = 0; i < count; ++i) items[i] = make(i);
    }
    ~Scratch() {
        items.clear();
        items.swap(spare());
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::vector<T> items;

private:
    static std::vector<T>& spare() {
        thread_local std::vector<T> kept;
        return kept;
    }
};

}  // namespace graze::c
