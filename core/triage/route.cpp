#include "core/triage/route.h"

#include "core/dataset/names.h"
#include "core/environment/examine.h"
#include "core/formats/skim.h"
#include "core/report/text.h"
#include "core/rules/values.h"
#include "core/system/decode.h"

#include <algorithm>
#include <utility>

namespace triage {
namespace {

const rules::RuleSet& ruleSet() {
    return rules::installedRules().rules;
}

void refuse(OpenInput& input, const std::string& reason, const std::string& detail = {}) {
    const Fact problem{"input.problem",
                       {{"reason", reason}, {"path", input.name}, {"detail", detail}}};
    input = {input.name, {{.status = ReadStatus::Unreadable, .refused = true, .facts = {problem}}}};
}

/// Turns whatever goes wrong with one input into words about that input.
template <typename Work>
void guarded(OpenInput& input, Work work) {
    try {
        work();
    } catch (const Cancelled&) {
        throw;
    } catch (const OpenError& error) {
        constexpr std::array reasons{"missing", "not-a-file", "refused"};
        refuse(input, reasons.at(static_cast<std::size_t>(error.reason)), error.what());
    } catch (const UnknownEncoding& error) {
        refuse(input, "encoding", error.what());
    } catch (const std::bad_alloc&) {
        refuse(input, "memory");
    } catch (const std::exception& error) {
        refuse(input, "failed", error.what());
    }
}

/// `container` is what is true of the file whatever it holds.
Examination within(Examination container, Examination contents) {
    contents.status = std::max(contents.status, container.status);
    contents.refused |= container.refused;
    std::ranges::move(container.facts, std::back_inserter(contents.facts));
    return contents;
}

/// Lets the log rules see a text that is not itself the input, or not only a log.
void addLog(logs::Reading& reading, const Source& text, const Context& context) {
    logs::Reading log = logs::examine(text, ruleSet(), context.encoding, context.job);
    if (log.incidents.empty())
        return;
    reading.incidents = std::move(log.incidents);
    for (Fact& fact : log.examination.facts) {
        fact.fields.erase("lines");
        reading.examination.facts.push_back(std::move(fact));
    }
}

void addChildLog(logs::Reading& reading, const Context& context) {
    if (reading.examination.childLog.empty())
        return;
    addLog(reading, Source::fromBytes({}, reading.examination.childLog),
           {.vocabulary = context.vocabulary, .job = context.job});
    // The user has no text in which these line numbers would mean anything.
    for (auto& incident : reading.incidents) {
        for (auto& hit : incident.hits) {
            for (Evidence& evidence : hit.evidence)
                evidence.line = evidence.offset = std::nullopt;
        }
    }
}

void readAsLog(OpenInput& input, const Source& source, const Context& context) {
    input.reading = logs::examine(source, ruleSet(), context.encoding, context.job);
    const Fields& log = input.reading.examination.facts.front().fields;
    if (rules::fieldOf(log, "files") == Value(std::int64_t{0}))
        refuse(input, "empty-folder");
    else if (rules::isTrue(rules::fieldOf(log, "binary")) && input.reading.incidents.empty())
        refuse(input, "unknown-format");
}

Source sourceOf(const CaseInput& input) {
    if (input.opened)
        return input.opened->renamed(input.path);
    return input.text ? Source::fromBytes(input.path, *input.text) : Source::open(input.path);
}

/// What was cut off has been read as zeros, so nothing that was concluded can be trusted.
bool hasShrunk(const Source& source) {
    std::error_code gone;
    const auto size = std::filesystem::file_size(source.path(), gone);
    return !gone && size < source.bytes().size();
}

bool isBlank(const Source& source) {
    constexpr std::size_t longestBlank = 1 << 16;
    return !source.isFolder() && source.bytes().size() < longestBlank &&
           trimmed(asUtf8(source).bytes()).empty();
}

} // namespace

OpenInput openInput(const CaseInput& input, const Case& given, const Context& context) {
    OpenInput opened{.name = input.path};
    Source source;
    guarded(opened, [&] {
        source = sourceOf(input);

        auto document = formats::skim(
            source, context.job, given.dataset.labelPath.empty() ? dataset::namesSamples : nullptr);
        if (!document && isBlank(source))
            return refuse(opened, "empty");
        Examination& examination = opened.reading.examination;
        if (document) {
            examination = formats::examine(*document);
            if (examination.status == ReadStatus::Unreadable)
                return;
            model::Options options{.targetPrefix = given.environment.value_or("")};
            if (given.dryRunOnly.empty() || given.dryRunOnly == input.path) {
                options.dryRun = given.dryRun || !given.dryRunInputs.empty();
                options.inputs = given.dryRunInputs;
            }
            if (given.onStructure)
                options.onStructure = std::bind_front(given.onStructure, input.path);
            if (auto model = model::examine(*document, options, context)) {
                examination = within(std::move(examination), std::move(*model));
                return addChildLog(opened.reading, context);
            }
            if (auto spoiled = model::checkLooseTensors(*document, context.job))
                examination.facts.push_back(std::move(*spoiled));
        }
        opened.source = source;
        opened.document = std::move(document);
    });
    if (hasShrunk(source))
        refuse(opened, "shrank");
    return opened;
}

void finishInput(OpenInput& input, const Case& given, const dataset::Options& options,
                 const Context& context) {
    if (!input.source)
        return;
    const Source source = *std::exchange(input.source, std::nullopt);
    const auto document = std::exchange(input.document, nullptr);
    guarded(input, [&] {
        Examination& examination = input.reading.examination;
        if (document) {
            examination =
                within(std::move(examination), dataset::examine(*document, options, context));
        } else if (auto report =
                       environment::examine(source, given.environment.value_or(""), context)) {
            examination = std::move(*report);
            // People paste their traceback together with their versions.
            if (!source.isFolder() && !source.bytes().starts_with("\177ELF") &&
                !trimmed(source.bytes()).starts_with('{'))
                addLog(input.reading, source, context);
        } else if (auto data = dataset::examine(source, options, context)) {
            examination = std::move(*data);
        } else {
            readAsLog(input, source, context);
        }
    });
    if (hasShrunk(source))
        refuse(input, "shrank");
}

OpenInput examineEnvironment(const std::string& prefix, const Context& context) {
    OpenInput input{.name = prefix};
    guarded(input, [&] {
        input.reading.examination = environment::examine(prefix, context);
        if (const auto& overview = input.reading.examination.environment;
            overview && prefix.empty())
            input.name = overview->prefix;
        addChildLog(input.reading, context);
    });
    return input;
}

} // namespace triage
