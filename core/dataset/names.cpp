#include "core/dataset/names.h"

#include "core/report/text.h"

#include <algorithm>
#include <array>

namespace triage::dataset {
namespace {

using Words = std::vector<std::string>;

// Each list has a space on both sides of every entry.
constexpr std::string_view trainWords =
    " train training trn trainval trainset tr support 训练 训练集 ";
constexpr std::string_view validationWords =
    " val valid validation dev eval valset validate va 验证 验证集 ";
constexpr std::string_view testWords = " test testing testset tst te query gallery 测试 测试集 ";
constexpr std::string_view fillerWords =
    " id ids idx idxs index indices int no code codes true gt gold ground truth all list array arr"
    " tensor encoded enc onehot one hot np ";
constexpr std::string_view labelWords = " label labels lbl lbls lab labs lable lables 标签 ";
constexpr std::string_view targetWords = " target targets y ys ";
constexpr std::string_view classWords =
    " class classes cls category categories cat classid tag tags 类别 分类 ";
constexpr std::string_view maskWords =
    " mask masks seg segs segment segmentation segmentations segmap semseg annotation annotations ";
constexpr std::string_view topicWords =
    " action activity emotion sentiment intent species digit diagnosis gesture genre topic polarity"
    " stage outcome semantic ";
// Alone, these are as often the classes as a detail of the record.
constexpr std::string_view doubtfulWords =
    " score subject user speaker person writer identity group state ";
constexpr std::string_view derivedWords =
    " orig original raw old pred preds predicted prediction predictions pseudo super instance name"
    " names str text ";
constexpr std::string_view neverWords =
    " num n nb number count counts total len length lengths size sizes shape shapes dim dims width"
    " height w h weight weights score scores prob probs logits conf confidence path paths file"
    " files filename filenames dir url smoothing map mapping to dict freq mean std min max offset"
    " offsets ptr slices edge edges frame frames time timestamp date year month day hour step steps"
    " epoch seed state fold split perm order pos position positions attention token tokens input"
    " inputs pixel pixels image images img imgs data x feature features feat feats emb embedding"
    " embeddings box boxes bbox bboxes keypoint keypoints point points area iscrowd is has valid"
    " ignore pad padding loss acc accuracy color colors palette version rank subject user item"
    " depth disparity camera cam view age batch group ";
// These tell what is labelled, and do not make "node_label" or "frame_labels" anything else.
constexpr std::string_view labelledThings =
    " edge frame token pixel image img data box bbox point batch group age step ";

bool listed(std::string_view list, std::string_view word) {
    for (auto at = list.find(word); !word.empty() && at != std::string_view::npos;
         at = list.find(word, at + 1)) {
        if (at > 0 && list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' '))
            return true;
    }
    return false;
}

bool anyListed(std::string_view list, const Words& words) {
    return std::ranges::any_of(words, [&](const auto& word) { return listed(list, word); });
}

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

bool isUpper(char character) {
    return character >= 'A' && character <= 'Z';
}

bool isLower(char character) {
    return character >= 'a' && character <= 'z';
}

SplitRole roleOfWord(std::string_view word) {
    if (listed(trainWords, word))
        return SplitRole::Train;
    if (listed(validationWords, word))
        return SplitRole::Validation;
    return listed(testWords, word) ? SplitRole::Test : SplitRole::None;
}

/// "ytrain" and "testlabels" are two words each.
Words unglued(const std::string& word) {
    constexpr std::string_view contents = " x y data label labels target targets ";
    for (const std::string split : {"train", "test", "val", "valid", "tr", "va", "te"}) {
        if (word.starts_with(split) && listed(contents, word.substr(split.size())))
            return {split, word.substr(split.size())};
        if (const auto front = word.substr(0, word.size() - split.size());
            word.ends_with(split) && listed(contents, front))
            return {front, split};
    }
    return {word};
}

Words wordsWithoutSplit(std::string_view name) {
    Words words = wordsOf(name);
    std::erase_if(words, [](const auto& word) { return roleOfWord(word) != SplitRole::None; });
    // "label_fold0" and "label_fold1" are parts of one field too.
    const auto part = std::ranges::adjacent_find(words, [](const auto& word, const auto& next) {
        return isDigit(next.front()) && listed(" fold part shard chunk ", word);
    });
    if (part != words.end() && words.size() > 2)
        words.erase(part, part + 2);
    return words;
}

bool nameListed(std::string_view list, std::string_view name) {
    return listed(list, withoutSplit(name));
}

bool isOfDomain(const Words& words) {
    return words.size() == 2 && anyListed(" source src target tgt ", words);
}

LabelName rankOfPhrase(const Words& words) {
    const bool labelled = anyListed(labelWords, words);
    const bool classed = anyListed(classWords, words);
    const bool never = std::ranges::any_of(words, [&](const auto& word) {
        return listed(neverWords, word) && !((labelled || classed) && listed(labelledThings, word));
    });
    if (never || ((labelled || anyListed(targetWords, words)) && words.back() == "mask"))
        return LabelName::Never;
    if ((labelled || classed) && anyListed(derivedWords, words))
        return LabelName::Derived;
    if (labelled)
        return LabelName::Kind;
    if (classed)
        return LabelName::Class;
    if (anyListed(maskWords, words))
        return LabelName::Mask;
    if (anyListed(" y ", words) && isOfDomain(words))
        return LabelName::Kind;
    // "center_y" is a coordinate.
    if (anyListed(" y ", words))
        return words.front() == "y" ? LabelName::Derived : LabelName::Never;
    return anyListed(topicWords, words) || anyListed(targetWords, words) ? LabelName::Topic
                                                                         : LabelName::Unknown;
}

} // namespace

