#pragma once

#include "core/dataset/column.h"

#include <memory>

namespace triage::dataset {

/// The records of a JSON text: its lines, or the items of each list near its top. A list is an
/// array, or an object whose keys are file names or ids. Keeps simdjson's heavy header in one file.
class JsonRecords {
public:
    /// A field as the lists that have it, and the keys that lead to it from a record.
    struct Field {
        TextList lists; ///< Their paths; empty for the whole text.
        TextList keys;  ///< Like "[1]" for a member of a record such as `["a.jpg", 3]`.
        std::string path;
    };

    JsonRecords(const Source& text, bool oneOnEachLine, std::string fileName);
    ~JsonRecords();

    /// Told from so many records of each list. Nothing if the text is not JSON.
    std::optional<std::vector<Field>> fields(std::int64_t recordsSampled = 50);
    /// `identifier` is the key that names a record, if there is one.
    Column read(const Field& field, const std::string& identifier, const Reading& reading);

private:
    class Parser;
    std::unique_ptr<Parser> m_parser;
};

} // namespace triage::dataset
