#include "core/formats/archive.h"

#include "core/formats/cursor.h"
#include "core/formats/read_limits.h"
#include "core/report/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/mman.h>

namespace triage::formats {

namespace {

/// One pass over an archive's regular files.
class Pass {
public:
    Pass(std::string_view bytes, bool verify) : m_bytes(bytes), m_zip(isZip(bytes)) {
        if (m_zip) {
            archive_read_support_format_zip_seekable(handle());
            archive_read_set_options(handle(),
                                     verify ? "zip:!mac-ext" : "zip:!mac-ext,zip:ignorecrc32");
        } else {
            archive_read_support_format_tar(handle());
        }
        if (archive_read_open_memory(handle(), bytes.data(), bytes.size()) != ARCHIVE_OK)
            fail();
    }

    archive* handle() const { return m_handle.get(); }

    bool next() {
        do {
            const int result = archive_read_next_header(handle(), &m_entry);
            if (result == ARCHIVE_EOF)
                return false;
            if (result < ARCHIVE_WARN)
                fail();
        } while (archive_entry_filetype(m_entry) != AE_IFREG);
        return true;
    }

    std::uint64_t size() const { return archive_entry_size(m_entry); }
    std::size_t dataOffset() const { return archive_filter_bytes(handle(), 0); }

    bool isCompressed() const {
        return m_zip && !std::string_view(archive_format_name(handle())).contains("uncompressed");
    }

    // libarchive gives up on a name that is not in the locale's encoding, and PyTorch names its top
    // folder after the file. So a zip member's name is taken from the header that was just read.
    std::string name() const {
        if (const char* converted = archive_entry_pathname(m_entry); !m_zip)
            return converted ? converted : "";
        constexpr std::size_t fixedPart = 30;
        const std::string_view before = m_bytes.substr(0, dataOffset());
        for (std::size_t length = fixedPart; length <= before.size(); ++length) {
            const std::string_view header = before.substr(before.size() - length);
            const std::size_t nameLength = load<std::uint16_t>(&header[26]);
            if (isZip(header) &&
                fixedPart + nameLength + load<std::uint16_t>(&header[28]) == length)
                return std::string(header.substr(fixedPart, nameLength));
        }
        fail();
    }

    /// An archive is cut short if it lacks its last record.
    [[noreturn]] void fail() const {
        constexpr std::size_t lastRecord = 22;
        const std::string_view end =
            m_bytes.substr(std::max(m_bytes.size(), lastRecord) - lastRecord);
        const bool whole = m_zip && end.size() == lastRecord && end.starts_with("PK\5\6");
        throw Problem{whole ? Problem::Cause::Corrupt : Problem::Cause::Truncated,
                      m_zip ? "zip" : "tar"};
    }

private:
    std::string_view m_bytes;
    bool m_zip;
    std::unique_ptr<archive, int (*)(archive*)> m_handle{archive_read_new(), archive_read_free};
    archive_entry* m_entry = nullptr;
};

/// While it lives, touching a mapped file reads only that page from the disk. A large checkpoint's
/// headers lie megabytes apart, and reading ahead of each takes most of the time to list them.
class WithoutReadAhead {
public:
    explicit WithoutReadAhead(std::string_view mapped) : m_mapped(mapped) {
        advise(POSIX_MADV_RANDOM);
    }
    WithoutReadAhead(const WithoutReadAhead&) = delete;
    WithoutReadAhead& operator=(const WithoutReadAhead&) = delete;
    ~WithoutReadAhead() { advise(POSIX_MADV_NORMAL); }

private:
    void advise(int advice) const {
        posix_madvise(const_cast<char*>(m_mapped.data()), m_mapped.size(), advice);
    }

