#pragma once

#include "core/model/inventory.h"

namespace triage::model {

/// A layer whose weight has two or more dimensions.
struct Layer {
    enum class Role { Other, Head, Tokens, Positions };
    const Weight* weight;
    std::string name;
    bool embedding = false;
    Role role = Role::Other;
    bool guessed = false; ///< Only its place and shape give it that role.

    std::int64_t rows() const { return weight->view.shape[0]; }
    std::int64_t columns() const { return weight->view.shape[1]; }
    bool isMatrix() const { return weight->view.shape.size() == 2; }
    bool isPointwise() const; ///< A matrix, or a convolution that looks at one pixel.
};

/// The layers in the file's order, with the roles that their names and shapes tell.
std::vector<Layer> namedLayers(const Inventory& inventory);

/// The facts `model.classes`, `model.embedding` and `model.linear`.
std::vector<Fact> layerFacts(const std::vector<Layer>& layers);

} // namespace triage::model
