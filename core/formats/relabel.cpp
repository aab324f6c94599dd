#include "core/formats/relabel.h"

#include "core/formats/patch.h"
#include "core/formats/pickler.h"
#include "core/formats/readers.h"
#include "core/formats/zip_writer.h"

namespace triage::formats {

namespace {

using Write = std::function<void(std::string_view)>;
using Pieces = std::vector<std::string_view>;

/// Lays a rewritten document out as a file. Nothing is written until all of it is known.
class Copy {
public:
    Copy(const Contents& contents, const Rewrite& rewrite)
        : m_contents(contents), m_rewrite(rewrite) {}

    void writeTo(const Write& write) {
        const Format format = m_contents.format;
        if (format == Format::TorchZip || format == Format::Npz)
            return writeZip(format == Format::Npz ? npz() : torchZip(), write);
        const Pieces pieces = format == Format::Npy ? npy(m_contents.bytes, m_rewrite.root())
                              : format == Format::TorchLegacy ? legacy()
                                                              : pickles();
        std::ranges::for_each(pieces, write);
    }

private:
    const Pickled& pickled(Node root, int protocol) {
        return m_pickles.emplace_back(
            pickle(root, protocol, m_rewrite.originals(), m_contents.shape.cyclic));
    }

    Pieces pickles() {
        const Node root = m_rewrite.root();
        Pieces pieces;
        for (const Node value : m_contents.severalPickles ? root.values() : std::span(&root, 1))
            pieces.push_back(pickled(value, m_contents.protocol).bytes);
        return pieces;
    }

    Pieces npy(std::string_view original, Node values) {
        const std::string_view header = original.substr(0, npyHeaderSize(original));
        const std::string_view rest = original.substr(header.size());
        const Instance* instance = instanceOf(values);
        if (instance && instance->op == Op::Synthetic)
            return {header, m_rewrite.mappedBytes(rest)};
        const int protocol = rest.starts_with('\x80') ? rest[1] : 0;
        return {header, pickled(values, protocol).bytes};
    }

    std::vector<ZipEntry> npz() {
        const Archive& archive = m_contents.archive;
        std::vector<ZipEntry> entries;
        for (const Member& member : archive.members()) {
            entries.push_back({member.name,
                               npy(archive.get(member.name), m_rewrite.root().at(entries.size())),
                               archive.isCompressed(member.name)});
        }
        return entries;
    }

    std::string_view bytesOf(Node storage) const {
        const bool isCopy = m_rewrite.originals().contains(storage.id());
        return isCopy ? m_rewrite.mappedBytes(storage.array().storage) : storage.array().storage;
    }

    std::vector<ZipEntry> torchZip() {
        const Archive& archive = m_contents.archive;
        const Pickled& object = pickled(m_rewrite.root(), m_contents.protocol);
        const std::string folder = "archive/";
        std::vector<ZipEntry> entries{{folder + "data.pkl", {object.bytes}}};
        for (const Node storage : object.storages) {
            const std::string key(storage.arguments().at(2).text());
            entries.push_back({folder + "data/" + key, {bytesOf(storage)}});
        }
        for (const auto& [name, size] : archive.members()) {
            // The last two promise that storages lie where PyTorch's own writer would put them.
            if (name != "data.pkl" && !name.starts_with("data/") && name != ".format_version" &&
                name != ".storage_alignment")
                entries.push_back({folder + name, {archive.get(name)}});
        }
        return entries;
    }

    Pieces legacy() {
        const Pickled& object = pickled(m_rewrite.root(), m_contents.protocol);
        std::vector<Node> keys;
        Pieces storages;
        for (const Node storage : object.storages) {
            // PyTorch 0.3 could save a part of a storage as a storage.
            if (storage.arguments().at(5).size() > 0)
                throw RelabelError(RelabelError::Reason::Format, "storage view");
            keys.push_back(storage.arguments().at(2));
            std::string count;
            appendBinary(count, storage.array().size());
            storages.insert(storages.end(), {m_tree.copy(count), bytesOf(storage)});
        }
        Pieces pieces{m_contents.legacyHeader, object.bytes,
                      pickled(m_tree.sequence(Kind::List, keys), m_contents.protocol).bytes};
        pieces.append_range(storages);
        return pieces;
    }

    const Contents& m_contents;
    const Rewrite& m_rewrite;
    Tree m_tree;
    std::deque<Pickled> m_pickles;
};

} // namespace

bool canRelabel(const Document& document) {
    constexpr Format written[] = {Format::Pickle, Format::TorchZip, Format::TorchLegacy,
                                  Format::Npy, Format::Npz};
    const Contents& contents = document.contents();
    return std::ranges::count(written, contents.format) && contents.compression.empty() &&
           !contents.tree.irregular;
}

void writeRelabelled(const Document& document, const LabelPlaces& places,
                     const LabelMapping& mapping, const Write& write) {
    if (document.status() != ReadStatus::Complete)
        throw RelabelError(RelabelError::Reason::Incomplete, {});
    if (!canRelabel(document))
        throw RelabelError(RelabelError::Reason::Format, {});
    if (writePatched(document, places, mapping, write))
        return;
    try {
        const Rewrite rewrite(document, places, mapping);
        Copy(document.contents(), rewrite).writeTo(write);
    } catch (const Problem& problem) {
        throw RelabelError(RelabelError::Reason::Format, problem.part);
    }
}

} // namespace triage::formats
