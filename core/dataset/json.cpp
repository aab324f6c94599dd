#include "core/dataset/alignment.h"
#include "core/dataset/cell.h"
#include "core/dataset/json_records.h"
#include "core/dataset/lines.h"
#include "core/system/regex.h"

#include <algorithm>
#include <ranges>

namespace triage::dataset {
namespace {

using Field = JsonRecords::Field;

/// simdjson's own limit.
constexpr std::int64_t largestDocument = 0xffff'ffff;

std::string nameOf(const Field& field) {
    if (!field.keys.empty())
        return field.keys.back();
    const auto& list = field.lists.front();
    return list.empty() ? field.path : list.substr(list.rfind('.') + 1);
}

bool listsClasses(const Field& field) {
    const auto& list = field.lists.front();
    return namesClassList(list.substr(list.rfind('.') + 1));
}

bool isOneOnEachLine(std::string_view head) {
    Lines lines(head);
    return lines.next() && lines.line().starts_with('{') && lines.line().ends_with('}') &&
           lines.next();
}

/// By its first keys, so that a notebook, a configuration or a JSON log is never parsed.
bool mayHoldLabels(const TextInput& input, const Options& options) {
    static const Regex start(R"(^\s*(\[\s*)?\{\s*")");
    static const Regex key(R"re("([^"\\]{1,40})"\s*:)re");
    constexpr int keysLookedAt = 300;
    const auto head = input.head().bytes();
    if (!input.extension().starts_with(".json") && !start.occursIn(head))
        return false;
    bool promising =
        !options.labelPath.empty() || (input.extension().starts_with(".json") &&
                                       (options.classCount || input.isNamedForLabels()));
    std::size_t from = 0;
    for (int count = 0; count < keysLookedAt; ++count) {
        const auto found = key.find(head, from);
        if (!found)
            break;
        const auto name = (*found)[1];
        if (name == "cells" || name == "nbformat" || name == "cell_type")
            return false;
        promising |= labelNameOf(name) >= LabelName::Topic || namesTokens(name) || name == "images";
        from = endIn(head, found->front());
    }
    return promising;
}

std::string identifierFor(const Field& labels, const std::vector<Field>& fields) {
    const auto rank = [&](const Field& field) {
        return field.lists == labels.lists && field.keys.size() == 1
                   ? identifierRank(field.keys.front())
                   : 0;
    };
    const Field& best = *std::ranges::max_element(fields, {}, rank);
    return rank(best) > 0 ? best.keys.front() : "";
}

std::optional<Fact> unalignedFact(const Column& tags, const Column& tokens) {
    if (!Alignment::appliesTo(tags.labels) || tags.records != tokens.records)
        return std::nullopt;
    Alignment alignment;
    for (RecordId record = 0; record < tags.records; ++record)
        alignment.add(tokens.lengths[record], tags.lengths[record], record);
    return alignment.fact(tags.labels, tokens.labels.path);
}

class JsonReader {
public:
    JsonReader(JsonRecords& records, std::vector<Field> fields, const Reading& reading)
        : m_records(records), m_fields(std::move(fields)), m_reading(reading) {
        // A list of the classes holds no labels.
        std::ranges::stable_partition(m_fields, std::not_fn(listsClasses));
        for (const auto& field : m_fields | std::views::take_while(std::not_fn(listsClasses)))
            m_names.push_back({field.path, nameOf(field)});
    }

    std::optional<TextSurvey> read(const std::string& format, const TextInput& input) {
        std::optional<Column> labels = labelColumn(input.isNamedForLabels());
        const auto tokens = std::ranges::find_if(
            m_fields, [](const Field& field) { return namesTokens(nameOf(field)); });
        if (!labels && tokens == m_fields.end() &&
            (m_reading.options.labelPath.empty() || m_fields.empty()))
            return std::nullopt;
        const bool coco =
            labels && labels->labels.path.ends_with(".category_id") && addCategories(*labels);
        if (labels && !coco)
            labels->labels.declared = declaredClasses(input.head().bytes());
        if (labels && tokens != m_fields.end()) {
            // A row is as long as its text, and says nothing about the classes.
            labels->labels.width = 0;
            labels->labels.layout = labels->labels.layout > Layout::Soft
                                        ? labels->labels.layout
                                        : std::min(labels->labels.layout, Layout::Sequence);
        }

        std::optional<Column> ids;
        if (tokens != m_fields.end())
            ids = column(*tokens);
        const auto unaligned = labels && ids ? unalignedFact(*labels, *ids) : std::nullopt;
        auto found =
            surveyOf(coco ? "coco" : format, m_names, std::move(labels), m_reading.options);
        if (ids)
            found.survey.tokens.push_back(std::move(ids->labels));
        if (unaligned)
            found.survey.facts.push_back(*unaligned);
        return found;
    }

private:
    Column column(const Field& field) {
        return m_records.read(field, identifierFor(field, m_fields), m_reading);
    }

    std::optional<Column> labelColumn(bool expected) {
        const auto& options = m_reading.options;
        std::map<std::size_t, Column> columns;
        const auto read = [&](std::size_t index) -> Column& {
            if (!columns.contains(index))
                columns.emplace(index, column(m_fields[index]));
            return columns.at(index);
        };
        if (const auto chosen =
                chooseColumn(m_names, options, [&](auto index) { return read(index).labels; }))
            return std::move(read(*chosen));
        if (m_names.empty() || areLogFields(m_names) || !options.labelPath.empty() ||
            !(expected || options.classCount))
            return std::nullopt;
        return guessColumn(m_names, options, read);
    }

    std::optional<DeclaredClasses> declaredClasses(std::string_view head) {
        static const Regex number(R"re("(\w+)"\s*:\s*(\d{1,9})\b)re");
        // Only what stands before the first list speaks for the whole file.
        const auto opening =
            head.substr(0, m_fields.front().lists.front().empty() ? 0 : head.find('['));
        for (auto found = number.find(opening); found;
             found = number.find(opening, endIn(opening, found->front()))) {
            if (const auto count = integerIn((*found)[2]);
                count > 1 && namesClassCount((*found)[1]))
                return DeclaredClasses{*count, std::string((*found)[1])};
        }
        for (const auto& field : m_fields) {
            if (!field.keys.empty() || !listsClasses(field))
                continue;
            const Column list = column(field);
            const auto& names = list.labels.counts.texts;
            if (list.records > 1 && std::ssize(names) == list.records)
                return DeclaredClasses{list.records,
                                       printable(field.lists.front()),
                                       {},
                                       names | std::views::keys | std::ranges::to<TextList>()};
        }
        return std::nullopt;
    }

    /// COCO's list of ids changes with the labels.
    bool addCategories(Column& labels) {
        const auto field = std::ranges::find(m_fields, "categories[*].id", &Field::path);
        if (field == m_fields.end())
            return false;
        const Column categories = column(*field);
        DeclaredClasses declared{.count = std::ssize(categories.labels.counts.labels),
                                 .path = "categories"};
        for (const auto& entry : categories.labels.counts.labels)
            declared.ids.push_back(entry.label);
        if (declared.count > 0)
            labels.labels.declared = std::move(declared);
        if (labels.labels.holdsClassIds())
            labels.labels.layout = Layout::Boxes;
        labels.labels.choice = Choice::Format;
        labels.spans.append_range(categories.spans);
        std::ranges::sort(labels.spans, {}, &LabelSpan::offset);
        return true;
    }

    JsonRecords& m_records;
    std::vector<Field> m_fields;
    std::vector<ColumnName> m_names;
    const Reading& m_reading;
};

bool isJsonLog(const TextInput& input) {
    const auto fields = JsonRecords(input.head(), true, {}).fields();
    return nameLogFields(*fields | std::views::transform(nameOf) | std::ranges::to<TextList>());
}

} // namespace

std::optional<TextSurvey> readJson(const TextInput& input, const Reading& reading) {
    const auto head = input.head().bytes();
    if (!mayHoldLabels(input, reading.options))
        return std::nullopt;
    const bool lines =
        (input.extension() == ".jsonl" && !trimmed(head).starts_with('[')) || isOneOnEachLine(head);
    if (lines && isJsonLog(input))
        return std::nullopt;
    // A log may begin with its configuration.
    if (!lines && !input.extension().starts_with(".json") && !trimmed(head).ends_with('}') &&
        !trimmed(head).ends_with(']'))
        return std::nullopt;

    const Source text = input.whole();
    TextSurvey unread{.survey = {.format = "json"}};
    if (!lines && std::ssize(text.bytes()) > largestDocument) {
        unread.survey.stopAt("size", largestDocument);
        return unread;
    }
    JsonRecords records(text, lines, input.fileName());
    if (auto fields = records.fields()) {
        static const Regex noAnnotations(R"("annotations"\s*:\s*\[\s*\])");
        const auto readWith = [&](std::vector<Field> some) {
            return JsonReader(records, std::move(some), reading)
                .read(lines ? "jsonl" : "json", input);
        };
        auto found = readWith(std::move(*fields));
        // The labelled records may come last.
        if (!found && reading.options.classCount)
            found = records.fields(INT64_MAX).and_then(readWith);
        if (!found && !lines && noAnnotations.occursIn(text.bytes()))
            return emptySurvey("coco", "annotations", reading);
        return found;
    }
    if (!input.extension().starts_with(".json"))
        return std::nullopt;
    unread.survey.stopAt("syntax", 1, input.fileName());
    return unread;
}

} // namespace triage::dataset
