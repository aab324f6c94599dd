#pragma once

#include "core/report/report.h"

#include <QString>

class QWidget;

namespace triage::gui {

class Requests;

/// What to highlight a quotation from that kind of input as.
QString languageOf(const Evidence& evidence, InputKind kind);

/// A frame with its source line. The user's own is marked, and opens in their editor.
QWidget* frameExcerpt(const Frame& frame, int input, Requests& requests);

/// The whole stack, with each run of frames that are not the user's folded.
QWidget* stackExcerpt(const Finding& finding, Requests& requests);

/// The finding's quotations, each of which goes to its place in the input on a click.
QWidget* evidenceExcerpts(const Finding& finding, const Report& report, Requests& requests);

} // namespace triage::gui
