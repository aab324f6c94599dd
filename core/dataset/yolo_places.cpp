#include "core/dataset/yolo_places.h"

#include "core/dataset/lines.h"
#include "core/system/decode.h"
#include "core/system/regex.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <fcntl.h>
#include <unistd.h>

namespace triage::dataset {
namespace {

constexpr std::size_t largestYaml = 4 << 20;

/// A class and at least four coordinates, which are fractions of the image. In a folder "labels"
/// they may be pixels by mistake.
bool holdsBoxes(const fs::path& file) {
    static const Regex box(R"(^-?\d+(\.0*)?([ \t]+(-?[01]?\.\d+(e-\d+)?|[01])){4})");
    const auto text = isYoloFileName(file) ? smallText(file, 1) : std::nullopt;
    Lines lines(text ? text->bytes() : "");
    static const Regex inPixels(R"(^-?\d+([ \t]+\d+(\.\d+)?){4}$)");
    return lines.next() &&
           ((box.occursIn(lines.line()) && lines.line().contains('.')) ||
            (std::ranges::contains(file, "labels") && inPixels.occursIn(lines.line())));
}

std::optional<YoloConfig> configIn(const fs::path& file) {
    const auto text =
        hasAnyExtension(file, {".yaml", ".yml"}) ? smallText(file, largestYaml) : std::nullopt;
    if (!text || text->bytes().size() >= largestYaml)
        return std::nullopt;
    try {
        const YAML::Node yaml = YAML::Load(std::string(text->bytes()));
        if (!yaml.IsMap() || !(yaml["names"] || yaml["nc"]) ||
            !(yaml["train"] || yaml["val"] || yaml["names"]))
            return std::nullopt;
        YoloConfig config{.file = file, .base = yaml["path"].as<std::string>("")};
        if (const auto count = yaml["nc"].as<std::int64_t>(0); count > 0)
            config.classCount = count;
        if (yaml["names"] && yaml["names"].size() > 0)
            config.nameCount = static_cast<std::int64_t>(yaml["names"].size());
        for (const std::string key : {"train", "val", "test"}) {
            const YAML::Node folders = yaml[key];
            if (!folders)
                continue;
            if (folders.IsScalar())
                config.imageFolders.push_back(folders.Scalar());
            for (std::size_t index = 0; folders.IsSequence() && index < folders.size(); ++index)
                config.imageFolders.push_back(folders[index].Scalar());
        }
        return config;
    } catch (const YAML::Exception&) {
        return std::nullopt;
    }
}

/// The labels of "train/images" are in "train/labels". Exports often write "../train/images" for
/// a folder that is beside the YAML file.
std::optional<fs::path> labelFolderOf(const YoloConfig& config, const std::string& images) {
    static const Regex lastImages(R"(^(.*/)?images(/.*)?$)");
    const auto labels = lastImages.replaceAll(replaced(images, "\\", "/"), R"(\1labels\2)");
    const auto here = config.file.parent_path();
    for (const auto& folder :
         {here / config.base / labels, here / replaced(labels, "../", ""), here / labels}) {
        if (std::error_code error; fs::is_directory(folder, error))
            return tidied(folder);
    }
    return std::nullopt;
}

fs::path commonFolder(const fs::path& one, const fs::path& other) {
    fs::path common;
    std::for_each(one.begin(), std::ranges::mismatch(one, other).in1,
                  [&](const auto& part) { common /= part; });
    return common;
}

std::optional<YoloConfig> configBeside(const fs::path& folder) {
    constexpr std::size_t entriesLookedAt = 256;
    if (auto usual = configIn(folder / "data.yaml"))
        return usual;
    for (const auto& file : listingOf(folder, entriesLookedAt).files) {
        if (auto config = configIn(file))
            return config;
    }
    return std::nullopt;
}

/// For a folder such as "labels", "labels/val" or "val/labels".
std::optional<YoloConfig> configAbove(fs::path folder) {
    if (folder.filename() != "labels" && folder.parent_path().filename() != "labels")
        return std::nullopt;
    const auto isPart = [](const std::string& name) {
        return name == "labels" || splitRoleOf(name) != SplitRole::None;
    };
    for (int level = 0; level < 2 && isPart(folder.filename().string()); ++level) {
        folder = folder.parent_path();
        if (auto config = configBeside(folder))
            return config;
    }
    return std::nullopt;
}

/// The folder "labels" above a label file, which holds the other splits too; else its own folder.
fs::path labelFolderAbove(const fs::path& file, const fs::path& root) {
    for (auto folder = file.parent_path(); folder != root && folder.has_relative_path();
         folder = folder.parent_path()) {
        if (folder.filename() == "labels")
            return folder;
    }
    return file.parent_path();
}

void findLabelFolders(YoloPlaces& places) {
    const auto add = [&](const fs::path& folder) {
        if (!std::ranges::contains(places.labelFolders, folder))
            places.labelFolders.push_back(folder);
    };
    if (places.config) {
        for (const auto& images : places.config->imageFolders) {
            if (const auto folder = labelFolderOf(*places.config, images))
                add(*folder);
        }
    }
    if (!places.labelFolders.empty())
        return;
    for (const auto& file : glanceAt(places.root)) {
        if (holdsBoxes(file))
            add(labelFolderAbove(file, places.root));
    }
}

} // namespace

std::optional<Source> smallText(const std::string& file, std::size_t most) {
    const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return std::nullopt;
    std::string bytes;
    std::array<char, 4096> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
    auto size = std::ssize(block);
    // A regular file gives less than was asked for only at its end.
    while (size == std::ssize(block) && bytes.size() < most) {
        size = ::read(descriptor, block.data(), block.size());
        bytes.append(block.data(), std::max<ssize_t>(size, 0));
    }
    ::close(descriptor);
    return size < 0 ? std::nullopt : std::optional(asUtf8(Source::fromBytes({}, std::move(bytes))));
}

bool isYoloFileName(const std::string& file) {
    const auto name = lowered(baseName(file));
    return name.ends_with(".txt") && name != "classes.txt" && !name.starts_with("readme");
}

std::optional<YoloPlaces> yoloPlacesOf(const Source& source) {
    if (source.path().empty())
        return std::nullopt;
    const auto path = tidied(source.path());
    YoloPlaces places{.root = source.isFolder() ? path : path.parent_path()};
    if (!source.isFolder() && holdsBoxes(path)) {
        places.files = {path};
        places.config = configAbove(places.root);
        return places;
    }
    places.config = source.isFolder() ? configBeside(path) : configIn(path);
    if (!source.isFolder() && (!places.config || places.config->imageFolders.empty()))
        return std::nullopt;
    findLabelFolders(places);
    if (source.isFolder() && places.labelFolders.empty())
        return std::nullopt;
    if (!places.config)
        places.config = configAbove(path);
    return places;
}

void listYoloFiles(YoloPlaces& places, const Job& job) {
    for (const auto& folder : places.labelFolders) {
        const auto before = places.files.size();
        // In a folder of another name, lists of images may lie among the labels.
        const bool onlyLabels = std::ranges::contains(folder, "labels");
        const auto wanted = [&](const std::string& file) {
            return onlyLabels ? isYoloFileName(file) : holdsBoxes(file);
        };
        addFilesUnder(folder, wanted, places.files, job);
        places.root = commonFolder(places.root, folder);
        if (places.files.size() == before &&
            splitRoleOf(shownFrom(places.root, folder)) != SplitRole::Test)
            places.emptySplits.push_back(shownFrom(places.root, folder));
    }
    if (!std::ranges::is_sorted(places.files))
        std::ranges::sort(places.files);
    places.files.erase(std::unique(places.files.begin(), places.files.end()), places.files.end());
}

} // namespace triage::dataset
