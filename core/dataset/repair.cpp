#include "core/dataset/repair.h"

#include "core/dataset/document_survey.h"
#include "core/dataset/folder.h"
#include "core/dataset/judge.h"
#include "core/dataset/new_file.h"
#include "core/dataset/respell.h"
#include "core/dataset/route.h"
#include "core/report/text.h"

#include <algorithm>
#include <format>

namespace triage::dataset {
namespace {

/// Ends a repair with the phrase of this name.
struct Refusal {
    std::string phrase;
    Fields values;
    std::string snippet;
};

struct Plan {
    std::size_t field = 0;
    Mapping mapping;

    std::int64_t operator()(std::int64_t label) const {
        const auto found = mapping.find(label);
        return found == mapping.end() ? label : found->second;
    }
};

std::optional<Refusal> objectionTo(const Fault& fault, const LabelSet& labels) {
    if (fault.usual || fault.where.firstRecords.empty() || fault.kind == "unseen")
        return std::nullopt;
    const auto* phrase = fault.values.empty()           ? "repair-not-numbers"
                         : fault.kind == "ignore-value" ? "repair-ignore-value"
                                                        : "repair-judgement";
    return Refusal{phrase,
                   {{"path", labels.path},
                    {"values", spelled(fault.values)},
                    {"record", labels.describe(fault.where.firstRecords.front()).text}}};
}

bool isStray(const Fault& fault) {
    return fault.kind == "strays" || fault.kind == "negative" || fault.kind == "undeclared";
}

/// A mapping that mends a fault; else, if nothing is wrong, one that the user may want anyway.
Plan planFor(const Survey& survey, const Options& options) {
    if (survey.status != ReadStatus::Complete)
        throw Refusal{"repair-incomplete"};
    if (survey.labels.empty())
        throw Refusal{"repair-no-labels"};
    std::optional<Plan> optional;
    std::optional<Refusal> objection;
    for (std::size_t field = 0; field < survey.labels.size(); ++field) {
        const LabelSet& labels = survey.labels[field];
        const auto faults = faultsOf(labels, validRangeOf(survey, labels, options));
        // A shift would leave these out of range, or turn them into classes.
        if (const auto stray = std::ranges::find_if(faults, isStray); stray != faults.end())
            throw Refusal(*objectionTo(*stray, labels));
        for (const auto& fault : faults) {
            if (fault.kind == "gaps" && fault.mapping.empty() && !objection)
                objection = {"repair-needs-classes", {{"path", labels.path}}};
            if (!fault.mapping.empty() && !fault.usual)
                return {field, fault.mapping};
            if (!fault.mapping.empty() && !optional)
                optional = {field, fault.mapping};
            if (!objection)
                objection = objectionTo(fault, labels);
        }
    }
    if (objection)
        throw Refusal(*objection);
    if (!optional)
        throw Refusal{"repair-nothing", {{"path", survey.labels.front().path}}};
    return *optional;
}

std::string mappingText(const fs::path& input, const LabelSet& labels, const Mapping& mapping) {
    TextList pairs;
    for (const auto& [from, to] : mapping)
        pairs.push_back(std::format(R"(    "{}": {})", from, to));
    return std::format(
        "{{\n  \"source\": {},\n  \"labels\": {},\n  \"mapping\": {{\n{}\n  }}\n}}\n",
        stringLiteral(input.filename().string()), stringLiteral(labels.path), joined(pairs, ",\n"));
}

class Repair {
public:
    Repair(const fs::path& input, const fs::path& output, const Options& options,
           const Context& context)
        : m_input(input), m_output(tidied(output)),
          m_mappingFile(m_output.string() + ".mapping.json"), m_options(options),
          m_context(context), m_values{{"input", input.string()}, {"output", output.string()}} {}

    RepairResult run() {
        try {
            write();
            const bool folder = fs::is_directory(m_output);
            return {true, phrase("repair-written") + (folder ? ' ' + phrase("repair-folder") : "")};
        } catch (const Refusal& refusal) {
            return {false, phrase(refusal.phrase, refusal.values), refusal.snippet};
        } catch (const OpenError& error) {
            return {false, phrase("repair-cannot-open", {{"detail", error.what()}})};
        } catch (const WriteError& error) {
            return {false, phrase("repair-cannot-write", {{"detail", error.what()}})};
        }
    }

private:
    std::string phrase(const std::string& name, Fields values = {}) const {
        values.insert(m_values.begin(), m_values.end());
        return m_context.vocabulary.phrase(name, m_context.language, values);
    }

    void write() {
        for (const auto& target : {m_output, m_mappingFile}) {
            if (std::error_code error; fs::exists(fs::symlink_status(target, error)))
                throw Refusal{"repair-exists", {{"output", target.string()}}};
        }
        const Source source = Source::open(m_input);
        if (const auto document = formats::open(source, m_context.job))
            writeDocument(*document);
        else if (const auto found =
                     surveyText(source, {m_options, m_context.job, m_context.encoding, true}))
            writeText(source, *found);
        else
            throw Refusal{"repair-no-labels"};
    }