    std::string_view m_mapped;
};

/// Reads the current member to its end, into `target` if there is one.
void readMember(const Pass& pass, const Member& member, char* target,
                const std::function<void()>& onBlock) {
    std::uint64_t done = 0;
    for (;;) {
        const void* block = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        const int result = archive_read_data_block(pass.handle(), &block, &size, &offset);
        if (result == ARCHIVE_EOF && done == member.size)
            return;
        if (result != ARCHIVE_OK || size > member.size - done)
            corrupt("member", member.name);
        if (target)
            std::copy_n(static_cast<const char*>(block), size, target + done);
        done += size;
        onBlock();
    }
}

} // namespace

Archive::Archive(std::string_view bytes, const Job& job) : m_bytes(bytes) {
    constexpr std::size_t large = 64 << 20;
    std::optional<WithoutReadAhead> hopping;
    if (bytes.size() > large)
        hopping.emplace(bytes);
    Pass pass(bytes, false);
    while (pass.next()) {
        if (m_members.size() == limits::members)
            pastLimit("members", limits::members);
        m_members.push_back({pass.name(), pass.size()});
        Payload& payload = m_payloads.emplace_back();
        payload.compressed = pass.isCompressed();
        if (!payload.compressed) {
            if (pass.dataOffset() > bytes.size() || pass.size() > bytes.size() - pass.dataOffset())
                pass.fail();
            payload.bytes = bytes.substr(pass.dataOffset(), pass.size());
        }
        if (m_members.size() % 1024 == 0) {
            job.progress(static_cast<double>(pass.dataOffset()) / bytes.size());
            if (pass.dataOffset() < large) // These members lie close together.
                hopping.reset();
        }
    }
    // libarchive stops without a word at a damaged central directory.
    if (m_members.empty())
        pass.fail();
    index();
}

void Archive::inflate(bool verify, Arena& budget, const Job& job) {
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < m_members.size(); ++i) {
        if (m_payloads[i].compressed && m_payloads[i].wanted)
            total += std::min(m_members[i].size, limits::memory() + 1);
    }
    if (total > limits::memory())
        pastLimit("memory", limits::memory());
    if (!verify && std::ranges::none_of(m_payloads, &Payload::compressed))
        return;
    budget.allowFor(total);
    budget.charge(total);

    Pass pass(m_bytes, verify);
    const auto onBlock = [&] {
        job.progress(static_cast<double>(pass.dataOffset()) / m_bytes.size());
    };
    for (std::size_t i = 0; i < m_members.size() && pass.next(); ++i) {
        Payload& payload = m_payloads[i];
        if (!payload.wanted)
            continue;
        if (payload.compressed)
            payload.inflated = allocateBlock(m_members[i].size);
        if (payload.compressed || verify)
            readMember(pass, m_members[i], payload.inflated.get(), onBlock);
        if (payload.compressed)
            payload.bytes = {payload.inflated.get(), m_members[i].size};
    }
}

std::string Archive::peek(std::string_view name, std::size_t size) const {
    Pass pass(m_bytes, false);
    for (std::size_t passed = 0; passed <= m_index.at(name); ++passed)
        pass.next();
    std::string start(size, '\0');
    start.resize(std::max<la_ssize_t>(archive_read_data(pass.handle(), start.data(), size), 0));
    return start;
}

bool Archive::enterFolderOf(std::string_view marker) {
    const auto found = std::ranges::find_if(m_members, [&](const Member& member) {
        const std::size_t slash = member.name.find('/');
        return slash != std::string::npos &&
               std::string_view(member.name).substr(slash + 1) == marker;
    });
    if (found == m_members.end())
        return false;
    m_folder = found->name.substr(0, found->name.size() - marker.size());
    for (Member& member : m_members) {
        if (member.name.starts_with(m_folder))
            member.name.erase(0, m_folder.size());
    }
    index();
    return true;
}

void Archive::index() {
    m_index.clear();
    for (std::size_t i = 0; i < m_members.size(); ++i)
        m_index[m_members[i].name] = i;
}

bool Archive::isCompressed(std::string_view name) const {
    return has(name) && m_payloads[m_index.at(name)].compressed;
}

std::optional<std::string_view> Archive::find(std::string_view name) const {
    const auto found = m_index.find(name);
    return found == m_index.end() ? std::nullopt : m_payloads[found->second].bytes;
}

std::string_view Archive::get(std::string_view name) const {
    const auto bytes = find(name);
    if (!bytes)
        corrupt("member", name);
    return *bytes;
}

} // namespace triage::formats
