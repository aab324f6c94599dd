#include "core/triage/diagnose.h"

#include "core/dataset/join.h"
#include "core/environment/examine.h"
#include "core/report/text.h"
#include "core/rules/conclude.h"
#include "core/triage/route.h"

#include <algorithm>
#include <atomic>
#include <thread>

namespace triage {
namespace {

Context contextOf(const Case& given, const Job& job, const Launcher& launch) {
    return {rules::builtInVocabulary(), given.language, job, launch, given.encoding};
}

/// Models that disagree on the number of classes say nothing about it.
template <typename Inputs, typename ExaminationOf>
dataset::Options datasetOptionsOf(const Case& given, const Inputs& inputs,
                                  ExaminationOf examinationOf) {
    std::set<std::int64_t> counts;
    for (const auto& input : inputs) {
        if (const auto count = model::classCount(std::invoke(examinationOf, input)))
            counts.insert(*count);
    }
    dataset::Options options = given.dataset;
    if (counts.size() == 1)
        options.modelClassCount = *counts.begin();
    return options;
}

void markEvidence(logs::Reading& reading, int input) {
    const auto mark = [input](std::vector<Evidence>& evidence) {
        for (Evidence& item : evidence)
            item.input = input;
    };
    for (Fact& fact : reading.examination.facts)
        mark(fact.evidence);
    for (rules::Incident& incident : reading.incidents) {
        incident.input = input;
        for (rules::Hit& hit : incident.hits)
            mark(hit.evidence);
    }
}

void markFacts(OpenInput& input, std::int64_t index) {
    std::string_view name = input.name;
    while (name.size() > 1 && name.ends_with('/'))
        name.remove_suffix(1);
    for (Fact& fact : input.reading.examination.facts) {
        fact.fields["input"] = index;
        fact.fields.try_emplace("file", std::string(baseName(name)));
    }
}

std::vector<OpenInput> examineAll(const Case& given, const Context& context) {
    std::vector<OpenInput> inputs;
    inputs.reserve(given.inputs.size() + 1);
    for (const CaseInput& input : given.inputs)
        inputs.push_back(openInput(input, given, context));
    const auto options =
        datasetOptionsOf(given, inputs, [](const OpenInput& input) -> const Examination& {
            return input.reading.examination;
        });
    for (OpenInput& input : inputs)
        finishInput(input, given, options, context);
    if (given.environment)
        inputs.push_back(examineEnvironment(*given.environment, context));

    std::vector<Examination*> examinations;
    for (OpenInput& input : inputs) {
        markEvidence(input.reading, static_cast<int>(examinations.size()));
        examinations.push_back(&input.reading.examination);
    }
    model::join(examinations);
    if (given.dryRunOnly.empty() && (given.dryRun || !given.dryRunInputs.empty()))
        model::noteNothingToRun(examinations);
    for (const OpenInput& input : inputs)
        model::join(examinations, input.reading.incidents);
    environment::join(examinations, context);
    for (OpenInput& input : inputs)
        markFacts(input, &input - inputs.data());
    dataset::join(examinations, options.ignoreIndex);
    return inputs;
}

} // namespace

Report diagnose(const Case& given, const Job& job, const Launcher& launch) {
    // These two are most of a short run, so they share the time.
    static std::atomic_flag started;
    const auto compiling =
        started.test_and_set() ? std::jthread() : std::jthread(logs::compilePatterns);
    const auto& [ruleSet, ruleProblems] = rules::installedRules();
    Report report{.language = given.language, .ruleProblems = ruleProblems};
    std::vector<Fact> facts;
    std::vector<rules::Incident> incidents;
    for (OpenInput& input : examineAll(given, contextOf(given, job, launch))) {
        Examination& examination = input.reading.examination;
        facts.append_range(examination.facts);
        std::ranges::move(input.reading.incidents, std::back_inserter(incidents));
        std::string summary = rules::summarise(ruleSet, examination.facts, given.language);
        report.inputs.push_back({input.name, std::move(summary), std::move(examination)});
    }
    report.findings = rules::conclude(ruleSet, facts, incidents, given.language);
    for (Finding& finding : report.findings) {
        if (std::ranges::any_of(report.inputs, [&](const InputReport& input) {
                return finding.wants == input.examination.kind;
            }))
            finding.wants.reset();
    }
    return report;
}

dataset::RepairResult repair(const Case& given, const Report& report, std::size_t input,
                             const std::filesystem::path& output, const Job& job) {
    const InputReport& examined = report.inputs.at(input);
    if (examined.examination.kind != InputKind::Dataset || examined.examination.refused) {
        const auto refusal = rules::builtInVocabulary().phrase("fix.not-a-dataset", given.language);
        return {.message = examined.summary + ' ' + refusal};
    }
    return dataset::repair(examined.path, output,
                           datasetOptionsOf(given, report.inputs, &InputReport::examination),
                           contextOf(given, job, runChild));
}

} // namespace triage
