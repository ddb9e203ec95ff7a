#include "collide/ghosts.hpp"

namespace graze::detail {

namespace {

// Up to this many pieces, trying every box is quicker than building a tree.
constexpr std::size_t most_scanned_pieces = 48;

// Sifts for the seams between `scratch.pieces`.
template <int D>
void sift_listed(bool of_a, double tolerance, GhostScratch<D>& scratch) {
    const auto count = static_cast<std::uint32_t>(scratch.pieces.size());
    if (count < 2) return;
    scratch.boxes.clear();
    for (const Convex<D>* piece : scratch.pieces) scratch.boxes.push_back(bounds_of(*piece));
    const bool has_tree = count > most_scanned_pieces;
    if (has_tree) {
        scratch.tree.clear();
        scratch.tree.reserve(count, count);
        for (std::uint32_t i = 0; i < count; ++i) scratch.tree.set(i, round_outward(scratch.boxes[i]));
        scratch.tree.commit();
    }
    const auto pieces_near = [&](const DVec<D>& point, double reach, FunctionRef<bool(const Convex<D>&)> visit) {
        const Bounds<D> box = Bounds<D>::around(point, splat<D>(reach));
        const auto offer = [&](std::uint32_t i) {
            return !scratch.boxes[i].overlaps(box) || visit(*scratch.pieces[i]);
        };
        if (has_tree) return scratch.tree.overlap(round_outward(box), ~std::uint64_t{0}, offer);
        for (std::uint32_t i = 0; i < count; ++i)
            if (!offer(i)) return false;
        return true;
    };
    SeamSifter<D>(of_a, pieces_near, tolerance).sift(scratch.order, scratch.waiting);
}

}  // namespace

template <int D>
void mark_ghosts(std::span<SurfaceContact<D>> contacts, double tolerance, GhostScratch<D>& scratch) {
    for (SurfaceContact<D>& contact : contacts) contact.fate = Fate::kept;
    if (contacts.size() < 2) return;
    auto& pieces = scratch.pieces;
    scratch.order.clear();
    scratch.waiting.resize(contacts.size());
    pieces.clear();
    for (SurfaceContact<D>& contact : contacts) {
        scratch.order.push_back(&contact);
        pieces.push_back(&contact.b);
    }
    std::sort(scratch.order.begin(), scratch.order.end(),
              [](const auto* x, const auto* y) { return is_nearer(*x, *y); });
    sift_listed(false, tolerance, scratch);

    // The body may have seams of its own.
    const auto before = [](const Convex<D>* x, const Convex<D>* y) { return comes_before(*x, *y); };
    const auto same = [&](const Convex<D>* x, const Convex<D>* y) { return !before(x, y) && !before(y, x); };
    pieces.clear();
    for (const SurfaceContact<D>& contact : contacts)
        if (pieces.empty() || !same(pieces.back(), &contact.a)) pieces.push_back(&contact.a);
    std::sort(pieces.begin(), pieces.end(), before);
    pieces.erase(std::unique(pieces.begin(), pieces.end(), same), pieces.end());
    sift_listed(true, tolerance, scratch);

    for (SurfaceContact<D>& contact : contacts) {
        if (contact.fate != Fate::ahead) continue;
        Convex<D>& b = contact.b;
        const Convex<D> plane = Convex<D>::half_space(contact.gap.point_b(), -contact.gap.normal);
        b = {plane.frame, plane.size, 0, nullptr, plane.core, b.one_way, 0, b.piece, b.serial};
    }
}

template void mark_ghosts(std::span<SurfaceContact<2>>, double, GhostScratch<2>&);
template void mark_ghosts(std::span<SurfaceContact<3>>, double, GhostScratch<3>&);

}  // namespace graze::detail
