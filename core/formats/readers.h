#pragma once

#include "core/formats/contents.h"
#include "core/formats/unpickler.h"

namespace triage::formats {

// One reader for each container. Each throws a `Problem` when it can give nothing, and reports to
// the tree what it can read past.

/// Whether these first bytes are a pickle's, rather than text that starts with an opcode.
bool isPickle(std::string_view bytes);
/// One pickle, or several in a row.
void readPickles(Contents& contents, const Reading& reading);

struct Legacy {
    Node root;
    int protocol = 0;
    std::string_view header;
    std::set<std::string_view> keys;
};
bool isLegacy(std::string_view bytes);
Legacy readLegacy(std::string_view bytes, const Reading& reading);

bool isTorchTar(std::string_view bytes);
void readTorchTar(Contents& contents, const Reading& reading);

/// A member such as "data.pkl", whose storages are in the folder "data".
Pickle readArchivePickle(const Archive& archive, std::string_view name, const Reading& reading);
Node readPt2(const Archive& archive, const Reading& reading);
void readZip(Contents& contents, const Reading& reading);

bool isNpy(std::string_view bytes);
Node readNpy(std::string_view bytes, const Reading& reading);
/// From the start of a .npy file of `size` bytes, an array with no data. Missing unless the file
/// holds rows of floats or bytes, which no token ids are, and has the length for them.
Node outlineNpy(std::string_view start, std::uint64_t size, const Reading& reading);
/// The size of what comes before the values.
std::size_t npyHeaderSize(std::string_view bytes);

bool isSafetensors(std::string_view bytes);
Node readSafetensors(std::string_view bytes, const Reading& reading);

bool isMatlab(std::string_view bytes);
Node readMatlab(std::string_view bytes, const Reading& reading);

/// Another framework's model, or what a failed download leaves. `name` settles doubtful cases.
std::optional<Foreign> recogniseForeign(std::string_view bytes, std::string_view name);
/// Whether people would take a file of this name for a model or a dataset.
bool hasDataName(std::string_view name);

/// Finds cycles and heavy sharing, and cuts off what is nested past the limit.
GraphShape measureGraph(Node root, Tree& tree);

} // namespace triage::formats
