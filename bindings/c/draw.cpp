#include "graze/draw.hpp"

#include "call.hpp"

using namespace graze;
using namespace graze::c;

namespace {

static_assert(GRAZE_LINE_VELOCITY == static_cast<int>(LineKind::velocity));

constexpr DrawOptions3 usual;
constexpr GrazeDrawOptions default_options{sizeof(GrazeDrawOptions),
                                           usual.solids,
                                           usual.triggers,
                                           usual.seams,
                                           usual.contacts,
                                           usual.bounds,
                                           usual.velocities,
                                           usual.disabled,
                                           usual.segments,
                                           GRAZE_ALL_LAYERS,
                                           GRAZE_DEFAULT,
                                           GRAZE_DEFAULT,
                                           nullptr};

template <int D, template <int> class Subject>
void draw_lines(Call& call, const Subject<D>& subject, const GrazeDrawOptions* given, GrazeLineSink* sink,
                void* context) {
    GrazeDrawOptions from = default_options;
    if (given && !call.take_sized(given, from, "the struct of options")) return;
    if (!sink) {
        call.refuse(GRAZE_ERROR_ARGUMENT, "the sink is null");
        return;
    }
    const DrawOptions<D> options{.solids = from.solids,
                                 .triggers = from.triggers,
                                 .seams = from.seams,
                                 .contacts = from.contacts,
                                 .bounds = from.bounds,
                                 .velocities = from.velocities,
                                 .disabled = from.disabled,
                                 .layers = Layers(from.layers),
                                 .region = from.region ? std::optional(aabb_of<D>(*from.region)) : std::nullopt,
                                 .segments = from.segments,
                                 .mark_size = unless_default(from.mark_size),
                                 .plane_size = unless_default(from.plane_size)};
    const auto pass_on = [&](const Line<D>& line) {
        const GrazeLine converted{to_c(line.body), to_c(line.from), to_c(line.to), line.color, to_c(line.kind), {}};
        sink(&converted, context);
    };
    if (const Result<> drawn = draw(subject, pass_on, options); !drawn)
        call.refuse(GRAZE_ERROR_VALUE, without_name(drawn.error()));
}

}  // namespace

GrazeDrawOptions graze_default_draw_options() {
    return default_options;
}

void graze_draw_options_init(GrazeDrawOptions* options, size_t size) {
    init_sized(options, size, default_options);
}

GrazeStatus graze_world_draw(const GrazeWorld* world, const GrazeDrawOptions* options, GrazeLineSink* sink,
                             void* context) {
    return on_world(__func__, world, [&](Call& call, const auto& w) { draw_lines(call, w, options, sink, context); });
}

GrazeStatus graze_draw(const GrazePlaced* shape, const GrazeDrawOptions* options, GrazeLineSink* sink, void* context) {
    return on_placed(__func__, shape,
                     [&](Call& call, const auto& it) { draw_lines(call, it, options, sink, context); });
}
