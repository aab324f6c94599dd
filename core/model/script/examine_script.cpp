#include "core/model/script/examine_script.h"

#include "core/model/names.h"
#include "core/model/script/dry_run.h"
#include "core/model/script/frozen_layers.h"
#include "core/model/script/proposal.h"
#include "core/model/script/snippet.h"
#include "core/report/text.h"

#include <algorithm>

namespace triage::model::script {
namespace {

std::string signatureOf(const Statement& method) {
    TextList parameters;
    for (const auto& parameter : method.parameters) {
        if (&parameter != method.parameters.data()) {
            parameters.push_back(parameter.name +
                                 (parameter.type ? ": " + spelled(*parameter.type) : "") +
                                 (parameter.fallback ? " = " + spelled(*parameter.fallback) : ""));
        }
    }
    return printable(method.name + "(" + joined(parameters, ", ") + ")" +
                         (method.type ? " -> " + spelled(*method.type) : ""),
                     600);
}

bool differentiates(const Flow& flow) {
    return std::ranges::any_of(flow.operations(), [](const Operation& operation) {
        return operation.isAnyOf({"grad", "backward"});
    });
}

class ScriptExaminer {
public:
    ScriptExaminer(const formats::Document& document, const Program& program,
                   const Options& options, const Context& context, Examination& examination)
        : m_subject(document, program, context.job), m_options(options), m_context(context),
          m_examination(examination) {}

    void run(const Inventory& inventory) {
        if (inventory.weights.empty())
            m_examination.facts.append_range(layerFacts(frozenLayers(m_subject.flow, inventory)));
        m_proposals = m_subject.example ? std::vector<Inputs>(1, *m_subject.example)
                                        : guessInputs(m_subject.flow, m_subject.program, inventory);
        checkCode();
        if (m_options.asksToRun())
            dryRun();
        reportSuspicions();
        describe();
    }

private:
    void checkCode() {
        if (auto fileOperator = findFileOperator(m_subject)) {
            m_touchesFiles = true;
            m_suspicions.push_back(std::move(*fileOperator));
        }
        m_suspicions.append_range(findForeignOperators(m_subject));
        if (!m_options.targetPrefix.empty())
            m_suspicions.append_range(findNewerThanTarget(m_subject, m_options.targetPrefix));
        m_suspicions.append_range(findTensorLists(m_subject));
        for (const auto check :
             {findRaise, findTrainingMode, findBakedBatch, findUnrolledLoop, findBakedDevice}) {
            if (auto found = check(m_subject))
                m_suspicions.push_back(std::move(*found));
        }
        if (!wholeCodeRead() || !m_subject.flow.complete()) {
            m_examination.status = ReadStatus::Partial;
            m_examination.facts.push_back({"model.unread"});
            if (!m_subject.program.problem().empty())
                m_examination.facts.back().evidence = {
                    {.text = printable(m_subject.program.problem())}};
        }
    }

    bool wholeCodeRead() const {
        return m_subject.program.problem().empty() &&
               m_subject.document.status() == ReadStatus::Complete;
    }

    /// Why the model may not be run; empty when it may.
    std::string obstacle() const {
        if (m_touchesFiles)
            return "file_operator";
        if (!wholeCodeRead())
            return "unread";
        return m_subject.method ? "" : "no_method";
    }

    void decline(const std::string& reason, const std::string& input = {}) {
        m_examination.facts.push_back(
            {"model.not_run", {{"reason", reason}, {"text", printable(input, 200)}}});
        m_examination.refused |= reason == "bad_input" || reason == "no_inputs";
    }

    void dryRun() {
        Inputs given;
        for (const auto& text : m_options.inputs) {
            auto input = parseInput(text);
            if (!input)
                return decline("bad_input", text);
            given.push_back(std::move(*input));
        }
        if (const auto reason = obstacle(); !reason.empty())
            return decline(reason);
        const bool proposed = given.empty();
        const auto sets = proposed ? m_proposals : std::vector<Inputs>(1, given);
        if (sets.empty())
            return decline("no_inputs");
        const auto report = runModel(m_subject.document.source(),
                                     {m_subject.method->name, differentiates(m_subject.flow)}, sets,
                                     m_options, m_context);
        auto fact = judgeDryRun(report, proposed && !m_subject.example, m_subject, m_suspicions,
                                m_examination.childLog);
        fact.fields["seconds"] = std::int64_t{m_options.timeLimit.count()};
        m_examination.refused |= fact.fields["outcome"] == Value(std::string("unavailable"));
        m_examination.facts.push_back(std::move(fact));
        const auto fitting = std::ranges::find_if(report.trials, &Trial::returned);
        if (fitting != report.trials.end() && !fitting->otherBatch)
            m_proposals.assign(1, fitting->inputs);
    }

    void reportSuspicions() {
        for (auto& suspicion : m_suspicions) {
            auto& fact = suspicion.fact;
            if (suspicion.frame.site.file)
                m_subject.sources.locate(fact, suspicion.frame, suspicion.shown);
            if (const auto error = fact.fields.find("error"); error != fact.fields.end())
                fact.evidence.push_back({.text = std::get<std::string>(error->second)});
            m_examination.facts.push_back(std::move(fact));
        }
    }

    void describe() {
        const auto& document = m_subject.document;
        const auto* root = m_subject.program.findClass(document.root().typeName());
        const bool frozen = root && !root->members.contains("training");
        TextList methods;
        for (const auto& [name, method] : root ? root->methods : ByName<Function>()) {
            if (!name.starts_with("__"))
                methods.push_back(name);
        }
        Fact fact{"model.script",
                  {{"traced", m_subject.traced},
                   {"frozen", frozen},
                   {"mobile", document.hasMember("bytecode.pkl")},
                   {"methods", firstFew(methods, 12)},
                   {"runnable", obstacle().empty()}}};
        if (wholeCodeRead())
            fact.fields["has_forward"] = m_subject.method && m_subject.method->name == "forward";
        if (m_subject.example)
            fact.fields["example"] = spelled(*m_subject.example);
        if (m_subject.method)
            describeMethod(fact, frozen);
        m_examination.facts.push_back(std::move(fact));
    }

    void describeMethod(Fact& fact, bool frozen) {
        auto& overview = *m_examination.model;
        overview.method = signatureOf(*m_subject.method);
        overview.canDryRun = obstacle().empty();
        fact.fields["method"] = printable(m_subject.method->name, 200);
        fact.fields["signature"] = overview.method;
        if (m_proposals.empty())
            return;
        overview.proposedInputs = spelled(m_proposals.front());
        const std::string path(baseName(m_subject.document.source().name()));
        overview.cppSnippet = cppSnippet(
            {path, *m_subject.method, m_proposals.front(), !frozen, differentiates(m_subject.flow)},
            m_subject.program);
        fact.fields["snippet"] = Code{overview.cppSnippet};
    }

    Subject m_subject;
    const Options& m_options;
    const Context& m_context;
    Examination& m_examination;
    std::vector<Inputs> m_proposals;
    std::vector<Suspicion> m_suspicions;
    bool m_touchesFiles = false;
};

} // namespace

void examineScript(const formats::Document& document, const Program& program,
                   const Inventory& inventory, const Options& options, const Context& context,
                   Examination& examination) {
    ScriptExaminer(document, program, options, context, examination).run(inventory);
}

} // namespace triage::model::script
