#include "core/formats/rewrite.h"

#include "core/formats/contents.h"
#include "core/formats/cursor.h"
#include "core/formats/escapes.h"
#include "core/formats/read_limits.h"

#include <ranges>

namespace triage::formats {

namespace {

[[noreturn]] void cannotWrite(Node node) {
    throw RelabelError(RelabelError::Reason::Format, describe(node));
}

bool isBytes(Node node) {
    return node.is(Kind::Bytes) || node.is(Kind::String);
}

bool holdsLabels(Node node) {
    return node.is(Kind::List) || node.is(Kind::Tuple) || node.is(Kind::Set) ||
           node.dtype() == DType::Object;
}

Node childAt(Node node, std::size_t position) {
    const std::span<Node> children = childrenOf(node);
    if (position >= children.size())
        throw std::out_of_range("route to a label");
    return children[position];
}

/// The bytes, storage or .npy payload that an array is a view of. Empty if we worked its values
/// out, as for a categorical column.
std::string_view bufferOf(Node array) {
    while (!isBytes(array) && instanceOf(array)->source)
        array = instanceOf(array)->source;
    if (isBytes(array))
        return array.text();
    const Op op = instanceOf(array)->op;
    return op == Op::BinPersId || op == Op::Synthetic ? array.array().storage : std::string_view();
}

constexpr Node Instance::* parts[] = {&Instance::arguments, &Instance::keywords, &Instance::items,
                                      &Instance::entries, &Instance::state};

} // namespace

Rewrite::Rewrite(const Document& document, const LabelPlaces& places, const LabelMapping& mapping)
    : m_document(document), m_bytes(mapping) {
    m_tree.arena.allowFor(document.contents().bytes.size());
    // A buffer must be finished before it is put into a copy, since several arrays may share it.
    std::vector<Route> routes;
    places([&](const LabelPlace& place) {
        Node node = document.root();
        for (const std::uint32_t position : place.route)
            node = childAt(node, position);
        mapArrays(node, place.part ? &*place.part : nullptr, 0);
        routes.push_back(place.route);
    });
    m_mapped.clear();
    std::ranges::sort(routes);
    m_root = routes.empty() ? document.root() : along(document.root(), routes, 0);
}

std::string_view Rewrite::mappedBytes(std::string_view buffer) const {
    return m_bytes.copyOf(buffer).value_or(buffer);
}

void Rewrite::mapArrays(Node node, const ArrayView* part, unsigned depth) {
    if (depth > limits::nesting)
        throw RelabelError(RelabelError::Reason::Shared, describe(node));
    if (part && (!node.is(Kind::Array) || node.dtype() == DType::Object))
        cannotWrite(node);
    if (!NodeAccess::record(node) || (!part && m_mapped.contains(node.id())))
        return;
    if (holdsLabels(node)) {
        for (const Node child : childrenOf(node))
            mapArrays(child, nullptr, depth + 1);
    } else if (node.is(Kind::Array)) {
        m_bytes.map(part ? *part : node.array(), bufferOf(node));
    }
    if (!part)
        m_mapped[node.id()] = node;
}

/// `routes` are sorted, and all lead through `node`, which is `depth` steps from the root.
Node Rewrite::along(Node node, std::span<const Route> routes, std::size_t depth) {
    if (routes.front().size() == depth)
        return everyLabel(node);
    const std::span<Node> old = childrenOf(node);
    std::vector<Node> children(old.begin(), old.end());
    const auto together = [=](const Route& one, const Route& other) {
        return one[depth] == other[depth];
    };
    for (const auto group : routes | std::views::chunk_by(together)) {
        const std::uint32_t position = group.front()[depth];
        children[position] = along(old[position], group, depth + 1);
    }
    return withChildren(node, children);
}

Node Rewrite::everyLabel(Node node) {
    if (!NodeAccess::record(node))
        return mappedNumber(node);
    if (!holdsLabels(node))
        return node.is(Kind::Array) ? mappedArray(node) : node;
    if (const auto known = m_mapped.find(node.id()); known != m_mapped.end())
        return known->second;
    std::vector<Node> children;
    for (const Node child : childrenOf(node))
        children.push_back(everyLabel(child));
    return m_mapped[node.id()] = withChildren(node, children);
}

Node Rewrite::mappedNumber(Node node) {
    const auto number = node.number();
    const auto value = number ? m_bytes.changed(node.integer(), *number) : std::nullopt;
    if (!value)
        return node;
    if (node.is(Kind::Bool))
        throw RelabelError(RelabelError::Reason::DoesNotFit, "bool");
    Node& made = m_numbers[{node.kind(), *value}];
    if (!made && node.is(Kind::Float)) {
        std::string spelling(1, static_cast<char>(Op::BinFloat));
        appendBinary(spelling, static_cast<double>(*value));
        std::reverse(spelling.begin() + 1, spelling.end());
        made = NodeAccess::leaf(Kind::Float, m_tree.copy(spelling).data());
    } else if (!made) {
        made = m_tree.integer(*value);
    }
    return made;
}

/// For a column or field, which the file does not spell out, gives the new form of its source.
Node Rewrite::mappedArray(Node node) {
    const auto bytes = m_bytes.copyOf(bufferOf(node));
    const Instance* instance = instanceOf(node);
    if (!bytes || (instance && instance->op == Op::Synthetic && !instance->source))
        return node;
    if (const auto known = m_mapped.find(node.id()); known != m_mapped.end())
        return known->second;
    Node made;
    if (isBytes(node))
        made = withBytes(node, *bytes);
    else if (instance->op == Op::BinPersId)
        made = withNewKey(*instance);
    else if (instance->op == Op::Synthetic)
        made = mappedArray(instance->source);
    else
        made = withSwaps(*instance, {{{instance->source, mappedArray(instance->source)}}});
    return m_mapped[node.id()] = made;
}

Node Rewrite::withBytes(Node node, std::string_view bytes) {
    const Instance* call = instanceOf(node);
    if (!call)
        return m_tree.counted(node.kind(), static_cast<Op>(spellingOf(node)[0]), bytes);
    const bool wraps = call->source.text().data() == call->text.data();
    const Node source = wraps ? withBytes(call->source, bytes) : m_tree.string(fromLatin1(bytes));
    return withSwaps(*call, {{{call->source, source}}});
}

// Tensors that are not labels keep the old storage, under the old key.
Node Rewrite::withNewKey(const Instance& storage) {
    const Node oldKey = storage.arguments.at(2);
    Node& key = m_keys[oldKey.text()];
    if (!key) {
        // PyTorch's keys are numbers, so this one is free unless the file is already such a copy.
        std::string text = std::string(oldKey.text()) + "_1";
        while (m_document.hasMember("data/" + text) ||
               m_document.contents().legacyKeys.contains(text))
            text += '1';
        key = m_tree.string(text);
    }
    return withSwaps(storage, {{{oldKey, key}}});
}

Node Rewrite::withChildren(Node node, const std::vector<Node>& children) {
    if (std::ranges::equal(children, childrenOf(node)))
        return node;
    for (const auto& [given, made] : m_variants[node.id()]) {
        if (given == children)
            return made;
    }
    const Instance* instance = instanceOf(node);
    const Node made = instance ? instanceWithChildren(*instance, children) : copyOf(node, children);
    m_variants[node.id()].emplace_back(children, made);
    return made;
}

Node Rewrite::instanceWithChildren(const Instance& instance, const std::vector<Node>& children) {
    const Node node = nodeOf(instance);
    const std::span<Node> old = childrenOf(node);
    const std::span<Node> held = childrenOf(instance.source);
    const bool inSource = held.data() == old.data() && held.size() == old.size();
    if (instance.op == Op::Synthetic || (node.is(Kind::Array) && !inSource))
        cannotWrite(node);

    std::vector<Swap> swaps;
    if (inSource)
        swaps.push_back({instance.source, withChildren(instance.source, children)});
    for (std::size_t i = 0; i < node.keys().size(); ++i) {
        const Node key = node.keys()[i];
        const Instance* child = instanceOf(old[i]);
        if (children[i] == old[i])
            continue;
        if (inSource) {
            // Classes such as EasyDict save each entry as an attribute too.
            const Node twin = instance.state.at(i);
            if (instance.entries && i < instance.state.keys().size() &&
                instance.state.keys()[i] == key &&
                (twin == old[i] || (twin.number() && twin.number() == old[i].number())))
                swaps.push_back({twin, children[i], key});
        } else if (child && child->op == Op::Synthetic) {
            swaps.push_back({child->source, children[i]});
        } else {
            swaps.push_back({old[i], children[i], key});
        }
    }
    return withSwaps(instance, swaps);
}

Node Rewrite::withSwaps(const Instance& instance, std::span<const Swap> swaps) {
    // pandas keeps a frame's values several objects down.
    const Node node = nodeOf(instance);
    const bool isPandas = node.is(Kind::Table) || node.array().origin == ArrayOrigin::Column;
    Instance& copy = copyOf(instance);
    bool changed = false;
    for (const auto part : parts) {
        copy.*part = swapped(instance.*part, swaps, isPandas ? 8 : 2);
        changed |= copy.*part != instance.*part;
    }
    if (!changed)
        cannotWrite(node);
    return nodeOf(copy);
}

Node Rewrite::swapped(Node node, std::span<const Swap> swaps, int depth) {
    if (const auto swap = std::ranges::find(swaps, node, &Swap::from); swap != swaps.end())
        return swap->to;
    if (depth == 0 || node.kind() < Kind::List || node.is(Kind::Array))
        return node;
    if (m_searched += node.size() + 1; m_searched > 64 * m_document.contents().bytes.size())
        throw RelabelError(RelabelError::Reason::Shared, describe(node));

    if (const Instance* instance = instanceOf(node)) {
        Instance changed = *instance;
        bool differs = false;
        for (const auto part : parts) {
            changed.*part = swapped(instance->*part, swaps, depth - 1);
            differs |= changed.*part != instance->*part;
        }
        return differs ? nodeOf(copyOf(*instance) = changed) : node;
    }
    std::vector<Node> values(node.values().begin(), node.values().end());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto swap = std::ranges::find_if(swaps, [&](const Swap& candidate) {
            return candidate.from == values[i] &&
                   (!candidate.key || (node.is(Kind::Dict) && node.keys()[i] == candidate.key));
        });
        if (swap != swaps.end())
            values[i] = swap->to;
        else if (!std::ranges::contains(swaps, values[i], &Swap::from))
            values[i] = swapped(values[i], swaps, depth - 1);
    }
    return std::ranges::equal(values, node.values()) ? node : copyOf(node, values);
}

Node Rewrite::copyOf(Node node, std::span<const Node> values) {
    Record& copy = *m_tree.arena.make<Record>() = *NodeAccess::record(node);
    copy.values = m_tree.arena.allocate<Node>(values.size());
    std::ranges::copy(values, copy.values);
    m_originals[nodeOf(copy).id()] = node;
    return nodeOf(copy);
}

Instance& Rewrite::copyOf(const Instance& instance) {
    Instance& copy = m_tree.instance(instance.op) = instance;
    m_originals[nodeOf(copy).id()] = nodeOf(instance);
    return copy;
}

} // namespace triage::formats