    const LabelSet& prepare(const Survey& survey) {
        m_plan = planFor(survey, m_options);
        const LabelSet& labels = survey.labels[m_plan.field];
        if (labels.excerpt)
            throw Refusal{"repair-excerpt"};
        if (!labels.writable) {
            const auto script = scriptFor(labels, m_plan.mapping);
            throw Refusal{script.empty() ? "repair-by-hand" : "repair-format",
                          {{"mapping", inPython(m_plan.mapping)}},
                          script};
        }
        return labels;
    }

    /// The copy is read with the very field chosen, whatever its new values suggest.
    Options sameField(const LabelSet& labels) const {
        Options options = m_options;
        options.labelPath = labels.path;
        return options;
    }

    void writeDocument(const formats::Document& document) {
        const DocumentSurvey found(document, m_options, m_context.job);
        const LabelSet& labels = prepare(found.survey);
        const auto places = [&](const formats::PlaceVisitor& visit) {
            for (const Branch* leaf : found.leaves[m_plan.field])
                visitPlaces(*leaf, visit);
        };

        NewFile copy(m_output, m_input);
        try {
            formats::writeRelabelled(document, places, m_plan, [&](std::string_view bytes) {
                m_context.job.progress(1);
                copy.write(bytes);
            });
        } catch (const formats::RelabelError& error) {
            constexpr std::array phrases{"repair-format", "repair-incomplete",
                                         "repair-does-not-fit", "repair-shared"};
            throw Refusal{phrases.at(static_cast<std::size_t>(error.reason)),
                          {{"detail", error.what()}},
                          scriptFor(labels, m_plan.mapping)};
        }
        const auto reread = formats::open(Source::open(copy.flush()), m_context.job);
        if (!reread)
            throw Refusal{"repair-read-back"};
        verify(labels, DocumentSurvey(*reread, sameField(labels), m_context.job).survey);
        publish(labels, copy);
    }

    void writeText(const Source& source, const TextSurvey& found) {
        const LabelSet& labels = prepare(found.survey);
        const Options options = sameField(labels);
        const auto verifyText = [&](const Source& copy) {
            const auto reread = surveyText(copy, {options, m_context.job, m_context.encoding});
            verify(labels, reread ? reread->survey : Survey());
        };
        if (found.files.front().path.empty()) {
            NewFile copy(m_output, m_input);
            copy.write(respelled(source, m_context.encoding, found.files.front().spans, m_plan));
            // Text is told by its name too.
            verifyText(
                Source::fromBytes(source.name(), std::string(Source::open(copy.flush()).bytes())));
            publish(labels, copy);
            return;
        }

        NewFolder copy(m_output);
        for (const auto& file : found.files) {
            m_context.job.progress(static_cast<double>(&file - found.files.data()) /
                                   static_cast<double>(found.files.size()));
            const auto name = file.path.lexically_relative(found.root);
            if (*name.begin() != "..")
                copy.write(name, respelled(Source::open(file.path), {}, file.spans, m_plan));
        }
        verify(labels, surveyLabelFiles(copy.path(), m_context.job));
        publish(labels, copy);
    }

    /// The copy must have exactly the old labels, mapped.
    void verify(const LabelSet& before, const Survey& copy) {
        std::map<std::int64_t, std::int64_t> expected;
        std::int64_t changed = 0;
        for (const auto& entry : before.counts.labels) {
            expected[m_plan(entry.label)] += entry.count;
            changed += m_plan(entry.label) == entry.label ? 0 : entry.count;
        }
        const auto isExpected = [&](const auto& pair) {
            return copy.labels.front().counts.countOf(pair.first) == pair.second;
        };
        if (copy.status != ReadStatus::Complete || copy.labels.empty() || expected.empty() ||
            copy.labels.front().counts.total() != before.counts.total() ||
            !std::ranges::all_of(expected, isExpected))
            throw Refusal{"repair-read-back"};
        m_values.insert({{"changed", changed},
                         {"min", expected.begin()->first},
                         {"max", expected.rbegin()->first},
                         {"mapping", m_mappingFile.filename().string()}});
    }

    template <typename Copy>
    void publish(const LabelSet& labels, Copy& copy) {
        NewFile mapping(m_mappingFile, m_input);
        mapping.write(mappingText(tidied(m_input), labels, m_plan.mapping));
        mapping.publish();
        try {
            copy.publish();
        } catch (const WriteError&) {
            std::error_code error;
            fs::remove(m_mappingFile, error);
            throw;
        }
    }

    fs::path m_input;
    fs::path m_output;
    fs::path m_mappingFile;
    const Options& m_options;
    const Context& m_context;
    Fields m_values;
    Plan m_plan;
};

} // namespace

RepairResult repair(const fs::path& input, const fs::path& output, const Options& options,
                    const Context& context) {
    return Repair(input, output, options, context).run();
}

} // namespace triage::dataset
