#include "app/gui/environment/remote_help.h"

#include "app/gui/base/parts.h"
#include "app/gui/base/text_block.h"
#include "core/environment/live.h"

namespace triage::gui {

QWidget* remoteHelp() {
    return fold(QObject::tr("On another machine?"), [] {
        auto* help = new Panel;
        QVBoxLayout* layout = column(help, 0, 6);
        layout->addWidget(
            new TextBlock(QObject::tr("Run this there, and paste its output into this window."),
                          TextBlock::Tone::Muted));
        layout->addWidget(snippet(toQt(environment::remoteCommand), "bash"));
        return help;
    });
}

} // namespace triage::gui
