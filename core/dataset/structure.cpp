#include "core/dataset/structure.h"

#include "core/dataset/containers.h"
#include "core/dataset/intervals.h"
#include "core/dataset/names.h"
#include "core/dataset/sparse.h"
#include "core/dataset/views.h"
#include "core/report/text.h"

#include <algorithm>
#include <map>
#include <utility>

namespace triage::dataset {
namespace {

using formats::DType;
using formats::Kind;
using formats::Node;

bool isPlainName(std::string_view key) {
    return !key.empty() && key == printable(key) &&
           key.find_first_of(" \t\n.,[]\"'`*\\") == std::string_view::npos;
}

/// What `y.split(16)` returns: pieces that together are as long as an array beside them.
bool holdsBatches(const Branch& branch) {
    if (!branch.parent || branch.inRecords || labelNameOf(branch.key) < LabelName::Class)
        return false;
    const auto rowsOf = [](Node node) { return node.shape().empty() ? 0 : node.shape().front(); };
    const Node pieces = branch.first();
    const Node holder = branch.parent->first();
    std::int64_t total = 0;
    for (const Node piece : pieces.values()) {
        if (rowsOf(piece) == 0 || __builtin_add_overflow(total, rowsOf(piece), &total))
            return false;
    }
    return std::ranges::contains(holder.values(), total, rowsOf);
}

} // namespace

std::vector<std::int64_t> Branch::recordShape() const {
    std::vector<std::int64_t> axes(shape.begin() + (inRecords || shape.empty() ? 0 : 1),
                                   shape.end());
    std::erase(axes, 1);
    return axes;
}

bool Branch::isInternal() const {
    const auto owner = isUnnamedPart() ? parent->first().typeName() : "";
    return owner.starts_with("numpy.") || owner.starts_with("builtins.");
}

std::string Branch::dtype() const {
    const bool typed =
        element.is(Kind::Array) && element.array().origin != formats::ArrayOrigin::Python;
    return typed ? std::string(element.array().typeName) : "";
}

const Branch* Branch::sibling(const std::function<bool(std::string_view)>& test) const {
    if (!parent)
        return nullptr;
    const auto found = std::ranges::find_if(parent->children, [&](const Branch* other) {
        return other != this && other->isNamed() && test(other->key);
    });
    return found == parent->children.end() ? nullptr : *found;
}

std::vector<const Branch*> Branch::route() const {
    std::vector<const Branch*> steps;
    for (const Branch* step = this; step->parent; step = step->parent)
        steps.push_back(step);
    std::ranges::reverse(steps);
    return steps;
}

std::string stepText(const Branch& branch, std::string_view position) {
    if (branch.access == Access::Each)
        return '[' + std::string(position) + ']';
    if (branch.access == Access::Index)
        return (branch.isColumn() ? "[:, " : "[") + std::to_string(branch.index) + ']';
    if (!branch.isNamed())
        return {};
    if (!isPlainName(branch.key))
        return '[' + stringLiteral(branch.key) + ']';
    return branch.parent->path.empty() ? branch.key : '.' + branch.key;
}

Structure::Structure(Node root) {
    m_branches.push_back({.samples = {root}});
    // NOLINTNEXTLINE(modernize-loop-convert): expanding appends.
    for (std::size_t next = 0; next < m_branches.size(); ++next)
        expand(m_branches[next]);
    for (auto& branch : m_branches) {
        if (branch.isLeaf() && branch.path.empty())
            branch.path = "[*]";
    }
}

void Structure::expand(Branch& branch) {
    chooseView(branch, m_views);
    const Node first = branch.first();
    // Their indices and codes would pass for labels.
    if (isSparse(first) || holdsIntervals(first))
        return;
    if (isObjectTable(branch)) {
        for (std::size_t index = 0; std::cmp_less(index, first.shape()[1]); ++index)
            addColumn(branch, index);
        return;
    }
    findContent(branch);
    if (branch.isLeaf()) {
        for (const auto index : numberColumnsOf(branch))
            addColumn(branch, index);
        return;
    }
    const auto membersAt = [&](std::int64_t index) {
        std::vector<Node> members;
        for (const Node sample : branch.samples) {
            if (const Items items(sample); index < items.size())
                members.push_back(items[index]);
        }
        return members;
    };
    if ((isRecordTuple(first) && !holdsBatches(branch)) || isRowOfNumbers(first, branch, 0)) {
        for (std::size_t index = 0; index < first.size(); ++index)
            addChild(branch,
                     {.access = Access::Index, .index = index, .samples = membersAt(index)});
    } else if (isSequence(first) || isKeyedByIds(first)) {
        addRecords(branch);
    } else if (first.dtype() == DType::Object) {
        addChild(branch, {.access = Access::Item, .samples = membersAt(0)});
    } else {
        addFields(branch);
    }
}

void Structure::addRecords(Branch& list) {
    std::vector<Node> records;
    for (const Node sample : list.samples)
        records.append_range(sampleOf(Items(sample), samplesKept / std::ssize(list.samples) + 1));
    if (!list.inRecords)
        addFullerRecords(Items(list.first()), records, m_searchesLeft);
    addChild(list, {.access = Access::Each, .samples = std::move(records)});
}

void Structure::addColumn(Branch& table, std::size_t index) {
    const Node column = m_views.array(table.first().array().select(1, index));
    addChild(table, {.access = Access::Index, .index = index, .samples = {column}});
}

void Structure::addFields(Branch& parent) {
    const auto access = parent.first().is(Kind::Object) ? Access::Attribute : Access::Key;
    std::vector<Branch> fields;
    std::map<std::string_view, std::size_t> positions;
    for (const Node sample : parent.samples) {
        for (std::size_t at = 0; at < sample.keys().size() && fields.size() < mostBranches; ++at) {
            const Node key = sample.keys()[at];
            // A DataFrame read without a header numbers its columns.
            if (!isText(key) && sample.is(Kind::Table) && sample == parent.first())
                fields.push_back(
                    {.access = Access::Index, .index = at, .samples = {sample.at(at)}});
            if (!isText(key))
                continue;
            const auto [position, added] = positions.try_emplace(key.text(), fields.size());
            if (added)
                fields.push_back({.access = access, .key = std::string(key.text())});
            fields[position->second].samples.push_back(sample.at(at));
        }
    }
    for (auto& field : fields)
        addChild(parent, std::move(field));
}

void Structure::addChild(Branch& parent, Branch child) {
    std::erase_if(child.samples, isAbsent);
    child.samples.resize(std::min<std::size_t>(child.samples.size(), 2 * samplesKept));
    std::size_t depth = 0;
    for (const Branch* above = &parent; above; above = above->parent, ++depth) {
        // A container that leads back to itself has been described already.
        std::erase_if(child.samples, [&](Node node) {
            return node.size() > 0 && std::ranges::contains(above->samples, node);
        });
    }
    if (child.samples.empty())
        return;
    m_tooDeep |= depth > mostLevels;
    m_tooWide |= m_branches.size() == mostBranches;
    if (depth > mostLevels || m_tooWide)
        return;
    child.parent = &parent;
    child.path = parent.path + stepText(child);
    child.inRecords = parent.inRecords || child.access == Access::Each;
    parent.children.push_back(&m_branches.emplace_back(std::move(child)));
}

} // namespace triage::dataset
