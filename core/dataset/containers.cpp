#include "core/dataset/containers.h"

#include "core/dataset/names.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace triage::dataset {
namespace {

using formats::DType;
using formats::Kind;
using formats::Node;

constexpr std::size_t mostListAxes = 5;

Content contentOf(Node node) {
    if (isText(node) || node.dtype() == DType::Bytes || node.dtype() == DType::Unicode)
        return Content::Text;
    if (node.is(Kind::Float) || formats::isFloating(node.dtype()))
        return Content::Real;
    const bool whole = node.is(Kind::Int) || node.is(Kind::Bool) || node.dtype() == DType::Bool ||
                       formats::isInteger(node.dtype());
    return whole ? Content::Whole : Content::Other;
}

/// The first of those with the commonest content, so that one odd record does not decide.
Node typicalOf(const std::vector<Node>& nodes) {
    std::map<Content, int> counts;
    for (const Node node : nodes)
        ++counts[contentOf(node)];
    return std::ranges::max(nodes, {}, [&](Node node) { return counts[contentOf(node)]; });
}

bool areAlike(const std::vector<Node>& nodes) {
    return std::ranges::all_of(nodes, [&](Node node) {
        const Node first = nodes.front();
        return node.kind() == first.kind() && node.dtype() == first.dtype() &&
               node.shape().size() == first.shape().size();
    });
}

bool isFilled(Node field) {
    return !isAbsent(field) && !(field.is(Kind::List) && field.size() == 0);
}

bool hasLabel(Node record) {
    return std::ranges::any_of(std::views::zip(record.keys(), record.values()), [](auto field) {
        const auto [key, value] = field;
        return isFilled(value) && labelNameOf(key.text()) >= LabelName::Class;
    });
}

/// Such as `[5.1, 3.5, 1.4, 2]`.
bool endsInLabel(Node row) {
    constexpr std::size_t longestRow = 64;
    const auto cells = row.values();
    return isSequence(row) && cells.size() > 1 && cells.size() <= longestRow &&
           cells.back().is(Kind::Int) &&
           std::ranges::all_of(cells.first(cells.size() - 1),
                               [](Node cell) { return cell.is(Kind::Float); });
}

/// As labels do, while the values of a vocabulary or of settings mostly differ.
bool repeatsIntegers(Node dict) {
    constexpr std::size_t fewest = 20;
    const auto numbers =
        dict.values() | std::views::transform(&Node::integer) | std::ranges::to<std::set>();
    return dict.size() >= fewest && !numbers.contains(std::nullopt) &&
           numbers.size() * 2 <= dict.size();
}

bool isDataset(Node node) {
    return node.typeName().ends_with("Dataset") || node.typeName().ends_with(".Subset");
}

} // namespace

std::vector<Node> sampleOf(const Items& items, std::int64_t most) {
    const auto count = std::min(most, items.size());
    std::vector<Node> sample;
    for (std::int64_t step = 0; step < count; ++step) {
        if (const Node item = items[count == 1 ? 0 : step * (items.size() - 1) / (count - 1)];
            !isAbsent(item))
            sample.push_back(item);
    }
    return sample;
}

void addFullerRecords(const Items& items, std::vector<Node>& sample, std::int64_t& stepsLeft) {
    if (items.size() <= samplesKept || sample.empty() || sample.front().keys().empty() ||
        std::ranges::any_of(sample, hasLabel))
        return;
    const auto fullness = [](Node record) {
        return std::ranges::count_if(record.values(), isFilled);
    };
    auto fullest = std::ranges::max(sample | std::views::transform(fullness));
    for (std::int64_t index = 0; index < items.size() && stepsLeft > 0; ++index) {
        const Node record = items[index];
        stepsLeft -= 1 + std::ssize(record.values());
        if (const auto filled = fullness(record); filled > fullest) {
            fullest = filled;
            sample.push_back(record);
        }
    }
}

bool isRecordTuple(Node node) {
    constexpr std::size_t longestTuple = 8;
    constexpr std::size_t longestList = 6;
    constexpr std::size_t mostParts = 100;
    // What `random_split` returns and `ConcatDataset` holds are parts, not records.
    if (isSequence(node) && node.size() <= mostParts && isDataset(node.at(0)))
        return true;
    if (endsInLabel(node))
        return true;
    const bool tuple = node.is(Kind::Tuple) && node.size() <= longestTuple;
    if (!tuple && !(node.is(Kind::List) && node.size() <= longestList))
        return false;
    const auto members = sampleOf(Items(node), longestTuple);
    if (std::ranges::all_of(members, [](Node member) { return member.number().has_value(); }))
        return false;
    if (tuple || !areAlike(members))
        return true;
    // `[names, labels]` is two lists, but not of one kind.
    std::vector<Node> heads;
    for (const Node member : members) {
        if (isSequence(member) && member.size() > longestTuple * member.is(Kind::Tuple))
            heads.push_back(member.at(0));
    }
    return !areAlike(heads);
}

