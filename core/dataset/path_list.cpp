#include "core/dataset/cell.h"
#include "core/dataset/column.h"
#include "core/dataset/lines.h"
#include "core/dataset/list_entry.h"
#include "core/system/regex.h"

#include <algorithm>
#include <map>

namespace triage::dataset {
namespace {

/// What the first lines have in common.
struct ListShape {
    std::int64_t lines = 0;
    std::int64_t entries = 0;
    bool startsWithMedia = false;
    bool boxes =
        false; ///< "a.jpg x1,y1,x2,y2,class x1,…", as YOLO's Keras and PyTorch ports write.
    std::map<std::size_t, std::int64_t> linesByNumbers; ///< By how many numbers they end in.
};

ListShape shapeOf(const TextInput& input) {
    constexpr std::int64_t linesLookedAt = 200;
    constexpr std::size_t longestLine = 1000;
    static const Regex box(R"(^[^,]+( [\d.]+(,[\d.]+){3},-?\d+)+$)");
    const bool labelFile = labelNameOf(input.stem()) >= LabelName::Kind;
    const bool listFile = input.extension() == ".txt" && input.isNamedForLabels();
    ListShape shape;
    ListEntry entry;
    for (Lines lines(input.head().bytes()); shape.lines < linesLookedAt && lines.next();
         ++shape.lines) {
        entry.read(lines.line().substr(0, longestLine));
        const bool media = entry.namesMedia();
        const bool fits = entry.name.empty()
                              ? labelFile && entry.numbers.size() == 1
                              : !entry.numbers.empty() && entry.namesSample(listFile) &&
                                    integerIn(entry.numbers.back());
        shape.startsWithMedia |= media && shape.lines == 0;
        shape.boxes |= media && box.occursIn(lines.line());
        if (!fits && !(shape.boxes && media))
            continue;
        ++shape.entries;
        ++shape.linesByNumbers[entry.numbers.size()];
    }
    return shape;
}

bool isList(const TextInput& input, const ListShape& shape) {
    // In a file of its own, a few lines may lack their label.
    const bool tolerant = input.extension() == ".txt" && shape.startsWithMedia;
    return shape.entries > 1 &&
           (shape.entries == shape.lines || (tolerant && shape.entries * 5 >= shape.lines * 4));
}

/// The labels of a line are its numbers from `first` on, `step` apart; with a step of 0, only one.
Column readEntries(const TextInput& input, const std::string& path, std::size_t first,
                   std::size_t step, const Reading& reading) {
    const Source text = input.whole();
    ColumnBuilder builder(text, path, reading);
    ListEntry entry;
    for (Lines lines(text.bytes()); lines.next();) {
        entry.read(lines.line());
        builder.startRecord(lines.line().data(), lines.number());
        if (first >= entry.numbers.size() && step <= 1)
            builder.add({});
        for (auto index = first; index < entry.numbers.size();
             index += step ? step : entry.numbers.size())
            builder.add(entry.numbers[index]);
    }
    return builder.finish([file = input.fileName()](auto record, auto line, std::string_view row) {
        ListEntry again;
        again.read(trimmed(row));
        return recordOnLine(file, line, record, again.name);
    });
}

TextSurvey readBoxList(const TextInput& input, const Reading& reading) {
    constexpr std::size_t numbersInBox = 5;
    const ColumnName name{"[*][4]", "[*][4]"};
    Column column = readEntries(input, name.path, numbersInBox - 1, numbersInBox, reading);
    column.labels.choice = Choice::Format;
    column.labels.layout = Layout::Boxes;
    return surveyOf("list", {name}, std::move(column), reading.options);
}

} // namespace

std::optional<TextSurvey> readPathList(const TextInput& input, const Reading& reading) {
    const ListShape shape = shapeOf(input);
    if (!isList(input, shape))
        return std::nullopt;

    if (shape.boxes)
        return readBoxList(input, reading);
    // A folder of frames is followed by its length; after that, a ragged tail is several labels.
    const auto [usual, usualLines] = *std::ranges::max_element(
        shape.linesByNumbers, {}, [](const auto& pair) { return pair.second; });
    const bool ragged = usual == 1 || usualLines * 10 < shape.entries * 9;
    const auto columns = ragged ? shape.linesByNumbers.begin()->first : usual;
    std::size_t first = ragged ? !shape.startsWithMedia && columns > 1 : usual - 1;
    std::vector<ColumnName> names;
    for (std::size_t index = 0; index < columns; ++index) {
        const auto name = '[' + std::to_string(index + 1) + ']';
        names.push_back({name, name});
    }
    if (!reading.options.labelPath.empty()) {
        first =
            std::ranges::find(names, reading.options.labelPath, &ColumnName::path) - names.begin();
        if (first == names.size())
            return surveyOf("list", names, std::nullopt, reading.options);
    }

    Column column = readEntries(input, names[first].path, first, ragged, reading);
    column.labels.choice = usual == 1 ? Choice::Format : Choice::Position;
    return surveyOf("list", names, std::move(column), reading.options);
}

} // namespace triage::dataset
