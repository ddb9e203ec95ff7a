// What stands behind the opaque handles.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "graze/graze.h"
#include "graze/query.hpp"
#include "graze/world.hpp"

struct GrazeShape {
    std::variant<graze::Shape2, graze::Shape3> either{};
    std::string refusal{};  // set if the arguments never reached the C++ constructor
};

struct GrazeWorld {
    std::variant<graze::World2, graze::World3> either;
    bool checks_threads = false;
    std::vector<GrazeWorldEvent> events{};
    mutable std::atomic<std::int32_t> visitors = 0;
};

struct GrazeBodyChunk {
    std::variant<graze::BodyChunk2, graze::BodyChunk3> either{};
};

struct GrazeCheckpoint {
    std::variant<graze::Checkpoint2, graze::Checkpoint3> either{};
};

namespace graze::c {

// Calls `work` with the 2D or the 3D value of a handle.
template <class Handle, class Work>
auto in_its_dimension(Handle& handle, Work work) {
    if (auto* flat = std::get_if<0>(&handle.either)) return work(*flat);
    return work(*std::get_if<1>(&handle.either));
}

template <int D>
GrazeShape* new_handle(Shape<D> shape) {
    return new GrazeShape{std::move(shape)};
}

}  // namespace graze::c
