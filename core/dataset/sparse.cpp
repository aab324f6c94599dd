#include "core/dataset/sparse.h"

#include "core/formats/layout.h"

#include <algorithm>

namespace triage::dataset {
namespace {

using formats::ArrayView;
using formats::Node;

/// The values of a matrix, and where each stands along the two axes.
struct SparseMatrix {
    Node size;
    ArrayView values;
    std::array<ArrayView, 2> places;
    /// Along this axis, `places` says where the values of each row or column start.
    std::optional<std::size_t> compressedAxis;
};

SparseMatrix compressedMatrix(Node size, Node values, Node starts, Node places, std::size_t axis) {
    SparseMatrix matrix{.size = size, .values = values.array(), .compressedAxis = axis};
    matrix.places.at(axis) = starts.array();
    matrix.places.at(1 - axis) = places.array();
    return matrix;
}

SparseMatrix torchMatrixOf(Node tensor) {
    const auto layout = tensor.arguments().at(0).arguments().at(0).text();
    const Node parts = tensor.arguments().at(1);
    if (layout == "torch.sparse_csr" || layout == "torch.sparse_csc")
        return compressedMatrix(parts.at(3), parts.at(2), parts.at(0), parts.at(1),
                                layout.ends_with("csc"));
    const ArrayView places = parts.at(0).array();
    if (layout != "torch.sparse_coo" || places.shape.size() != 2 || places.shape[0] != 2 ||
        !places.hasData())
        return {};
    return {parts.at(2), parts.at(1).array(), {places.select(0, 0), places.select(0, 1)}};
}

SparseMatrix matrixOf(Node sparse) {
    const auto type = sparse.typeName();
    if (type.starts_with("torch."))
        return torchMatrixOf(sparse);
    const Node size = sparse.find("_shape");
    const Node values = sparse.find("data");
    if (type.contains(".csr_") || type.contains(".csc_"))
        return compressedMatrix(size, values, sparse.find("indptr"), sparse.find("indices"),
                                type.contains(".csc_"));
    if (const Node places = sparse.find("coords"))
        return {size, values.array(), {places.at(0).array(), places.at(1).array()}};
    return {size, values.array(), {sparse.find("row").array(), sparse.find("col").array()}};
}

bool isStoredVector(const ArrayView& array) {
    return array.shape.size() == 1 && array.hasData() && formats::isNumeric(array.dtype);
}

/// False where a place is absent or lies outside. Values in one place add up.
bool fillIn(const SparseMatrix& matrix, const std::vector<std::int64_t>& shape, float* cells) {
    const auto placeAt = [&](std::size_t axis, std::int64_t index) {
        const ArrayView& places = matrix.places.at(axis);
        return index < places.size() ? places.integer(index).value_or(-1) : -1;
    };
    std::int64_t line = 0;
    for (std::int64_t index = 0; index < matrix.values.size(); ++index) {
        std::int64_t cell = 0;
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const bool compressed = axis == matrix.compressedAxis;
            while (compressed && line < shape[axis] && placeAt(axis, line + 1) <= index)
                ++line;
            const auto place = compressed ? line : placeAt(axis, index);
            if (place < 0 || place >= shape[axis])
                return false;
            cell = cell * shape[axis] + place;
        }
        cells[cell] += static_cast<float>(matrix.values.number(index));
    }
    return true;
}

} // namespace

bool isSparse(Node node) {
    return node.typeName().starts_with("scipy.sparse.") ||
           node.typeName().starts_with("torch._utils._rebuild_sparse_");
}

bool mayBeSparseOneHot(Node node) {
    const SparseMatrix matrix = matrixOf(node);
    const auto rows = matrix.size.at(0).integer();
    return isStoredVector(matrix.values) && rows == matrix.values.size() &&
           matrix.size.at(1).integer() < rows;
}

Node denseOf(Node sparse, formats::Tree& views) try {
    const SparseMatrix matrix = matrixOf(sparse);
    if (matrix.size.size() != 2 || !isStoredVector(matrix.values) ||
        !std::ranges::all_of(matrix.places, isStoredVector))
        return {};
    ArrayView view = *formats::typeNamed("float32");
    view.origin = formats::ArrayOrigin::Python;
    const std::size_t bytes = formats::layOut(view, formats::countsIn(matrix.size));
    if (bytes == 0)
        return {};
    views.arena.charge(matrix.values.size());
    auto* cells = views.arena.allocate<float>(view.size());
    std::fill_n(cells, view.size(), 0.0F);
    if (!fillIn(matrix, view.shape, cells))
        return {};
    formats::attach(view, {reinterpret_cast<const char*>(cells), bytes});
    return views.array(std::move(view), sparse);
} catch (const formats::Problem&) {
    return {};
}

} // namespace triage::dataset
