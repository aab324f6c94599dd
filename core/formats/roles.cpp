#include "core/formats/roles.h"

#include <algorithm>

namespace triage::formats {

namespace {

struct Known {
    std::string_view package; ///< Modules move within a package from release to release.
    std::string_view name;
    Role role;
};

constexpr Known known[] = {
    {"builtins", "dict", Role::DictType},
    {"collections", "OrderedDict", Role::DictType},
    {"collections", "defaultdict", Role::DictType},
    {"collections", "Counter", Role::DictType},
    {"builtins", "list", Role::ListType},
    {"collections", "deque", Role::ListType},
    {"builtins", "set", Role::SetType},
    {"builtins", "frozenset", Role::SetType},
    {"builtins", "bytes", Role::BytesType},
    {"builtins", "bytearray", Role::BytesType},
    {"array", "array", Role::TypedArray},
    {"array", "_array_reconstructor", Role::TypedArray},
    {"_codecs", "encode", Role::Encode},
    {"copyreg", "_reconstructor", Role::Reconstructor},
    {"copyreg", "__newobj__", Role::NewObject},
    {"numpy", "_reconstruct", Role::NumPyArray},
    {"numpy", "_mareconstruct", Role::NumPyArray}, // PyTorch ignores the mask, too.
    {"numpy", "_frombuffer", Role::NumPyBuffer},
    {"numpy", "scalar", Role::NumPyScalar},
    {"numpy", "dtype", Role::NumPyType},
    {"joblib", "NumpyArrayWrapper", Role::JoblibArray},
    {"joblib", "NDArrayWrapper", Role::JoblibSideFile},
    {"joblib", "ZNDArrayWrapper", Role::JoblibSideFile},
    {"sklearn", "NumpyArrayWrapper", Role::JoblibArray},
    {"sklearn", "NDArrayWrapper", Role::JoblibSideFile},
    {"torch", "Size", Role::Identity},
    {"torch", "build_intlist", Role::Identity},
    {"torch", "build_doublelist", Role::Identity},
    {"torch", "build_boollist", Role::Identity},
    {"torch", "build_tensorlist", Role::Identity},
    {"torch", "restore_type_tag", Role::Identity},
    {"torch", "_rebuild_tensor", Role::Tensor},
    {"torch", "_rebuild_tensor_v2", Role::Tensor},
    {"torch", "_rebuild_qtensor", Role::Tensor},
    {"torch", "_rebuild_tensor_v3", Role::TensorWithType},
    {"torch", "_rebuild_from_type", Role::TensorSubclass},
    {"torch", "_rebuild_from_type_v2", Role::TensorSubclass},
    {"torch", "_rebuild_device_tensor_from_cpu_tensor", Role::TensorOnDevice},
    {"torch", "_rebuild_device_tensor_from_numpy", Role::TensorOnDevice},
    {"torch", "_rebuild_xla_tensor", Role::TensorOnDevice},
    {"torch", "_rebuild_meta_tensor_no_storage", Role::MetaTensor},
    {"torch", "_rebuild_parameter", Role::Parameter},
    {"torch", "_rebuild_parameter_with_state", Role::Parameter},
    {"torch", "Parameter", Role::Parameter},
    {"torch", "_load_from_bytes", Role::EmbeddedStorage},
    {"pyarrow", "py_buffer", Role::Identity},
};

} // namespace

std::string_view currentModule(std::string_view module) {
    // Python 3 writes these names too, under the protocol that `torch.save` uses.
    constexpr std::pair<std::string_view, std::string_view> renamed[] = {
        {"__builtin__", "builtins"}, {"copy_reg", "copyreg"},     {"commands", "subprocess"},
        {"cPickle", "pickle"},       {"httplib", "http.client"},  {"urllib2", "urllib.request"},
        {"Queue", "queue"},          {"UserDict", "collections"}, {"UserList", "collections"}};
    const auto* found =
        std::ranges::find(renamed, module, [](const auto& pair) { return pair.first; });
    return found == std::end(renamed) ? module : found->second;
}

Role roleFor(std::string_view module, std::string_view name) {
    const std::string_view package = module.substr(0, module.find('.'));
    for (const Known& entry : known) {
        if (entry.name == name && entry.package == package)
            return entry.role;
    }
    if (package == "pandas")
        return Role::Pandas;
    return package == "pyarrow" ? Role::Arrow : Role::Unknown;
}

} // namespace triage::formats
