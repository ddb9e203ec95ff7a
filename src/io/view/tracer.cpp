// Each sample casts one ray for the sun and one for the sky. Their directions repeat in a small pattern, so the mean
// over one period of the pattern, on one surface, is smooth: no noise, which also keeps the file small.
#include "io/view/tracer.hpp"

#include <array>

#include "base/workers.hpp"
#include "convex/core.hpp"
#include "io/view/viewpoint.hpp"

namespace graze::io::view {
namespace {

constexpr int tile_pixels = 96;
constexpr int sky_period = 8, sun_period = 4;
constexpr std::uint32_t nothing = ~0U;

using Light = DVec3;  // red, green and blue, roughly linear: the squares of sRGB

Light light_of(Color color) {
    const Light root = per_axis<3>([&](int i) { return color.channel(i) / 255.0; });
    return multiply(root, root);
}

Light mix(const Light& from, const Light& to, double share) {
    return from + (to - from) * share;
}

struct Sample {
    DVec3 point, normal;
    double pixel;  // its size here
    std::uint32_t figure = nothing;
    Piece piece;
    bool is_cut = false;
    float sky = 0, sun = 0;  // the share of each that reaches it

    Light glass_light{};  // of what is see-through in front of it
    double clearness = 1;
    std::uint32_t glass_id = 0;  // differs where that has an edge
    Color glass_edge;
};

// Whether a neighbour carries on the same surface, to within this cosine.
bool continues(const Sample& a, const Sample& b, double cosine) {
    if (a.figure == nothing || b.figure == nothing) return a.figure == b.figure;
    const DVec3 offset = b.point - a.point;
    const double step = dot(a.normal + b.normal, offset) / 2;
    return a.is_cut == b.is_cut && dot(a.normal, b.normal) > cosine &&
           step * step < 0.25 * a.pixel * a.pixel + 0.02 * length_squared(offset) && std::abs(step) < 3 * a.pixel;
}

// The i-th of `count` points that cover the unit disc evenly.
DVec2 on_disc(int i, int count) {
    return basis_of_turn(i * 2.399963229728653).axis[0] * std::sqrt((i + 0.5) / count);
}

// Bayer's order: neighbours get numbers that are far apart.
int scattered(int x, int y, int period) {
    int number = 0;
    for (int bit = 1; bit < period; bit *= 2) number = number * 4 + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
    return number;
}

class Tracer {
public:
    Tracer(const Subject& subject, const Stage& stage, const Camera& camera, const ViewOptions<3>& options, double grid)
        : subject_(subject),
          stage_(stage),
          camera_(camera),
          samples_(options.samples),
          scale_(Sketch::scale_for(camera.width)),
          line_(std::max(1, static_cast<int>(std::lround(0.6 * scale_ * samples_)))),
          seams_(options.show.seams),
          grid_(grid),
          ground_(ground_axes(subject.up)) {
        // From over the viewer's left shoulder, so that shadows fall where they can be seen.
        const DVec3 right = normalize_or(flatten(camera.right, subject.up), ground_.first);
        sun_ = normalize_or(subject.up * 1.25 - right * 0.85 + cross(right, subject.up) * 0.3, {});
        const DVec3 u = perpendicular(sun_), v = cross(sun_, u);
        for (int i = 0; i < sun_period * sun_period; ++i) {
            const DVec2 spread = on_disc(i, sun_period * sun_period) * 0.035;
            sun_rays_[i] = normalize_or(sun_ + u * spread[0] + v * spread[1], {});
        }
        for (int i = 0; i < sky_period * sky_period; ++i) {
            const DVec2 spread = on_disc(i, sky_period * sky_period) * 0.97;
            sky_rays_[i] = {spread[0], spread[1], std::sqrt(1 - length_squared(spread))};
        }
    }

