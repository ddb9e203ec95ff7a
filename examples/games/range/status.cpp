#include "range/status.hpp"

#include <string>
#include <utility>

#include "range/heap.hpp"
#include "shared/text.hpp"

namespace range {

using graze::Vec2;

namespace {

std::string tenths(float value) {
    const long rounded = std::lround(value * 10);
    return std::to_string(rounded / 10) + "." + std::to_string(rounded % 10);
}

std::string microseconds(float time) {
    return tenths(time * 1e6f) + " US";
}

std::string kibibytes(std::size_t bytes) {
    return std::to_string(bytes / 1024) + " KIB";
}

}  // namespace

void draw_status(Canvas& canvas, const Game& game) {
    const Vec2 middle = canvas.size() * 0.5f;
    for (const Vec2 arm : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        canvas.line(middle + arm * 4 + Vec2{1, 1}, middle + arm * 11 + Vec2{1, 1}, 0x101420);
        canvas.line(middle + arm * 4, middle + arm * 11, 0xFFFFFF);
    }
    const std::string time = tenths(seconds(game.ticks_on_clock));
    write(canvas, {16, 16},
          "TARGETS " + std::to_string(game.targets_left()) + "   SHOTS " + std::to_string(game.shots) +
              "   HEAD SHOTS " + std::to_string(game.head_shots) + "   TIME " + time,
          2);

    if (const Shot& shot = game.last_shot; shot.damage > 0 && seconds(game.tick - shot.tick) < 1.5f) {
        std::string report = shot.head ? "HEAD SHOT" : "HIT";
        if (shot.wall_pierced > 0)
            report += " THROUGH " + std::to_string(std::lround(shot.wall_pierced * 100)) + " CM OF WALL";
        write_centered(canvas, 70, report, 3, shot.head ? gold : 0xFFFFFF);
    }
    if (const Swing& swing = game.last_swing; seconds(game.tick - swing.tick) < 1.5f) {
        const std::string report = swing.struck.empty() ? "MISSED" : "STRUCK " + std::to_string(swing.struck.size());
        write_centered(canvas, 100, swing.fraction < 1 ? report + ", STOPPED BY A WALL" : report, 3);
    }
    if (game.targets_left() == 0) write_ending(canvas, "CLEAR IN " + time + " SECONDS");
}

void draw_costs(Canvas& canvas, const Game& game) {
    const graze::WorldStats stats = game.world.stats();
    const graze::StepTimes& times = stats.times;
    const HeapUse heap = heap_use();
    const std::pair<const char*, std::string> rows[] = {{"BODIES", std::to_string(stats.bodies)},
                                                        {"ASLEEP", std::to_string(stats.asleep)},
                                                        {"MOVED", std::to_string(game.poses.copied())},
                                                        {"STEP", microseconds(times.total)},
                                                        {" CHARACTERS", microseconds(times.characters)},
                                                        {" SOLVE", microseconds(times.solve)},
                                                        {" PAIR", microseconds(times.pair)},
                                                        {" REPORT", microseconds(times.report)},
                                                        {"HEAP", kibibytes(heap.bytes)},
                                                        {" THE WORLD", kibibytes(stats.memory)},
                                                        {" AT MOST", kibibytes(heap.most_bytes)}};
    constexpr float row_height = 16, height = row_height * std::size(rows);
    Vec2 corner{16, canvas.size().y - height - 12};
    canvas.rectangle(corner - Vec2{8, 8}, {280, height + 12}, 0x101420, 0.6f);
    for (const auto& [name, value] : rows) {
        write(canvas, corner, name, 2);
        write(canvas, corner + Vec2{150, 0}, value, 2, gold);
        corner.y += row_height;
    }
}

}  // namespace range
