#pragma once

#include "core/system/job.h"
#include "core/system/source.h"

#include <functional>
#include <string_view>

namespace triage::formats {

/// "gzip", "bzip2", "xz", "lzma", "lz4", "zstd" or "zlib", going by the first bytes; else empty.
std::string_view compressionOf(std::string_view bytes);

enum class StreamEnd { Complete, Stopped, Damaged };

/// Hands `take` the decompressed bytes, a block at a time, for as long as it returns true. A
/// stream that is cut short is `Damaged`, after what could be read. `fraction` is how much of the
/// input has been used.
StreamEnd decompress(std::string_view bytes,
                     const std::function<bool(std::string_view block, double fraction)>& take);

struct Decompressed {
    Source source;
    bool whole = true; ///< False for a stream that is cut short or past the limit.
};

/// A text that may be compressed, under the same name.
Decompressed decompressed(const Source& source, const Job& job);

} // namespace triage::formats
