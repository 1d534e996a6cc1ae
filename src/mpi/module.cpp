// The only file that knows MPI. An error in any of its calls ends every rank, which is MPI's default.

#include <mpi.h>

#include <list>
#include <utility>

#include "study/ranks.hpp"

namespace crossway::study {
namespace {

constexpr int kTag = 0;

class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }

  ~MpiRanks() override {
    for (Sending& each : sending_) MPI_Wait(&each.request, MPI_STATUS_IGNORE);
    MPI_Finalize();
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  void send(int to, std::string text) override {
    Sending& each = sending_.emplace_back(std::move(text));
    MPI_Isend(each.text.data(), static_cast<int>(each.text.size()), MPI_CHAR, to, kTag, MPI_COMM_WORLD, &each.request);
  }

  std::optional<Message> receive() override {
    std::erase_if(sending_, [](Sending& each) {
      int is_sent = 0;
      MPI_Test(&each.request, &is_sent, MPI_STATUS_IGNORE);
      return is_sent != 0;
    });
    int has_come = 0;
    MPI_Status status{};
    MPI_Iprobe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &has_come, &status);
    if (has_come == 0) return std::nullopt;
    int length = 0;
    MPI_Get_count(&status, MPI_CHAR, &length);
    Message message{.from = status.MPI_SOURCE, .text = std::string(static_cast<std::size_t>(length), '\0')};
    MPI_Recv(message.text.data(), length, MPI_CHAR, message.from, kTag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
  }

  void abort() override { MPI_Abort(MPI_COMM_WORLD, 1); }

 private:
  /// MPI reads the text until the request is complete.
  struct Sending {
    std::string text;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  int rank_ = 0;
  int size_ = 1;
  std::list<Sending> sending_;
};

}  // namespace
}  // namespace crossway::study

crossway::study::Ranks* crossway_start_mpi() { return std::make_unique<crossway::study::MpiRanks>().release(); }