    void paint_tile(int left, int top, Canvas& canvas) {
        const int columns = std::min(tile_pixels, canvas.width - left),
                  rows = std::min(tile_pixels, canvas.height - top);
        const int border = std::max(sky_period / 2, line_);
        stride_ = columns * samples_ + 2 * border;
        tile_.clear();
        for (int y = -border; y < rows * samples_ + border; ++y)
            for (int x = -border; x < columns * samples_ + border; ++x)
                tile_.push_back(look(left * samples_ + x, top * samples_ + y));
        for (const int step : {1, stride_}) smooth(step);

        for (int y = 0; y < rows; ++y)
            for (int x = 0; x < columns; ++x) {
                Light sum{};
                for (int i = 0; i < samples_ * samples_; ++i)
                    sum += shade(&tile_[(border + y * samples_ + i / samples_) * stride_ + border + x * samples_ +
                                        i % samples_]);
                std::uint32_t rgb = 0;
                for (int i = 0; i < 3; ++i) {
                    const double light = std::clamp(sum[i] / (samples_ * samples_), 0.0, 1.0);
                    rgb = rgb << 8 | static_cast<std::uint32_t>(std::lrint(255 * std::sqrt(light)));
                }
                canvas.pixel(left + x, top + y) = rgb;
            }
    }

private:
    Sample look(int x, int y) {
        DVec3 origin, direction;
        camera_.ray_through(DVec2{x + 0.5, y + 0.5} / samples_, origin, direction);
        Sample sample{};
        const Stage::Hit hit = stage_.first_hit(origin, direction, infinity, Stage::solids);
        look_through_glass(origin, direction, hit ? hit->distance : infinity, sample);
        if (!hit) return sample;

        sample.point = widen(hit->point);
        sample.normal = hit->inside ? subject_.up : widen(hit->normal);
        sample.figure = static_cast<std::uint32_t>(hit->user);
        sample.piece = *hit;
        const double rounding = 5e-7 * (largest_component(sample.point) + hit->distance);
        sample.pixel = std::max(camera_.pixel_at(sample.point), rounding);
        // A wall of no thickness shows its cut as a band along its top.
        const double depth = stage_.cut - dot(sample.point, subject_.up);
        sample.is_cut = hit->inside || (!subject_.figures[sample.figure].moves && depth < 1.8 * scale_ * sample.pixel &&
                                        std::abs(dot(sample.normal, subject_.up)) < 0.99);
        if (sample.is_cut) return sample;

        const DVec3 start = sample.point + sample.normal * std::max(0.2 * sample.pixel, rounding);
        const int turn = scattered(x, y, sky_period);
        const DVec3 u = perpendicular(sample.normal), &local = sky_rays_[turn];
        const DVec3 to_sky = u * local[0] + cross(sample.normal, u) * local[1] + sample.normal * local[2];
        const double reach = (8 + turn * 37 % 64) * scale_ * sample.pixel;
        sample.sky = !stage_.is_blocked(start, to_sky, reach, Stage::solids);
        sample.sun = dot(sample.normal, sun_) > 0 && !stage_.is_blocked(start, sun_rays_[scattered(x, y, sun_period)],
                                                                        infinity, Stage::level | Stage::movers);
        return sample;
    }

    void look_through_glass(const DVec3& origin, const DVec3& direction, double reach, Sample& sample) {
        constexpr double murkiest = 0.3;
        stage_.cross(origin, direction, reach, Stage::glass, crossings_);
        for (const auto& crossing : crossings_) {
            const Figure& figure = subject_.figures[crossing.user];
            if (crossing.inside ||
                (!figure.moves && dot(figure.bounds.center(), subject_.up) - figure.size() > stage_.cut))
                continue;
            const DVec3 normal = widen(crossing.normal);
            const double slant = 1 - std::abs(dot(normal, direction)), opacity = 0.2 + 0.22 * slant * slant;
            if (sample.clearness > murkiest) {
                const Light light = light_of(figure.color) * (0.85 + 0.35 * dot(normal, sun_));
                sample.glass_light += light * (opacity * sample.clearness);
                sample.clearness *= 1 - opacity;
            }
            sample.glass_id += static_cast<std::uint32_t>(crossing.user + 1) * 0x9e3779b9U;
            if (sample.glass_edge.opacity == 0)
                sample.glass_edge = figure.color.faded(figure.role == Role::ghost ? 0.55f : 0.9f);
        }
    }

    // Along rows or along columns. The two ends of a window are the same place in the pattern, and count half.
    void smooth(int step) {
        const int reach = sky_period / 2, count = static_cast<int>(tile_.size());
        smoothed_.assign(tile_.size(), {});
        for (int at = reach * step; at < count - reach * step; ++at) {
            if (tile_[at].figure == nothing) continue;
            float sky = 0, sun = 0, sky_weight = 0, sun_weight = 0;
            for (int i = -reach; i <= reach; ++i) {
                const Sample& other = tile_[at + i * step];
                if (i != 0 && !continues(tile_[at], other, 0.8)) continue;
                const auto weight = [&](int period) {
                    return std::clamp(0.5f * (period + 1) - std::abs(i), 0.0f, 1.0f);
                };
                sky += weight(sky_period) * other.sky, sky_weight += weight(sky_period);
                sun += weight(sun_period) * other.sun, sun_weight += weight(sun_period);
            }
            smoothed_[at] = {sky / sky_weight, sun / sun_weight};
        }
        for (int at = 0; at < count; ++at) tile_[at].sky = smoothed_[at][0], tile_[at].sun = smoothed_[at][1];
    }

