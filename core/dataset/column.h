#pragma once

#include "core/dataset/text_survey.h"

#include <array>

namespace triage::dataset {

/// Adds a label as it is spelled in `text`, and notes in `spans`, if given, where it stands.
void addSpelled(Tally& tally, std::string_view cell, RecordId record, std::string_view text,
                std::vector<LabelSpan>* spans);

/// One field of a text file, counted.
struct Column {
    LabelSet labels;
    std::vector<LabelSpan> spans;
    std::vector<std::uint32_t> lengths; ///< How many values each record has.
    std::int64_t records = 0;
    std::int64_t malformed = 0; ///< Records that could not be read.
    std::string firstMalformed;
};

/// Gathers a column record by record.
class ColumnBuilder {
public:
    /// Tells a record from its index, its line, and its text up to the next record.
    using Describe =
        std::function<std::string(std::int64_t index, std::int64_t line, std::string_view text)>;

    ColumnBuilder(Source text, std::string path, const Reading& reading);

    /// `start` points into the text. A line of 0 is none worth telling.
    void startRecord(const char* start, std::int64_t line, SplitRole role = SplitRole::None);
    void add(std::string_view cell);
    void addCellOrList(std::string_view cell); ///< Such as "[0, 2]" or "0 2".
    void addText(std::string_view text);
    void addMalformed(const std::function<std::string()>& place);
    Column finish(Describe describe);

private:
    struct Row {
        std::size_t offset;
        std::int64_t line;
    };

    void endRecord();

    Source m_text;
    const Reading& m_reading;
    Column m_column;
    std::vector<Row> m_rows;
    std::array<Tally, splitRoleCount> m_tallies;
    Tally* m_tally = m_tallies.data();
    std::int64_t m_inRecord = 0;
};

/// A field that a text file offers.
struct ColumnName {
    std::string path; ///< As the report prints it.
    std::string name; ///< The key or heading alone.
};

/// The field that the user asked for, else the best named one whose values bear out its name.
std::optional<std::size_t> chooseColumn(const std::vector<ColumnName>& names,
                                        const Options& options,
                                        const std::function<LabelSet(std::size_t)>& count);

/// With no telling name, labels are the last field or the first, or one that has as many classes as
/// the user gave. A field that has only a position is named like "[2]".
std::optional<Column> guessColumn(const std::vector<ColumnName>& names, const Options& options,
                                  const std::function<Column(std::size_t)>& read);

bool areLogFields(const std::vector<ColumnName>& names);

/// The survey of a file with these fields, of which `column` holds the labels.
TextSurvey surveyOf(std::string format, const std::vector<ColumnName>& names,
                    std::optional<Column> column, const Options& options);

/// The survey of a file that has a place for labels, and no records.
TextSurvey emptySurvey(std::string format, std::string path, const Reading& reading);

/// "train.csv:18"
std::string linePlace(const std::string& file, std::int64_t line);
/// "train.csv:18 [16] (cat.jpg)": the line, the record's index and its own name.
std::string recordOnLine(const std::string& file, std::int64_t line, std::int64_t index,
                         std::string_view name);

} // namespace triage::dataset
