#include "core/dataset/column.h"

#include "core/dataset/cell.h"
#include "core/dataset/plausible.h"
#include "core/report/text.h"
#include "core/system/regex.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>
#include <utility>

namespace triage::dataset {

void addSpelled(Tally& tally, std::string_view cell, RecordId record, std::string_view text,
                std::vector<LabelSpan>* spans) {
    tally.addCell(cell, record);
    const auto number = spans ? numberIn(cell) : std::nullopt;
    if (!number || !(std::abs(*number) < 0x1p53) || *number != std::trunc(*number))
        return;
    // "3.0" keeps its ".0".
    const bool exponent = cell.find_first_of("eE") != std::string_view::npos;
    const auto digits = exponent ? cell : cell.substr(0, cell.find('.'));
    spans->push_back({startIn(text, cell), digits.size(), static_cast<std::int64_t>(*number)});
}

ColumnBuilder::ColumnBuilder(Source text, std::string path, const Reading& reading)
    : m_text(std::move(text)), m_reading(reading) {
    m_column.labels.path = std::move(path);
}

void ColumnBuilder::startRecord(const char* start, std::int64_t line, SplitRole role) {
    constexpr std::size_t recordsPerReport = 4096;
    endRecord();
    m_rows.push_back({static_cast<std::size_t>(start - m_text.bytes().data()), line});
    m_tally = &m_tallies[static_cast<std::size_t>(role)];
    if (m_rows.size() % recordsPerReport == 0)
        m_reading.job.progress(static_cast<double>(m_rows.back().offset) /
                               static_cast<double>(m_text.bytes().size()));
}

void ColumnBuilder::endRecord() {
    if (!m_rows.empty())
        m_column.lengths.push_back(m_inRecord);
    if (m_inRecord > m_column.labels.longestRow) {
        m_column.labels.longestRow = m_inRecord;
        m_column.labels.longestRecord = std::ssize(m_rows) - 1;
    }
    m_inRecord = 0;
}

void ColumnBuilder::add(std::string_view cell) {
    ++m_inRecord;
    addSpelled(*m_tally, cell, std::ssize(m_rows) - 1, m_text.bytes(),
               m_reading.forRepair ? &m_column.spans : nullptr);
}

void ColumnBuilder::addCellOrList(std::string_view cell) {
    constexpr std::string_view separators = "[](), ";
    const bool bracketed = cell.starts_with('[') || cell.starts_with('(');
    if ((!bracketed && (!cell.contains(' ') || cell.contains(','))) ||
        cell.find_first_not_of("[](), -0123456789") != std::string_view::npos)
        return add(cell);
    for (auto start = cell.find_first_not_of(separators); start != std::string_view::npos;) {
        const auto end = cell.find_first_of(separators, start);
        add(cell.substr(start, end - start));
        start = cell.find_first_not_of(separators, end);
    }
}

void ColumnBuilder::addText(std::string_view text) {
    ++m_inRecord;
    m_tally->addText(text, std::ssize(m_rows) - 1);
}

void ColumnBuilder::addMalformed(const std::function<std::string()>& place) {
    if (m_column.malformed++ == 0)
        m_column.firstMalformed = place();
}

Column ColumnBuilder::finish(Describe describe) {
    endRecord();
    LabelSet& labels = m_column.labels;
    for (std::size_t index = 0; index < m_tallies.size(); ++index) {
        const auto role = static_cast<SplitRole>(index);
        if (auto counts = m_tallies[index].counts(); counts.total() > 0)
            labels.splits.push_back({usualNameOf(role), role, std::move(counts)});
    }
    if (m_rows.empty() && m_column.malformed == 0)
        labels.splits.push_back({.name = labels.path, .empty = true});
    if (labels.longestRow > 1) {
        labels.layout = Layout::Sequence;
        labels.width =
            std::ranges::min(m_column.lengths) == labels.longestRow ? labels.longestRow : 0;
    }
    m_column.records = std::ssize(m_rows);
    labels.writable = true;
    labels.describe = [rows = std::make_shared<const std::vector<Row>>(std::move(m_rows)),
                       text = m_text, describe = std::move(describe)](RecordId record) {
        const Row& row = rows->at(record);
        const auto end =
            record + 1 < std::ssize(*rows) ? (*rows)[record + 1].offset : text.bytes().size();
        Evidence evidence{
            .text = describe(record, row.line, text.bytes().substr(row.offset, end - row.offset))};
        if (row.line > 0) {
            evidence.line = row.line;
            evidence.offset = static_cast<std::int64_t>(row.offset);
        }
        return evidence;
    };
    labels.settle();
    return std::move(m_column);
}

std::optional<std::size_t> chooseColumn(const std::vector<ColumnName>& names,
                                        const Options& options,
                                        const std::function<LabelSet(std::size_t)>& count) {
    constexpr std::size_t mostTried = 16;
    std::multimap<LabelName, std::size_t, std::greater<>> ranked;
    const bool hasX =
        std::ranges::any_of(names, [](const auto& field) { return lowered(field.name) == "x"; });
    for (std::size_t index = 0; index < names.size(); ++index) {
        const auto& [path, name] = names[index];
        if (!options.labelPath.empty() && (path == options.labelPath || name == options.labelPath))
            return index;
        // Beside "x" and other columns, "y" is a coordinate.
        const auto rank = hasX && names.size() > 2 && lowered(name) == "y" ? LabelName::Derived
                                                                           : labelNameOf(name);
        if (options.labelPath.empty() && rank >= LabelName::Topic && rank != LabelName::Mask &&
            ranked.size() < mostTried)
            ranked.emplace(rank, index);
    }
    std::optional<std::size_t> text;
    for (const auto& [rank, index] : ranked) {
        const LabelSet labels = count(index);
        const bool measured = labels.layout == Layout::Regression && rank < LabelName::Target;
        if (labels.counts.total() == 0 || measured || !suitsName(labels, rank, options))
            continue;
        if (labels.layout != Layout::Text)
            return index;
        text = text.value_or(index);
    }
    return text;
}

std::optional<Column> guessColumn(const std::vector<ColumnName>& names, const Options& options,
                                  const std::function<Column(std::size_t)>& read) {
    constexpr std::size_t mostTried = 8;
    std::vector<std::size_t> order{names.size() - 1};
    for (std::size_t index = 0; index + 1 < names.size() && (index == 0 || options.classCount);
         ++index)
        order.push_back(index);
    std::erase_if(order,
                  [&](auto index) { return labelNameOf(names[index].name) == LabelName::Never; });
    std::optional<Column> text;
    for (const auto index : order | std::views::take(mostTried)) {
        auto column = read(index);
        column.labels.choice = Choice::Values;
        const bool nameless =
            names[index].name.starts_with('[') && (index == 0 || index + 1 == names.size());
        const bool suits = suitsUnknownName(column.labels, options);
        if (column.labels.layout != Layout::Text &&
            (suits || (nameless && suitsBareArray(column.labels, LabelName::Unknown, options))))
            return column;
        if (suits && !text)
            text = std::move(column);
    }
    return text;
}

bool areLogFields(const std::vector<ColumnName>& names) {
    return nameLogFields(names | std::views::transform(&ColumnName::name) |
                         std::ranges::to<TextList>());
}

TextSurvey surveyOf(std::string format, const std::vector<ColumnName>& names,
                    std::optional<Column> column, const Options& options) {
    TextSurvey found{.survey = {.format = std::move(format)}};
    Survey& survey = found.survey;
    for (const auto& field : names)
        survey.outline.push_back(
            {.name = printable(field.name), .path = field.path, .canBeLabels = true});
    if (!column)
        return found;
    if (const auto field = std::ranges::find(names, column->labels.path, &ColumnName::path);
        field != names.end())
        column->labels.namesAreUsual = labelNameOf(field->name) < LabelName::Kind;
    if (!options.labelPath.empty())
        column->labels.choice = Choice::User;
    if (column->malformed > 0)
        survey.stopAt("syntax", column->malformed, column->firstMalformed);
    survey.records = column->records;
    survey.labels.push_back(std::move(column->labels));
    found.files.push_back({.spans = std::move(column->spans)});
    return found;
}

TextSurvey emptySurvey(std::string format, std::string path, const Reading& reading) {
    return surveyOf(std::move(format), {}, ColumnBuilder({}, std::move(path), reading).finish({}),
                    reading.options);
}

std::string linePlace(const std::string& file, std::int64_t line) {
    return std::format("{}:{}", file, line);
}

std::string recordOnLine(const std::string& file, std::int64_t line, std::int64_t index,
                         std::string_view name) {
    return named(std::format("{} [{}]", linePlace(file, line), index), name);
}

} // namespace triage::dataset
