// The public calls: they check the options, and put a picture together from its parts.
#include "graze/io/view.hpp"

#include <functional>

#include "base/float_mode.hpp"
#include "io/text/text.hpp"
#include "io/view/caption.hpp"
#include "io/view/flat.hpp"
#include "io/view/framing.hpp"
#include "io/view/labels.hpp"
#include "io/view/options.hpp"
#include "io/view/svg.hpp"
#include "io/view/tracer.hpp"
#include "io/view/viewpoint.hpp"

namespace graze::io {

using namespace view;

namespace {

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
    draw_flat(picture.subject, camera, picture.grid(), picture.options.show.seams, sketch);
    picture.annotate(nullptr, sketch);
    return sketch;
}

// Sets the stage's cut, and returns the points to frame.
std::vector<DVec3> cut_and_frame(const ShapedSubject<3>& subject, const ViewOptions<3>& options, Stage& stage) {
    const ViewCamera& wishes = options.camera;
    const bool chooses_cut = !wishes.cut && !wishes.eye;
    if (chooses_cut) stage.cut = choose_cut(subject, stage);
    if (wishes.cut && *wishes.cut < unlimited) stage.cut = *wishes.cut;

    const bool is_still =
        std::none_of(subject.figures.begin(), subject.figures.end(), std::mem_fn(&view::Figure::moves));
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
    const Bounds<3> box = bounds_around(points);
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
Loaded<std::invoke_result_t<Make, Picture<D>&>> attempt(const World<D>& world, const ViewOptions<D>& options,
                                                        const Trails<D>& trails, const Make& make) {
    const StandardFloatMode mode;
    try {
        check_options(options);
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

Loaded<std::vector<std::byte>> view_png(const World2& world, const ViewOptions<2>& options, const Trails2& trails) {
    return attempt(world, options, trails, [](Picture<2>& picture) {
        const Sketch sketch = sketch_of(picture);
        Canvas canvas(sketch.width, sketch.height);
        paint(sketch, picture.font, canvas);
        return bytes_of(to_png(canvas));
    });
}

Loaded<std::vector<std::byte>> view_png(const World3& world, const ViewOptions<3>& options, const Trails3& trails) {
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
        return bytes_of(to_png(canvas));
    });
}

}  // namespace graze::io
