#include "core/model/inventory.h"

#include "core/model/names.h"
#include "core/model/script/program.h"
#include "core/report/text.h"

#include <algorithm>

namespace triage::model {
namespace {

using formats::Kind;
using formats::Node;

constexpr std::size_t longestName = 4096;
constexpr std::size_t mostEntries = 1'000'000;

/// The tensors that a sparse or sharded tensor, or a layer's packed weights, are made of.
void collectInner(Node node, int depth, std::vector<formats::ArrayView>& found) {
    constexpr int deepest = 4;
    constexpr std::size_t widest = 8;
    if (node.is(Kind::Array))
        found.push_back(node.array());
    if (depth == deepest || node.size() > widest)
        return;
    for (const auto item : node.values())
        collectInner(item, depth + 1, found);
}

class Collector {
public:
    explicit Collector(Inventory& inventory) : m_inventory(inventory) {}

    /// The model's own tensors are named as its state_dict has them.
    void addPart(const Part& part, bool main) {
        auto& into = main ? m_inventory.weights : m_inventory.others;
        const auto path = main ? std::string() : part.path;
        switch (part.kind) {
        case Part::Kind::StateDict:
            return addStateDict(part.node, path, into);
        case Part::Kind::Module:
            return addPickledModule(part.node, path, into);
        case Part::Kind::Parameters:
            return addParameters(part.node, path, into);
        case Part::Kind::Optimizer:
            return addOptimizer(part.node, part.path);
        }
    }

    void addStateDict(Node dict, const std::string& path, std::vector<Weight>& into) {
        for (std::size_t index = 0; index < dict.keys().size(); ++index)
            addTensor(dict.at(index), childName(path, dict.keys()[index].text()), false, into);
    }

    void addParameters(Node list, const std::string& path, std::vector<Weight>& into) {
        for (std::size_t index = 0; index < list.size(); ++index)
            addTensor(list.at(index), path + "[" + std::to_string(index) + "]", false, into);
    }

    void addOptimizer(Node optimizer, const std::string& path) {
        const auto state = optimizer.find("state");
        for (std::size_t index = 0; index < state.size(); ++index) {
            const auto name = "state[" + formats::describe(state.keys()[index]) + "]";
            addStateDict(state.at(index), childName(path, name), m_inventory.others);
        }
    }

    void addPickledModule(Node module, const std::string& path, std::vector<Weight>& into) {
        if (!admit(path))
            return;
        if (&into == &m_inventory.weights)
            m_inventory.modules.push_back({printable(path), printable(leafOf(module.typeName()))});
        addStateDict(module.find("_parameters"), path, into);
        const auto buffers = module.find("_buffers");
        for (std::size_t index = 0; index < buffers.keys().size(); ++index)
            addTensor(buffers.at(index), childName(path, buffers.keys()[index].text()), true, into);
        const auto children = module.find("_modules");
        for (std::size_t index = 0; index < children.keys().size() && m_inventory.complete;
             ++index) {
            if (isPickledModule(children.at(index)))
                addPickledModule(children.at(index), childName(path, keyOf(children, index)), into);
        }
    }

    void addScriptModule(Node module, const std::string& path, const script::Program& program) {
        if (!admit(path))
            return;
        m_inventory.modules.push_back({printable(path), printable(leafOf(module.typeName()))});
        const auto* type = program.findClass(module.typeName());
        for (std::size_t index = 0; index < module.keys().size() && m_inventory.complete; ++index) {
            const auto key = keyOf(module, index);
            const auto value = module.at(index);
            const auto* valueType = program.findClass(value.typeName());
            if (valueType && valueType->base == "Module") {
                addScriptModule(value, childName(path, key), program);
                continue;
            }
            const bool parameter = type && std::ranges::count(type->parameters, key) > 0;
            addTensor(value, childName(path, key), !parameter, m_inventory.weights);
        }
    }

    void addTensor(Node value, const std::string& name, bool optional, std::vector<Weight>& into) {
        if (!admit(name))
            return;
        if (value.is(Kind::Array))
            into.push_back({name, value.array(), optional});
        else if (isUninitialised(value))
            m_inventory.uninitialised.push_back(name);
        else if (value.is(Kind::Object))
            addInnerTensors(value, name, into);
    }

private:
    /// Packed weights get the names that they had before packing. Others are only scanned.
    void addInnerTensors(Node holder, std::string_view name, std::vector<Weight>& into) {
        const bool packed = holder.typeName().starts_with("__torch__.torch.classes.");
        auto layer = name;
        while (leafOf(layer) == "_packed_params")
            layer = parentOf(layer);
        std::vector<formats::ArrayView> views;
        collectInner(holder, 0, views);
        for (auto& view : views) {
            if (isInteger(view.dtype) || !admit(name))
                continue;
            if (packed)
                into.push_back({childName(layer, view.shape.size() > 1 ? "weight" : "bias"),
                                std::move(view), true});
            else
                m_inventory.others.push_back({std::string(name), std::move(view), true});
        }
    }

    /// Never empty, so that a module which contains itself outgrows the longest name.
    static std::string_view keyOf(Node node, std::size_t index) {
        const auto key = node.keys()[index].text();
        return key.empty() ? "?" : key;
    }

    bool admit(std::string_view name) {
        m_inventory.complete &= name.size() <= longestName && ++m_entries <= mostEntries;
        return m_inventory.complete;
    }

    Inventory& m_inventory;
    std::size_t m_entries = 0;
};

std::string formatOf(const Part& main) {
    switch (main.kind) {
    case Part::Kind::Optimizer:
        return "optimizer";
    case Part::Kind::Parameters:
        return "parameters";
    case Part::Kind::Module:
        return "module";
    case Part::Kind::StateDict:
        break;
    }
    return main.subscripts.empty() ? "state_dict" : "checkpoint";
}

} // namespace

std::vector<Weight> weightsOf(const Part& part) {
    Inventory inventory;
    Collector(inventory).addPart(part, true);
    return std::move(inventory.weights);
}

std::optional<Inventory> takeInventory(const formats::Document& document) {
    const auto format = document.format();
    if (format == formats::Format::TorchScript2019)
        return Inventory{.format = "torchscript-2019"};
    if (format == formats::Format::Pt2) {
        Inventory inventory{.format = "export"};
        Collector(inventory).addStateDict(document.root(), {}, inventory.weights);
        return inventory;
    }
    Inventory inventory{.parts = findParts(document.root())};
    if (inventory.parts.empty())
        return std::nullopt;
    const auto& main = inventory.parts.front();
    inventory.format = format == formats::Format::Safetensors ? "safetensors" : formatOf(main);
    Collector collector(inventory);
    for (const auto& part : inventory.parts)
        collector.addPart(part, &part == &main);
    return inventory;
}

Inventory takeInventory(const formats::Document& document, const script::Program& program) {
    Inventory inventory{.format = "torchscript"};
    Collector collector(inventory);
    if (document.root())
        collector.addScriptModule(document.root(), {}, program);
    const auto constants = document.pickleMember("constants.pkl");
    for (std::size_t index = 0; index < constants.size(); ++index) {
        collector.addTensor(constants.at(index), "CONSTANTS.c" + std::to_string(index), true,
                            inventory.others);
    }
    return inventory;
}

} // namespace triage::model
