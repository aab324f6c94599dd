#include "core/dataset/mask_image.h"
#include "core/formats/layout.h"

#include <tiffio.h>

#include <format>

namespace triage::dataset {
namespace {

template <typename Number>
Number tagOf(TIFF* tiff, ttag_t tag) {
    Number value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/// One page, which is cut into tiles or into strips of rows.
struct TiffPage {
    explicit TiffPage(TIFF* file) : tiff(file) {}

    TIFF* tiff;
    std::uint64_t width = tagOf<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
    std::uint64_t height = tagOf<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
    int bits = tagOf<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
    int channels = tagOf<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL);

    std::string type() const {
        const int format = tagOf<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT);
        return std::format("{}{}",
                           format == SAMPLEFORMAT_IEEEFP ? "float"
                           : format == SAMPLEFORMAT_INT  ? "int"
                                                         : "uint",
                           bits == 1 ? 8 : bits);
    }

    bool isReadable() const {
        return formats::typeNamed(type()) && channels >= 1 && channels <= (bits == 1 ? 1 : 4) &&
               (channels == 1 ||
                tagOf<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG);
    }

    void appendRow(const char* row, std::uint64_t count, std::string& pixels) const {
        if (bits > 1)
            pixels.append(row, count * channels * bits / 8);
        for (std::uint64_t bit = 0; bits == 1 && bit < count; ++bit)
            pixels += static_cast<char>(row[bit / 8] >> (7 - bit % 8) & 1);
    }

    bool appendTo(std::string& pixels) const {
        const bool tiled = TIFFIsTiled(tiff);
        const std::uint64_t across = tiled ? tagOf<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : width;
        const std::uint64_t down = tiled ? tagOf<std::uint32_t>(tiff, TIFFTAG_TILELENGTH) : 1;
        const std::uint64_t rowSize = (across * channels * bits + 7) / 8;
        if (across * down == 0 || across * down > MaskImage::mostPixels ||
            rowSize * down != (tiled ? TIFFTileSize64(tiff) : TIFFScanlineSize64(tiff)))
            return false;
        std::string piece(rowSize * down, '\0');
        for (std::uint64_t top = 0; top < height; top += down) {
            for (std::uint64_t left = 0; left < width; left += across) {
                if ((tiled ? TIFFReadTile(tiff, piece.data(), left, top, 0, 0)
                           : TIFFReadScanline(tiff, piece.data(), top, 0)) < 0)
                    return false;
                for (std::uint64_t row = 0; row < std::min(down, height - top); ++row)
                    appendRow(&piece[row * rowSize], std::min(across, width - left), pixels);
            }
        }
        return true;
    }
};

} // namespace

MaskImage readTiff(const std::string& file) {
    [[maybe_unused]] static const auto quiet =
        std::pair(TIFFSetErrorHandler(nullptr), TIFFSetWarningHandler(nullptr));
    const std::unique_ptr<TIFF, void (*)(TIFF*)> owner(TIFFOpen(file.c_str(), "rm"), TIFFClose);
    if (!owner)
        return {};
    const TiffPage first(owner.get());
    const std::string type = first.type();
    std::string pixels;
    std::uint64_t count = 0;
    // The pages of a stack are alike. Others are previews.
    do {
        const TiffPage page(owner.get());
        if (page.width != first.width || page.type() != type || page.channels != first.channels)
            continue;
        count += page.width * page.height;
        if (count > MaskImage::mostPixels)
            return {MaskImage::Status::TooLarge};
        if (!page.isReadable() || !page.appendTo(pixels))
            return {};
    } while (TIFFReadDirectory(owner.get()));
    return MaskImage::of(std::move(pixels), type, first.channels);
}

} // namespace triage::dataset
