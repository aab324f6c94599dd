#include "core/formats/patch.h"

#include "core/formats/contents.h"
#include "core/formats/label_bytes.h"

#include <bit>

namespace triage::formats {

namespace {

struct Patch {
    const char* at;
    std::int64_t value;
    std::size_t width;
};

/// The bytes of an integer, little-endian.
struct Spelling {
    const char* at;
    DType type;
    std::size_t width;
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

std::optional<Spelling> soleSpellingOf(Node number) {
    if (const Instance* scalar = instanceOf(number)) {
        const ArrayView& value = number.array();
        const bool plain = value.origin == ArrayOrigin::NumPyScalar && isInteger(value.dtype) &&
                           !value.bigEndian && !scalar->isRecalled &&
                           isHeldOnce(scalar->arguments) && !instanceOf(scalar->source) &&
                           scalar->source.is(Kind::Bytes) &&
                           std::ssize(value.storage) == value.itemSize;
        return plain ? std::optional(Spelling{value.data, value.dtype, value.storage.size()})
                     : std::nullopt;
    }
    const char* opcode = NodeAccess::opcode(number);
    switch (static_cast<Op>(*opcode)) {
    case Op::BinInt1:
        return Spelling{opcode + 1, DType::UInt8, 1};
    case Op::BinInt2:
        return Spelling{opcode + 1, DType::UInt16, 2};
    case Op::BinInt:
        return Spelling{opcode + 1, DType::Int32, 4};
    default:
        return std::nullopt;
    }
}

bool addFloatPatch(Node label, const LabelMapping& mapping, std::vector<Patch>& patches) {
    const char* opcode = NodeAccess::opcode(label);
    if (static_cast<Op>(*opcode) != Op::BinFloat)
        return false;
    if (const auto value = LabelBytes(mapping).changed(std::nullopt, *label.number())) {
        const auto bits = std::bit_cast<std::int64_t>(static_cast<double>(*value));
        patches.push_back({opcode + 1, std::byteswap(bits), sizeof bits});
    }
    return true;
}

bool addPatches(Node labels, const LabelMapping& mapping, std::vector<Patch>& patches) {
    if (const auto label = labels.integer()) {
        const auto spelling = soleSpellingOf(labels);
        if (!spelling)
            return false;
        const std::int64_t value = mapping(*label);
        patches.push_back({spelling->at, value, spelling->width});
        return integerAt(reinterpret_cast<const char*>(&value), spelling->type, false) == value;
    }
    if (labels.is(Kind::Float))
        return addFloatPatch(labels, mapping, patches);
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