    // How much of the sample a line of the grid covers.
    double grid_share(const Sample& sample) const {
        const double facing = std::abs(dot(sample.normal, camera_.towards_eye(sample.point)));
        const double width = 0.5 * scale_ * sample.pixel / std::sqrt(std::max(facing, 0.01));
        double nearest = infinity;
        for (const DVec3& axis : {ground_.first, ground_.second}) {
            const double cells = dot(sample.point, axis) / grid_;
            nearest = std::min(nearest, std::abs(cells - std::rint(cells)) * grid_);
        }
        return std::clamp(1.3 - nearest / width, 0.0, 1.0) * std::clamp(grid_ / width / 16 - 0.4, 0.0, 1.0);
    }

    Light lit(const Sample& sample, const Figure& figure) const {
        const bool is_level = figure.role == Role::fixed;
        const bool is_ground = figure.endless && sample.piece.material == 0;
        Light surface = light_of(is_level ? theme::fixed(is_ground ? 1 : sample.piece.material) : figure.color);
        const double upward = dot(sample.normal, subject_.up);
        if (is_level && grid_ > 0 && upward > 0.7) surface = surface * (1 - 0.13 * grid_share(sample));

        const DVec3 to_eye = camera_.towards_eye(sample.point);
        const double ambient = (0.44 + 0.1 * upward + 0.16 * dot(sample.normal, to_eye)) * (0.3 + 0.7 * sample.sky);
        const double sun = sample.sun * std::max(dot(sample.normal, sun_), 0.0);
        const Light light = multiply(surface, Light{0.93, 1, 1.1} * ambient + Light{0.66, 0.6, 0.5} * sun);
        if (is_level) return light;
        const double glint = std::max(dot(sample.normal, normalize_or(sun_ + to_eye, {})), 0.0);
        return light + splat<3>(0.25 * sample.sun * std::pow(glint, 40));
    }

    // Whether the outline of something passes between two samples, and how dark it is.
    double edge_between(const Sample& a, const Sample& b) const {
        if (a.figure != b.figure) return continues(a, b, 0.99) ? 0.3 : 0.6;
        if (a.figure == nothing) return 0;
        if (!continues(a, b, -2)) return 0.6;
        if (dot(a.normal, b.normal) < 0.85) return 0.42;
        return seams_ && a.piece != b.piece ? 0.42 : 0;
    }

    Light shade(const Sample* at) const {
        const Sample& sample = *at;
        const Light paper = light_of(theme::paper);
        Light light = paper;
        double haze = 0;  // a plane fades out on its way to the horizon
        if (sample.figure != nothing) {
            const Figure& figure = subject_.figures[sample.figure];
            light = sample.is_cut ? light_of(theme::cut) : lit(sample, figure);
            const double depth = dot(sample.point - camera_.eye, camera_.forward) / camera_.range;
            if (figure.endless) haze = std::clamp((depth - 1.1) / 1.5, 0.0, 1.0);
        }
        double edge = 0;
        Color glass_edge;
        for (const Sample* other : {at + line_, at + line_ * stride_}) {
            const bool is_horizon =
                (sample.figure == nothing && other->figure != nothing && subject_.figures[other->figure].endless);
            if (!is_horizon) edge = std::max(edge, edge_between(sample, *other));
            if (sample.glass_id != other->glass_id)
                glass_edge = sample.clearness < other->clearness ? sample.glass_edge : other->glass_edge;
        }
        light = mix(mix(light, paper, haze), light_of(theme::ink), edge * (1 - haze));
        return mix(sample.glass_light + light * sample.clearness, light_of(glass_edge), glass_edge.opacity);
    }

    const Subject& subject_;
    const Stage& stage_;
    const Camera& camera_;
    int samples_;
    double scale_;
    int line_;  // the width of an outline, in samples
    bool seams_;
    double grid_;
    std::pair<DVec3, DVec3> ground_;
    DVec3 sun_{};
    std::array<DVec3, sun_period * sun_period> sun_rays_{};
    std::array<DVec3, sky_period * sky_period> sky_rays_{};  // round z

    int stride_ = 0;
    std::vector<Sample> tile_;  // with a border
    std::vector<std::array<float, 2>> smoothed_;
    Stage::Crossings crossings_;
};

}  // namespace

void trace(const Subject& subject, const Stage& stage, const Camera& camera, const ViewOptions<3>& options, double grid,
           Canvas& canvas) {
    const int across = (canvas.width - 1) / tile_pixels + 1, upright = (canvas.height - 1) / tile_pixels + 1;
    Workers workers(options.threads, {});
    workers.run(workers.split(across * upright, 1), [&](const Chunk& chunk) {
        Tracer tracer(subject, stage, camera, options, grid);
        for (auto tile = static_cast<int>(chunk.begin); tile < static_cast<int>(chunk.end); ++tile)
            tracer.paint_tile(tile % across * tile_pixels, tile / across * tile_pixels, canvas);
    });
}

}  // namespace graze::io::view
