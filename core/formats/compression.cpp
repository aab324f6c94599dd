#include "core/formats/compression.h"

#include "core/system/spool.h"

#include <archive.h>
#include <isa-l/igzip_lib.h>
#include <memory>
#include <vector>

namespace triage::formats {

namespace {

using namespace std::string_view_literals;
using Take = std::function<bool(std::string_view, double)>;

struct Method {
    std::string_view name;
    std::string_view magic;
    int (*enable)(archive*); ///< Null for what ISA-L reads: libarchive checks no gzip CRC.
};

const Method methods[] = {
    {"gzip", "\x1f\x8b\x08", nullptr},
    {"bzip2", "BZh", archive_read_support_filter_bzip2},
    {"xz", "\xfd\x37zXZ\0"sv, archive_read_support_filter_xz},
    {"lzma", "\x5d\0\0"sv, archive_read_support_filter_lzma},
    {"lz4", "\x04\x22\x4d\x18", archive_read_support_filter_lz4},
    {"zstd", "\x28\xb5\x2f\xfd", archive_read_support_filter_zstd},
    {"zlib", "\x78\x01", nullptr},
    {"zlib", "\x78\x5e", nullptr},
    {"zlib", "\x78\x9c", nullptr},
    {"zlib", "\x78\xda", nullptr},
};

const Method* methodOf(std::string_view bytes) {
    for (const Method& method : methods) {
        if (bytes.starts_with(method.magic))
            return &method;
    }
    return nullptr;
}

StreamEnd withIsal(std::string_view bytes, const Take& take) {
    const auto state = std::make_unique<inflate_state>();
    const auto startStream = [&] {
        isal_inflate_init(state.get());
        state->crc_flag = compressionOf(bytes) == "gzip" ? ISAL_GZIP : ISAL_ZLIB;
    };
    startStream();
    std::vector<char> block(256 << 10);
    for (std::string_view rest = bytes;;) {
        const std::string_view input = rest.substr(0, 1 << 30);
        state->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(input.data()));
        state->avail_in = input.size();
        state->next_out = reinterpret_cast<std::uint8_t*>(block.data());
        state->avail_out = block.size();
        const int result = isal_inflate(state.get());
        rest.remove_prefix(input.size() - state->avail_in);
        const std::string_view output(block.data(), block.size() - state->avail_out);
        if (!output.empty() && !take(output, 1 - static_cast<double>(rest.size()) / bytes.size()))
            return StreamEnd::Stopped;
        const bool ended = state->block_state == ISAL_BLOCK_FINISH;
        const bool stuck = output.empty() && state->avail_in == input.size();
        if (result != ISAL_DECOMP_OK || (!ended && stuck))
            return StreamEnd::Damaged;
        // Appending to a gzip file adds another stream.
        if (ended && compressionOf(rest) != "gzip")
            return StreamEnd::Complete;
        if (ended)
            startStream();
    }
}

StreamEnd withLibarchive(std::string_view bytes, const Method& method, const Take& take) {
    const std::unique_ptr<archive, int (*)(archive*)> owner(archive_read_new(), archive_read_free);
    archive* reader = owner.get();
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    // Any other answer to `enable` means that libarchive would start a program to do the work.
    if (method.enable(reader) != ARCHIVE_OK ||
        archive_read_open_memory(reader, bytes.data(), bytes.size()) != ARCHIVE_OK ||
        archive_filter_code(reader, 0) == ARCHIVE_FILTER_NONE)
        return StreamEnd::Damaged;
    archive_entry* entry = nullptr;
    int result = archive_read_next_header(reader, &entry);
    while (result == ARCHIVE_OK) {
        const void* block = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        result = archive_read_data_block(reader, &block, &size, &offset);
        const double fraction =
            static_cast<double>(archive_filter_bytes(reader, -1)) / bytes.size();
        if (result == ARCHIVE_OK && !take({static_cast<const char*>(block), size}, fraction))
            return StreamEnd::Stopped;
    }
    return result == ARCHIVE_EOF ? StreamEnd::Complete : StreamEnd::Damaged;
}

} // namespace

std::string_view compressionOf(std::string_view bytes) {
    const Method* method = methodOf(bytes);
    return method ? method->name : std::string_view();
}

StreamEnd decompress(std::string_view bytes, const Take& take) {
    const Method* method = methodOf(bytes);
    if (!method)
        return StreamEnd::Damaged;
    return method->enable ? withLibarchive(bytes, *method, take) : withIsal(bytes, take);
}

Decompressed decompressed(const Source& source, const Job& job) {
    if (compressionOf(source.bytes()).empty())
        return {source};
    Spool spool;
    const auto end = decompress(source.bytes(), [&](std::string_view block, double fraction) {
        job.progress(fraction);
        return spool.append(block);
    });
    const Decompressed text{spool.finish().renamed(source.name()), end == StreamEnd::Complete};
    // A plain text can begin with the two bytes that mark a zlib stream.
    const bool begun = !text.source.bytes().empty() && compressionOf(source.bytes()) != "zlib";
    return text.whole || begun ? text : Decompressed{source};
}

} // namespace triage::formats
