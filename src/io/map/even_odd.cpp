// Level lines through every corner and every crossing cut the plane into bands, in which no edges cross. There the
// inside lies between the first edge and the second, the third and the fourth, and so on. A trapezoid grows downwards
// for as long as the same two edges bound it.
#include "io/map/even_odd.hpp"

#include <algorithm>

namespace graze::io {
namespace {

struct Edge {
    DVec2 top, bottom;

    DVec2 at(double y) const { return {top[0] + (bottom[0] - top[0]) * ((y - top[1]) / (bottom[1] - top[1])), y}; }
};

std::vector<double> levels_of(const std::vector<Edge>& edges, Budget& budget) {
    std::vector<double> levels;
    for (auto a = edges.begin(); a != edges.end(); ++a) {
        levels.insert(levels.end(), {a->top[1], a->bottom[1]});
        for (auto b = edges.begin(); b != a; ++b) {
            const double top = std::max(a->top[1], b->top[1]), bottom = std::min(a->bottom[1], b->bottom[1]);
            if (top >= bottom) continue;
            const double above = a->at(top)[0] - b->at(top)[0], below = a->at(bottom)[0] - b->at(bottom)[0];
            if (above * below >= 0) continue;
            budget.spend(edges.size(), Budget::per_cell);
            levels.push_back(top + (bottom - top) * (above / (above - below)));
        }
    }
    std::sort(levels.begin(), levels.end());
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
    return levels;
}

}  // namespace

std::vector<std::vector<DVec2>> even_odd_pieces(const std::vector<DVec2>& outline, Budget& budget) {
    budget.spend(std::uint64_t{1} * outline.size() * outline.size(), Budget::per_cell);  // for the time that it takes
    std::vector<Edge> edges;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const DVec2 &from = outline[i], &to = outline[(i + 1) % outline.size()];
        if (from[1] != to[1]) edges.push_back(from[1] < to[1] ? Edge{from, to} : Edge{to, from});
    }
    const std::vector<double> levels = levels_of(edges, budget);

    std::vector<std::vector<DVec2>> pieces;
    std::map<std::pair<const Edge*, const Edge*>, std::size_t> growing;
    for (std::size_t band = 1; band < levels.size(); ++band) {
        const double top = levels[band - 1], bottom = levels[band], middle = (top + bottom) / 2;
        std::vector<std::pair<double, const Edge*>> across;
        for (const Edge& edge : edges)
            if (edge.top[1] <= top && edge.bottom[1] >= bottom) across.emplace_back(edge.at(middle)[0], &edge);
        std::sort(across.begin(), across.end());
        for (std::size_t i = 1; i < across.size(); i += 2) {
            if (across[i].first - across[i - 1].first <= 1e-12 * (1 + std::abs(across[i].first))) continue;
            const Edge *left = across[i - 1].second, *right = across[i].second;
            const auto [place, is_new] = growing.try_emplace({left, right});
            if (is_new || pieces[place->second][2][1] != top) {
                budget.spend(4, Budget::per_point);
                place->second = pieces.size();
                pieces.push_back({left->at(top), right->at(top), {}, {}});
            }
            pieces[place->second][2] = right->at(bottom);
            pieces[place->second][3] = left->at(bottom);
        }
    }
    return pieces;
}

}  // namespace graze::io
