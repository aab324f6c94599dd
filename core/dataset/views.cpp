#include "core/dataset/views.h"

#include "core/dataset/cell.h"
#include "core/dataset/containers.h"
#include "core/dataset/list_entry.h"
#include "core/dataset/names.h"
#include "core/dataset/sparse.h"
#include "core/formats/layout.h"
#include "core/report/text.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace triage::dataset {
namespace {

using formats::ArrayView;
using formats::Kind;
using formats::Node;

constexpr std::int64_t mostComputed = 1 << 24;

bool isRange(Node node) {
    return node.typeName() == "builtins.range" || node.typeName() == "builtins.xrange";
}

std::optional<std::vector<std::int64_t>> integersInRange(Node arguments) {
    const auto part = [&](std::size_t index) {
        constexpr std::int64_t largest = std::int64_t{1} << 60;
        return std::clamp(arguments.at(index).integer().value_or(0), -largest, largest);
    };
    const auto [start, stop, step] = std::array{part(0), part(1), part(2)};
    if (step == 0 || (stop - start) / step > mostComputed)
        return std::nullopt;
    std::vector<std::int64_t> numbers;
    for (auto number = start; step > 0 ? number < stop : number > stop; number += step)
        numbers.push_back(number);
    return numbers;
}

/// Missing once the views have used up their memory.
Node computedArray(const auto& values, std::string_view type, std::vector<std::int64_t> shape,
                   formats::Tree& views, Node source = {}) try {
    ArrayView view = *formats::typeNamed(type);
    view.origin = formats::ArrayOrigin::Python;
    const std::size_t size = formats::layOut(view, std::move(shape));
    formats::attach(view, views.copy({reinterpret_cast<const char*>(values.data()), size}));
    return views.array(std::move(view), source);
} catch (const formats::Problem&) {
    return {};
}

ListEntry entryIn(Node line) {
    constexpr std::size_t longestLine = 1000;
    ListEntry entry;
    if (isText(line) && line.text().size() <= longestLine)
        entry.read(trimmed(line.text()));
    return entry;
}

/// How many numbers follow the path in a list of strings such as "a.jpg 3" or "clips/a 90 3". A few
/// may have none. 0 for anything else, and where a line has several labels.
std::size_t numbersInLines(Node list) {
    const std::size_t usual =
        isSequence(list) && Items(list).size() > 1 ? entryIn(Items(list)[0]).numbers.size() : 0;
    if (usual == 0 || usual > 2)
        return 0;
    const auto sample = sampleOf(Items(list), samplesKept);
    std::size_t labelled = 0;
    for (const Node line : sample) {
        const ListEntry entry = entryIn(line);
        if (!entry.namesSample(false) || entry.numbers.size() > usual)
            return 0;
        labelled += entry.numbers.size() == usual && integerIn(entry.numbers.back());
    }
    return labelled * 5 >= sample.size() * 4 ? usual : 0;
}

Node labelsInLines(Node list, std::size_t numbers, formats::Tree& views) try {
    const Items lines(list);
    // A shared list would otherwise be read without end.
    views.arena.charge(lines.size());
    std::vector<double> labels(lines.size(), std::nan(""));
    for (auto [row, label] : labels | std::views::enumerate) {
        const ListEntry entry = entryIn(lines[row]);
        if (entry.numbers.size() > numbers)
            return {};
        if (entry.numbers.size() == numbers)
            label = numberIn(entry.numbers.back()).value_or(label);
    }
    return computedArray(labels, "float64", {lines.size()}, views, list);
} catch (const formats::Problem&) {
    return {};
}

/// What `pandas.get_dummies` returns: a column of zeros and ones for each class.
Node indicatorsIn(Node frame, formats::Tree& views) {
    const std::int64_t rows = frame.at(0).array().size();
    const std::int64_t width = std::ssize(frame.values());
    const auto isReadable = [&](Node column) {
        return column.array().hasData() && column.array().size() == rows;
    };
    if (width < 2 || rows > mostComputed / width ||
        !std::ranges::all_of(frame.values(), isReadable))
        return {};
    std::vector<std::uint8_t> cells;
    for (std::int64_t row = 0; row < rows; ++row) {
        for (const Node column : frame.values()) {
            const double cell = column.array().number(row);
            if (cell != 0 && cell != 1)
                return {};
            cells.push_back(cell == 1);
        }
    }
    return computedArray(cells, "uint8", {rows, width}, views);
}

bool isMatrix(Node node) {
    return node.shape().size() == 2 && formats::isNumeric(node.dtype()) && node.array().hasData();
}

ArrayView transposed(ArrayView matrix) {
    std::ranges::reverse(matrix.shape);
    std::ranges::reverse(matrix.strides);
    return matrix;
}

/// Going by the first rows.
bool isOneHot(const ArrayView& matrix) {
    constexpr std::int64_t rowsLookedAt = 64;
    constexpr std::int64_t mostClasses = 10'000;
    const auto [rows, width] = std::pair(matrix.shape[0], matrix.shape[1]);
    if (rows == 0 || width < 2 || width > mostClasses)
        return false;
    for (std::int64_t row = 0; row < std::min(rows, rowsLookedAt); ++row) {
        std::int64_t ones = 0;
        for (std::int64_t column = 0; column < width && ones < 2; ++column) {
            const double cell = matrix.number(row * width + column);
            ones += cell == 1 ? 1 : cell == 0 ? 0 : 2;
        }
        if (ones != 1)
            return false;
    }
    return true;
}

/// `bytes([3, 0, 1])`, rather than a name.
bool holdsNumberBytes(Node node) {
    return node.is(Kind::Bytes) &&
           std::ranges::any_of(node.text(), [](unsigned char byte) { return byte < '\t'; });
}

/// Going by the arrays beside it. MATLAB saves a vector as one row.
bool hasColumnForEachSample(const Branch& labels) {
    const auto [rows, columns] = std::pair(labels.first().shape()[0], labels.first().shape()[1]);
    bool alone = true;
    bool fits = false;
    for (const Branch* other : labels.parent->children) {
        const auto shape = other->first().shape();
        if (other == &labels || other->view != View::Stored || shape.empty() ||
            labelNameOf(other->key) >= LabelName::Kind)
            continue;
        if (shape.front() == rows && (rows > 1 || namesTokens(other->key)))
            return false;
        alone = false;
        fits |= shape.front() == columns || (rows == 1 && shape.back() == columns);
    }
    return columns > 1 && (fits || (alone && rows == 1));
}

} // namespace

