#include "core/formats/patch.h"

#include "core/formats/contents.h"

namespace triage::formats {

namespace {

struct Patch {
    const char* at;
    std::int32_t value;
    std::uint32_t width;
};

/// Whether a change within this container shows nowhere else.
bool isHeldOnce(Node node) {
    const Record* record = NodeAccess::record(node);
    if (!record || record->isRecalled || node.is(Kind::Set))
        return false;
    const Instance* instance = instanceOf(node);
    if (!instance)
        return true;
    // Classes such as EasyDict save each entry as an attribute too.
    return !(instance->entries && instance->state) && !instanceOf(instance->source) &&
           isHeldOnce(instance->source);
}

bool addNumberPatch(Node label, const LabelMapping& mapping, std::vector<Patch>& patches) {
    const char* opcode = NodeAccess::opcode(label);
    const auto op = static_cast<Op>(*opcode);
    const std::uint32_t width = op == Op::BinInt1 ? 1 : op == Op::BinInt2 ? 2 : 4;
    if (width == 4 && op != Op::BinInt)
        return false;
    const std::int64_t value = mapping(*label.integer());
    patches.push_back({opcode + 1, static_cast<std::int32_t>(value), width});
    return width == 4 ? value == patches.back().value : value >> (8 * width) == 0;
}

bool addPatches(Node labels, const LabelMapping& mapping, std::vector<Patch>& patches) {
    if (labels.is(Kind::Int))
        return addNumberPatch(labels, mapping, patches);
    if (!labels.is(Kind::List) && !labels.is(Kind::Tuple))
        return labels.is(Kind::None);
    return isHeldOnce(labels) && std::ranges::all_of(labels.values(), [&](Node item) {
               return addPatches(item, mapping, patches);
           });
}

/// Missing if something on the way is shared.
Node soleValueAt(Node node, const LabelPlace& place) {
    for (const std::uint32_t position : place.route) {
        const std::span<Node> children = childrenOf(node);
        node = isHeldOnce(node) && position < children.size() ? children[position] : Node();
    }
    return node;
}

} // namespace

bool writePatched(const Document& document, const LabelPlaces& places, const LabelMapping& mapping,
                  const std::function<void(std::string_view)>& write) {
    const Contents& contents = document.contents();
    if (contents.format != Format::Pickle || contents.tree.sharesNumbers)
        return false;
    std::vector<Patch> patches;
    bool possible = true;
    places([&](const LabelPlace& place) {
        possible = possible && addPatches(soleValueAt(contents.root, place), mapping, patches);
    });
    if (!possible)
        return false;
    if (!std::ranges::is_sorted(patches, {}, &Patch::at))
        std::ranges::sort(patches, {}, &Patch::at);

    constexpr std::size_t pieceSize = 1 << 18;
    std::string piece;
    auto patch = patches.begin();
    for (std::string_view rest = contents.bytes; !rest.empty(); rest.remove_prefix(piece.size())) {
        piece = rest.substr(0, pieceSize);
        for (; patch != patches.end() && patch->at < rest.data() + piece.size(); ++patch) {
            const std::size_t offset = patch->at - rest.data();
            piece.resize(std::max(piece.size(), offset + patch->width));
            std::memcpy(piece.data() + offset, &patch->value, patch->width);
        }
        write(piece);
    }
    return true;
}

} // namespace triage::formats
