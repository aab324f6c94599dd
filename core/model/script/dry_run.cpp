#include "core/model/script/dry_run.h"

#include "core/model/names.h"
#include "core/model/script/confirm.h"
#include "core/model/script/own_values.h"
#include "core/model/script/run_errors.h"
#include "core/report/text.h"
#include "core/system/regex.h"

#include <algorithm>
#include <csignal>
#include <utility>

namespace triage::model::script {
namespace {

using Result = Trial::Result;

/// The error without the number of rows, which follows the batch size.
std::string clashIn(const Trial& trial) {
    static const Regex rows(R"(multiplied \(\d+x)");
    return rows.replaceAll(gistOf(trial.text), "multiplied (");
}

class Judge {
public:
    Judge(const RunnerReport& report, bool guessed, const Subject& subject,
          std::vector<Suspicion>& suspicions, std::string& childLog)
        : m_report(report), m_guessed(guessed), m_subject(subject),
          m_confirmer(report, guessed, subject, suspicions), m_childLog(childLog) {}

    Fact run() && {
        const auto& trials = m_report.trials;
        m_fact.fields = {{"libtorch", m_report.libtorch},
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
            if (trial.result == Result::Failed && m_confirmer.confirmFailure(trial) &&
                !std::exchange(confirmed, true))
                describe(trial);
        }
        confirmed |= m_confirmer.confirmIgnoredRows();
        if (!m_report.done || m_report.trials.empty())
            return death();
        return confirmed ? "confirmed" : verdictOnTrials();
    }

    std::string loadFailure(const std::string& error) {
        quote(error);
        if (ranOutOfMemory(error))
            return "memory";
        if (m_confirmer.confirmLoadError(error))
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
        const std::span last(std::ranges::find(all, all.back().set, &Trial::set), all.end());
        std::vector<Trial> trials;
        std::ranges::remove_copy_if(last, std::back_inserter(trials), [&](const Trial& trial) {
            return isOurValuesFault(trial, last);
        });
        const auto asAsked = std::ranges::find(trials, false, &Trial::otherBatch);
        if (asAsked == trials.end()) {
            describe(last.front());
            return "bad_values";
        }
        if (!asAsked->returned())
            return failure(m_guessed ? all.front() : *asAsked);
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
        describe(*asAsked);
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

    /// Then the guess at the channels was right.
    bool passedAConvolution(const Trial& trial) const {
        const auto failed = operationsAt(trial.text, m_subject.flow);
        for (const auto& operation : m_subject.flow.operations()) {
            if (operation.isConvolution() && operation.isCertain())
                return !failed.empty();
            if (!failed.empty() && &operation == failed.back())
                break;
        }
        return false;
    }

    /// Sizes that do not fit, and are the same for inputs of several sizes, are the model's own.
    bool failsWhateverTheGuess() const {
        const auto& trials = m_report.trials;
        const auto gist = clashIn(trials.front());
        return trials.back().set >= 2 &&
               (containsAny(gist, {"shapes cannot be multiplied", "channels"}) ||
                (containsAny(gist, {"should contain", "must match the size"}) &&
                 passedAConvolution(trials.front()))) &&
               std::ranges::all_of(trials, [&](auto& trial) { return clashIn(trial) == gist; });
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

    /// Names the user's line, and the layer unless several share that code.
    void locate(std::string_view error) {
        const auto failed = operationsAt(error, m_subject.flow);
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
    Confirmer m_confirmer;
    std::string& m_childLog;
    Fact m_fact{"model.dry_run"};
};

} // namespace

Fact judgeDryRun(const RunnerReport& report, bool guessed, const Subject& subject,
                 std::vector<Suspicion>& suspicions, std::string& childLog) {
    return Judge(report, guessed, subject, suspicions, childLog).run();
}

} // namespace triage::model::script
