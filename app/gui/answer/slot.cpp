#include "app/gui/answer/slot.h"

#include "app/gui/answer/answer.h"
#include "app/gui/base/parts.h"
#include "app/gui/base/text_block.h"
#include "app/gui/base/words.h"
#include "app/gui/environment/remote_help.h"
#include "app/gui/requests.h"
#include "core/environment/live.h"

#include <QSysInfo>

namespace triage::gui {
namespace {

bool isFromAnotherSystem(const InputReport& log) {
    const Value named = factField(log, "log.context", "os");
    const auto* system = std::get_if<std::string>(&named);
    const QString here = QSysInfo::kernelType() == "linux" ? "linux" : QSysInfo::productType();
    return system && toQt(*system) != here;
}

QString requestFor(InputKind wanted) {
    if (wanted == InputKind::Dataset)
        return QObject::tr("Drop your dataset or label file here to be sure.");
    if (wanted == InputKind::Model)
        return QObject::tr("Drop your model or checkpoint here to be sure.");
    return QObject::tr("Paste the program's whole output, or drop its log here, to be sure.");
}

} // namespace

QWidget* slotFor(InputKind wanted, const InputReport& subject, Requests& requests) {
    QFrame* slot = panel("slot");
    slot->setObjectName("slot");
    QVBoxLayout* layout = column(slot, {10, 6, 6, 6}, 4);
    const auto ask = [&](const QString& words, QWidget* control) {
        QHBoxLayout* line = row({picture(iconFor(wanted)), new TextBlock(words)});
        if (control)
            line->addWidget(control);
        layout->addLayout(line);
    };
    if (wanted != InputKind::Environment) {
        ask(requestFor(wanted),
            button(QObject::tr("Choose…"), [&requests] { Q_EMIT requests.addFiles(); }));
    } else if (isFromAnotherSystem(subject)) {
        ask(QObject::tr("To be sure, run this where it failed, and paste the output here."),
            nullptr);
        layout->addWidget(snippet(toQt(environment::remoteCommand), "bash"));
    } else {
        ask(QObject::tr("Add the environment that this ran in, to be sure."),
            button(QObject::tr("It ran on this machine"),
                   [&requests] { Q_EMIT requests.useEnvironment(); }));
        layout->addWidget(remoteHelp());
    }
    return slot;
}

} // namespace triage::gui
