#include "core/formats/read_limits.h"
#include "core/formats/readers.h"

namespace triage::formats {

namespace {

class Survey {
public:
    explicit Survey(Tree& tree) : m_tree(tree) {}

    GraphShape of(Node root) {
        if (NodeAccess::record(root))
            measure(root, 1);
        // A cycle makes any walk that forgets endless, so there is nothing to count.
        m_stepsLeft = 64 * m_links + 20'000'000;
        if (!m_shape.cyclic)
            m_shape.heavilyShared = m_revisited ? !walk(root) : m_repeatedLinks > m_stepsLeft;
        return m_shape;
    }

private:
    /// Visits each container once, and sets its height.
    void measure(Node node, unsigned depth) {
        Record& record = *NodeAccess::record(node);
        record.onPath = true;
        unsigned below = 0;
        const std::span<Node> children = childrenOf(node);
        m_links += children.size();
        for (Node& child : children) {
            if (const Record* inner = NodeAccess::record(child))
                below = std::max(below, follow(child, *inner, depth));
        }
        record.onPath = false;
        record.height = below + 1;
    }

    unsigned follow(Node& child, const Record& record, unsigned depth) {
        if (record.onPath) {
            m_shape.cyclic = true;
            return 0;
        }
        if (record.height == 1)
            m_repeatedLinks += childrenOf(child).size();
        else if (record.height > 1)
            m_revisited = true;
        else if (depth < limits::nesting)
            measure(child, depth + 1);
        if (record.height > 0 && depth + record.height <= limits::nesting)
            return record.height;
        m_tree.report({Problem::Cause::Limit, "nesting", limits::nesting});
        child = {};
        return 0;
    }

    /// Visits each container once for each way to it. Returns false when out of steps.
    bool walk(Node node) {
        const std::span<Node> children = childrenOf(node);
        if (children.size() > m_stepsLeft)
            return false;
        m_stepsLeft -= children.size();
        return children.empty() || NodeAccess::record(node)->height == 1 ||
               std::ranges::all_of(children, [&](Node child) { return walk(child); });
    }

    Tree& m_tree;
    GraphShape m_shape;
    bool m_revisited = false; ///< A container of containers, whose repeats only a walk can count.
    std::uint64_t m_repeatedLinks = 0;
    std::uint64_t m_links = 0;
    std::uint64_t m_stepsLeft = 0;
};

} // namespace

GraphShape measureGraph(Node root, Tree& tree) {
    return Survey(tree).of(root);
}

} // namespace triage::formats
