#include "call.hpp"

#include <cstdio>
#include <limits>
#include <utility>

namespace graze::c {

namespace {

thread_local Call* innermost = nullptr;
thread_local char last_message[512] = "";

}  // namespace

Call::Call(const char* name) : name_(name), outer_(std::exchange(innermost, this)) {}

Call::~Call() {
    innermost = outer_;
    if (weight_ != 0) world_->visitors.fetch_sub(weight_, std::memory_order_release);
}

// A reader adds 1 to the world's visitors, and a writer takes them from 0 to -1.
bool Call::enter(const GrazeWorld& world, bool to_change) {
    world_ = &world;
    for (const Call* outer = outer_; outer; outer = outer->outer_)
        if (outer->world_ == &world)
            return !to_change || refuse(GRAZE_ERROR_VALUE, "a world cannot be changed from its own callback");
    if (!world.checks_threads) return true;
    const std::int32_t weight = to_change ? -1 : 1;
    std::int32_t there = 0;
    while (!world.visitors.compare_exchange_weak(there, there + weight, std::memory_order_acquire))
        if (there < 0 || (there > 0 && to_change))
            return refuse(GRAZE_ERROR_BUSY, "another thread is ",
                          there < 0 ? "changing the world" : "reading the world");
    weight_ = weight;
    return true;
}

const char* without_name(const char* message) {
    const char* after_name = std::strstr(message, ": ");
    return after_name ? after_name + 2 : message;
}

void Call::hear(const char* message) {
    if (innermost) innermost->refuse(innermost->heard_as_, without_name(message));
}

float refuse_dimension(const char* cause) {
    if (innermost) innermost->refuse(GRAZE_ERROR_DIMENSION, cause);
    return std::numeric_limits<float>::quiet_NaN();
}

bool Call::refuse(GrazeStatus code, const char* cause, const char* more) {
    if (refused()) return false;
    status_ = code;
    reword(cause, more);
    return false;
}

void Call::reword(const char* cause, const char* more) {
    std::snprintf(last_message, sizeof last_message, "%s: %s%s", name_, cause, more);
}

bool Call::valid(const GrazeShape* shape) {
    if (!given(shape, "the shape")) return false;
    const char* cause = graze_shape_error(shape);
    return !cause || refuse(GRAZE_ERROR_SHAPE, cause);
}

bool Call::fits(const void* sized, std::size_t size, std::size_t oldest_size, std::size_t known_size,
                const char* name) {
    if (size == oldest_size) return true;
    constexpr std::size_t absurd_size = 4096;
    if (size < known_size || size > absurd_size)
        return refuse(GRAZE_ERROR_ARGUMENT, name, " has a wrong size: begin with its graze_default_ function");
    const auto* bytes = static_cast<const unsigned char*>(sized);
    return std::all_of(bytes + known_size, bytes + size, [](unsigned char byte) { return byte == 0; }) ||
           refuse(GRAZE_ERROR_ARGUMENT, name, " sets a field from a newer release of graze");
}

}  // namespace graze::c

const char* graze_error() {
    return graze::c::last_message;
}
