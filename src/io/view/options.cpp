#include "io/view/options.hpp"

#include <fmt/core.h>

#include "io/text/text.hpp"
#include "io/view/sketch.hpp"

namespace graze::io::view {
namespace {

void require(bool condition, const char* cause) {
    if (!condition) throw InputError(cause);
}

void check_range(const char* what, std::optional<double> value, double low, double high) {
    if (value && !(*value >= low && *value <= high))
        throw InputError(fmt::format("the {} must be from {:g} to {:g}, but is {:g}", what, low, high, *value));
}

void check_camera(const ViewCamera& camera) {
    check_range("yaw", camera.yaw_degrees, -360, 360);
    check_range("pitch", camera.pitch_degrees, -90, 90);
    if (camera.eye || camera.fov_degrees != 0.0f) check_range("field of view", camera.fov_degrees, 1, 170);
    require(is_finite(camera.cut.value_or(0)), "the height of the cut is not finite");
    require(is_finite(camera.eye.value_or(Vec3{})), "the eye is not finite");
    require(is_finite(camera.target.value_or(Vec3{})), "the target is not finite");
    require(camera.eye || !camera.target, "a target needs an eye to look at it from");
    require(!camera.eye || camera.eye != camera.target, "the eye and the target are the same point");
    require(!camera.eye || !(camera.yaw_degrees || camera.pitch_degrees), "an eye goes with neither yaw nor pitch");
}

}  // namespace

template <int D>
void check_options(const ViewOptions<D>& options) {
    check_range("width", options.width, 64, 8192);
    if (options.height != 0) check_range("height", options.height, 64, 8192);
    check_range("zoom", options.zoom, 0.001, 10000);
    check_range("number of samples", options.samples, 1, 4);
    check_range("number of threads", options.threads, 0, 1024);
    for (int i = 0; i < D && options.region; ++i) {
        require(is_finite(options.region->min) && is_finite(options.region->max), "the region is not finite");
        require(options.region->min[i] <= options.region->max[i], "the region's min is above its max");
    }
    const ViewCamera& camera = options.camera;
    require(D == 3 || !(camera.yaw_degrees || camera.pitch_degrees || camera.fov_degrees || camera.eye ||
                        camera.target || camera.cut),
            "a 2D picture has no camera and no cut: frame it with a focus, a region or a zoom");
    check_camera(camera);
}

template void check_options(const ViewOptions<2>&);
template void check_options(const ViewOptions<3>&);

}  // namespace graze::io::view
