// MAT-files of versions 5 to 7: tagged elements, of which each at the top is one variable.

#include "core/formats/compression.h"
#include "core/formats/escapes.h"
#include "core/formats/layout.h"
#include "core/formats/read_limits.h"
#include "core/formats/readers.h"

namespace triage::formats {

namespace {

constexpr std::size_t matHeaderSize = 128;

struct Element {
    enum Type : std::uint32_t { UInt16 = 4, Matrix = 14, Compressed = 15, Utf16 = 17 };
    std::uint32_t type = 0;
    std::string_view bytes;
};

Element takeElement(Cursor& input) {
    constexpr std::size_t alignment = 8;
    const auto tag = input.read<std::uint32_t>();
    // Up to four bytes are kept in the tag itself.
    if (const std::uint32_t size = tag >> 16)
        return {tag & 0xffff, input.take(4).substr(0, size)};
    const Element element{tag, input.take(input.read<std::uint32_t>())};
    if (tag != Element::Compressed)
        input.take(std::min(-element.bytes.size() % alignment, input.left()));
    return element;
}

std::vector<std::int64_t> dimensionsIn(std::string_view bytes) {
    std::vector<std::int64_t> shape;
    for (Cursor input(bytes, "array"); input.left() > 0;)
        shape.push_back(input.read<std::int32_t>());
    return shape;
}

/// With the type that they are stored in, as `scipy.io.loadmat` gives them.
Node readMatNumbers(Element values, std::vector<std::int64_t> shape, Tree& tree) {
    constexpr std::string_view types[] = {"",      "int8",   "uint8",   "int16", "uint16",
                                          "int32", "uint32", "float32", "",      "float64",
                                          "",      "",       "int64",   "uint64"};
    auto view = typeNamed(values.type < std::size(types) ? types[values.type] : "");
    if (!view)
        corrupt("array");
    view->origin = ArrayOrigin::NumPy;
    if (shape == std::vector<std::int64_t>{1, 1})
        shape.clear();
    layOut(*view, std::move(shape), true);
    attach(*view, values.bytes);
    return tree.array(std::move(*view));
}

Node readMatText(Element characters, Tree& tree) {
    if (characters.type != Element::UInt16 && characters.type != Element::Utf16)
        return tree.string(characters.bytes);
    std::string text;
    for (Cursor input(characters.bytes, "array"); input.left() > 0;)
        appendUtf8(text, input.read<std::uint16_t>());
    return tree.string(text);
}

struct Variable {
    std::string_view name;
    Node value = Tree::none();
};

Variable readMatrix(Element matrix, Tree& tree, unsigned depth);

/// One struct is a dict, and an array of them a list of dicts.
Node readStructs(Cursor& input, Tree& tree, unsigned depth) {
    const auto nameSize = Cursor(takeElement(input).bytes, "array").read<std::uint32_t>();
    std::vector<Node> pairs;
    for (Cursor names(takeElement(input).bytes, "array"); nameSize > 0 && names.left() > 0;) {
        const std::string_view name = names.take(nameSize);
        pairs.insert(pairs.end(), {tree.string(name.substr(0, name.find('\0'))), Node()});
    }
    std::vector<Node> structs;
    while (!pairs.empty() && input.left() > 0) {
        for (std::size_t value = 1; value < pairs.size(); value += 2)
            pairs[value] = readMatrix(takeElement(input), tree, depth + 1).value;
        structs.push_back(tree.dict(pairs));
    }
    return structs.size() == 1 ? structs.front() : tree.sequence(Kind::List, structs);
}

/// What cannot be labels is None: sparse and complex matrices, functions and objects.
Variable readMatrix(Element matrix, Tree& tree, unsigned depth) {
    enum Class { Cells = 1, Structs, Text = 4, FirstNumeric = 6, LastNumeric = 15, Opaque = 17 };
    constexpr std::uint32_t complex = 0x800;
    if (depth > limits::nesting)
        pastLimit("nesting", limits::nesting);
    if (matrix.type != Element::Matrix)
        corrupt("array");
    if (matrix.bytes.empty())
        return {};
    Cursor input(matrix.bytes, "array");
    const auto flags = Cursor(takeElement(input).bytes, "array").read<std::uint32_t>();
    const std::uint32_t kind = flags & 0xff;
    if (kind == Opaque)
        return {takeElement(input).bytes};
    auto shape = dimensionsIn(takeElement(input).bytes);
    Variable variable{takeElement(input).bytes};
    if (kind == Cells) {
        std::vector<Node> cells;
        while (input.left() > 0)
            cells.push_back(readMatrix(takeElement(input), tree, depth + 1).value);
        variable.value = tree.sequence(Kind::List, cells);
    } else if (kind == Structs) {
        variable.value = readStructs(input, tree, depth);
    } else if (kind == Text && shape.size() == 2 && shape.front() == 1) {
        variable.value = readMatText(takeElement(input), tree);
    } else if (kind >= FirstNumeric && kind <= LastNumeric && !(flags & complex)) {
        variable.value = readMatNumbers(takeElement(input), std::move(shape), tree);
    }
    return variable;
}

/// The stream holds one element, whose tag tells how much room it needs.
Element inflated(std::string_view stream, const Reading& reading) {
    constexpr std::uint64_t highestRatio = 1032;
    Arena& arena = reading.tree.arena;
    std::span<char> room;
    std::size_t size = 0;
    const StreamEnd end = decompress(stream, [&](std::string_view block, double fraction) {
        reading.job.progress(fraction);
        if (room.empty()) {
            const auto whole =
                std::min((Cursor(block, "compressed").read<std::uint64_t>() >> 32) + 8,
                         stream.size() * highestRatio);
            arena.allowFor(whole);
            room = {arena.allocate<char>(whole), whole};
        }
        size += block.copy(room.data() + size, room.size() - size);
        return true;
    });
    if (end != StreamEnd::Complete)
        throw Problem{Problem::Cause::Truncated, "compressed"};
    Cursor input({room.data(), size}, "array");
    return takeElement(input);
}

} // namespace

bool isMatlab(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("MATLAB 5.0") && bytes.substr(0, matHeaderSize).ends_with("\0\1IM"sv);
}

Node readMatlab(std::string_view bytes, const Reading& reading) {
    Cursor input(bytes, "storage");
    input.take(matHeaderSize);
    std::vector<Node> pairs;
    try {
        while (input.left() > 0) {
            Element element = takeElement(input);
            if (element.type == Element::Compressed)
                element = inflated(element.bytes, reading);
            // What has no name is MATLAB's own store for objects.
            if (const auto [name, value] = readMatrix(element, reading.tree, 0); !name.empty())
                pairs.insert(pairs.end(), {reading.tree.string(name), value});
        }
    } catch (Problem& problem) {
        if (pairs.empty())
            throw;
        reading.tree.report(std::move(problem));
    }
    return reading.tree.dict(pairs);
}

} // namespace triage::formats
