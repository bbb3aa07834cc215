#include "games/learning/text/player_choice.hpp"

#include <fstream>

#include <fmt/format.h>

#include "core/installation.hpp"

namespace patience::learning {

namespace {

Bytes read_weights_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Failure(fmt::format("cannot read the player's weights, {}: {}", path, std::strerror(errno)));
    Bytes bytes(Weights::largest_file);
    bytes.resize(file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)).gcount());
    return bytes;
}

}  // namespace

const PlayerKeys& player_keys() {
    static const PlayerKeys table;
    return table;
}

PlayerChoice::PlayerChoice(const Job& job, WeightsWanted wanted, Effort usual_effort)
    : wanted_(std::move(wanted)),
      effort_(player_keys().effort.read(job).value_or(usual_effort)),
      fingerprint_(player_keys().fingerprint.read(job)) {
    const Field* field = player_keys().weights.field(job);
    if (field == nullptr) return;
    file_ = std::filesystem::absolute(job.path_in(*field));
    std::error_code ignored;
    if (!fingerprint_ && !std::filesystem::is_regular_file(*file_, ignored))
        field->refuse("there is no file " + file_->string());
}

const Weights& PlayerChoice::weights() const {
    const std::scoped_lock lock(loaded_->mutex);
    if (loaded_->weights) return *loaded_->weights;
    const std::string path = file_ ? *file_ : shared_path(fmt::format("weights/{}.weights", wanted_.shipped));
    Weights weights = Weights::decode(read_weights_file(path), wanted_.inputs, path);
    if (weights.variant != wanted_.variant) throw Failure(path + ' ' + wanted_.mismatch(weights.variant));
    if (fingerprint_ && *fingerprint_ != weights.fingerprint()) {
        throw Failure(fmt::format("the job was written for the weights {}, but {} holds {}", *fingerprint_, path,
                                  weights.fingerprint()));
    }
    return *(loaded_->weights = std::make_unique<Weights>(std::move(weights)));
}

void PlayerChoice::write(Settings& settings) const {
    player_keys().effort.write(settings, effort_);
    if (file_) player_keys().weights.write(settings, *file_);
}

}  // namespace patience::learning
