#include "convex/qhull.hpp"

#include <cstdio>
#include <memory>
#include <string>

extern "C" {
#include <libqhull_r/qhull_ra.h>
}

namespace graze::test {

template <int D>
QhullAnswer<D> ask_qhull(std::vector<detail::DVec<D>> points) {
    static const std::unique_ptr<FILE, int (*)(FILE*)> complaints(std::tmpfile(), std::fclose);
    std::fseek(complaints.get(), 0, SEEK_SET);
    qhT state;
    qh_zero(&state, complaints.get());
    std::string command = "qhull";
    QhullAnswer<D> answer;
    if (qh_new_qhull(&state, D, static_cast<int>(points.size()), points[0].v, False, command.data(), nullptr,
                     complaints.get()) == 0) {
        for (const vertexT* vertex = state.vertex_list; vertex->next; vertex = vertex->next)
            answer.vertices.push_back(detail::per_axis<D>([&](int i) { return vertex->point[i]; }));
        for (const facetT* facet = state.facet_list; facet->next; facet = facet->next)
            answer.depth_of_origin = std::min(answer.depth_of_origin, -facet->offset);
    }
    int left_blocks = 0, left_bytes = 0;
    qh_freeqhull(&state, False);
    qh_memfreeshort(&state, &left_blocks, &left_bytes);
    return answer;
}

template QhullAnswer<2> ask_qhull(std::vector<detail::DVec2>);
template QhullAnswer<3> ask_qhull(std::vector<detail::DVec3>);

}  // namespace graze::test
