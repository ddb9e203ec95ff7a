// The public calls: they check their arguments, and choose what is drawn and in which colour.
#include "graze/draw.hpp"

#include "base/float_mode.hpp"
#include "draw/lines.hpp"
#include "shape/views.hpp"

namespace graze {

using namespace detail;

namespace {

constexpr double velocity_seconds = 0.25;

template <int D>
const char* fault_of_drawing(const LineSink<D>& sink, const DrawOptions<D>& options) {
    const auto is_bad_size = [](std::optional<float> size) { return size && !(is_finite(*size) && *size > 0); };
    if (!sink) return "draw: there is no function to take the lines";
    if (options.segments < 4 || options.segments > 4096) return "draw: segments must be from 4 to 4096";
    if (is_bad_size(options.mark_size)) return "draw: mark_size must be finite and above zero";
    if (is_bad_size(options.plane_size)) return "draw: plane_size must be finite and above zero";
    if (!options.region) return nullptr;
    if (!is_finite(options.region->min) || !is_finite(options.region->max)) return "draw: the region is not finite";
    const Bounds<D> region = widen(*options.region);
    return highest(region.min, region.max) == region.max ? nullptr : "draw: the region's min is above its max";
}

template <int D>
void draw_bounds(Pen<D>& pen, const Shape<D>& shape, const Frame<D>& frame) {
    if (has_plane(shape)) return;
    const Bounds<D> box = bounds_of(shape, frame);
    pen.set_style(LineKind::bounds, line_color::bounds);
    pen.box({box.center(), Basis<D>::identity()}, box.half());
}

template <int D>
void draw_cross(const Pen<D>& pen, const DVec<D>& point) {
    for (int axis = 0; axis < D; ++axis) {
        const DVec<D> arm = unit_axis<D>(axis) * (pen.mark_size / 4);
        pen.line(point - arm, point + arm);
    }
}

template <int D>
void draw_touch(Pen<D>& pen, const Contact<D>& contact) {
    pen.set_style(LineKind::contact, line_color::contact);
    const DVec<D> point = widen(contact.point_a);
    draw_cross(pen, point);
    pen.line(point, point + widen(contact.normal) * pen.mark_size);
}

template <int D>
class WorldDrawing {
public:
    WorldDrawing(const World<D>& world, const LineSink<D>& sink, const DrawOptions<D>& options)
        : world_(world), options_(options), pen_(sink, options, widen(world.unit())) {}

    Result<> draw_bodies() {
        // The trees know nothing of disabled bodies or of marks beyond a shape, and a vast region is quicker without
        // them.
        const double reach = largest_component(pen_.region.half());
        std::vector<Body> bodies;
        if (options_.disabled || options_.bounds || options_.velocities || reach > 1e6) {
            bodies = world_.bodies();
        } else {
            const Aabb<D> box = round_outward(pen_.region.grown(1e-6 * reach));
            if (const Result<> found = world_.overlap_box(box, bodies, {options_.layers, true}); !found) return found;
        }
        for (const Body body : bodies)
            if (is_wanted(body)) draw_body(body);
        return {};
    }

    void draw_contacts() {
        std::vector<BodyContact<D>> contacts;
        world_.contacts(contacts);
        for (const BodyContact<D>& contact : contacts) {
            if (!is_on_layers(contact.a) && !is_on_layers(contact.b)) continue;
            pen_.set_body(contact.a);
            draw_touch<D>(pen_, contact);
        }
    }

private:
    bool is_on_layers(Body body) const {
        return (options_.layers & (world_.layer(body) | part_layers_of(world_.shape(body)))) != Layers{};
    }
    bool is_wanted(Body body) const { return is_on_layers(body) && (options_.disabled || world_.is_enabled(body)); }

    LineKind kind_of(Body body, bool is_trigger) const {
        if (is_trigger) return LineKind::trigger;
        return world_.is_one_way(body) ? LineKind::one_way : LineKind::solid;
    }

    std::uint32_t color_of(Body body, bool is_trigger) {
        if (!world_.is_enabled(body)) return line_color::disabled;
        if (is_trigger)
            return world_.inside(body, visitors_) && !visitors_.empty() ? line_color::full_trigger
                                                                        : line_color::empty_trigger;
        if (world_.is_one_way(body)) return line_color::one_way;
        switch (world_.motion(body)) {
            case Motion::kinematic: return line_color::kinematic;
            case Motion::dynamic: return world_.is_asleep(body) ? line_color::asleep : line_color::dynamic;
            case Motion::character: return line_color::character;
            default: return line_color::fixed;
        }
    }

