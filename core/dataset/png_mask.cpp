#include "core/dataset/mask_image.h"

#include <png.h>

#include <bit>
#include <cstring>
#include <string>

namespace triage::dataset {
namespace {

void readBytes(png_structp png, png_bytep into, png_size_t size) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (size > rest.size())
        png_error(png, "cut short");
    std::memcpy(into, rest.data(), size);
    rest.remove_prefix(size);
}

void keepStoredValues(png_structp png, png_infop info) {
    const int depth = png_get_bit_depth(png, info);
    const bool grey = png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY;
    if (grey && (depth == 2 || depth == 4))
        png_set_expand_gray_1_2_4_to_8(png);
    png_set_packing(png);
    if (!grey)
        png_set_strip_16(png);
    else if (std::endian::native == std::endian::little)
        png_set_swap(png);
}

/// libpng leaves by `longjmp`, so nothing here has a destructor.
MaskImage::Status decode(png_structp png, png_infop info, std::string& pixels) {
    if (setjmp(png_jmpbuf(png)))
        return MaskImage::Status::Damaged;
    png_read_info(png, info);
    const std::int64_t height = png_get_image_height(png, info);
    if (height * png_get_image_width(png, info) > MaskImage::mostPixels)
        return MaskImage::Status::TooLarge;
    keepStoredValues(png, info);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const auto rowBytes = png_get_rowbytes(png, info);
    pixels.resize(rowBytes * height);
    for (std::int64_t row = 0; row < height * passes; ++row)
        png_read_row(png, reinterpret_cast<png_bytep>(&pixels[row % height * rowBytes]), nullptr);
    return MaskImage::Status::Read;
}

} // namespace

MaskImage readPng(std::string_view bytes) {
    const auto fail = [](png_structp reader, png_const_charp) { png_longjmp(reader, 1); };
    const auto keepQuiet = [](png_structp, png_const_charp) {};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, keepQuiet);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &bytes, readBytes);
    std::string pixels;
    const auto status = info ? decode(png, info, pixels) : MaskImage::Status::Damaged;
    const int channels = png_get_channels(png, info);
    const bool deep = png_get_bit_depth(png, info) == 16;
    png_destroy_read_struct(&png, &info, nullptr);
    if (status != MaskImage::Status::Read)
        return {status};
    return MaskImage::of(std::move(pixels), deep ? "uint16" : "uint8", channels);
}

} // namespace triage::dataset
