#include "app/gui/answer/excerpts.h"

#include "app/gui/base/parts.h"
#include "app/gui/base/text_block.h"
#include "app/gui/requests.h"
#include "core/report/text.h"

#include <algorithm>
#include <map>
#include <span>

namespace triage::gui {
namespace {

/// A runaway recursion has a thousand frames, and only the innermost tell anything.
constexpr std::size_t framesShown = 120;
constexpr int quotationsOfAnInput = 4;

QString withLine(const QString& name, std::optional<std::int64_t> line) {
    return line ? name + ':' + QString::number(*line) : name;
}

/// Many packages call their compiled part `_C`, so a library is named with its folder.
QString captionOf(const Frame& frame) {
    if (frame.line)
        return fileName(frame.file);
    return toQt(printable(frame.file, 300)).replace('\\', '/').section('/', -2);
}

/// Not in a compiled library, nor in `<stdin>` or the like.
bool isInSourceFile(const Frame& frame) {
    return frame.line && !frame.file.starts_with('<');
}

QFrame* excerpt(QLayout* heading, const char* role) {
    QFrame* box = panel(role);
    QVBoxLayout* layout = column(box, {10, 5, 10, 7}, 2);
    layout->addLayout(heading);
    return box;
}

void addQuotation(QFrame* box, std::string_view code, const QString& language,
                  const Callback& follow) {
    if (code.empty())
        return;
    auto* text = new TextBlock;
    text->setCode(toQt(printable(code, 600)), language);
    text->setCursor(Qt::PointingHandCursor);
    QObject::connect(text, &TextBlock::clicked, text, follow);
    box->layout()->addWidget(text);
}

QString placeOf(const Evidence& evidence, const InputReport& input) {
    QString name =
        evidence.file.empty() ? fileName(input.path) : toQt(printable(evidence.file, 120));
    if (input.examination.kind == InputKind::Log && evidence.line)
        return QObject::tr("%1, line %2").arg(name, grouped(*evidence.line));
    return name;
}

QWidget* foldedFrames(std::span<const Frame> frames) {
    QStringList lines;
    for (const Frame& frame : frames) {
        const QString function = toQt(printable(frame.function, 300));
        const QString file = toQt(printable(frame.file, 300));
        if (frame.native)
            lines << function + "  " + withLine(file, frame.line);
        else
            lines << QString("File \"%1\", line %2, in %3")
                         .arg(file, frame.line ? QString::number(*frame.line) : "?", function);
        if (!frame.source.empty())
            lines << "    " + toQt(printable(frame.source, 300));
    }
    return fold(QObject::tr("Library frames (%1)").arg(frames.size()),
                [text = lines.join('\n')] { return snippet(text, "traceback"); });
}

} // namespace

QString languageOf(const Evidence& evidence, InputKind kind) {
    if (kind == InputKind::Model && evidence.text.contains(".py:"))
        return "python";
    return kind == InputKind::Log || kind == InputKind::Model ? "traceback" : "";
}

QWidget* frameExcerpt(const Frame& frame, int input, Requests& requests) {
    const auto open = [frame, input, &requests] { Q_EMIT requests.openFrame(frame, input); };
    const QString place = withLine(captionOf(frame), frame.line);
    QWidget* name = nullptr;
    if (isInSourceFile(frame)) {
        name = button(place, open, "link");
        name->setToolTip(literalTip(QObject::tr("Open %1 in your editor").arg(toQt(frame.file))));
    } else {
        name = label(place);
        name->setMinimumWidth(40);
        name->setToolTip(literalTip(toQt(frame.file)));
    }
    const bool named = frame.function != "<unknown function>";
    QLabel* function = elidedLabel(named ? toQt(printable(frame.function, 200)) : "", "muted");
    QHBoxLayout* heading = row({name, function, label(QObject::tr("Your code"), "heading")});
    heading->setStretch(1, 1);
    QFrame* made = excerpt(heading, "marked");
    addQuotation(made, trimmed(frame.source), frame.native ? "cpp" : "python", open);
    made->setObjectName("userFrame");
    return made;
}

QWidget* stackExcerpt(const Finding& finding, Requests& requests) {
    auto* stack = new Panel;
    QVBoxLayout* layout = column(stack, {16, 0, 0, 0}, 4);
    const auto frames =
        std::span(finding.frames).last(std::min(finding.frames.size(), framesShown));
    if (frames.size() < finding.frames.size())
        layout->addWidget(label(QObject::tr("The innermost %1:").arg(frames.size()), "muted"));
    for (auto at = frames.begin(); at != frames.end();) {
        const auto own = std::ranges::find(at, frames.end(), Origin::User, &Frame::origin);
        if (own == at) {
            layout->addWidget(frameExcerpt(*at++, finding.input, requests));
        } else {
            layout->addWidget(foldedFrames({at, own}));
            at = own;
        }
    }
    return stack;
}

QWidget* evidenceExcerpts(const Finding& finding, const Report& report, Requests& requests) {
    auto* all = new Panel;
    QVBoxLayout* layout = column(all, 0, 5);
    std::map<int, int> quoted;
    std::map<std::pair<int, QString>, QFrame*> boxes;
    for (const Evidence& evidence : finding.evidence) {
        if (++quoted[evidence.input] > quotationsOfAnInput)
            continue;
        const InputReport& input = report.inputs.at(evidence.input);
        const auto go = [evidence, &requests] { Q_EMIT requests.showEvidence(evidence); };
        const QString place = placeOf(evidence, input);
        QFrame*& box = boxes[{evidence.input, place}];
        if (!box) {
            QPushButton* link = button(place, go, "link");
            link->setObjectName("evidence");
            box = excerpt(row({link, nullptr}), "code");
            layout->addWidget(box);
        }
        addQuotation(box, evidence.text, languageOf(evidence, input.examination.kind), go);
    }
    return all;
}

} // namespace triage::gui
