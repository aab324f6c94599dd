#include "core/dataset/folder.h"
#include "core/dataset/parallel.h"
#include "core/dataset/text_survey.h"
#include "core/report/text.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace triage::dataset {
namespace {

/// A folder with one folder for each class.
struct ClassFolders {
    fs::path folder;
    Listing listing;
};

TextList namesOf(const std::vector<fs::path>& folders) {
    TextList names;
    for (const auto& folder : folders)
        names.push_back(folder.filename().string());
    return names;
}

/// Most folders hold samples and little else, and none is named for a part of a dataset.
bool holdsClasses(const Listing& listing) {
    constexpr std::size_t foldersLookedAt = 8;
    constexpr std::size_t entriesLookedAt = 16;
    const auto lookedAt =
        std::span(listing.folders).first(std::min(listing.folders.size(), foldersLookedAt));
    const auto filled = std::ranges::count_if(lookedAt, [](const fs::path& folder) {
        const auto files = listingOf(folder, entriesLookedAt).files;
        return std::ranges::count_if(files, isSample) * 2 > std::ssize(files);
    });
    const auto isPart = [](const std::string& name) {
        return splitRoleOf(name) != SplitRole::None || name == "annotations";
    };
    const auto names = namesOf(listing.folders);
    const bool logs = std::ranges::any_of(listing.files, isLog);
    return filled > 1 && filled * 2 > std::ssize(lookedAt) && !logs &&
           !std::ranges::all_of(names, isPart) && std::ranges::none_of(names, [](const auto& name) {
               return namesSamples(name) && name != "x";
           });
}

std::vector<ClassFolders> splitsIn(const fs::path& root) {
    constexpr std::size_t mostClasses = 200'000;
    std::vector<ClassFolders> splits;
    auto top = listingOf(root, mostClasses);
    for (const auto& folder : top.folders) {
        if (splitRoleOf(folder.filename().string()) == SplitRole::None)
            continue;
        if (auto listing = listingOf(folder, mostClasses); holdsClasses(listing))
            splits.push_back({folder, std::move(listing)});
    }
    std::ranges::stable_sort(splits, {}, [](const auto& split) {
        return splitRoleOf(split.folder.filename().string());
    });
    if (splits.empty() && holdsClasses(top))
        splits.push_back({root, std::move(top)});
    return splits;
}

struct ClassSamples {
    std::int64_t count = 0;
    FileList first;
};

std::vector<ClassSamples> countSamples(const std::vector<fs::path>& classes, const Job& job) {
    constexpr std::int64_t classesPerThread = 4;
    std::vector<ClassSamples> all(classes.size());
    inParallel(std::ssize(classes), classesPerThread, job,
               [&](auto first, auto last, const Job& own) {
                   for (auto label = first; label < last; ++label) {
                       reportProgress(own, first, label, last);
                       FileList files;
                       addFilesUnder(classes[label], isSample, files, {.stop = own.stop});
                       all[label] = {std::ssize(files),
                                     files | std::views::take(Occurrences::recordsKept) |
                                         std::ranges::to<FileList>()};
                   }
                   return true;
               });
    return all;
}

void addFolderFact(Survey& survey, const char* kind, TextList names, const std::string& split,
                   const std::string& other = {}) {
    constexpr std::size_t namesShown = 8;
    if (names.empty())
        return;
    names.resize(std::min(names.size(), namesShown));
    const Evidence evidence{.text = printable(split + '/' + names.front())};
    survey.facts.push_back(
        {"dataset.folders",
         {{"kind", kind}, {"names", std::move(names)}, {"split", split}, {"other", other}},
         {evidence}});
}

} // namespace

std::optional<TextSurvey> readClassFolders(const Source& source, const Reading& reading) {
    const auto root = tidied(source.path());
    const auto splits = source.isFolder() ? splitsIn(root) : std::vector<ClassFolders>();
    if (splits.empty())
        return std::nullopt;

    TextSurvey found{.survey = {.format = "class-folders"}};
    Survey& survey = found.survey;
    Tally tally;
    FileList examples;
    for (const auto& [folder, listing] : splits) {
        const auto name = shownFrom(root, folder);
        TextList empty;
        for (auto [label, samples] :
             countSamples(listing.folders, reading.job) | std::views::enumerate) {
            if (samples.count == 0)
                empty.push_back(listing.folders[label].filename().string());
            if (std::cmp_greater(samples.count, mostFiles) && survey.status == ReadStatus::Complete)
                survey.stopAt("files", mostFiles);
            // The last example stands for all the others too.
            for (auto& file : samples.first) {
                const bool last = &file == &samples.first.back();
                tally.add(label, std::ssize(examples),
                          last ? samples.count - std::ssize(samples.first) + 1 : 1);
                examples.push_back(std::move(file));
            }
        }
        TextList differing;
        std::ranges::set_symmetric_difference(namesOf(splits.front().listing.folders),
                                              namesOf(listing.folders),
                                              std::back_inserter(differing));
        addFolderFact(survey, "hidden", namesOf(listing.hiddenFolders), name);
        addFolderFact(survey, "empty", std::move(empty), name);
        addFolderFact(survey, "differs", std::move(differing), name,
                      shownFrom(root, splits.front().folder));
    }

    LabelSet labels{.path = "*/", .choice = Choice::Format, .splits = {{.counts = tally.counts()}}};
    const auto& fullest = *std::ranges::max_element(
        splits, {}, [](const ClassFolders& split) { return split.listing.folders.size(); });
    labels.declared = {std::ssize(fullest.listing.folders), shownFrom(root, fullest.folder)};
    labels.describe = describeFiles(root, std::move(examples));
    labels.settle();
    survey.records = labels.counts.total();
    survey.labels.push_back(std::move(labels));
    return found;
}

} // namespace triage::dataset
