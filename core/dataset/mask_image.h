#pragma once

#include "core/dataset/tally.h"
#include "core/formats/array.h"

#include <memory>

namespace triage::dataset {

/// A mask's values as Pillow, NumPy or NiBabel give them to a loader, such as palette indices or
/// grey values, in no particular order. Of an image with several channels, only the first is kept.
struct MaskImage {
    static constexpr std::int64_t mostPixels = 1 << 28;
    enum class Status { Read, Damaged, TooLarge };

    Status status = Status::Damaged;
    formats::ArrayView values;
    std::shared_ptr<const void> owner; ///< Of the values.
    bool severalChannels = false;
    bool coloured = false;    ///< Red, green and blue differ somewhere.
    std::int64_t colours = 0; ///< Of a coloured image, counted up to a few hundred.

    /// Takes decoded pixels, whose channels lie together. `type` is NumPy's name for a channel.
    static MaskImage of(std::string pixels, std::string_view type, int channels);
    void addTo(Tally& tally, RecordId record) const;
};

/// By its name: PNG, BMP, TIFF, NumPy or NIfTI.
bool isMaskFormat(const std::string& file);
MaskImage readMaskFile(const std::string& file);

MaskImage readPng(std::string_view bytes);
MaskImage readBmp(std::string_view bytes);
MaskImage readTiff(const std::string& file);

} // namespace triage::dataset
