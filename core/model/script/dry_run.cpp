#include "core/model/script/dry_run.h"

#include "core/formats/escapes.h"
#include "core/model/names.h"
#include "core/model/script/operators.h"
#include "core/report/text.h"
#include "core/system/regex.h"

#include <algorithm>
#include <csignal>

#include <utility>

namespace triage::model::script {
namespace {

using Result = Trial::Result;

constexpr std::size_t longestMessage = 400;

/// The line of an error that says what went wrong.
std::string gistOf(std::string_view error) {
    static const Regex named(R"(\A[\w.]*(Error|Exception): )");
    std::string_view gist;
    for (const auto line : split(error, '\n')) {
        if (gist.empty() || named.occursIn(line))
            gist = trimmed(line);
    }
    return printable(gist, longestMessage);
}

bool ranOutOfMemory(std::string_view error) {
    return containsAny(error, {"can't allocate memory", "not enough memory", "bad_alloc"});
}

/// What another version or build of libtorch may well not say.
bool isOurLibtorchsLack(std::string_view error, bool loading) {
    if (loading && containsAny(error, {"Unknown builtin op", "maximum supported version",
                                       "Arguments for call are not valid", "Expected at most",
                                       "Keyword argument", "Unknown type name", "Unknown qualified",
                                       "_rebuild_tensor_v3", "ScalarType"}))
        return true;
    return containsAny(error,
                       {"Could not run '", "Didn't find engine", "NoQEngine", "not compiled with",
                        "not linked with", "not implemented for 'Half'", "Cannot initialize CUDA",
                        "not implemented for 'BFloat16'", "not implemented for 'Float8"});
}

/// The lines of serialized code in an error's traceback, outermost first.
std::vector<std::pair<std::string, std::int64_t>> serializedStack(std::string_view error) {
    static const Regex frame(R"re(File "(code/[^"]+)", line (\d+))re");
    std::vector<std::pair<std::string, std::int64_t>> stack;
    for (auto found = frame.find(error); found;
         found = frame.find(error, endIn(error, found->front())))
        stack.emplace_back((*found)[1],
                           formats::parseNumber<std::int64_t>((*found)[2]).value_or(0));
    return stack;
}

/// How many of the error's innermost frames are those of `frame`.
std::size_t framesInCommon(const CallFrame* frame,
                           const std::vector<std::pair<std::string, std::int64_t>>& stack) {
    std::size_t count = 0;
    for (auto place = stack.rbegin(); frame && frame->site.file && place != stack.rend(); ++place) {
        const auto& [file, offset, function] = frame->site;
        if (file->member != place->first || file->lineAt(offset) != place->second)
            break;
        ++count;
        frame = frame->caller;
    }
    return count;
}

class Judge {
public:
    Judge(const RunnerReport& report, bool guessed, const Subject& subject,
          std::vector<Suspicion>& suspicions, std::string& childLog)
        : m_report(report), m_guessed(guessed), m_subject(subject), m_suspicions(suspicions),
          m_childLog(childLog) {}

    Fact run() && {
        const auto& trials = m_report.trials;
        m_fact.fields = {{"libtorch", printable(m_report.libtorch, 40)},
                         {"confined", m_report.confined},
                         {"inputs_guessed", m_guessed},
                         {"memory_limit", static_cast<std::int64_t>(m_report.memoryLimit)},
                         {"passed", std::ranges::count_if(trials, &Trial::returned)}};
        m_fact.fields["outcome"] = outcome();
        return std::move(m_fact);
    }

private:
    std::string outcome() {
        if (m_report.libtorch.empty() && m_report.child.end != ChildResult::End::TimedOut) {
            quote(m_report.child.errors);
            return "unavailable";
        }
        if (m_report.loadError)
            return loadFailure(*m_report.loadError);
        bool confirmed = false;
        for (const auto& trial : m_report.trials) {
            if (trial.result == Result::Failed && confirm(trial.text, &trial) &&
                !std::exchange(confirmed, true))
                describe(trial);
        }
        confirmed |= confirmIgnoredRows();
        if (!m_report.done || m_report.trials.empty())
            return death();
        return confirmed ? "confirmed" : verdictOnTrials();
    }

    std::string loadFailure(const std::string& error) {
        quote(error);
        if (ranOutOfMemory(error))
            return "memory";
        if (confirm(error, nullptr))
            return "confirmed";
        if (isOurLibtorchsLack(error, true))
            return "unsupported";
        blame(error);
        return "unloadable";
    }

    std::string death() {
        const auto& child = m_report.child;
        if (!m_report.trials.empty())
            describe(m_report.trials.back());
        quote(child.errors);
        const bool signalled = child.end == ChildResult::End::Crashed;
        if (child.end == ChildResult::End::TimedOut || (signalled && child.status == SIGALRM))
            return "timeout";
        if (ranOutOfMemory(child.errors) || (signalled && child.status == SIGKILL))
            return "memory";
        m_fact.fields[signalled ? "signal" : "status"] = std::int64_t{child.status};
        m_childLog = child.errors;
        return "crashed";
    }

    std::string verdictOnTrials() {
        const auto& all = m_report.trials;
        // Sets before the last were guesses that did not fit.
        const std::span trials(std::ranges::find(all, all.back().set, &Trial::set), all.end());
        if (!trials.front().returned())
            return failure(all.front());
        for (const bool otherBatch : {false, true}) {
            for (const auto& trial : trials) {
                if (trial.result != Result::Failed || trial.otherBatch != otherBatch)
                    continue;
                describe(trial);
                locate(trial.text);
                if (ranOutOfMemory(trial.text))
                    return "memory";
                return otherBatch ? "other_batch" : "some_values";
            }
        }
        describe(trials.front());
        m_fact.fields["batch_varied"] = std::ranges::any_of(trials, &Trial::otherBatch);
        const bool nan =
            std::ranges::all_of(trials, [](auto& trial) { return trial.result == Result::Nan; });
        return nan ? "nan" : "passed";
    }

    std::string failure(const Trial& trial) {
        describe(trial);
        locate(trial.text);
        if (ranOutOfMemory(trial.text))
            return "memory";
        if (isOurLibtorchsLack(trial.text, false))
            return "unsupported";
        if (m_guessed && !failsWhateverTheGuess())
            return "bad_guess";
        blame(trial.text);
        return "failed";
    }

    /// Sizes that do not fit, and are the same for inputs of several sizes, are the model's own.
    bool failsWhateverTheGuess() const {
        const auto& trials = m_report.trials;
        const auto gist = gistOf(trials.front().text);
        return trials.back().set >= 2 &&
               containsAny(gist, {"shapes cannot be multiplied", "channels"}) &&
               std::ranges::all_of(trials, [&](auto& trial) { return gistOf(trial.text) == gist; });
    }

    bool confirm(const std::string& error, const Trial* trial) {
        const auto stack = serializedStack(error);
        const auto gist = gistOf(error);
        for (auto& suspicion : m_suspicions) {
            const auto& type = suspicion.fact.type;
            const bool atLoad =
                isAnyOf(type, {"model.custom_operator", "model.optimized", "model.too_new"});
            if (atLoad == !trial && type != "model.baked_size" &&
                gist.contains(suspicion.symptom) &&
                (atLoad || type == "model.unrolled_loop" ||
                 framesInCommon(&suspicion.frame, stack) > 0)) {
                markConfirmed(suspicion, gist, trial);
                return true;
            }
        }
        return trial && confirmBakedSize(*trial);
    }

    /// An unrolled loop fails on fewer rows than were traced, but takes more without a word.
    bool confirmIgnoredRows() {
        const auto loop = std::ranges::find_if(m_suspicions, [](const Suspicion& one) {
            return one.fact.type == "model.unrolled_loop";
        });
        if (loop == m_suspicions.end())
            return false;
        auto& fields = loop->fact.fields;
        const auto longer = std::ranges::find_if(m_report.trials, [&](const Trial& trial) {
            return trial.returned() && fields.at("over") == Value(std::string("batch")) &&
                   batchOf(trial.inputs) > std::get<std::int64_t>(fields.at("steps"));
        });
        if (longer == m_report.trials.end())
            return false;
        fields["inputs"] = spelled(longer->inputs);
        fields["output"] = printable(longer->text, longestMessage);
        fields["libtorch"] = m_fact.fields.at("libtorch");
        return true;
    }

    bool confirmBakedSize(const Trial& trial) {
        // With a wrong guess at the inputs, healthy sizes fail too.
        if (m_guessed && !(trial.otherBatch && hasPassed(trial.set)))
            return false;
        const auto gist = gistOf(trial.text);
        const auto read = std::ranges::find_if(
            m_suspicions, [](auto& one) { return one.fact.type == "model.baked_size"; });
        const bool foretold = read != m_suspicions.end();
        if (foretold && (read->fact.fields.contains("libtorch") || breaksBatch(*read, trial))) {
            markConfirmed(*read, gist, &trial);
            return true;
        }
        for (const auto* failed : operationsAt(trial.text)) {
            auto found = findBakedSizeBehind(*failed, gist, m_subject);
            // The first axis of the example may be no batch at all.
            if (found && (!trial.otherBatch || !m_subject.tracedBatch() ||
                          found->fact.fields.contains("batch"))) {
                markConfirmed(*found, gist, &trial);
                (foretold ? *read : m_suspicions.emplace_back()) = std::move(*found);
                return true;
            }
        }
        return false;
    }

    /// A baked batch size can fail further on, as when `view(2, -1)` hands on rows of a wrong
    /// width.
    static bool breaksBatch(const Suspicion& baked, const Trial& trial) {
        const auto gist = gistOf(trial.text);
        return !trial.inputs.empty() && !trial.inputs.front().shape.empty() &&
               baked.fact.fields.at("batch") != Value(trial.inputs.front().shape.front()) &&
               containsAny(gist, {"size", "shape"}) && !gist.contains("channels");
    }

    bool hasPassed(std::size_t set) const {
        return std::ranges::find(m_report.trials, set, &Trial::set)->returned();
    }

    void markConfirmed(Suspicion& suspicion, const std::string& gist, const Trial* trial) const {
        auto& fields = suspicion.fact.fields;
        if (!fields.emplace("libtorch", m_fact.fields.at("libtorch")).second)
            return;
        fields["error"] = gist;
        if (trial) {
            fields["inputs"] = spelled(trial->inputs);
            fields["as_asked"] = !trial->otherBatch && !m_guessed;
        }
    }

    void describe(const Trial& trial) {
        m_fact.fields["inputs"] = spelled(trial.inputs);
        m_fact.fields["fill"] = trial.fill;
        if (trial.returned())
            m_fact.fields["output"] = printable(trial.text, longestMessage);
        else
            quote(trial.text);
    }

    void quote(std::string_view error) {
        const auto gist = gistOf(error);
        if (gist.empty())
            return;
        m_fact.fields["error"] = gist;
        m_fact.evidence = {{.text = gist}};
    }

    /// The operations on the line that failed, innermost first.
    std::vector<const Operation*> operationsAt(std::string_view error) const {
        const auto stack = serializedStack(error);
        std::vector<const Operation*> found;
        std::size_t best = 1;
        for (const auto& operation : m_subject.flow.operations()) {
            // A list that does not unpack fails with no stack, so any list of an input's parts may
            // be it.
            const bool unpacked = stack.empty() && error.contains("elements in a list") &&
                                  returnsTensorList(operation) && operation.argument(0).inputs != 0;
            const auto common = unpacked ? 1 : framesInCommon(&operation.frame, stack);
            if (common > best)
                found.clear();
            best = std::max(best, common);
            if (common == best)
                found.push_back(&operation);
        }
        return found;
    }

    /// Names the user's line, and the layer unless several share that code.
    void locate(std::string_view error) {
        const auto failed = operationsAt(error);
        if (failed.empty())
            return;
        m_subject.sources.locate(m_fact, failed.front()->frame);
        const auto& layer = failed.front()->module;
        if (!layer.empty() &&
            std::ranges::count(failed, layer, &Operation::module) == std::ssize(failed))
            m_fact.fields["layer"] = printable(layer, longestMessage);
    }

    /// As Python would print it: a `c10::Error` carries no name of its own.
    void blame(const std::string& error) {
        const bool named = error.contains("Traceback of TorchScript");
        m_childLog = (named ? "" : "RuntimeError: ") + std::string(trimmed(error)) + "\n";
    }

    const RunnerReport& m_report;
    bool m_guessed;
    const Subject& m_subject;
    std::vector<Suspicion>& m_suspicions;
    std::string& m_childLog;
    Fact m_fact{"model.dry_run"};
};

} // namespace

Fact judgeDryRun(const RunnerReport& report, bool guessed, const Subject& subject,
                 std::vector<Suspicion>& suspicions, std::string& childLog) {
    return Judge(report, guessed, subject, suspicions, childLog).run();
}

} // namespace triage::model::script
