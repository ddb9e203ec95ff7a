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

    bool is_graze() const { return engine == &all_engines().front(); }
    bool has_serial_share() const { return is_graze() && threads > 1; }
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

bool is_simulation(const Workload& workload) {
    return workload.uses == Workload::Uses::solver;
}

bool gains_from_threads(const Workload& workload, const Entry& entry) {
    if (is_simulation(workload)) return entry.engine->simulates_on_threads;
    return entry.is_graze() && workload.uses == Workload::Uses::threads;
}

std::vector<Entry> entries_for(const Workload& workload, const Options& options) {
    std::vector<Entry> entries;
    for (const Engine& engine : all_engines()) {
        if (!is_chosen(options.engines, engine.name) || !workload.is_run_by(engine)) continue;
        entries.push_back({&engine});
        if (options.threads > 1 && gains_from_threads(workload, entries.back()))
            entries.push_back({&engine, options.threads});
    }
    return entries;
}

// The serial share takes a run of its own, in which the jobs run one by one.
std::optional<Measurement> run_once(const Planner& plan_for, const Entry& entry) {
    double job_seconds = 0;
    std::optional<Measurement> result = measure(plan_for(*entry.engine, {entry.threads}), job_seconds);
    if (!result || !entry.has_serial_share()) return result;
    const std::optional<Measurement> in_turn =
        measure(plan_for(*entry.engine, {entry.threads, &job_seconds}), job_seconds);
    if (!in_turn) return {};
    result->serial_share = in_turn->serial_share;
    return result;
}

// Engines take turns, so that a machine that slows down slows them all. Each keeps its best time for every step.
void run_rounds(const Planner& plan_for, int rounds, std::vector<Entry>& entries) {
    for (int round = 0; round < rounds; ++round) {
        for (Entry& entry : entries) {
            std::optional<Measurement> latest = entry.died ? std::nullopt : run_once(plan_for, entry);
            entry.died = !latest;
            if (latest && entry.best) {
                for (double Figures::*figure : {&Figures::serial_share, &Figures::setup_seconds})
                    (*latest).*figure = std::min((*latest).*figure, (*entry.best).*figure);
                for (std::size_t i = 0; i < latest->steps.size(); ++i)
                    latest->steps[i] = std::min(latest->steps[i], entry.best->steps[i]);
            }
            entry.best = latest;
        }
    }
}

void print_json(const Workload& workload, const Entry& entry, double ratio, const Options& options) {
    const Measurement& result = *entry.best;
    fmt::print(R"({{"workload":"{}","engine":"{}","driven":"{}","time":{:.5g},"unit":"{}",)", workload.name,
               entry.engine->name, entry.engine->driven, result.seconds() * workload.units_per_second, workload.unit);
    if (is_stepped(workload)) fmt::print(R"("worst":{:.5g},)", result.worst_seconds() * workload.units_per_second);
    fmt::print(R"("threads":{},)", entry.threads);
    if (entry.has_serial_share()) fmt::print(R"("serial_share":{:.3g},)", result.serial_share);
    if (ratio > 0) fmt::print(R"("ratio":{:.4g},)", ratio);
    if (const Outcome& end = result.outcome; is_simulation(workload))
        fmt::print(R"("escapes":{},"height":{:.5g},"overlap_mm":{:.4g},"deepest_mm":{:.4g},)", end.escapes,
                   end.mean_height, end.mean_overlap * 1e3, end.deepest_overlap * 1e3);
    fmt::print(R"("count":{},"sum":{:.8g},"setup_ms":{:.5g},"peak_bytes":{:.0f},"held_bytes":{:.0f},"scale":{}}}{})",
               result.tally.count, result.tally.sum, result.setup_seconds * 1e3, result.peak_bytes, result.held_bytes,
               options.scale, '\n');
}

constexpr auto row_format = "{:<20}{:>10}{:>9}{:>9}{:>10}{:>9}{:>9}{}  {}\n";
constexpr auto tally_format = "{:>10}{:>12}";
constexpr auto outcome_format = "{:>9}{:>9}{:>12}{:>9}";

