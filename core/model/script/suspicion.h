#pragma once

#include "core/model/script/subject.h"

namespace triage::model::script {

/// A fault found by reading the code, which a dry run may yet confirm.
struct Suspicion {
    Fact fact;
    CallFrame frame;                  ///< Where it would fail.
    const CallFrame* shown = nullptr; ///< The user's line, when that belongs to another operation.
    std::string symptom;              ///< Part of the message that it would fail with.
};

/// `torch.tensor` on a list of tensors, written out or made up by the compiler for an index.
std::vector<Suspicion> findTensorLists(const Subject& subject);

/// A device that is a constant in the code.
std::optional<Suspicion> findBakedDevice(const Subject& subject);

/// The batch size of a trace's example, where it became a constant.
std::optional<Suspicion> findBakedBatch(const Subject& subject);

/// A Python loop over the samples or time steps, of which a trace repeats only the example's.
std::optional<Suspicion> findUnrolledLoop(const Subject& subject);

/// The unrolled loop of which this `select` is one round, if it is.
std::optional<Suspicion> findLoopAround(const Operation& pick, const Subject& subject);

/// The constant size that made an operation of a trace fail with `error`, if one did.
std::optional<Suspicion> findBakedSizeBehind(const Operation& failed, std::string_view error,
                                             const Subject& subject);

/// The pooling window of a trace that must leave one value for each channel, if an operation failed
/// with `error` because `inputs` are too large or too small for that.
std::optional<Suspicion> findBakedWindowBehind(const Operation& failed, std::string_view error,
                                               const Inputs& inputs, const Subject& subject);

/// Dropout or batch norm in training mode.
std::optional<Suspicion> findTrainingMode(const Subject& subject);

/// An exception that every call raises, or else a stub that some call reaches.
std::optional<Suspicion> findRaise(const Subject& subject);

/// Operators and classes from outside libtorch. Loading compiles all the code, so these count even
/// where no call can reach them.
std::vector<Suspicion> findForeignOperators(const Subject& subject);

/// The first operator that touches files, anywhere in the code.
std::optional<Suspicion> findFileOperator(const Subject& subject);

/// The operators and format version that the libtorch at `prefix` lacks.
std::vector<Suspicion> findNewerThanTarget(const Subject& subject, const std::string& prefix);

} // namespace triage::model::script
