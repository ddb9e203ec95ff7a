// One call from C: it checks what C++'s types would have, and turns refusals into a status and a message.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "convert.hpp"
#include "handles.hpp"
#include "scratch.hpp"

namespace graze::c {

// A message of the core, less the name of the C++ call that begins it.
const char* without_name(const char* message);

// Room that a later release will read must not hold leftovers now.
inline constexpr const char* reserved_in_use = "a reserved field is not zero";
template <class Word, std::size_t Count>
bool is_unused(const Word (&reserved)[Count]) {
    return std::all_of(reserved, reserved + Count, [](Word word) { return word == 0; });
}

// The size that a struct had when it was first released. A new field must lie beyond that on every platform: some
// structs end in padding where pointers have 32 bits.
template <class Sized>
inline constexpr std::size_t first_size = sizeof(Sized);
template <>
inline constexpr std::size_t first_size<GrazeWorldDef> = offsetof(GrazeWorldDef, friction_rule);
template <>
inline constexpr std::size_t first_size<GrazeBodyDef> = (offsetof(GrazeBodyDef, unused) + alignof(GrazeBodyDef) - 1) /
                                                        alignof(GrazeBodyDef) * alignof(GrazeBodyDef);
template <>
inline constexpr std::size_t first_size<GrazeCharacterDef> = offsetof(GrazeCharacterDef, braking);
template <>
inline constexpr std::size_t first_size<GrazeFilter> = offsetof(GrazeFilter, skip_back_faces);
static_assert(first_size<GrazeFilter> % alignof(GrazeFilter) == 0);
static_assert(first_size<GrazeWorldDef> % alignof(GrazeWorldDef) == 0);
static_assert(first_size<GrazeBodyDef> <= offsetof(GrazeBodyDef, lock_rotation));

// A function that returns a struct must keep its size. When one of these grows, its `graze_default_` function takes a
// new symbol, by a macro in the header, and the old symbol goes on returning the old struct.
static_assert(sizeof(void*) != 8 ||
              (sizeof(GrazeWorldDef) == 88 && sizeof(GrazeBodyDef) == 184 && sizeof(GrazeCharacterDef) == 52 &&
               sizeof(GrazeFilter) == 64 && sizeof(GrazeDrawOptions) == 40));

struct ToC {
    auto operator()(const auto& value) const { return to_c(value); }
};

// The first refusal stands. Checks return false if they refuse, and outputs are written only if none has.
class Call {
public:
    explicit Call(const char* name);
    ~Call();
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    // Every world's `on_error`: it refuses the call that this thread is in.
    static void hear(const char* message);

    GrazeStatus status() const { return status_; }
    bool refused() const { return status_ < 0; }
    bool refuse(GrazeStatus code, const char* cause, const char* more = "");
    // Gives the refusal a more exact message.
    void reword(const char* cause, const char* more);
    // What a world's refusal counts as, in place of GRAZE_ERROR_VALUE.
    void blame(GrazeStatus code) { heard_as_ = code; }

    bool given(const void* pointer, const char* name) {
        return pointer || refuse(GRAZE_ERROR_ARGUMENT, name, " is null");
    }
    bool given(const void* array, std::size_t count, const char* name) { return count == 0 || given(array, name); }
    bool valid(const GrazeShape* shape);
    bool known(GrazeMotion motion) {
        return (motion >= GRAZE_MOTION_FIXED && motion <= GRAZE_MOTION_CHARACTER) ||
               refuse(GRAZE_ERROR_ARGUMENT, "the motion is none of the four");
    }
    bool known_axes(GrazeAxes axes) {
        return axes <= (GRAZE_AXIS_X | GRAZE_AXIS_Y | GRAZE_AXIS_Z) ||
               refuse(GRAZE_ERROR_ARGUMENT, "a locked axis is none of x, y and z");
    }
    bool known_rule(GrazeCombine rule, const char* name) {
        return (rule >= GRAZE_COMBINE_DEFAULT && rule <= GRAZE_COMBINE_PRODUCT) ||
               refuse(GRAZE_ERROR_ARGUMENT, name, " is none of the GRAZE_COMBINE_ constants");
    }

    // Null unless the shape is valid and has this dimension.
    template <int D>
    const Shape<D>* shape(const GrazeShape* handle) {
        if (!valid(handle)) return nullptr;
        const auto* found = std::get_if<Shape<D>>(&handle->either);
        if (!found) refuse(GRAZE_ERROR_DIMENSION, D == 2 ? "a 3D shape was given in 2D" : "a 2D shape was given in 3D");
        return found;
    }

    template <int D>
    bool take(const GrazePlaced* placed, Placed<D>& out) {
        const Shape<D>* found = given(placed, "a placed shape") ? shape<D>(placed->shape) : nullptr;
        if (found) out = {*found, vec_of<D>(placed->position), rotation_of<D>(placed->rotation)};
        return found;
    }

    template <int D>
    bool knows(const World<D>& world, GrazeBody body) {
        return world.contains(body_of(body)) ||
               refuse(GRAZE_ERROR_BODY,
                      body ? "the handle is stale: its body was removed" : "the handle is of no body");
    }

