#pragma once

#include "core/formats/label_bytes.h"
#include "core/formats/tree.h"

namespace triage::formats {

/// For each copy of a container or instance, what it was copied from.
using Originals = std::unordered_map<std::uint64_t, Node>;

/// A document's values with their labels mapped. Whatever lies on the way to a changed label is
/// copied, and all else is the document's own, so nothing changes through sharing. The copies are
/// fit only for `Pickler`. Throws `RelabelError`.
class Rewrite {
public:
    Rewrite(const Document& document, const LabelPlaces& places, const LabelMapping& mapping);

    Node root() const { return m_root; }
    const Originals& originals() const { return m_originals; }
    /// A storage, or the payload of a .npy file, with the labels in it mapped.
    std::string_view mappedBytes(std::string_view buffer) const;

private:
    using Route = std::vector<std::uint32_t>;

    /// With a key, only that entry of a dict is meant.
    struct Swap {
        Node from;
        Node to;
        Node key;
    };

    void mapArrays(Node node, const ArrayView* part, unsigned depth);
    Node along(Node node, std::span<const Route> routes, std::size_t depth);
    Node everyLabel(Node node);
    Node mappedNumber(Node node);
    Node mappedArray(Node node);
    Node withBytes(Node node, std::string_view bytes);
    Node withNewKey(const Instance& storage);
    Node withChildren(Node node, const std::vector<Node>& children);
    Node instanceWithChildren(const Instance& instance, const std::vector<Node>& children);
    Node withSwaps(const Instance& instance, std::span<const Swap> swaps);
    Node swapped(Node node, std::span<const Swap> swaps, int depth);
    Node copyOf(Node node, std::span<const Node> values);
    Instance& copyOf(const Instance& instance);

    const Document& m_document;
    Tree m_tree;
    LabelBytes m_bytes;
    Node m_root;
    Originals m_originals;
    // These keep what was shared among labels shared in the copy.
    std::unordered_map<std::uint64_t, Node> m_mapped;
    std::unordered_map<std::uint64_t, std::vector<std::pair<std::vector<Node>, Node>>> m_variants;
    std::map<std::pair<Kind, std::int64_t>, Node> m_numbers;
    std::map<std::string_view, Node> m_keys;
    std::uint64_t m_searched = 0;
};

} // namespace triage::formats
