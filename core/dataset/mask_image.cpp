#include "core/dataset/mask_image.h"

#include "core/dataset/array_scan.h"
#include "core/dataset/folder.h"
#include "core/formats/compression.h"
#include "core/formats/cursor.h"
#include "core/formats/document.h"
#include "core/formats/layout.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace triage::dataset {
namespace {

using formats::load;

void findColours(MaskImage& mask, std::string_view pixels, std::size_t channels) {
    constexpr std::size_t coloursCounted = 300;
    const std::size_t size = mask.values.itemSize;
    std::set<std::string_view> colours;
    std::string_view last;
    for (std::size_t at = 0; at < pixels.size() && colours.size() < coloursCounted;
         at += channels * size) {
        const auto colour = pixels.substr(at, 3 * size);
        if (std::exchange(last, colour) != colour && !colour.starts_with(colour.substr(size)))
            colours.insert(colour);
    }
    mask.colours = std::ssize(colours);
    mask.coloured = !colours.empty();
}

MaskImage readNumPyMask(const Source& source) {
    const auto document = formats::open(source, {});
    if (!document || document->status() != ReadStatus::Complete ||
        !formats::isNumeric(document->root().dtype()))
        return {};
    return {MaskImage::Status::Read, document->root().array(), document};
}

/// NIfTI-1, little-endian. Values that the header scales are not labels as they stand.
MaskImage readNifti(const Source& file) {
    constexpr std::size_t headerSize = 348;
    constexpr std::pair<int, std::string_view> types[] = {
        {2, "uint8"},  {4, "int16"},    {8, "int32"},    {16, "float32"}, {64, "float64"},
        {256, "int8"}, {512, "uint16"}, {768, "uint32"}, {1024, "int64"}, {1280, "uint64"}};
    const auto [source, whole] = formats::decompressed(file, {});
    const std::string_view bytes = source.bytes();
    if (!whole || bytes.size() < headerSize || load<std::uint32_t>(bytes.data()) != headerSize)
        return {};
    const auto type = std::ranges::find(types, load<std::int16_t>(&bytes[70]),
                                        [](auto row) { return row.first; });
    const auto offset = load<float>(&bytes[108]);
    const auto slope = load<float>(&bytes[112]);
    const bool scaled =
        std::isnormal(slope) && (slope != 1 || std::isnormal(load<float>(&bytes[116])));
    if (type == std::end(types) || scaled || !(offset >= headerSize && offset < 1e9F))
        return {};
    std::vector<std::int64_t> shape(std::min<int>(load<std::uint16_t>(&bytes[40]), 7));
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        shape[axis] = load<std::int16_t>(&bytes[42 + 2 * axis]);
    MaskImage mask{MaskImage::Status::Read, *formats::typeNamed(type->second),
                   std::make_shared<Source>(source)};
    formats::layOut(mask.values, std::move(shape));
    formats::attach(mask.values, bytes, static_cast<std::int64_t>(offset));
    return mask;
}

} // namespace

MaskImage MaskImage::of(std::string pixels, std::string_view type, int channels) {
    const auto owner = std::make_shared<const std::string>(std::move(pixels));
    MaskImage mask{Status::Read, *formats::typeNamed(type), owner, channels > 1};
    formats::layOut(mask.values, {std::ssize(*owner) / mask.values.itemSize / channels},
                    std::vector<std::int64_t>{channels});
    formats::attach(mask.values, *owner);
    if (channels >= 3)
        findColours(mask, *owner, channels);
    return mask;
}

void MaskImage::addTo(Tally& tally, RecordId record) const {
    addArray(tally, values, values.size(), record, 0);
}

bool isMaskFormat(const std::string& file) {
    return hasAnyExtension(file, {".png", ".bmp", ".tif", ".tiff", ".npy", ".nii", ".nii.gz"});
}

MaskImage readMaskFile(const std::string& file) try {
    const Source source = Source::open(file);
    const std::string_view bytes = source.bytes();
    if (bytes.starts_with("\x89PNG"))
        return readPng(bytes);
    if (bytes.starts_with("BM"))
        return readBmp(bytes);
    if (bytes.starts_with("II") || bytes.starts_with("MM"))
        return readTiff(file);
    return bytes.starts_with("\x93NUMPY") ? readNumPyMask(source) : readNifti(source);
} catch (const OpenError&) {
    return {};
} catch (const formats::Problem&) {
    return {};
}

} // namespace triage::dataset