    // Copies a struct that can grow over the defaults in `out`. One from a newer header will do if it uses nothing new.
    template <class Sized>
    bool take_sized(const Sized* sized, Sized& out, const char* name) {
        if (!given(sized, name) || !fits(sized, sized->size, first_size<Sized>, sizeof out, name)) return false;
        std::memcpy(&out, sized, std::min<std::size_t>(sized->size, sizeof out));
        if constexpr (requires { out.reserved; })
            return is_unused(out.reserved) || refuse(GRAZE_ERROR_ARGUMENT, reserved_in_use);
        else
            return true;
    }

    template <class Out, class Value>
    void put(Out* out, const Value& value) const {
        if (out && !refused()) *out = value;
    }

    void answer(bool found) {
        if (!found && !refused()) status_ = GRAZE_NONE;
    }
    template <class T>
    bool done(const Result<T>& result) {
        return result.error() ? refuse(GRAZE_ERROR_VALUE, result.error()) : true;
    }
    template <class T, class Out>
    void answer(const Result<T>& result, Out* out) {
        if (!done(result)) return;
        answer(static_cast<bool>(result));
        put(out, result ? to_c(*result) : Out{});
    }

    template <class Out, class Items, class Convert = ToC>
    void put_list(Out* out, std::size_t capacity, std::size_t* count, const Items& items, Convert convert = {}) {
        if (!given(out, capacity, "the array for the list") || refused()) return;
        for (std::size_t i = 0; i < std::min(capacity, items.size()); ++i) out[i] = convert(items[i]);
        put(count, items.size());
        if (items.size() > capacity) status_ = GRAZE_TRUNCATED;
    }

    // `fill` puts Items into a vector, and returns its Result.
    template <class Item, class Out, class Fill>
    void list(Out* out, std::size_t capacity, std::size_t* count, Fill fill) {
        Scratch<Item> found;
        if (given(out, capacity, "the array for the list") && done(fill(found.items)))
            put_list(out, capacity, count, found.items);
    }

    // Refuses a change from one of the world's callbacks, and a race if the world checks for that.
    bool enter(const GrazeWorld& world, bool to_change);

private:
    bool fits(const void* sized, std::size_t size, std::size_t oldest_size, std::size_t known_size, const char* name);

    const char* name_;
    Call* outer_;
    const GrazeWorld* world_ = nullptr;  // that it has entered
    std::int32_t weight_ = 0;            // that it has added to the world's visitors
    GrazeStatus status_ = GRAZE_OK, heard_as_ = GRAZE_ERROR_VALUE;
};

// Behind the `_init` functions. Room that this release does not know is zeroed.
template <class Sized>
void init_sized(Sized* out, std::size_t size, Sized defaults) {
    if (!out) return;
    defaults.size = static_cast<std::uint32_t>(size);
    std::memset(out, 0, size);
    std::memcpy(out, &defaults, std::min(size, sizeof defaults));
}

// Runs `work(call, world)` in the world's dimension.
template <class Handle, class Work>
GrazeStatus on_world(const char* name, Handle* handle, Work work) {
    Call call(name);
    if (call.given(handle, "the world") && call.enter(*handle, !std::is_const_v<Handle>))
        in_its_dimension(*handle, [&](auto& world) { work(call, world); });
    return call.status();
}

// Runs `work(call, world, body)` if the body is there.
template <class Handle, class Work>
GrazeStatus on_body(const char* name, Handle* handle, GrazeBody body, Work work) {
    return on_world(name, handle, [&](Call& call, auto& world) {
        if (call.knows(world, body)) work(call, world, body_of(body));
    });
}

// Runs `work(call, world, bodies)` if every body is there.
template <class Work>
GrazeStatus on_bodies(const char* name, GrazeWorld* handle, const GrazeBody* bodies, std::size_t count, Work work) {
    return on_world(name, handle, [&](Call& call, auto& world) {
        if (!call.given(bodies, count, "the array of bodies")) return;
        const Scratch<Body> list(count, [&](std::size_t i) { return body_of(bodies[i]); });
        if (std::all_of(bodies, bodies + count, [&](GrazeBody body) { return call.knows(world, body); }))
            work(call, world, list.items);
    });
}

// Runs `work(call, shape)` in the shape's dimension.
template <class Handle, class Work>
GrazeStatus on_shape(const char* name, Handle* handle, Work work) {
    Call call(name);
    if (call.valid(handle)) in_its_dimension(*handle, [&](auto& shape) { work(call, shape); });
    return call.status();
}

// Runs `work(call, shape)` on a shape that must have this dimension.
template <int D, class Handle, class Work>
GrazeStatus on_grid(const char* name, Handle* handle, Work work) {
    Call call(name);
    if (call.shape<D>(handle)) work(call, *std::get_if<Shape<D>>(&handle->either));
    return call.status();
}

// Runs `work(call, placed)` in the shape's dimension.
template <class Work>
GrazeStatus on_placed(const char* name, const GrazePlaced* placed, Work work) {
    Call call(name);
    if (call.given(placed, "a placed shape") && call.valid(placed->shape))
        in_its_dimension(*placed->shape, [&]<int D>(const Shape<D>&) {
            Placed<D> first;
            if (call.take(placed, first)) work(call, first);
        });
    return call.status();
}

}  // namespace graze::c
