#pragma once

#include "core/dataset/items.h"
#include "core/formats/tree.h"

#include <deque>

namespace triage::dataset {

/// How a value is reached from the one that holds it.
enum class Access {
    Root,
    Key,
    Attribute,
    Index,
    Each, ///< All records of a list, or of a dict whose keys are their ids.
    Item, ///< What an object array without dimensions wraps.
};

/// What a leaf holds beneath any number of plain lists.
enum class Content { Other, Whole, Real, Text };

/// How a branch's sample differs from what the document holds there.
enum class View {
    Stored,
    Transposed, ///< The array has its records along the second axis.
    Computed,   ///< An array that stands for something else, such as a `range`.
};

/// One place in a document's structure. Like records are folded into one branch.
struct Branch {
    const Branch* parent = nullptr;
    Access access = Access::Root;
    std::string key;
    std::size_t index = 0;
    std::string path;
    bool inRecords = false;
    View view = View::Stored;
    std::vector<formats::Node> samples; ///< Some of the values here, never none.
    std::vector<const Branch*> children;

    Content content = Content::Other;
    std::vector<std::int64_t> shape; ///< Of a leaf's first sample, lists included.
    formats::Node element;           ///< The first number, text or array in a leaf.

    formats::Node first() const { return samples.front(); }
    std::int64_t length() const { return lengthOf(first()); }
    bool isLeaf() const { return content != Content::Other; }
    bool isLone() const { return shape.empty() && !inRecords; } ///< One value in all.
    /// Of a two-dimensional array. Its sample is a view that the document does not hold.
    bool isColumn() const { return access == Access::Index && parent->first().shape().size() == 2; }
    bool isNumberColumn() const { return parent && parent->isLeaf(); }
    /// What an object was built from, where the pickle gives that no names.
    bool isUnnamedPart() const {
        return access == Access::Attribute && (key == "args" || key == "state" || key == "items");
    }
    /// Such a part of one of Python's or NumPy's own classes, like `slice`.
    bool isInternal() const;
    bool isNamed() const { return access == Access::Key || access == Access::Attribute; }
    /// One value for each key of a dict, as in `{"a.jpg": 3, …}`.
    bool isKeyedValue() const {
        return access == Access::Each && shape.empty() && parent->first().is(formats::Kind::Dict);
    }
    /// The axes of one record's value, without those of length 1.
    std::vector<std::int64_t> recordShape() const;
    std::string dtype() const;
    /// The first branch beside this one whose name passes the test.
    const Branch* sibling(const std::function<bool(std::string_view)>& test) const;
    /// From below the root down to this branch.
    std::vector<const Branch*> route() const;
};

using Branches = std::vector<const Branch*>;

/// The step to a branch as it is written in a path, with `position` in place of `*`.
std::string stepText(const Branch& branch, std::string_view position = "*");

/// The structure of a document, told from a sample of each list. Takes bounded time on any graph.
class Structure {
public:
    static constexpr std::size_t mostLevels = 64;
    static constexpr std::size_t mostBranches = 20'000;

    explicit Structure(formats::Node root);

    const Branch& root() const { return m_branches.front(); }
    const std::deque<Branch>& branches() const { return m_branches; } ///< Shallowest first.
    bool tooDeep() const { return m_tooDeep; }
    bool tooWide() const { return m_tooWide; }

private:
    void expand(Branch& branch);
    void addColumn(Branch& table, std::size_t index);
    void addRecords(Branch& list);
    void addFields(Branch& parent);
    void addChild(Branch& parent, Branch child);

    std::deque<Branch> m_branches;
    formats::Tree m_views;
    std::int64_t m_searchesLeft = 50'000'000; ///< Shared lists are met again and again.
    bool m_tooDeep = false;
    bool m_tooWide = false;
};

} // namespace triage::dataset
