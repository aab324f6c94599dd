#include "core/dataset/folder.h"

#include "core/dataset/parallel.h"
#include "core/report/text.h"

#include <array>
#include <deque>
#include <dirent.h>
#include <set>
#include <utility>

namespace triage::dataset {
namespace {

bool isSystemFile(std::string_view name) {
    return name == "__MACOSX" || name == "Thumbs.db" || name == "desktop.ini";
}

fs::file_type typeOf(const dirent& entry, const std::string& path) {
    if (entry.d_type == DT_REG || entry.d_type == DT_DIR)
        return entry.d_type == DT_REG ? fs::file_type::regular : fs::file_type::directory;
    std::error_code brokenLink;
    return fs::status(path, brokenLink).type();
}

struct Share {
    std::array<Counts, splitRoleCount> counts;
    std::array<bool, splitRoleCount> used{};
    Occurrences unreadable;
};

} // namespace

Listing listingOf(const fs::path& folder, std::size_t most) {
    Listing listing;
    const std::unique_ptr<DIR, int (*)(DIR*)> entries(::opendir(folder.c_str()), ::closedir);
    const std::string prefix = folder / "";
    while (const dirent* entry = entries && most > 0 ? ::readdir(entries.get()) : nullptr) {
        const std::string_view name = entry->d_name;
        if (name == "." || name == ".." || isSystemFile(name))
            continue;
        --most;
        std::string path;
        path.reserve(prefix.size() + name.size());
        path.append(prefix).append(name);
        const auto type = typeOf(*entry, path);
        if (type == fs::file_type::directory)
            (name.starts_with('.') ? listing.hiddenFolders : listing.folders).emplace_back(path);
        else if (type == fs::file_type::regular && !name.starts_with('.'))
            listing.files.push_back(std::move(path));
    }
    // By their bytes, as Python sorts them.
    std::ranges::sort(listing.files, {},
                      [&](std::string_view path) { return path.substr(prefix.size()); });
    for (auto* paths : {&listing.folders, &listing.hiddenFolders})
        std::ranges::sort(*paths, {},
                          [](const fs::path& path) -> const auto& { return path.native(); });
    return listing;
}

FileList glanceAt(const fs::path& root) {
    constexpr std::size_t foldersLookedAt = 48;
    constexpr std::size_t entriesLookedAt = 64;
    constexpr std::size_t foldersFromEach = 12;
    FileList files;
    std::vector<fs::path> folders{root};
    for (std::size_t next = 0; next < std::min(folders.size(), foldersLookedAt); ++next) {
        auto listing = listingOf(folders[next], entriesLookedAt);
        listing.folders.resize(std::min(listing.folders.size(), foldersFromEach));
        std::ranges::move(listing.files, std::back_inserter(files));
        std::ranges::move(listing.folders, std::back_inserter(folders));
    }
    return files;
}

void addFilesUnder(const fs::path& root, const std::function<bool(const std::string&)>& wanted,
                   FileList& files, const Job& job) {
    std::set<fs::path> entered;
    std::error_code error;
    const auto top = fs::canonical(root, error);
    for (std::deque<fs::path> folders{root}; !folders.empty(); folders.pop_front()) {
        job.progress(0);
        const auto real = fs::canonical(folders.front(), error);
        const bool leadsUp = real != top && std::ranges::mismatch(real, top).in1 == real.end();
        if (error || leadsUp || !entered.insert(real).second)
            continue;
        auto listing = listingOf(folders.front());
        std::erase_if(listing.files, std::not_fn(std::cref(wanted)));
        std::ranges::move(listing.files, std::back_inserter(files));
        std::ranges::move(listing.folders, std::back_inserter(folders));
        if (files.size() > mostFiles)
            return;
    }
}

bool hasExtension(const std::string& file, std::string_view extension) {
    return file.size() > extension.size() &&
           lowered(std::string_view(file).substr(file.size() - extension.size())) == extension;
}

bool hasAnyExtension(const std::string& file, std::initializer_list<std::string_view> extensions) {
    return std::ranges::any_of(extensions, std::bind_front(hasExtension, std::cref(file)));
}

bool isSample(const std::string& file) {
    return isMediaFile(file);
}

bool isLog(const std::string& file) {
    return hasExtension(file, ".log");
}

fs::path tidied(const fs::path& path) {
    std::error_code error;
    const auto normal = fs::absolute(path, error).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

std::string shownFrom(const fs::path& root, const fs::path& file) {
    return printable((file == root ? file.filename() : file.lexically_relative(root)).string());
}

std::function<Evidence(RecordId)> describeFiles(fs::path root, FileList files) {
    return [root = std::move(root), files = std::move(files)](RecordId record) {
        return Evidence{.text = shownFrom(root, files.at(record))};
    };
}

LabelSet countFiles(const fs::path& root, const FileList& files, Survey& survey, const Job& job,
                    const std::function<bool(std::size_t index, Tally& tally)>& read) {
    constexpr std::int64_t filesPerThread = 8;
    const auto shares = inParallel(
        std::ssize(files), filesPerThread, job, [&](auto first, auto last, const Job& own) {
            Share share;
            std::array<Tally, splitRoleCount> tallies;
            std::string_view folder;
            std::size_t role = 0;
            for (auto index = first; index < last; ++index) {
                reportProgress(own, first, index, last);
                const std::string_view path = files[index];
                if (const auto parent = path.substr(0, path.rfind('/'));
                    std::exchange(folder, parent) != parent)
                    role = static_cast<std::size_t>(
                        splitRoleOf(fs::path(parent).lexically_relative(root).string()));
                share.used[role] = true;
                if (!read(index, tallies[role]))
                    share.unreadable.add(index);
            }
            std::ranges::transform(tallies, share.counts.begin(), &Tally::counts);
            return share;
        });

    LabelSet labels{.choice = Choice::Format};
    for (std::size_t role = 0; role < splitRoleCount; ++role) {
        Split split{usualNameOf(static_cast<SplitRole>(role)), static_cast<SplitRole>(role)};
        for (const auto& share : shares)
            split.counts.merge(share.counts[role]);
        if (std::ranges::any_of(shares, [&](const Share& share) { return share.used[role]; }))
            labels.splits.push_back(std::move(split));
    }
    if (files.size() > mostFiles)
        survey.stopAt("files", mostFiles);
    Occurrences unreadable;
    for (const auto& share : shares)
        unreadable.merge(share.unreadable);
    if (unreadable.count > 0)
        survey.stopAt("unreadable", unreadable.count,
                      shownFrom(root, files[unreadable.firstRecords.front()]));
    survey.records = std::ssize(files);
    return labels;
}

} // namespace triage::dataset
