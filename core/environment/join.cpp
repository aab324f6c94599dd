#include "core/environment/examine.h"
#include "core/environment/plan.h"
#include "core/environment/verdict.h"

#include <algorithm>

namespace triage::environment {
namespace {

std::string textAt(const Fact& fact, std::string_view field) {
    const auto found = fact.fields.find(field);
    const auto* text =
        found == fact.fields.end() ? nullptr : std::get_if<std::string>(&found->second);
    return text ? *text : "";
}

void fillIn(std::string& field, const std::string& value) {
    if (field.empty())
        field = value;
}

/// What the log reader saw of the machine in the inputs of one kind.
Machine machineOfLogs(std::span<Examination* const> examinations, InputKind kind) {
    Machine machine;
    for (const Examination* examination : examinations) {
        for (const auto& fact : examination->facts) {
            if (fact.type != "log.context" || examination->kind != kind)
                continue;
            fillIn(machine.system.os, textAt(fact, "os"));
            fillIn(machine.system.shell, textAt(fact, "shell"));
            fillIn(machine.system.python, textAt(fact, "python"));
            fillIn(machine.torch.version, textAt(fact, "torch"));
            fillIn(machine.torch.cuda, textAt(fact, "cuda"));
        }
    }
    return machine;
}

/// An environment in the case, and the examination that speaks for it.
struct Subject {
    Examination* examination = nullptr;
    Machine machine;
};

bool isOurs(const Fact& fact) {
    return fact.type.starts_with("environment.");
}

void withdrawProblems(Examination& examination) {
    std::erase_if(examination.facts, [](const Fact& fact) { return fact.type == problemType; });
}

bool contradict(const Torch& one, const Torch& other) {
    const auto differ = [](std::string_view first, std::string_view second) {
        return !first.empty() && !second.empty() && first != second;
    };
    const auto release = [](std::string_view version) {
        return version.substr(0, version.find('+'));
    };
    return differ(release(one.version), release(other.version)) || differ(one.build, other.build) ||
           differ(one.cuda, other.cuda);
}

/// Several pasted reports describe one machine, and the first gets the verdict on all of them. One
/// that shows another torch, as after a fix, keeps its own.
Subject mergeReports(std::vector<Subject> reports, const Context& context) {
    const auto named = std::ranges::find_if(reports, &Machine::hasTorch, &Subject::machine);
    if (named != reports.end()) {
        std::erase_if(reports, [first = named->machine.torch](const Subject& report) {
            return contradict(first, report.machine.torch);
        });
    }
    if (reports.size() < 2)
        return reports.empty() ? Subject() : reports.front();
    std::vector<Fact> facts;
    for (const auto& report : reports) {
        facts.append_range(report.examination->facts);
        withdrawProblems(*report.examination);
        report.examination->environment.reset();
    }
    const Subject merged{reports.front().examination, machineFrom(facts)};
    Examination verdict = judge(merged.machine, context);
    std::erase_if(merged.examination->facts, isOurs);
    std::ranges::move(verdict.facts, std::back_inserter(merged.examination->facts));
    merged.examination->environment = std::move(verdict.environment);
    return merged;
}

/// What shows that two descriptions are not of one environment: "os", "torch", or nothing.
std::string differenceOf(const Machine& first, const Machine& second) {
    if (!first.system.os.empty() && !second.system.os.empty() &&
        first.system.os != second.system.os)
        return "os";
    const Version firstTorch(first.torch.version);
    const Version secondTorch(second.torch.version);
    return firstTorch && secondTorch && firstTorch.series() != secondTorch.series() ? "torch" : "";
}

/// Its problems are not those of the case, and must not pass for their cause.
void setAside(const Subject& subject, const Machine& wanted) {
    withdrawProblems(*subject.examination);
    const bool os = differenceOf(subject.machine, wanted) == "os";
    subject.examination->facts.push_back(
        {.type = "environment.unrelated",
         .fields = {{"here", os ? subject.machine.system.os : subject.machine.torch.version},
                    {"there", os ? wanted.system.os : wanted.torch.version},
                    {"by_os", os}}});
}

/// A dropped extension that the environment holds too is reported once.
void withdrawRepeats(const Subject& dropped, Examination& environment) {
    std::erase_if(environment.facts, [&](const Fact& fact) {
        return fact.type == problemType &&
               textAt(fact, "library") == dropped.machine.extensions.front().library;
    });
}

void completeFrom(Machine& machine, const Machine& other) {
    fillIn(machine.system.os, other.system.os);
    fillIn(machine.system.shell, other.system.shell);
    fillIn(machine.system.python, other.system.python);
    if (!machine.isLocal()) {
        fillIn(machine.torch.version, other.torch.version);
        fillIn(machine.torch.cuda, other.torch.cuda);
    }
}

/// The machine that failed is the one to plan for. An environment that the log or a report
/// contradicts is set aside.
Machine failedMachine(const Subject& pasted, const Subject& local, const Machine& logs) {
    Machine machine = pasted.machine;
    if (pasted.examination && !differenceOf(pasted.machine, logs).empty()) {
        setAside(pasted, logs);
        machine = {};
    }
    completeFrom(machine, logs);
    if (!local.examination)
        return machine;
    if (!differenceOf(local.machine, machine).empty()) {
        setAside(local, machine);
        return machine;
    }
    if (!pasted.machine.hasTorch())
        return local.machine;
    // The environment itself shows all that a report of it can, and more.
    withdrawProblems(local.machine.hasTorch() ? *pasted.examination : *local.examination);
    return local.machine.hasTorch() ? local.machine : machine;
}

} // namespace

void join(std::span<Examination* const> examinations, const Context& context) {
    if (examinations.empty())
        return;
    std::vector<Subject> reports;
    std::vector<Subject> dropped;
    Subject local;
    for (Examination* examination : examinations) {
        Subject subject{examination, machineFrom(examination->facts)};
        const std::string& source = subject.machine.system.source;
        if (source == "local")
            local = std::move(subject);
        else if (!source.empty())
            (source == "extension" ? dropped : reports).push_back(std::move(subject));
    }
    if (local.examination) {
        for (const auto& extension : dropped)
            withdrawRepeats(extension, *local.examination);
    }

    Machine wanted = failedMachine(mergeReports(reports, context), local,
                                   machineOfLogs(examinations, InputKind::Log));
    // A report's text may also hold a prompt or a traceback.
    completeFrom(wanted, machineOfLogs(examinations, InputKind::Environment));
    if (wanted.system.shell.empty() && wanted.system.os == "windows")
        wanted.system.shell = "cmd";
    Examination* holder = local.examination ? local.examination : examinations.front();
    holder->facts.push_back(planFor(wanted, Tables(context.vocabulary)));
}

} // namespace triage::environment
