// A level while it is being read.
#pragma once

#include <map>
#include <string>

#include "io/level/rulings.hpp"
#include "math/frame.hpp"

namespace graze::io {

using detail::DVec;
using detail::DVec2;
using detail::DVec3;

/// A frame whose axes need not be of unit length, nor square to each other.
template <int D>
using Affine = detail::Frame<D>;

/// Compression, templates and instances let a small file stand for a huge level. Whatever multiplies asks here first.
class Budget {
public:
    // Roughly what each costs by the time that it is part of a shape.
    static constexpr std::uint64_t per_cell = 8, per_triangle = 64, per_point = 128, per_object = 512;

    Budget(std::string_view file, std::uint64_t bytes) : file_(file), limit_(bytes), left_(bytes) {}

    void spend(std::uint64_t count, std::uint64_t bytes_each = 1);
    void spend(const Properties& properties);

private:
    std::string file_;
    std::uint64_t limit_, left_;
};

template <int D>
class Draft {
public:
    Draft(std::string_view file, const LevelOptions& given);

    std::uint32_t add(LevelObject<D> object);
    /// `name` is made unique with the object's id, or else with a count.
    void add_body(std::string name, std::uint32_t object, Placed<D> placed, Role role, const Traits& traits);
    /// The id for a material of Traits; 0 for none.
    std::uint32_t material_id(const std::string* name);

    /// Checks that every selector has been of use, and that nothing is left undecided.
    Level<D> finish();
    [[noreturn]] void fail(std::string_view cause) const;

    const LevelOptions& options;
    Rules rules;
    Rulings rulings;
    Budget budget;
    Level<D> level;

private:
    std::string file_;
    std::map<std::string, int> name_counts_;
    std::map<std::string_view, std::uint32_t> material_ids_;
};

/// A compound, unless one shape at the origin will do.
template <int D>
Shape<D> joined(const std::vector<Placed<D>>& parts) {
    const bool is_bare = parts.size() == 1 && parts[0].position == Vec<D>{} && parts[0].rotation == Rotation<D>{};
    return is_bare ? parts[0].shape : compound(parts);
}

/// Makes later properties replace earlier ones of the same name, and sorts them by name.
void settle(Properties& properties);
/// `own` on top of `inherited`.
Properties merged(const Properties& inherited, const Properties& own);

}  // namespace graze::io
