// The public calls: they check the options, and put a picture together from its parts.
#include "graze/io/view.hpp"

#include <fmt/core.h>

#include <functional>

#include "base/float_mode.hpp"
#include "io/text.hpp"
#include "io/view/caption.hpp"
#include "io/view/framing.hpp"
#include "io/view/labels.hpp"
#include "io/view/plan.hpp"
#include "io/view/svg.hpp"
#include "io/view/tracer.hpp"
#include "io/view/viewpoint.hpp"

namespace graze::io {

using namespace view;

namespace {

void require(bool condition, const char* cause) {
    if (!condition) throw InputError(cause);
}

void check_range(const char* what, std::optional<double> value, double low, double high) {
    if (value && !(*value >= low && *value <= high))
        throw InputError(fmt::format("the {} must be from {:g} to {:g}, but is {:g}", what, low, high, *value));
}

void check(const ViewCamera& camera) {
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

template <int D>
void check(const ViewOptions<D>& options) {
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
    check(camera);
}

// What both dimensions do alike, before and after the bodies are drawn.
template <int D>
struct Picture {
    Picture(const World<D>& world, const ViewOptions<D>& wishes, const Trails<D>& trails)
        : options(wishes), font(options.font), subject(gather(world, options, trails)) {
        camera.width = options.width, camera.height = options.height;
        if (options.show.caption && (options.height == 0 || options.height > 3 * caption_height(options.width)))
            band = caption_height(options.width);
    }

    void frame(const std::vector<DVec3>& points, double fov_degrees) {
        const double margin = 0.03 * options.width;
        fit(camera, points, fov_degrees, {margin, margin, margin + band}, options.zoom);
    }

    double grid() const {
        const double pixel = camera.pixel_at(camera.eye + camera.forward * camera.range);
        return options.show.grid ? round_length(20 * Sketch::scale_for(camera.width) * pixel) : 0;
    }

    void annotate(const Stage* stage, Sketch& sketch) const {
        const Eye eye{camera, stage};
        draw_marks(subject, eye, options.show.bounds, sketch);
        const Rect room{{0, 0}, sketch.frame().max - DVec2{0, band}};
        if (options.show.labels) draw_labels(subject, eye, font, room.grown(-3), sketch);
        if (band > 0)
            draw_caption({options.title, options.subtitle, grid(), stage ? stage->cut : infinity}, subject, camera,
                         font, sketch);
    }

    const ViewOptions<D>& options;
    Font font;
    ShapedSubject<D> subject;
    Camera camera;
    double band = 0;  // the height of the caption
};

Sketch sketch_of(Picture<2>& picture) {
    Camera& camera = picture.camera;
    const double y_down = picture.subject.up[1] < 0 ? 1 : -1;
    aim(camera, {0, 0, y_down}, {0, -y_down, 0});
    picture.frame(points_to_frame(picture.subject, picture.options, infinity), 0);
    Sketch sketch{camera.width, camera.height};
    draw_plan(picture.subject, camera, picture.grid(), picture.options.show.seams, sketch);
    picture.annotate(nullptr, sketch);
    return sketch;
}

// Sets the stage's cut, and returns the points to frame.
std::vector<DVec3> cut_and_frame(const ShapedSubject<3>& subject, const ViewOptions<3>& options, Stage& stage) {
    const ViewCamera& wishes = options.camera;
    const bool chooses_cut = !wishes.cut && !wishes.eye;
    if (chooses_cut) stage.cut = choose_cut(subject, stage);
    if (wishes.cut && *wishes.cut < unlimited) stage.cut = *wishes.cut;

    const bool is_still = std::none_of(subject.figures.begin(), subject.figures.end(), std::mem_fn(&Figure::moves));
    const bool is_free = is_still && !options.whole && !options.region && options.focus.empty();
    const std::optional<Bounds<3>> heart = is_free ? heart_of(subject) : std::nullopt;
    if (!heart) return points_to_frame(subject, options, stage.cut);
    if (chooses_cut)
        stage.cut = std::min(stage.cut, dot(heart->center(), subject.up) + dot(heart->half(), absolute(subject.up)));
    std::vector<DVec3> corners;
    add_corners(*heart, corners);
    return corners;
}

void place_eye(Picture<3>& picture, const DVec3& eye, const std::vector<DVec3>& points) {
    const ViewCamera& wishes = picture.options.camera;
    Bounds<3> box = Bounds<3>::empty();
    for (const DVec3& point : points) box = box.joined(point);
    const DVec3 target = wishes.target ? widen(*wishes.target) : box.center();

    Camera& camera = picture.camera;
    aim(camera, normalize_or(target - eye, -ground_axes(picture.subject.up).second), picture.subject.up);
    if (camera.height == 0) camera.height = std::max(camera.width * 9 / 16, 64);
    camera.eye = eye;
    camera.perspective = true;
    camera.range = std::max(length(box.center() - eye), length(box.half()));
    camera.center = DVec2{1.0 * camera.width, camera.height - picture.band} / 2;
    camera.focal = picture.options.zoom * camera.center[1] / std::tan(wishes.fov_degrees.value_or(60) * pi / 360);
}

template <int D, class Make>
Loaded<std::string> attempt(const World<D>& world, const ViewOptions<D>& options, const Trails<D>& trails,
                            const Make& make) {
    const StandardFloatMode mode;
    try {
        check(options);
        Picture<D> picture(world, options, trails);
        return make(picture);
    } catch (const InputError& error) {
        return Failure{error.what()};
    }
}

}  // namespace

Loaded<std::string> view_svg(const World2& world, const ViewOptions<2>& options, const Trails2& trails) {
    return attempt(world, options, trails,
                   [&](Picture<2>& picture) { return to_svg(sketch_of(picture), options.title); });
}

Loaded<std::string> view_png(const World2& world, const ViewOptions<2>& options, const Trails2& trails) {
    return attempt(world, options, trails, [](Picture<2>& picture) {
        const Sketch sketch = sketch_of(picture);
        Canvas canvas(sketch.width, sketch.height);
        paint(sketch, picture.font, canvas);
        return to_png(canvas);
    });
}

Loaded<std::string> view_png(const World3& world, const ViewOptions<3>& options, const Trails3& trails) {
    return attempt(world, options, trails, [&](Picture<3>& picture) {
        const ViewCamera& wishes = options.camera;
        Stage stage(picture.subject);
        const std::vector<DVec3> points = cut_and_frame(picture.subject, options, stage);
        Camera& camera = picture.camera;
        if (wishes.eye) {
            place_eye(picture, widen(*wishes.eye), points);
        } else {
            choose_direction(picture.subject, stage, points, wishes, camera);
            picture.frame(points, wishes.fov_degrees.value_or(18));
        }
        stage.open_towards(camera.eye);

        Canvas canvas(camera.width, camera.height);
        trace(picture.subject, stage, camera, options, picture.grid(), canvas);
        Sketch sketch{camera.width, camera.height};
        picture.annotate(&stage, sketch);
        paint(sketch, picture.font, canvas);
        return to_png(canvas);
    });
}

}  // namespace graze::io
