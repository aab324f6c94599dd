#include "core/formats/open.h"

#include "core/formats/compression.h"
#include "core/formats/read_limits.h"
#include "core/formats/readers.h"

namespace triage::formats {

namespace {

/// Of a zip archive, only that it is one.
std::optional<Format> formatOf(std::string_view bytes) {
    if (isZip(bytes))
        return Format::TorchZip;
    if (isNpy(bytes))
        return Format::Npy;
    if (isMatlab(bytes))
        return Format::Matlab;
    if (isSafetensors(bytes)) // Its length may look like the start of a pickle.
        return Format::Safetensors;
    if (isLegacy(bytes))
        return Format::TorchLegacy;
    if (isTorchTar(bytes))
        return Format::TorchTar;
    return isPickle(bytes) ? std::optional(Format::Pickle) : std::nullopt;
}

/// Passes over the "ZF" and hexadecimal length with which joblib 0.9 starts a zlib stream.
std::string_view compressedPart(std::string_view bytes) {
    if (bytes.starts_with("ZF0x"))
        bytes.remove_prefix(std::min(bytes.find('x', 4), bytes.size()));
    return bytes;
}

/// The first bytes, or nothing if even those are damaged.
std::optional<std::string> peek(std::string_view compressed) {
    std::string start;
    const StreamEnd end = decompress(compressed, [&](std::string_view block, double) {
        start += block;
        return start.size() < 4096;
    });
    return end == StreamEnd::Damaged && start.empty() ? std::nullopt : std::optional(start);
}

void decompressAll(Contents& contents, const Job& job) {
    const std::size_t most = limits::decompressed();
    std::size_t size = 0;
    std::size_t capacity = 0;
    const StreamEnd end = decompress(contents.bytes, [&](std::string_view block, double fraction) {
        job.progress(fraction);
        if (size + block.size() > most)
            pastLimit("decompressed", most);
        if (size + block.size() > capacity) {
            capacity = std::min(2 * (size + block.size()), most);
            // Unlike a vector, `realloc` moves large blocks without copying them.
            void* larger = std::realloc(contents.decompressed.get(), capacity);
            if (!larger)
                throw std::bad_alloc();
            std::ignore = contents.decompressed.release();
            contents.decompressed.reset(static_cast<char*>(larger));
        }
        size += block.copy(contents.decompressed.get() + size, block.size());
        return true;
    });
    if (end == StreamEnd::Damaged)
        contents.tree.report({Problem::Cause::Truncated, "compressed"});
    contents.bytes = {contents.decompressed.get(), size};
}

void read(Contents& contents, const Job& job) {
    if (!contents.compression.empty())
        decompressAll(contents, job);
    contents.tree.arena.allowFor(contents.bytes.size());
    const Reading reading{contents.tree, job};
    switch (contents.format) {
    case Format::TorchZip:
        return readZip(contents, reading);
    case Format::TorchTar:
        return readTorchTar(contents, reading);
    case Format::TorchLegacy: {
        const Legacy legacy = readLegacy(contents.bytes, reading);
        contents.root = legacy.root;
        contents.protocol = legacy.protocol;
        contents.legacyHeader = legacy.header;
        contents.legacyKeys = legacy.keys;
        return;
    }
    case Format::Npy:
        contents.root = readNpy(contents.bytes, reading);
        return;
    case Format::Matlab:
        contents.root = readMatlab(contents.bytes, reading);
        return;
    case Format::Safetensors:
        contents.root = readSafetensors(contents.bytes, reading);
        return;
    default:
        return readPickles(contents, reading);
    }
}

/// Sets the format, without reading far. Returns false for what is none of our business.
bool identify(Contents& contents) {
    const std::string& name = contents.source.name();
    std::string_view start = contents.bytes = contents.source.bytes();
    std::optional<Format> format = formatOf(start);
    const std::string_view compressed = compressedPart(start);
    const auto peeked =
        format || compressionOf(compressed).empty() ? std::nullopt : peek(compressed);
    if (peeked) {
        contents.compression = compressionOf(compressed);
        contents.bytes = compressed;
        format = formatOf(*peeked);
        if (!format && !isTar(*peeked))
            return false;
        start = *peeked;
    }
    contents.format = format.value_or(Format::Foreign);
    if (format)
        return true;
    const std::optional<Foreign> foreign = recogniseForeign(start, name);
    contents.foreign = foreign.value_or(Foreign());
    return foreign.has_value();
}

} // namespace

std::shared_ptr<const Document> open(const Source& source, const Job& job) {
    return skim(source, job, nullptr);
}

std::shared_ptr<const Document> skim(const Source& source, const Job& job,
                                     NamesSamples namesSamples) {
    auto contents = std::make_unique<Contents>();
    contents->source = source;
    contents->namesSamples = namesSamples;
    if (source.isFolder() || !identify(*contents))
        return nullptr;
    try {
        if (contents->format != Format::Foreign)
            read(*contents, job);
        contents->shape = measureGraph(contents->root, contents->tree);
    } catch (Problem& problem) {
        contents->tree.report(std::move(problem));
    } catch (const std::bad_alloc&) {
        contents->tree.report({Problem::Cause::Limit, "memory"});
    }
    return std::make_shared<const Document>(std::move(contents));
}

} // namespace triage::formats