    void draw_body(Body body) {
        const Shape<D> shape = world_.shape(body);
        const Frame<D> frame = frame_of<D>(world_.position(body), world_.rotation(body));
        pen_.set_body(body);
        for_each_role(shape, [&](const Shape<D>& view, const PartRole& role) {
            const bool is_trigger = role.trigger || world_.is_trigger(body);
            if (!(is_trigger ? options_.triggers : options_.solids) ||
                !options_.layers.contains(role.layer.value_or(world_.layer(body))))
                return;
            pen_.set_style(kind_of(body, is_trigger), color_of(body, is_trigger));
            draw_shape(pen_, view, frame);
        });
        if (options_.bounds) draw_bounds(pen_, shape, frame);
        if (const DVec<D> velocity = widen(world_.velocity(body)); options_.velocities && !is_zero(velocity)) {
            pen_.set_style(LineKind::velocity, line_color::velocity);
            pen_.line(frame.origin, frame.origin + velocity * velocity_seconds);
        }
    }

    const World<D>& world_;
    const DrawOptions<D>& options_;
    Pen<D> pen_;
    std::vector<Body> visitors_;
};

template <int D>
Result<> draw_world(const World<D>& world, const LineSink<D>& sink, const DrawOptions<D>& options) {
    const StandardFloatMode mode;
    if (const char* fault = fault_of_drawing(sink, options)) return Error{fault};
    WorldDrawing<D> drawing(world, sink, options);
    if (const Result<> drawn = drawing.draw_bodies(); !drawn) return drawn;
    if (options.contacts) drawing.draw_contacts();
    return {};
}

template <int D>
Result<> draw_placed(const Placed<D>& placed, const LineSink<D>& sink, const DrawOptions<D>& options) {
    const StandardFloatMode mode;
    if (const char* fault = fault_of_drawing(sink, options)) return Error{fault};
    if (!placed.shape) return Error{placed.shape.error()};
    if (const char* fault = fault_of_pose<D>(placed.position, placed.rotation)) return Error{fault};
    const Frame<D> frame = frame_of<D>(placed.position, placed.rotation);
    Pen<D> pen(sink, options, 1);
    for_each_role(placed.shape, [&](const Shape<D>& view, const PartRole& role) {
        pen.set_style(role.trigger ? LineKind::trigger : LineKind::solid,
                      role.trigger ? line_color::empty_trigger : line_color::fixed);
        if (role.trigger ? options.triggers : options.solids) draw_shape(pen, view, frame);
    });
    if (options.bounds) draw_bounds(pen, placed.shape, frame);
    return {};
}

template <int D>
Result<> draw_contact(const Contact<D>& contact, const LineSink<D>& sink, const DrawOptions<D>& options) {
    const StandardFloatMode mode;
    if (const char* fault = fault_of_drawing(sink, options)) return Error{fault};
    if (!is_finite(contact.point_a) || !is_finite(contact.point_b) || !is_finite(contact.normal))
        return Error{"draw: the contact is not finite"};
    Pen<D> pen(sink, options, 1);
    draw_touch(pen, contact);
    if (contact.point_a == contact.point_b) return {};
    draw_cross(pen, widen(contact.point_b));
    pen.line(widen(contact.point_a), widen(contact.point_b));
    return {};
}

}  // namespace

#define GRAZE_DEFINE(D)                                                                                \
    Result<> draw(const World<D>& world, const LineSink<D>& sink, const DrawOptions<D>& options) {     \
        return draw_world(world, sink, options);                                                       \
    }                                                                                                  \
    Result<> draw(const Placed<D>& shape, const LineSink<D>& sink, const DrawOptions<D>& options) {    \
        return draw_placed(shape, sink, options);                                                      \
    }                                                                                                  \
    Result<> draw(const Contact<D>& contact, const LineSink<D>& sink, const DrawOptions<D>& options) { \
        return draw_contact(contact, sink, options);                                                   \
    }
GRAZE_DEFINE(2)
GRAZE_DEFINE(3)
#undef GRAZE_DEFINE

}  // namespace graze
