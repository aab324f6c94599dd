#pragma once

#include <QColor>

class QFont;
class QIcon;

namespace triage::gui {

struct Colours {
    bool dark = false;
    QColor window, surface, code, hover, border;
    QColor text, muted;
    QColor accent, error, warning, good;
    QColor accentTint, errorTint, goodTint;
    QColor markTint; ///< Behind the user's own code.
    QColor selection;
};

/// Applies the remembered theme, "light" or "dark", or else the desktop's, and the text size.
/// Widgets take some of their colours when they are made.
void applyTheme();

const Colours& colours();
/// How much larger than the desktop's the user wants the text, in eighths.
int textSizeStep();
QFont scaled(QFont font, double factor);
QFont codeFont();

/// A drawing from `resources/icons`, by default in the colour of muted text.
QIcon icon(const QString& name, const QColor& colour = {});

} // namespace triage::gui
