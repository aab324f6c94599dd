#include "core/dataset/script.h"

#include "core/dataset/views.h"
#include "core/formats/compression.h"
#include "core/report/text.h"

#include <algorithm>
#include <format>

namespace triage::dataset {
namespace {

using formats::Format;
using formats::Kind;

/// In `load` and `save`, {0} is the file's name.
struct Storage {
    std::string imports;
    std::string load;
    std::string save;
};

Storage pickleStorage(std::string_view compression) {
    const std::string module = compression == "bzip2" ? "bz2"
                               : compression == "xz"  ? "lzma"
                                                      : std::string(compression);
    const std::string open = module.empty() ? "open" : module + ".open";
    return {module.empty() ? "import pickle" : "import " + module + "\nimport pickle",
            "with " + open + "({0}, \"rb\") as file:\n    data = pickle.load(file)",
            "with " + open + "({0}, \"xb\") as file:\n    pickle.dump(data, file)"};
}

Storage storageOf(const formats::Document& document) {
    const auto compression = formats::compressionOf(document.source().bytes());
    switch (document.format()) {
    case Format::Pickle:
        if (compression.empty() || compression == "gzip" || compression == "bzip2" ||
            compression == "xz")
            return pickleStorage(compression);
        [[fallthrough]];
    case Format::Joblib:
        return {"import joblib", "data = joblib.load({0})", "joblib.dump(data, {0})"};
    case Format::Npy:
        return {"import numpy as np", "data = np.load({0}, allow_pickle=True)",
                "np.save({0}, data)"};
    case Format::Npz:
        return {"import numpy as np", "data = dict(np.load({0}, allow_pickle=True))",
                "np.savez({0}, **data)"};
    case Format::Matlab:
        return {"from scipy.io import loadmat, savemat", "data = loadmat({0})",
                "savemat({0}, {key: data[key] for key in data if not key.startswith(\"__\")})"};
    case Format::Safetensors:
        return {"from safetensors.torch import load_file, save_file", "data = load_file({0})",
                "save_file(data, {0})"};
    default:
        return {"import torch", "data = torch.load({0}, weights_only=False)",
                "torch.save(data, {0})"};
    }
}

std::string relabelFunction(const Branch& leaf) {
    std::string body;
    if (linesOf(leaf))
        return R"py(def relabel(old):
    import re

    label = re.compile(r"(?<=[\s,;])-?\d+(?=\s*$)|^\s*-?\d+(?=[\s,;].*\.\w+\s*$)")
    return [label.sub(lambda m: str(mapping.get(int(m[0]), m[0])), line) for line in old]
)py";
    if (leaf.first().is(Kind::Array) && leaf.first().array().origin == formats::ArrayOrigin::Column)
        return "def relabel(old):\n    return old.map(lambda label: mapping.get(label, label))\n";
    if (leaf.first().array().origin == formats::ArrayOrigin::Python ||
        leaf.first().typeName() == "array.array")
        return "def relabel(old):\n    return [mapping.get(label, label) for label in old]\n";
    if (isSequence(leaf.first()) && !leaf.first().is(Kind::Array))
        body =
            "    if isinstance(old, (list, tuple)):\n        return type(old)(map(relabel, old))\n";
    const auto origin = leaf.element.array().origin;
    const bool array = leaf.element.is(Kind::Array) && origin != formats::ArrayOrigin::NumPyScalar;
    if (array || leaf.first().dtype() == formats::DType::Object) {
        body += std::format("    new = old.{}()\n    for before, after in mapping.items():\n"
                            "        new[old == before] = after\n    return new\n",
                            array && origin == formats::ArrayOrigin::Tensor ? "clone" : "copy");
    } else {
        body += "    return type(old)(mapping[old]) if old in mapping else old\n";
    }
    return "def relabel(old):\n" + body;
}

std::optional<std::string> assignment(const Branch& leaf) {
    std::string loops;
    std::string indent;
    std::vector<std::string> targets{"data"};
    const auto route = leaf.route();
    for (const Branch* step : route) {
        const std::string holder = targets.back();
        if (step->access == Access::Each) {
            const std::string variable(1, static_cast<char>('i' + indent.size() / 4 % 16));
            const bool dict = step->parent->first().is(Kind::Dict);
            loops += std::format("{}for {} in {}:\n", indent, variable,
                                 dict ? holder : "range(len(" + holder + "))");
            indent += "    ";
            targets.push_back(holder + '[' + variable + ']');
        } else if (step->access == Access::Attribute) {
            targets.push_back(std::format("vars({})[{}]", holder, stringLiteral(step->key)));
        } else if (step->access == Access::Key) {
            targets.push_back(holder + '[' + stringLiteral(step->key) + ']');
        } else {
            targets.push_back(holder + (step->access == Access::Item ? "[()]" : stepText(*step)));
        }
    }

    // A tuple cannot be changed, so it is built anew and put into whatever holds it.
    std::string value = "relabel(" + targets.back() + ')';
    for (auto step = route.rbegin();
         step != route.rend() && (*step)->parent->first().is(Kind::Tuple); ++step) {
        if ((*step)->access != Access::Index)
            return std::nullopt;
        targets.pop_back();
        value = std::format("(*{0}[:{1}], {2}, *{0}[{3}:])", targets.back(), (*step)->index, value,
                            (*step)->index + 1);
    }
    return loops + indent + targets.back() + " = " + value + '\n';
}

} // namespace

std::string relabellingScript(const formats::Document& document, const Leaves& leaves) {
    std::string assignments;
    for (const Branch* leaf : leaves) {
        const auto statement = assignment(*leaf);
        // SciPy gives structs and cells another form.
        const bool nested = leaf->route().size() > 1UZ + leaf->isNumberColumn() ||
                            leaf->inRecords || isSequence(leaf->first());
        const formats::Node lines = linesOf(*leaf);
        const bool plain = lines ? lines.is(Kind::List) && lines.at(0).is(Kind::String)
                                 : leaf->view != View::Computed || leaf->shape.size() < 2;
        if (!plain || bool(lines) != bool(linesOf(*leaves.front())))
            return {};
        if (!statement || (nested && document.format() == Format::Matlab))
            return {};
        // Subsets share their dataset, which must change only once.
        const auto first = std::ranges::find_if(leaves, [&](const Branch* other) {
            return other == leaf ||
                   (other->parent && leaf->parent && other->parent != leaf->parent &&
                    other->parent->samples == leaf->parent->samples);
        });
        if (*first == leaf)
            assignments += *statement;
    }
    const auto storage = storageOf(document);
    const std::string name(baseName(document.source().name()));
    return std::format("{}\n\nmapping = ...\n\n{}\n{}\n{}{}", storage.imports,
                       relabelFunction(*leaves.front()),
                       replaced(storage.load, "{0}", stringLiteral(name)), assignments,
                       replaced(storage.save, "{0}", stringLiteral("fixed_" + name)));
}

} // namespace triage::dataset
