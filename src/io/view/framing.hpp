// Decides what a picture must show.
#pragma once

#include "io/view/subject.hpp"

namespace graze::io::view {

// Where nearly all of a level's detail is, if scenery makes up most of its size.
std::optional<Bounds<3>> heart_of(const ShapedSubject<3>& subject);

// Points, not all in one place, that the picture should just hold. Static geometry above the height `cut` is not there.
template <int D>
std::vector<DVec3> points_to_frame(const ShapedSubject<D>& subject, const ViewOptions<D>& options, double cut);

}  // namespace graze::io::view
