// Sets random walkers loose in a model, y up, alone and then among things that move, and reports any that misbehave.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "character/soak/bustle.hpp"
#include "character/soak/walker.hpp"

using namespace graze;

int main(int count, char** arguments) {
    // The unit, the walkers, the seconds and the first walker's number.
    std::array<double, 4> numbers{1, 1000, 600, 0};
    bool understood = count >= 2 && count <= 6;
    for (int i = 2; understood && i < count; ++i) {
        char* end = nullptr;
        numbers[i - 2] = std::strtod(arguments[i], &end);
        understood = end != arguments[i] && *end == 0 && numbers[i - 2] >= 0 && numbers[i - 2] < 1e9;
    }
    if (!understood || numbers[0] == 0) {
        fmt::print(stderr, "usage: character-soak MODEL [UNIT=1] [WALKERS=1000] [SECONDS=600] [FIRST_WALKER=0]\n");
        return 2;
    }
    const auto model = io::read_model(arguments[1]);
    if (!model) {
        fmt::print(stderr, "{}\n", model.error());
        return 2;
    }
    const auto unit = static_cast<float>(numbers[0]);
    const soak::Level level(*model, 2 * unit);
    if (!level.has_floor()) {
        fmt::print(stderr, "{}: no triangle faces up, so there is nowhere to walk\n", arguments[1]);
        return 2;
    }

    World3 world{{.gravity = {0, -9.81f * unit, 0}, .unit = unit, .threads = 1}};
    soak::Stage stage{level, {model->shape()}, world, world.layer("walkers"), unit};
    world.ignore(stage.walkers, stage.walkers);
    world.add({.shape = stage.mesh.shape});
    std::vector<soak::Walker> walkers;
    walkers.reserve(static_cast<std::size_t>(numbers[1]));
    for (int i = 0; i < numbers[1]; ++i) walkers.emplace_back(stage, static_cast<int>(numbers[3]) + i);

    for (long step = 0; step < std::lround(numbers[2] / soak::time_step); ++step) {
        for (soak::Walker& walker : walkers) walker.before_step();
        world.step(soak::time_step);
        for (soak::Walker& walker : walkers) walker.after_step();
    }

    fmt::print("{} moves ({} on the ground, {} blocked), {:.0f} m, {} spawns, {} dead ends retraced\n", stage.moves,
               stage.grounded_moves, stage.blocked_moves, stage.metres, stage.spawns, stage.dead_ends);
    for (int fault = 0; fault < soak::fault_count; ++fault)
        fmt::print("{}{} {}", fault == 0 ? "" : ", ", stage.faults[fault], soak::fault_names[fault]);
    fmt::print("\n");

    soak::BustleTally tally;
    for (int i = 0; i < numbers[1]; ++i)
        soak::run_bustle(level, stage.mesh.shape, unit, static_cast<int>(numbers[3]) + i, tally);
    fmt::print("{} steps of bustle, with {} pushes, {} rides and {} crushes\n", tally.steps, tally.pushes, tally.rides,
               tally.crushes);
    for (int fault = 0; fault < soak::BustleTally::fault_count; ++fault)
        fmt::print("{}{} {}", fault == 0 ? "" : ", ", tally.faults[fault], soak::BustleTally::fault_names[fault]);
    fmt::print("\n");
    return std::ranges::max(stage.faults) == 0 && std::ranges::max(tally.faults) == 0 ? 0 : 1;
}
