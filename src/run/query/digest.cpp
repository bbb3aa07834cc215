#include "run/query/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <memory>

#include "run/query/verdict_runs.hpp"

namespace patience::run {
namespace {

class Sha256 {
public:
    Sha256() { check(context_ ? EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr) : 0); }

    void add(std::string_view text) { check(EVP_DigestUpdate(context_.get(), text.data(), text.size())); }
    std::string finish() {
        std::array<unsigned char, 32> digest{};
        check(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr));
        return fmt::format("{:02x}", fmt::join(digest, ""));
    }

private:
    static void check(int result) {
        if (result != 1) throw Failure("OpenSSL could not compute a SHA-256");
    }

    std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

}  // namespace

std::string digest_of(const store::ResultsFile& file) {
    Sha256 hash;
    const auto of_sweep = [&](const Sweep&) {
        hash.add(meaning_of_ids(file.job()) + '\n');
        VerdictRuns runs(file);
        while (const std::optional<VerdictRun> run = runs.next()) {
            hash.add(fmt::format_int(run->ids.first).c_str());
            hash.add(" ");
            hash.add(fmt::format_int(run->ids.last).c_str());
            hash.add(run->verdict == Verdict::won    ? " won\n"
                     : run->verdict == Verdict::lost ? " lost\n"
                                                     : " unknown\n");
        }
    };
    const auto of_study = [&](const Study& study) {
        for (const auto& [path, values] : study.exact_values(file.tables())) {
            const Json list = std::visit([](const auto& items) { return Json(items); }, values);
            hash.add(path + ' ' + json_text(list) + '\n');
        }
    };
    file.job().visit(of_sweep, of_study);
    return hash.finish();
}

}  // namespace patience::run