Words wordsOf(std::string_view name) {
    Words words;
    char previous = ' ';
    const auto inWord = [](char character) {
        return isDigit(character) || isUpper(character) || isLower(character) ||
               static_cast<unsigned char>(character) >= 0x80;
    };
    for (const char character : name) {
        if (inWord(character)) {
            if (!inWord(previous) || isDigit(previous) != isDigit(character) ||
                (isLower(previous) && isUpper(character)))
                words.emplace_back();
            words.back() += character;
        }
        previous = character;
    }
    Words parted;
    for (const auto& word : words)
        std::ranges::move(unglued(lowered(word)), std::back_inserter(parted));
    return parted;
}

SplitRole splitRoleOf(std::string_view name) {
    for (const auto& word : wordsOf(name)) {
        if (const auto role = roleOfWord(word); role != SplitRole::None)
            return role;
    }
    return SplitRole::None;
}

std::string usualNameOf(SplitRole role) {
    constexpr std::array<const char*, splitRoleCount> names{"…", "train", "val", "test"};
    return names.at(static_cast<std::size_t>(role));
}

SplitRole SplitNames::roleOf(std::string_view name) {
    constexpr std::size_t mostNames = 16;
    for (const auto& [seen, role] : m_seen) {
        if (seen == name)
            return role;
    }
    if (m_seen.size() == mostNames)
        return SplitRole::None;
    return m_seen.emplace_back(name, splitRoleOf(name)).second;
}

std::string withoutSplit(std::string_view name) {
    return joined(wordsWithoutSplit(name), "_");
}

LabelName labelNameOf(std::string_view name) {
    const Words all = wordsWithoutSplit(name);
    if (nameListed(" gt gts gnd truth ground_truth groundtruth y_data data_y pos_tags ", name))
        return LabelName::Target;
    if (nameListed(" label_data data_label data_labels labels_data label_map seg_map ", name))
        return all.front() == "seg" || all.back() == "map" ? LabelName::Mask : LabelName::Label;

    if (nameListed(" edge_type node_type ", name))
        return LabelName::Unknown;

    Words words = all;
    std::erase_if(words, [](const auto& word) { return listed(fillerWords, word); });
    if (words.empty())
        return all.empty() ? LabelName::Unknown : LabelName::Never;
    if (words.size() == 1 && listed(labelWords, words.front()))
        return LabelName::Label;
    if (words.size() == 1 && listed(targetWords, words.front()))
        return LabelName::Target;
    if ((words.size() == 1 && listed(doubtfulWords, words.front())) ||
        (words.size() == 2 && words.front() == "y" && isDigit(words.back().front())))
        return LabelName::Unknown;
    // Hyperspectral scenes keep their map of classes in "indian_pines_gt".
    const auto rank = all.back() == "gt" && rankOfPhrase(words) == LabelName::Unknown
                          ? LabelName::Mask
                          : rankOfPhrase(words);
    // A "gloss_id" or a "cell_type_idx" may be a class.
    const bool position = anyListed(" idxs index indices ", all);
    return rank == LabelName::Unknown && position ? LabelName::Never : rank;
}

