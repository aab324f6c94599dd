#pragma once

#include "core/report/evidence.h"

class QWidget;

namespace triage::gui {

class Requests;

/// Lets the user change the command that starts their editor.
void askForEditor(QWidget* parent);

/// Opens the frame's file at its line, or tells why not. A relative file is looked for beside
/// `inputPath`, then in the working folder.
void openInEditor(const Frame& frame, const std::string& inputPath, Requests& requests,
                  QWidget* window);

} // namespace triage::gui
