#include "core/model/script/suspicion.h"

#include <algorithm>
#include <ranges>

namespace triage::model::script {
namespace {

/// One line of the user's that picked positions 0, 1, 2 … along one axis, in that order.
struct Sweep {
    std::vector<const Operation*> picks;
    std::int64_t axis = 0;
    bool spaced = false; ///< Other work lies between the picks, unlike in `a, b = x[0], x[1]`.
    std::size_t lastPlace = 0;

    std::int64_t steps() const { return std::ssize(picks); }
};

std::vector<Sweep> sweepsOf(const Subject& subject) {
    std::map<std::tuple<std::string, std::int64_t, std::int64_t>, Sweep> byLine;
    std::size_t place = 0;
    for (const auto& operation : subject.flow.operations()) {
        place += operation.isAnyOf({"select", "slice"}) ? 0 : 1;
        const auto axis = operation.argument(1).integer();
        const auto index = operation.argument(2).integer();
        const bool picks =
            operation.name == "select" ||
            (operation.name == "slice" && index && operation.argument(3).integer() == *index + 1);
        if (!picks || operation.argument(0).inputs == 0 || !axis || !index)
            continue;
        const auto original = subject.sources.find(operation.frame.site);
        if (!original || !original->traced)
            continue;
        const auto& line = original->frames.back();
        auto& sweep = byLine[{line.file, line.line.value_or(0), *axis}];
        if (index != sweep.steps())
            continue;
        sweep.axis = *axis;
        sweep.spaced |= !sweep.picks.empty() && place > sweep.lastPlace;
        sweep.lastPlace = place;
        sweep.picks.push_back(&operation);
    }
    std::erase_if(byLine, [](const auto& entry) { return entry.second.steps() < 2; });
    return {std::from_range, byLine | std::views::values};
}

/// How many samples the operation puts together as a batch; 0 for any other.
std::int64_t samplesJoinedBy(const Operation& operation) {
    const bool joins =
        operation.isAnyOf({"stack", "cat"}) && operation.argument(1).number.value_or(0) == 0;
    return joins ? std::ssize(operation.argument(0).items) : 0;
}

/// The steps' results are joined, or written into the rows of one tensor.
bool isRejoined(const Sweep& sweep, const Flow& flow) {
    return std::ranges::any_of(flow.operations(), [&](const Operation& operation) {
        const auto* row = operation.name == "copy_" ? operation.argument(0).producer : nullptr;
        return samplesJoinedBy(operation) == sweep.steps() ||
               (row && row->name == "select" && row->argument(2).integer() == sweep.steps() - 1);
    });
}

bool coversBatch(const Sweep& sweep, const Subject& subject) {
    // Two picks may be the halves of a pair, as in `f(x[0]) - f(x[1])`.
    return sweep.axis == 0 && sweep.picks.front()->argument(0).batched &&
           subject.mayBeTracedBatch(sweep.steps()) &&
           (isRejoined(sweep, subject.flow) || (sweep.spaced && sweep.steps() > 2));
}

/// A trace has a cell either as one operator or as the arithmetic on its weights.
bool feedsRecurrentCell(const Sweep& sweep, const Flow& flow) {
    return std::ranges::any_of(flow.operations(), [&](const Operation& cell) {
        const auto* maker = cell.argument(0).producer;
        while (maker && maker->name == "slice")
            maker = maker->argument(0).producer;
        return maker == sweep.picks.front() &&
               (cell.name.ends_with("_cell") ||
                cell.argument(1).text.value_or("").ends_with("weight_ih"));
    });
}

Suspicion unrolled(const Operation& first, std::string over, std::int64_t steps) {
    const bool indexed = first.name != "unbind";
    return {{"model.unrolled_loop",
             {{"over", std::move(over)}, {"steps", steps}, {"indexed", indexed}}},
            first.frame,
            nullptr,
            indexed ? "select(): index" : "elements in a list"};
}

/// `for sample in batch`, with the results joined again.
std::optional<Suspicion> findIteration(const Subject& subject) {
    const Operation* iteration = nullptr;
    for (const auto& operation : subject.flow.operations()) {
        if (operation.name == "unbind" && operation.argument(0).batched &&
            operation.argument(1).number.value_or(0) == 0 && subject.wasTraced(operation))
            iteration = &operation;
        const auto samples = samplesJoinedBy(operation);
        if (iteration && samples > 1 && subject.mayBeTracedBatch(samples))
            return unrolled(*iteration, "batch", samples);
    }
    return std::nullopt;
}

} // namespace

std::optional<Suspicion> findUnrolledLoop(const Subject& subject) {
    if (!subject.traced)
        return std::nullopt;
    for (const auto& sweep : sweepsOf(subject)) {
        if (feedsRecurrentCell(sweep, subject.flow))
            return unrolled(*sweep.picks.front(), "time", sweep.steps());
        if (coversBatch(sweep, subject))
            return unrolled(*sweep.picks.front(), "batch", sweep.steps());
    }
    return findIteration(subject);
}

std::optional<Suspicion> findLoopAround(const Operation& pick, const Subject& subject) {
    for (const auto& sweep : sweepsOf(subject)) {
        const bool batch = sweep.axis == 0 && sweep.steps() == subject.tracedBatch();
        // A few picks along another axis are likelier colours or corners.
        if (std::ranges::contains(sweep.picks, &pick) &&
            (batch || (sweep.spaced && sweep.steps() > 4)))
            return unrolled(*sweep.picks.front(), batch ? "batch" : "time", sweep.steps());
    }
    return std::nullopt;
}

} // namespace triage::model::script