void chooseView(Branch& branch, formats::Tree& views) {
    if (branch.inRecords)
        return;
    const Node node = branch.first();
    const bool named = labelNameOf(branch.key) >= LabelName::Class;
    const auto use = [&](Node sample, View view) {
        if (sample) {
            branch.samples = {sample};
            branch.view = view;
        }
    };
    if (const auto numbers = named && isRange(node) ? integersIn(node) : std::nullopt) {
        use(computedArray(*numbers, "int64", {std::ssize(*numbers)}, views), View::Computed);
    } else if (node.is(Kind::Table) && node.size() == 1 && !isText(node.keys().front())) {
        use(node.at(0), View::Computed); // `DataFrame(y)`
    } else if (named && node.is(Kind::Table)) {
        use(indicatorsIn(node, views), View::Computed);
    } else if (named && holdsNumberBytes(node)) {
        use(computedArray(node.text(), "uint8", {std::ssize(node.text())}, views), View::Computed);
    } else if (isSparse(node)) {
        if (named || (branch.access == Access::Index && mayBeSparseOneHot(node)))
            use(denseOf(node, views), View::Computed);
    } else if (const auto count = numbersInLines(node)) {
        use(labelsInLines(node, count, views), View::Computed);
    } else if (isMatrix(node)) {
        const ArrayView turned = transposed(node.array());
        if ((turned.shape[0] > turned.shape[1] && isOneHot(turned)) ||
            (named && hasColumnForEachSample(branch)))
            use(views.array(turned), View::Transposed);
    }
}

Node linesOf(const Branch& branch) {
    const auto* view = formats::instanceOf(branch.first());
    const bool computed = view && branch.view == View::Computed &&
                          branch.first().array().origin == formats::ArrayOrigin::Python;
    return computed && isSequence(view->source) ? view->source : Node();
}

bool hasOneHotRows(Node node) {
    return isMatrix(node) && isOneHot(node.array());
}

std::optional<std::vector<std::int64_t>> integersIn(Node node) {
    if (isRange(node))
        return integersInRange(node.arguments());
    const Items items(node);
    const ArrayView& array = node.array();
    const bool listed = isSequence(node);
    if (!listed && (!formats::isInteger(array.dtype) || array.shape.size() != 1 ||
                    array.size() > std::ssize(array.storage)))
        return std::nullopt;
    std::vector<std::int64_t> numbers(listed ? items.size() : array.size());
    for (auto [index, number] : numbers | std::views::enumerate) {
        const auto value = listed ? items[index].integer() : array.integer(index);
        if (!value)
            return std::nullopt;
        number = *value;
    }
    return numbers;
}

} // namespace triage::dataset