bool namesDomain(std::string_view name) {
    return isOfDomain(wordsWithoutSplit(name));
}

bool namesTokens(std::string_view name) {
    return nameListed(" input_ids token_ids tokens input_tokens word_ids text_ids src_tokens"
                      " src_ids decoder_input_ids ",
                      name);
}

bool namesSamples(std::string_view name) {
    return nameListed(
        " x xs data inputs input_ids images imgs features feats embeddings samples"
        " fea feature signals sequences texts sentences paths files filenames x_data data_x "
        "videos clips audios waveforms img_paths image_paths file_paths img_files image_files file_names ",
        name);
}

bool namesBoxes(std::string_view name) {
    return anyListed(" box boxes bbox bboxes ", wordsOf(name));
}

bool namesBoxRows(std::string_view name) {
    return namesBoxes(name) || labelNameOf(name) >= LabelName::Kind ||
           nameListed(" ann anno annos annot annots annotation annotations objects ", name);
}

bool namesWords(std::string_view name) {
    return namesTokens(name) || nameListed(" words chars sentence sentences text ", name);
}

bool namesSplitIndices(std::string_view name) {
    return splitRoleOf(name) != SplitRole::None &&
           nameListed(" idx idxs index indexes indices inds ", name);
}

bool namesGroupsByClass(std::string_view name) {
    const Words words = wordsOf(name);
    return words.size() > 1 && anyListed(" by per to 2 ", words) &&
           (anyListed(labelWords, words) || anyListed(classWords, words));
}

bool namesOutputs(std::string_view name) {
    return nameListed(" target tgt trg tgt_ids trg_ids target_ids output outputs output_ids ",
                      name);
}

bool namesIgnoreIndex(std::string_view name) {
    return nameListed(" ignore_index ignore_idx ignore_label ignore_id void_label ", name);
}

bool namesSplitColumn(std::string_view name) {
    return listed(" split subset set phase partition usage stage ", lowered(name));
}

bool nameLogFields(const Words& names) {
    const auto has = [&](std::string_view list) {
        return std::ranges::any_of(names,
                                   [&](const auto& name) { return listed(list, lowered(name)); });
    };
    const auto isMetric = [](const std::string& name) {
        return anyListed(" loss lr epoch ", wordsOf(name));
    };
    return std::ranges::any_of(names, isMetric) ||
           has(" levelname stream stderr traceback exception log ") ||
           (has(" level severity ") && has(" message msg event "));
}

bool isMediaFile(std::string_view name) {
    if (name.ends_with(".nii.gz"))
        return true;
    const auto dot = name.rfind('.');
    return dot != std::string_view::npos &&
           listed(
               " jpg jpeg png bmp ppm pgm gif tif tiff webp dcm nii mp4 avi mov mkv webm wav flac"
               " mp3 ogg npy npz ply off ",
               lowered(name.substr(dot + 1)));
}

bool namesClassCount(std::string_view name) {
    return nameListed(" num_classes num_class n_classes n_class nb_classes nclass nclasses"
                      " num_labels n_labels class_num num_categories ",
                      name);
}

bool namesClassList(std::string_view name) {
    const Words words = wordsOf(name);
    // "class_to_idx", "id2label"
    const bool table = words.size() == 3 && listed(" to 2 ", words[1]) &&
                       anyListed(" id ids idx ix index ", words) &&
                       (anyListed(labelWords, words) || anyListed(classWords, words));
    return table || nameListed(" classes class_names classnames label_names target_names categories"
                               " category_names thing_classes label_map class_map label_list ",
                               name);
}

int identifierRank(std::string_view name) {
    const Words words = wordsOf(name);
    if (anyListed(labelWords, words) || anyListed(classWords, words))
        return 0;
    if (anyListed(" path paths filepath file files filename filenames fname dir 文件名 路径 ",
                  words))
        return 3;
    if (anyListed(" name names image img video token key uid guid ", words))
        return 2;
    return anyListed(" id ids idx ", words) ? 1 : 0;
}

} // namespace triage::dataset