bool isSpan(Node row, const Branch& branch, std::size_t listsAbove) {
    const auto start = row.at(0).number();
    const auto end = row.at(1).number();
    if (!isSequence(row) || row.size() != 3 || !start || !end || start > end ||
        row.at(2).is(Kind::Float))
        return false;
    const Branch* field = &branch;
    for (; field->access == Access::Each; field = field->parent)
        ++listsAbove;
    constexpr auto spanWords =
        std::to_array<std::string_view>({"segments", "spans", "events", "entities", "intervals"});
    const auto words = wordsOf(field->key);
    if (!words.empty() && std::ranges::contains(spanWords, words.back()))
        return listsAbove > 0 && (row.is(Kind::Tuple) || start < end);
    // Elsewhere, a plain list of three numbers is as likely three tags.
    return row.is(Kind::Tuple) && start < end && listsAbove + field->inRecords > 1 &&
           (!field->isNamed() || labelNameOf(field->key) >= LabelName::Mask);
}

bool isRowOfNumbers(Node node, const Branch& branch, std::size_t listsAbove) {
    constexpr std::size_t longestRow = 8;
    const bool inBareList =
        branch.parent ? branch.access == Access::Each && !branch.parent->parent && listsAbove == 0
                      : listsAbove == 1;
    const bool namedTuple = branch.inRecords && branch.isUnnamedPart() && listsAbove == 0;
    return ((inBareList || namedTuple) && node.is(Kind::Tuple) && node.size() > 1 &&
            node.size() <= longestRow) ||
           isSpan(node, branch, listsAbove);
}

bool isObjectTable(const Branch& branch) {
    constexpr std::int64_t mostColumns = 64;
    const Node node = branch.first();
    const auto& array = node.array();
    if (branch.inRecords || array.dtype != DType::Object || array.shape.size() != 2 ||
        array.size() == 0 || !array.hasData() || array.shape.back() > mostColumns)
        return false;
    std::vector<Node> row;
    row.reserve(array.shape.back());
    for (std::int64_t column = 0; column < array.shape.back(); ++column)
        row.push_back(array.node(column));
    return !areAlike(row);
}

std::vector<std::size_t> numberColumnsOf(const Branch& leaf) {
    constexpr std::size_t mostShown = 16;
    const Node node = leaf.first();
    constexpr std::int64_t boxAndClass = 5;
    const bool boxes = leaf.inRecords && leaf.shape.size() == 2 &&
                       leaf.shape.back() == boxAndClass && namesBoxRows(leaf.key);
    const bool table = boxes || !leaf.parent ||
                       (leaf.isNamed() && !leaf.inRecords &&
                        labelNameOf(leaf.key) <= LabelName::Unknown && !namesTokens(leaf.key));
    // NumPy turns the numbers into text where a path stands beside them.
    const bool readable = formats::isNumeric(node.dtype()) || node.dtype() == DType::Unicode;
    if (!table || node.shape().size() != 2 || !readable || node.shape()[1] < 2 ||
        !node.array().hasData())
        return {};
    const auto count = static_cast<std::size_t>(node.shape()[1]);
    if (boxes || count > mostShown)
        return {0, count - 1};
    return std::views::iota(0UZ, count) | std::ranges::to<std::vector>();
}

bool isKeyedByIds(Node dict) {
    constexpr std::size_t fewKeys = 3;
    constexpr std::size_t manyKeys = 64;
    constexpr std::size_t mostNamedKeys = 2000;
    if (!dict.is(Kind::Dict) || dict.size() == 0)
        return false;
    if (dict.size() > mostNamedKeys)
        return true;
    const auto telling = std::ranges::count_if(dict.keys(), [](Node key) {
        return labelNameOf(key.text()) >= LabelName::Kind ||
               splitRoleOf(key.text()) != SplitRole::None;
    });
    if (!isText(dict.keys().front()))
        return telling == 0;
    const bool numbered = std::ranges::all_of(dict.keys(), [](Node key) {
        return key.text().find_first_of("0123456789./") != std::string_view::npos;
    });
    if (dict.size() < fewKeys || !areAlike(sampleOf(Items(dict), samplesKept)))
        return false;
    return numbered ? telling == 0 || dict.size() > 2 * fewKeys
                    : telling == 0 && (dict.size() > manyKeys || repeatsIntegers(dict));
}

void findContent(Branch& branch) {
    std::vector<std::int64_t> shape;
    std::vector<Node> level = branch.samples;
    while (!level.empty() && isSequence(level.front())) {
        if (shape.size() == mostListAxes || isRecordTuple(level.front()) ||
            isRowOfNumbers(level.front(), branch, shape.size()))
            return;
        shape.push_back(Items(level.front()).size());
        std::vector<Node> inner;
        for (const Node node : level) {
            if (isSequence(node))
                inner.append_range(sampleOf(Items(node), samplesKept / std::ssize(level) + 1));
        }
        inner.resize(std::min<std::size_t>(inner.size(), samplesKept));
        level = std::move(inner);
    }
    // An empty list may be an empty split.
    branch.content = Content::Whole;
    if (!level.empty()) {
        branch.element = typicalOf(level);
        branch.content = contentOf(branch.element);
        shape.append_range(branch.element.shape());
    }
    branch.shape = std::move(shape);
}

} // namespace triage::dataset