void print_heads(const Workload& workload) {
    fmt::print("\n");
    fmt::print(row_format, workload.name, workload.unit, "worst", "/ graze", "setup ms", "peak MB", "held MB",
               is_simulation(workload) ? fmt::format(outcome_format, "escapes", "height", "overlap mm", "deepest")
                                       : fmt::format(tally_format, "count", "sum"),
               "driven");
}

std::string answers_of(const Workload& workload, const Measurement& result) {
    const auto tenths = [](double value) { return fmt::format("{:.1f}", value); };
    if (!is_simulation(workload)) return fmt::format(tally_format, result.tally.count, tenths(result.tally.sum));
    const Outcome& end = result.outcome;
    return fmt::format(outcome_format, end.escapes, fmt::format("{:.2f}", end.mean_height),
                       tenths(end.mean_overlap * 1e3), tenths(end.deepest_overlap * 1e3));
}

void print_row(const Workload& workload, const Entry& entry, double ratio) {
    const Measurement& result = *entry.best;
    const auto figure = [](double value) { return fmt::format("{:.{}f}", value, value < 1 ? 3 : value < 100 ? 2 : 0); };
    const auto megabytes = [](double bytes) { return fmt::format("{:.1f}", bytes / 1e6); };
    fmt::print(row_format, "  " + entry.name(), figure(result.seconds() * workload.units_per_second),
               is_stepped(workload) ? figure(result.worst_seconds() * workload.units_per_second) : "-",
               ratio > 0 ? fmt::format("{:.2f}", ratio) : "-", fmt::format("{:.0f}", result.setup_seconds * 1e3),
               megabytes(result.peak_bytes), megabytes(result.held_bytes), answers_of(workload, result),
               entry.has_serial_share() ? fmt::format("{:.1f}% serial", 100 * result.serial_share)
                                        : std::string(entry.engine->driven));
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

std::string disagreement(const Entry& first, const Entry& entry) {
    if (!first.best || (counts_agree(first, entry) && sums_agree(first, entry))) return {};
    return fmt::format("{} has count {} and sum {:.1f}, but {} has {} and {:.1f}", first.engine->name,
                       first.best->tally.count, first.best->tally.sum, entry.name(), entry.best->tally.count,
                       entry.best->tally.sum);
}

// Only graze is judged, and one peer that agrees is enough: a peer may itself leak or sag.
std::string simulation_fault(const Entry& entry, const std::vector<Entry>& entries) {
    if (!entry.is_graze()) return {};
    const Outcome& own = entry.best->outcome;
    if (own.escapes > 0)
        return fmt::format("{} let {} of {} bodies escape", entry.name(), own.escapes, own.escapes + own.inside);
    std::string others;
    for (const Entry& peer : entries) {
        if (peer.is_graze() || !peer.best) continue;
        if (heights_agree(own, peer.best->outcome)) return {};
        others += fmt::format(", {} {:.2f}", peer.name(), peer.best->outcome.mean_height);
    }
    return others.empty() ? "" : fmt::format("mean heights differ: {} {:.2f}{}", entry.name(), own.mean_height, others);
}

// A peer is set beside graze on as many threads, and graze beside itself on one. 0 if graze has no time.
double ratio_of(const Entry& entry, const std::vector<Entry>& entries) {
    const int threads = entry.is_graze() ? 1 : entry.threads;
    for (const Entry& base : entries)
        if (base.is_graze() && base.threads == threads && base.best)
            return entry.best->seconds() / base.best->seconds();
    return 0;
}

bool report(const Workload& workload, const Options& options, const std::vector<Entry>& entries) {
    if (!options.json) print_heads(workload);
    std::string faults;
    for (const Entry& entry : entries) {
        if (entry.died) {
            faults += fmt::format("graze-bench: {}: {} did not finish\n", workload.name, entry.name());
            continue;
        }
        if (options.json)
            print_json(workload, entry, ratio_of(entry, entries), options);
        else
            print_row(workload, entry, ratio_of(entry, entries));
        const std::string fault =
            is_simulation(workload) ? simulation_fault(entry, entries) : disagreement(entries.front(), entry);
        if (!fault.empty()) faults += fmt::format("graze-bench: {}: {}\n", workload.name, fault);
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
