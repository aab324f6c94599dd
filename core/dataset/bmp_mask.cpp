#include "core/dataset/mask_image.h"
#include "core/formats/cursor.h"

namespace triage::dataset {

// Uncompressed, as Pillow, OpenCV and MATLAB write it.
MaskImage readBmp(std::string_view bytes) {
    using formats::load;
    constexpr std::size_t headerSize = 54;
    constexpr std::uint32_t channelMasks = 3;
    formats::Cursor input(bytes, "image");
    const char* header = input.take(headerSize).data();
    const std::int64_t width = load<std::int32_t>(header + 18);
    const std::int64_t height = std::abs(std::int64_t{load<std::int32_t>(header + 22)});
    const int bits = load<std::uint16_t>(header + 28);
    const auto compression = load<std::uint32_t>(header + 30);
    const bool packed = bits == 1 || bits == 4;
    if (width <= 0 || (!packed && bits != 8 && bits != 24 && bits != 32) ||
        (compression != 0 && compression != channelMasks))
        return {};
    if (width * height > MaskImage::mostPixels)
        return {MaskImage::Status::TooLarge};

    input.take(load<std::uint32_t>(header + 10) - headerSize);
    std::string pixels;
    for (std::int64_t line = 0; line < height; ++line) {
        const std::string_view row = input.take((width * bits + 31) / 32 * 4);
        if (!packed)
            pixels += row.substr(0, width * bits / 8);
        for (std::int64_t bit = 0; packed && bit < width * bits; bit += bits)
            pixels += static_cast<char>(row[bit / 8] >> (8 - bits - bit % 8) & ((1 << bits) - 1));
    }
    return MaskImage::of(std::move(pixels), "uint8", packed ? 1 : bits / 8);
}

} // namespace triage::dataset
