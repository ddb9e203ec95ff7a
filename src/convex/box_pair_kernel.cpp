#include "convex/box_pair.hpp"
#include "convex/pair_kernels.hpp"

GRAZE_KERNEL_BEGIN

GRAZE_FLATTEN Verdict box_pair_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap) {
    return gap_between({Matrix3::of(a.frame.basis), join3(a.frame.origin), join3(a.size)},
                       {Matrix3::of(b.frame.basis), join3(b.frame.origin), join3(b.size)}, reach, gap);
}

GRAZE_KERNEL_END
