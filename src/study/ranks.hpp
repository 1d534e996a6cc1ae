#pragma once

// All that a study needs of MPI. src/mpi implements it, as a module that is loaded only under mpirun.

#include <memory>
#include <optional>
#include <string>

namespace crossway::study {

/// What mpirun tells a process before MPI has started.
struct Launch {
  int rank = 0;
  int size = 1;
  int on_this_machine = 1;

  static Launch from_environment();
};

/// For the thread that made it. No call waits for another rank, but destroying it waits for them all.
class Ranks {
 public:
  struct Message {
    int from = 0;
    std::string text;
  };

  Ranks() = default;
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;
  virtual void send(int to, std::string text) = 0;
  /// Those from one rank come in order.
  virtual std::optional<Message> receive() = 0;
  /// Ends every rank at once.
  virtual void abort() = 0;
};

/// Null unless this process is one of several that mpirun started.
std::unique_ptr<Ranks> join_ranks();

}  // namespace crossway::study

/// The module's one entry. The caller owns what it gives.
extern "C" crossway::study::Ranks* crossway_start_mpi();
