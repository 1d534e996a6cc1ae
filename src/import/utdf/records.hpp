#pragma once

// A UTDF file is a few tables under headings such as [Lanes]. Each row is one record of one node.

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/table/table.hpp"

namespace crossway::utdf {

/// The columns of one table.
struct Heading {
  const table::Sheet* sheet = nullptr;
  const table::Row* row = nullptr;
  std::vector<std::string> keys;  ///< As `table::heading_key` gives them.
};

/// It may stand for a record or a column that the file lacks, and is then empty.
class Cell {
 public:
  Cell() = default;
  Cell(const Heading& heading, const table::Row& row, std::string_view column);

  [[nodiscard]] std::string_view text() const { return row_ != nullptr ? (*row_)[column_] : std::string_view(); }
  [[nodiscard]] bool empty() const { return text().empty(); }
  /// Nothing if it is empty. Synchro's `*` for a value that was overridden is passed over.
  [[nodiscard]] std::optional<double> number(double low, double high) const;
  [[nodiscard]] std::optional<int> whole(int low, int high) const;
  /// 1 or 0, true or false, yes or no.
  [[nodiscard]] bool flag(bool usual) const;

  [[nodiscard]] Source source() const;
  /// As in `D5 ("NBL")`.
  [[nodiscard]] std::string name() const;
  [[noreturn]] void refuse(std::string_view cause, std::string_view fix) const;

 private:
  const Heading* heading_ = nullptr;
  const table::Row* row_ = nullptr;
  std::size_t column_ = 0;
};

/// One node's records in one section. Records and columns go by their keys, as in "upid" and "nbl".
class Block {
 public:
  [[nodiscard]] Cell at(std::string_view record, std::string_view column = "data") const;
  [[nodiscard]] bool empty() const { return records_.empty(); }
  [[nodiscard]] const Source& source() const { return source_; }
  void add(const std::string& record, const Heading& heading, const table::Row& row);

 private:
  std::map<std::string, std::pair<const Heading*, const table::Row*>, std::less<>> records_;
  Source source_;
};

/// The sheets must outlive it.
class Records {
 public:
  /// Throws an InputError if they are not UTDF.
  explicit Records(std::span<const table::Sheet> sheets);
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;
  ~Records() = default;

  /// [Network] has only node 0. The one record of a node in [Nodes] has no name.
  [[nodiscard]] const Block& block(std::string_view section, int node) const;
  [[nodiscard]] std::vector<int> nodes_in(std::string_view section) const;
  [[nodiscard]] const std::string& file() const { return file_; }

 private:
  void add_row(const std::string& section, const Heading& heading, const table::Row& row);

  std::string file_;
  std::map<const table::Row*, Heading> headings_;
  std::map<std::string, std::map<int, Block>, std::less<>> sections_;
  Block none_;
};

constexpr int kMostNodeNumber = 999'999'999;

}  // namespace crossway::utdf
