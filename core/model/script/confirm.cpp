#include "core/model/script/confirm.h"

#include "core/model/names.h"
#include "core/model/script/run_errors.h"
#include "core/report/text.h"

#include <algorithm>

namespace triage::model::script {
namespace {

bool failsAtLoad(const Suspicion& suspicion) {
    return isAnyOf(suspicion.fact.type,
                   {"model.custom_operator", "model.optimized", "model.too_new"});
}

/// A baked batch size can fail further on, as when `view(2, -1)` hands on rows of a wrong width.
bool breaksBatch(const Suspicion& baked, const Trial& trial) {
    const auto gist = gistOf(trial.text);
    return !trial.inputs.empty() && !trial.inputs.front().shape.empty() &&
           baked.fact.fields.at("batch") != Value(trial.inputs.front().shape.front()) &&
           containsAny(gist, {"size", "shape"}) && !gist.contains("channels");
}

} // namespace

bool Confirmer::confirmLoadError(std::string_view error) {
    const auto gist = gistOf(error);
    const auto foretold = std::ranges::find_if(m_suspicions, [&](const Suspicion& one) {
        return failsAtLoad(one) && gist.contains(one.symptom);
    });
    if (foretold != m_suspicions.end())
        mark(*foretold, gist, nullptr);
    return foretold != m_suspicions.end();
}

bool Confirmer::confirmFailure(const Trial& trial) {
    const auto gist = gistOf(trial.text);
    for (auto& suspicion : m_suspicions) {
        const auto& type = suspicion.fact.type;
        if (failsAtLoad(suspicion) || type == "model.baked_size" ||
            !gist.contains(suspicion.symptom))
            continue;
        // Each round of a loop has a place of its own.
        if (type == "model.unrolled_loop" || failedAt(trial.text, suspicion.frame)) {
            mark(suspicion, gist, &trial);
            return true;
        }
    }
    return confirmBakedSize(trial);
}

bool Confirmer::confirmIgnoredRows() {
    auto* loop = find("model.unrolled_loop");
    if (!loop || loop->fact.fields.at("over") != Value(std::string("batch")))
        return false;
    auto& fields = loop->fact.fields;
    const auto longer = std::ranges::find_if(m_report.trials, [&](const Trial& trial) {
        return trial.returned() &&
               batchOf(trial.inputs) > std::get<std::int64_t>(fields.at("steps"));
    });
    if (longer == m_report.trials.end())
        return false;
    fields.insert({{"libtorch", m_report.libtorch},
                   {"inputs", spelled(longer->inputs)},
                   {"output", printable(longer->text, longestMessage)}});
    return true;
}

Suspicion* Confirmer::find(std::string_view type) {
    const auto found = std::ranges::find_if(
        m_suspicions, [&](const Suspicion& one) { return one.fact.type == type; });
    return found == m_suspicions.end() ? nullptr : &*found;
}

bool Confirmer::confirmBakedSize(const Trial& trial) {
    // With a wrong guess at the inputs, healthy sizes fail too.
    const bool fitted = std::ranges::find(m_report.trials, trial.set, &Trial::set)->returned();
    if (m_guessed && !(trial.otherBatch && fitted))
        return false;
    const auto gist = gistOf(trial.text);
    auto* foretold = find("model.baked_size");
    if (foretold && (foretold->fact.fields.contains("libtorch") || breaksBatch(*foretold, trial))) {
        mark(*foretold, gist, &trial);
        return true;
    }
    for (const auto* failed : operationsAt(trial.text, m_subject.flow)) {
        auto found = findBakedWindowBehind(*failed, gist, trial.inputs, m_subject).or_else([&] {
            return findBakedSizeBehind(*failed, gist, m_subject);
        });
        // The first axis of the example may be no batch at all.
        if (found &&
            (!trial.otherBatch || !m_subject.example || found->fact.fields.contains("batch"))) {
            mark(*found, gist, &trial);
            auto* earlier = find(found->fact.type);
            (earlier ? *earlier : m_suspicions.emplace_back()) = std::move(*found);
            return true;
        }
    }
    return false;
}

void Confirmer::mark(Suspicion& suspicion, const std::string& gist, const Trial* trial) const {
    auto& fields = suspicion.fact.fields;
    if (!fields.emplace("libtorch", m_report.libtorch).second)
        return;
    fields["error"] = gist;
    if (trial) {
        fields["inputs"] = spelled(trial->inputs);
        fields["as_asked"] = !trial->otherBatch && !m_guessed;
    }
}

} // namespace triage::model::script
