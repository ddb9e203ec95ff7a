#include "contest.hpp"

#include <fmt/core.h>

#include "graze/version.hpp"
#include "map.hpp"
#include "suite.hpp"

namespace bench {
namespace {

struct Entry {
    const Engine* engine;
    int threads = 1;
    std::optional<Measurement> best{};
    bool died = false;

    std::string name() const {
        return threads == 1 ? std::string(engine->name) : fmt::format("{} x{}", engine->name, threads);
    }
};

bool is_chosen(const std::vector<std::string>& names, std::string_view name) {
    return names.empty() || std::find(names.begin(), names.end(), name) != names.end();
}

bool is_stepped(const Workload& workload) {
    return workload.unit.ends_with("step");
}

std::vector<Entry> entries_for(const Workload& workload, const Options& options) {
    std::vector<Entry> entries;
    for (const Engine& engine : all_engines()) {
        if (!is_chosen(options.engines, engine.name) || !workload.is_run_by(engine)) continue;
        entries.push_back({&engine});
        if (&engine == &all_engines().front() && options.threads > 1 && workload.uses == Workload::Uses::threads)
            entries.push_back({&engine, options.threads});
    }
    return entries;
}

// The serial share takes a run of its own, in which the jobs run one by one.
std::optional<Measurement> run_once(const Planner& plan_for, const Entry& entry) {
    double job_seconds = 0;
    std::optional<Measurement> result = measure(plan_for(*entry.engine, {entry.threads}), job_seconds);
    if (!result || entry.threads == 1) return result;
    const std::optional<Measurement> in_turn =
        measure(plan_for(*entry.engine, {entry.threads, &job_seconds}), job_seconds);
    if (!in_turn) return {};
    result->serial_share = in_turn->serial_share;
    return result;
}

// Engines take turns, so that a machine that slows down slows them all. Each keeps its best time.
void run_rounds(const Planner& plan_for, int rounds, std::vector<Entry>& entries) {
    for (int round = 0; round < rounds; ++round) {
        for (Entry& entry : entries) {
            std::optional<Measurement> latest = entry.died ? std::nullopt : run_once(plan_for, entry);
            entry.died = !latest;
            if (latest && entry.best)
                for (double Measurement::*figure : {&Measurement::seconds, &Measurement::worst_seconds,
                                                    &Measurement::serial_share, &Measurement::setup_seconds})
                    (*latest).*figure = std::min((*latest).*figure, (*entry.best).*figure);
            entry.best = latest;
        }
    }
}

void print_json(const Workload& workload, const Entry& entry, double ratio, const Options& options) {
    const Measurement& result = *entry.best;
    fmt::print(R"({{"workload":"{}","engine":"{}","driven":"{}","time":{:.5g},"unit":"{}",)", workload.name,
               entry.engine->name, entry.engine->driven, result.seconds * workload.units_per_second, workload.unit);
    if (is_stepped(workload)) fmt::print(R"("worst":{:.5g},)", result.worst_seconds * workload.units_per_second);
    fmt::print(R"("threads":{},)", entry.threads);
    if (entry.threads > 1) fmt::print(R"("serial_share":{:.3g},)", result.serial_share);
    if (ratio > 0) fmt::print(R"("ratio":{:.4g},)", ratio);
    fmt::print(R"("count":{},"sum":{:.8g},"setup_ms":{:.5g},"peak_bytes":{:.0f},"held_bytes":{:.0f},"scale":{}}}{})",
               result.tally.count, result.tally.sum, result.setup_seconds * 1e3, result.peak_bytes, result.held_bytes,
               options.scale, '\n');
}

constexpr auto row_format = "{:<17}{:>10}{:>9}{:>9}{:>10}{:>9}{:>9}{:>10}{:>12}  {}\n";

void print_row(const Workload& workload, const Entry& entry, double ratio) {
    const Measurement& result = *entry.best;
    const auto figure = [](double value) { return fmt::format("{:.{}f}", value, value < 1 ? 3 : value < 100 ? 2 : 0); };
    const auto megabytes = [](double bytes) { return fmt::format("{:.1f}", bytes / 1e6); };
    fmt::print(row_format, "  " + entry.name(), figure(result.seconds * workload.units_per_second),
               is_stepped(workload) ? figure(result.worst_seconds * workload.units_per_second) : "-",
               ratio > 0 ? fmt::format("{:.2f}", ratio) : "-", fmt::format("{:.0f}", result.setup_seconds * 1e3),
               megabytes(result.peak_bytes), megabytes(result.held_bytes), result.tally.count,
               fmt::format("{:.1f}", result.tally.sum),
               entry.threads == 1 ? std::string(entry.engine->driven)
                                  : fmt::format("{:.1f}% serial", 100 * result.serial_share));
}

// Rounding decides the pairs and rays that only just touch, so even exact engines differ by a few in 10,000.
bool counts_agree(const Entry& a, const Entry& b) {
    const auto first = static_cast<double>(a.best->tally.count), second = static_cast<double>(b.best->tally.count);
    const double share = 3e-4 + a.engine->count_slack + b.engine->count_slack;
    return std::abs(first - second) <= std::ceil(share * std::min(first, second));
}

// Controllers differ, and so do peers' margins, but not by this much: an engine that did nothing would.
bool sums_agree(const Entry& a, const Entry& b) {
    return std::abs(a.best->tally.sum - b.best->tally.sum) <= 0.25 * std::max(a.best->tally.sum, b.best->tally.sum);
}

bool report(const Workload& workload, const Options& options, const std::vector<Entry>& entries) {
    if (!options.json) {
        fmt::print("\n");
        fmt::print(row_format, workload.name, workload.unit, "worst", "/ graze", "setup ms", "peak MB", "held MB",
                   "count", "sum", "driven");
    }
    const Entry& first = entries.front();
    const bool has_graze = first.engine == &all_engines().front() && first.best;
    std::string faults;
    for (const Entry& entry : entries) {
        if (entry.died) {
            faults += fmt::format("graze-bench: {}: {} did not finish\n", workload.name, entry.name());
            continue;
        }
        const double ratio = has_graze ? entry.best->seconds / first.best->seconds : 0;
        if (options.json)
            print_json(workload, entry, ratio, options);
        else
            print_row(workload, entry, ratio);
        if (first.best && !(counts_agree(first, entry) && sums_agree(first, entry)))
            faults += fmt::format("graze-bench: {}: {} has count {} and sum {:.1f}, but {} has {} and {:.1f}\n",
                                  workload.name, first.engine->name, first.best->tally.count, first.best->tally.sum,
                                  entry.name(), entry.best->tally.count, entry.best->tally.sum);
    }
    std::fflush(stdout);
    fmt::print(stderr, "{}", faults);
    return faults.empty();
}

std::optional<workloads::Level> load_map(const Options& options) {
    auto loaded = read_map(options.map, options.map_unit);
    if (loaded) return std::move(*loaded);
    fmt::print(stderr, "graze-bench: {}\n", loaded.error());
    return {};
}

bool run_contest(const Workload& workload, const Options& options, std::vector<Entry> entries) {
    const bool needs_map = workload.uses == Workload::Uses::map;
    const std::optional<workloads::Level> map = needs_map ? load_map(options) : std::nullopt;
    if (needs_map && !map) return false;
    run_rounds(workload.prepare({options.scale, map ? &*map : nullptr}), options.rounds, entries);
    return report(workload, options, entries);
}

}  // namespace

int run_contests(const Options& options) {
    if (!options.map.empty() && run_in_own_process([&] { return load_map(options) ? 0 : 2; }) != 0) return 2;

    std::vector<std::pair<const Workload*, std::vector<Entry>>> contests;
    for (const Workload& workload : all_workloads()) {
        if (!is_chosen(options.workloads, workload.name)) continue;
        if (workload.uses == Workload::Uses::map && options.map.empty()) {
            if (options.workloads.empty()) continue;
            fmt::print(stderr, "graze-bench: {} needs --map FILE\n", workload.name);
            return 2;
        }
        const std::vector<Entry> entries = entries_for(workload, options);
        if (!entries.empty()) {
            contests.emplace_back(&workload, entries);
        } else if (!options.workloads.empty()) {
            fmt::print(stderr, "graze-bench: none of the chosen engines runs {}\n", workload.name);
            return 2;
        }
    }

    if (!options.json)
        fmt::print("graze {} on {}; scale {}, threads {}, rounds {}\n", graze::version(), graze::instruction_set(),
                   options.scale, options.threads, options.rounds);
    bool sound = true;
    for (const auto& contest : contests)
        sound &= run_in_own_process([&] { return run_contest(*contest.first, options, contest.second) ? 0 : 1; }) == 0;
    return sound ? 0 : 1;
}

}  // namespace bench
