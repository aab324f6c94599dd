#include "app/gui/base/syntax.h"

#include "app/gui/base/theme.h"

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/State>
#include <KSyntaxHighlighting/Theme>
#include <QCoreApplication>

namespace triage::gui {
namespace {

using namespace KSyntaxHighlighting;

const QMap<QString, QString> definitionNames = {{"traceback", "PyTorch Traceback"},
                                                {"python", "Python"},
                                                {"cpp", "ISO C++"},
                                                {"cmake", "CMake"},
                                                {"bash", "Bash"},
                                                {"powershell", "PowerShell"},
                                                {"yaml", "YAML"},
                                                {"json", "YAML"}};

/// A definition compiles each of its patterns on first use.
constexpr const char* warmingText =
    "x = f(\"text\", 1.5) -y $Z # note\n  File \"a\", line 1, in f\n"
    "    return f(1.5)\nframe #0: f() + 0x1";

class RangeCollector : public AbstractHighlighter {
public:
    RangeCollector(const Definition& language, const Theme& look) {
        AbstractHighlighter::setDefinition(language);
        AbstractHighlighter::setTheme(look);
    }

    QList<QTextLayout::FormatRange> collect(const QString& text) {
        State state;
        for (const QString& line : text.split('\n')) {
            state = highlightLine(line, state);
            m_lineStart += static_cast<int>(line.size()) + 1;
        }
        return m_ranges;
    }

protected:
    void applyFormat(int offset, int length, const Format& format) override {
        if (length == 0 || format.isDefaultTextStyle(theme()))
            return;
        // The theme would paint most of a command in the red that means an error here.
        const bool shell = definition().name() == "Bash" || definition().name() == "PowerShell";
        if (shell && format.textStyle() != Theme::String && format.textStyle() != Theme::Comment)
            return;
        QTextCharFormat look;
        // The theme's own grey is too faint on our dark surface.
        const bool quiet = format.textStyle() == Theme::Comment;
        look.setForeground(quiet ? colours().muted : format.textColor(theme()));
        if (format.isBold(theme()))
            look.setFontWeight(QFont::Bold);
        m_ranges.append({m_lineStart + offset, length, look});
    }

private:
    int m_lineStart = 0;
    QList<QTextLayout::FormatRange> m_ranges;
};

} // namespace

Syntax& Syntax::instance() {
    static auto* const syntax = new Syntax;
    return *syntax;
}

Syntax::Syntax() : QObject(QCoreApplication::instance()) {
    // A repository belongs to the thread that made it, but only one thread uses it at a time.
    m_loading.start(
        [repository = std::make_shared<Repository>()](const Job&) {
            for (const QString& name : definitionNames) {
                RangeCollector(repository->definitionForName(name), {}).collect(warmingText);
            }
            return repository;
        },
        [this](std::shared_ptr<Repository> repository) {
            m_repository = std::move(repository);
            Q_EMIT ready();
        });
}

QList<QTextLayout::FormatRange> Syntax::formats(const QString& text,
                                                const QString& language) const {
    if (!m_repository || !definitionNames.contains(language))
        return {};
    return RangeCollector(m_repository->definitionForName(definitionNames[language]),
                          m_repository->theme(colours().dark ? "GitHub Dark" : "GitHub Light"))
        .collect(text);
}

} // namespace triage::gui
