// One walk over the members of the Site both writes and reads. Boost.PFR finds them, so none can be forgotten.

#include "web/parcel.hpp"

#include <bitset>
#include <boost/pfr.hpp>
#include <map>
#include <ranges>

#include "core/dressing.hpp"
#include "site/playback.hpp"
#include "site/rider_files.hpp"
#include "world/snapshot/document.hpp"

namespace crossway::web {
namespace {

std::string heading() { return "crossway site 1, " + std::string(snapshot::version()); }

InputError misfit() {
  return {
      {"data/parcel.bin"}, "this is damaged, or from another version than the engine", "export the whole folder again"};
}

class Packer {
 public:
  std::string bytes;

  template <class Number>
  void number(const Number& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  /// A count has the same width everywhere, unlike std::size_t.
  std::size_t count(std::size_t known) {
    number(static_cast<std::uint32_t>(known));
    return known;
  }
};

class Unpacker {
 public:
  std::string_view bytes;

  template <class Number>
  void number(Number& value) {
    if (bytes.size() < sizeof value) throw misfit();
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    bytes.remove_prefix(sizeof value);
  }
  std::size_t count(std::size_t /*known*/) {
    std::uint32_t read = 0;
    number(read);
    if (read > bytes.size()) throw misfit();
    return read;
  }
};

/// It is given a copy to pack, so that both ways can assign.
template <class Stream>
class Walk {
 public:
  explicit Walk(Stream& stream) : stream_(&stream) {}

  template <class Value>
  void visit(Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      stream_->number(value);
    } else if constexpr (std::ranges::range<Value>) {
      if constexpr (requires { value.resize(0); }) value.resize(stream_->count(value.size()));
      for (auto& each : value) visit(each);
    } else {
      boost::pfr::for_each_field(value, [this](auto& field) { this->visit(field); });
    }
  }

  template <class Tag>
  void visit(Id<Tag>& id) {
    visit(id.index);
  }

  void visit(Path& path) {
    std::vector<Vec3> points = path.points();
    visit(points);
    path = Path(points);
  }

  void visit(ClassSet& classes) { classes = ClassSet(passed(static_cast<std::uint32_t>(classes.to_ulong()))); }

  void visit(std::vector<bool>& flags) {
    flags.resize(stream_->count(flags.size()));
    for (auto flag : flags) flag = passed<bool>(flag);
  }

  template <class Value>
  void visit(std::optional<Value>& maybe) {
    if (passed(maybe.has_value())) maybe = passed(maybe.value_or(Value{}));
  }

  void visit(std::map<std::string, std::string>& names) {
    std::vector<std::array<std::string, 2>> pairs;
    pairs.reserve(names.size());
    for (const auto& [id, name] : names) pairs.push_back({id, name});
    visit(pairs);
    for (const auto& [id, name] : pairs) names[id] = name;
  }

  template <class Value>
  void visit(std::shared_ptr<const Value>& shared) {
    if (passed(shared != nullptr)) shared = std::make_shared<const Value>(passed(shared ? *shared : Value{}));
  }

  void visit(Dressing& dressing) {
    visit(dressing.latitude);
    visit(dressing.junction_names);
    visit(dressing.road_names);
  }
  void visit(std::shared_ptr<const Physical>& /*left_out*/) {}
  void visit(std::shared_ptr<const Garage>& /*left_out*/) {}
  void visit(std::shared_ptr<const GameRules>& /*left_out*/) {}

  template <class Value>
  Value passed(Value value) {
    visit(value);
    return value;
  }

 private:
  Stream* stream_;
};

}  // namespace

std::string pack(const Parcel& parcel) {
  Packer packer;
  Walk walk(packer);
  walk.passed(heading());
  walk.passed(parcel);
  return std::move(packer.bytes);
}

Parcel unpack(std::string_view bytes) {
  Unpacker unpacker{bytes};
  Walk walk(unpacker);
  if (walk.passed(std::string()) != heading()) throw misfit();
  Parcel parcel = walk.passed(Parcel());
  if (!unpacker.bytes.empty()) throw misfit();
  return parcel;
}

}  // namespace crossway::web
