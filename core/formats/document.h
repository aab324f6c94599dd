#pragma once

#include "core/formats/node.h"
#include "core/formats/open.h"

namespace triage::formats {

enum class Format {
    Pickle,
    Joblib,
    TorchZip,        ///< `torch.save` since 1.6.
    TorchLegacy,     ///< `torch.save` before that.
    TorchTar,        ///< `torch.save` of 0.1.
    TorchScript,     ///< Mobile archives too: they have the member "bytecode.pkl".
    TorchScript2019, ///< Has "model.json" and no root.
    Pt2,             ///< The root is a dict of its weights and constants.
    Npy,
    Npz,
    Safetensors,
    Matlab,  ///< Versions 5 to 7. The root is a dict of its variables.
    Foreign, ///< Something that we recognise but do not read. Always unreadable.
};

struct Member {
    std::string name; ///< Without the top folder of a PyTorch archive: "code/__torch__.py".
    std::uint64_t size = 0;
};

/// A class or function that loading the file would import.
struct Global {
    std::string module; ///< As Python 3 would look it up: "builtins" for "__builtin__".
    std::string name;
    bool called = false; ///< Loading would call or instantiate it.
    Node firstCall;      ///< The result of the first such call, for its `arguments()`.
};

/// How the values under the root are linked. Unless `isTree()`, a walk must remember where it has
/// been, or count its steps.
struct GraphShape {
    bool cyclic = false;
    bool heavilyShared = false; ///< A walk that forgets would take far longer than the file is big.
    bool isTree() const { return !cyclic && !heavilyShared; }
};

struct Contents;

/// A file as a tree of values. It keeps the file mapped. Safe to use from several threads.
class Document {
public:
    explicit Document(std::unique_ptr<Contents> contents);
    ~Document();

    Format format() const;
    const Source& source() const;
    ReadStatus status() const;

    /// What loading would return; for TorchScript, the module in "data.pkl". In a file read in
    /// part, what came before the damage. No deeper than `limits::nesting`, cycles apart.
    Node root() const;
    GraphShape shape() const;
    int pickleProtocol() const; ///< -1 without a pickle.

    /// In order of first use, each once.
    const std::vector<Global>& globals() const;

    /// The files in an archive.
    const std::vector<Member>& members() const;
    bool hasMember(std::string_view name) const;
    /// Inflated if need be, and kept with the document. Nothing if it is absent or damaged.
    std::optional<std::string_view> member(std::string_view name) const;
    /// The value in a member such as "constants.pkl" or "code/__torch__.py.debug_pkl", with the
    /// tensors in it. A missing node if the member is absent or damaged.
    Node pickleMember(std::string_view name) const;

    const Contents& contents() const { return *m_contents; } ///< For this folder's own use.

private:
    std::unique_ptr<Contents> m_contents;
};

} // namespace triage::formats
