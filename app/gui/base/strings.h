#pragma once

#include <QString>

#include <string_view>

/// The core's texts and numbers, made fit for Qt to show.
namespace triage::gui {

QString toQt(std::string_view text);
QString fileName(std::string_view path);
QString grouped(std::int64_t number); ///< With separators between thousands.

QString literalTip(const QString& text);     ///< For a tooltip, which would detect HTML.
QString literalCaption(const QString& text); ///< For a button or menu, where & marks a key.

} // namespace triage::gui
