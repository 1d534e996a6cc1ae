#include "import/counts/words.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <ranges>
#include <utility>
#include <vector>

#include "import/table/table.hpp"

namespace crossway::counts {
namespace {

using scenario::Bound;

enum class Part : std::uint8_t {
  Point,
  Bound,
  From,
  Leg,
  To,
  Turn,
  OnRed,
  Kind,
  Walkers,
  Crosswalk,
  Variety,
  Total,
  Hourly,
  Filler,
  Unknown
};

struct Word {
  Part part = Part::Unknown;
  int value = 0;
  std::string_view text;
};

template <class Enum>
constexpr Word word(Part part, Enum value, std::string_view spellings) {
  return {part, static_cast<int>(value), spellings};
}

constexpr auto kWords = std::to_array<Word>({
    word(Part::Point, Bound::North, "n north 北"),
    word(Part::Point, Bound::South, "s south 南"),
    word(Part::Point, Bound::East, "e east 东 東"),
    word(Part::Point, Bound::West, "w west 西"),
    word(Part::Point, Bound::NorthEast, "ne northeast 东北 東北"),
    word(Part::Point, Bound::NorthWest, "nw northwest 西北"),
    word(Part::Point, Bound::SouthEast, "se southeast 东南 東南"),
    word(Part::Point, Bound::SouthWest, "sw southwest 西南"),
    {Part::Bound, 0, "b bd bnd bound 行"},
    {Part::From, 0, "from 由 从 自"},
    {Part::Leg, 0, "app appr approach leg arm side entry 进口 进口道 進口 入口 口 侧"},
    {Part::To, 0, "to 向 往 至 到"},
    word(Part::Turn, Turn::Left, "l lt lft left lefts 左 左转 左轉"),
    word(Part::Turn, Turn::Straight, "t th thr thru through straight ahead 直 直行"),
    word(Part::Turn, Turn::Right, "r rt rgt right rights 右 右转 右轉"),
    word(Part::Turn, Turn::Back, "u ut uturn uturns 掉头 调头 掉頭 迴轉"),
    {Part::OnRed, 0, "onred ror rtor"},
    word(Part::Kind, Kind::Car, "car cars auto autos light lights lv pc passenger 小客车 小汽车 小型车 小车 轿车 客车"),
    word(Part::Kind, Kind::Car, "taxi taxis 出租车"),
    word(Part::Kind, Kind::Van, "van vans lgv lgvs lightgoods lighttruck lighttrucks 小货车 面包车"),
    word(Part::Kind, Kind::Truck, "truck trucks lorry lorries heavy heavies hv hgv hgvs 货车 大货车 卡车 大型车 大车"),
    word(Part::Kind, Kind::Truck, "medium mediums ogv ogv1 ogv2 中型车 中货车"),
    word(Part::Kind, Kind::Bus, "bus buses busses psv coach coaches 公交 公交车 大客车 巴士"),
    word(Part::Kind, Kind::Motorcycle, "motorcycle motorcycles motorbike motorbikes mc mcl 摩托 摩托车"),
    word(Part::Kind, Kind::Bike, "bike bikes bicycle bicycles cycle cycles cyclist cyclists pcl 自行车 非机动车"),
    word(Part::Kind, Kind::Bike, "pedalcycle pedalcycles"),
    word(Part::Kind, Kind::Ebike, "ebike ebikes 电动车 电动自行车 电瓶车"),
    word(Part::Kind, Kind::Scooter, "scooter scooters escooter escooters"),
    {Part::Walkers, 0, "ped peds pedestrian pedestrians walkers 行人"},
    {Part::Crosswalk, 0, "crosswalk xwalk crossing crossings 人行横道 过街"},
    {Part::Variety, 0, "cw ccw singleunit articulated rigid"},
    {Part::Total, 0, "total totals tot sum all subtotal combined 合计 总计 小计 总量 合計"},
    {Part::Hourly, 0, "vph vehh vehhr vehhour perhour 辆h 辆小时"},
    {Part::Unknown, 0, "pcu pcus pce pces"},  // Car units are not vehicles, and no "PC U-turn" either.
    {Part::Filler, 0, "turn turns turning movement movements count counts volume volumes vol flow traffic number qty"},
    {Part::Filler, 0, "value veh vehs vehicle vehicles motor on road the of and int intersection grand interval"},
    {Part::Filler, 0, "流量 交通量 数量 车辆数 机动车 辆 方向"},
});

constexpr auto kRoles = std::to_array<std::pair<Role, std::string_view>>({
    {Role::Start,
     "time times start starttime timestart begin begintime timebegin timefrom fromtime datetime timestamp"},
    {Role::Start, "interval intervalstart intervalstarttime period periodstart timeperiod timeinterval bin binstart"},
    {Role::Start,
     "timeofday hour timebin timeslot timerange beginning periodbeginning intervalbeginning startdatetime"},
    {Role::Start, "时间 时段 时间段 开始时间 起始时间 時間 時段"},
    {Role::End, "end endtime timeend timeto totime until ending intervalend intervalending periodend periodending"},
    {Role::End, "binend timeending enddatetime intervalendtime 结束时间 终止时间"},
    {Role::Length, "minutes duration durationmin intervalmin intervalminutes binminutes"},
    {Role::Date, "date countdate surveydate startdate day 日期 调查日期"},
    {Role::Node, "intid node nodeid intersection intersectionid intersectionname junction junctionid site siteid"},
    {Role::Node, "location locationname locationid 路口 交叉口 路口名称 交叉口名称 路口编号"},
    {Role::Alias, "countid px centrelineid studyid"},
    {Role::From, "approach leg arm from fromleg entry origin 进口 进口道 进口方向 入口"},
    {Role::To, "to toleg exit destination 出口"},
    {Role::Direction, "direction dir bound heading traveldirection approachdirection 行驶方向"},
    {Role::Label, "movement mvmt turn turningmovement turntype maneuver manoeuvre class vehicleclass vehicletype"},
    {Role::Label, "vehicle classification mode type category 方向 转向 流向 车型 类型"},
    {Role::Other, "temperature temp observer surveyor city pcu pcus pce pces 当量"},
    {Role::Other, "id no index row longitude latitude lon lng lat x y centrelinetype name street road note notes"},
    {Role::Other, "comment comments remarks weather weekday dayofweek year month enddate phf 序号 备注 天气"},
});

/// Each spelling of a table, with its entry.
template <class Entries, class Spellings>
auto index_of(const Entries& entries, Spellings spellings) {
  std::map<std::string_view, typename Entries::value_type> index;
  for (const auto& entry : entries) {
    for (const auto each : std::views::split(std::invoke(spellings, entry), ' '))
      index.emplace(std::string_view(each), entry);
  }
  return index;
}

/// Divides letters into as few known words as may be. Empty if it cannot.
std::vector<Word> divide(std::string_view letters) {
  constexpr std::size_t kLongest = 80;
  static const auto known = index_of(kWords, &Word::text);
  if (letters.size() > kLongest) return {};
  std::vector<std::vector<Word>> from(letters.size() + 1);
  for (std::size_t start = letters.size(); start-- > 0;) {
    for (std::size_t end = letters.size(); end > start; --end) {
      const auto found = known.find(letters.substr(start, end - start));
      if (found == known.end() || (end < letters.size() && from[end].empty())) continue;
      if (!from[start].empty() && from[start].size() <= from[end].size() + 1) continue;
      from[start] = {{found->second.part, found->second.value, found->first}};
      from[start].append_range(from[end]);
    }
  }
  return from.front();
}

template <class Value>
void settle(std::optional<Value>& slot, Value value, Meaning& meaning) {
  if (slot && *slot != value) meaning.is_unknown = true;
  slot = value;
}

Bound opposite(Bound bound) { return static_cast<Bound>((std::to_underlying(bound) + 4) % 8); }

/// The words on either side say what a point of the compass stands for.
void place(Bound point, Part before, Part after, bool has_exit, Meaning& meaning) {
  const bool is_heading = after == Part::Bound || after == Part::To;
  if (before == Part::To && meaning.has_place()) {
    settle(meaning.exit, point, meaning);
  } else if (before == Part::From || after == Part::Leg || has_exit || (before == Part::Leg && !is_heading)) {
    settle(meaning.bound, opposite(point), meaning);
  } else if (is_heading) {
    settle(meaning.bound, point, meaning);
  } else {
    settle(meaning.point, point, meaning);
  }
}

/// A class of several kinds, such as "Lights and motorcycles", is mostly cars if they are among them.
Kind kind_among(const std::vector<Word>& words) {
  Kind kind = Kind::Car;
  for (const auto& [part, value, text] : words) {
    if (part != Part::Kind) continue;
    kind = static_cast<Kind>(value);
    const bool may_describe_next = text == "light" || text == "passenger";
    if (kind == Kind::Car && !may_describe_next) break;
  }
  return kind;
}

Meaning sum_up(const std::vector<Word>& words) {
  Meaning meaning{.is_unknown = words.empty()};
  const auto part_at = [&](std::size_t i) { return i < words.size() ? words[i].part : Part::Filler; };
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto& [part, value, text] = words[i];
    if (part == Part::Point) {
      const bool has_exit = part_at(i + 1) == Part::To && part_at(i + 2) == Part::Point;
      place(static_cast<Bound>(value), part_at(i - 1), part_at(i + 1), has_exit, meaning);
    }
    if (part == Part::Turn) settle(meaning.turn, static_cast<Turn>(value), meaning);
    if (part == Part::OnRed) settle(meaning.turn, Turn::Right, meaning);
    if (part == Part::Kind) meaning.kind = kind_among(words);
    if (part == Part::Kind || part == Part::Variety) meaning.variety += text;
    meaning.walkers = meaning.walkers || part == Part::Walkers;
    meaning.on_crosswalk = meaning.on_crosswalk || part == Part::Crosswalk;
    meaning.is_total = meaning.is_total || part == Part::Total;
    meaning.is_on_red = meaning.is_on_red || part == Part::OnRed;
    meaning.is_hourly = meaning.is_hourly || part == Part::Hourly;
    meaning.is_unknown = meaning.is_unknown || part == Part::Unknown;
  }
  return meaning;
}

/// The key of a heading, and that of a hint in brackets at its end.
std::pair<std::string, std::string> key_and_hint(std::string_view heading) {
  const std::size_t bracket = std::min(heading.size(), heading.find_first_of("([", 1));
  return {table::heading_key(heading.substr(0, bracket)), table::heading_key(heading.substr(bracket))};
}

/// "Hour ending", "Time (end of period)", "15 min period ending".
bool names_end_of_bin(std::string_view key) {
  constexpr auto kEnds = std::to_array<std::string_view>({"ending", "end", "finish", "结束", "截止"});
  constexpr auto kOthers = std::to_array<std::string_view>(
      {"time", "period", "interval", "bin", "count", "hour", "minute", "min", "of", "at", "the", "时间", "时刻"});
  const auto take = [&](std::string_view start) {
    const bool is_there = key.starts_with(start);
    if (is_there) key.remove_prefix(start.size());
    return is_there;
  };
  bool has_end = false;
  while (!key.empty()) {
    if (std::ranges::any_of(kEnds, take)) {
      has_end = true;
    } else if (key.front() >= '0' && key.front() <= '9') {
      key.remove_prefix(1);
    } else if (std::ranges::none_of(kOthers, take)) {
      return false;
    }
  }
  return has_end;
}

/// In Britain "P/C" is a pedal cycle, whereas "PC" is a passenger car elsewhere.
std::string with_cycles_spelt_out(std::string_view words) {
  std::string text(words);
  const std::size_t at = std::min(text.find("P/C"), text.find("p/c"));
  const bool is_word = at != std::string::npos && table::heading_key(text.substr(at + 3, 1)).empty();
  return is_word ? text.replace(at, 3, "pedal cycle") : text;
}

/// "Main St Southbound", "High Road (from north)": the words that are left without a street's name before them.
Meaning after_street(std::string_view words) {
  constexpr std::size_t kLongest = 120;
  for (std::size_t at = 0; (at = words.find_first_of(" \n(_-", at + 1)) < kLongest;) {
    const Meaning meaning = sum_up(divide(table::heading_key(words.substr(at))));
    if (meaning.bound && !meaning.is_unknown) return meaning;
  }
  return {.is_unknown = true};
}

}  // namespace

Role role_of(std::string_view heading) {
  static const auto known = index_of(kRoles, &std::pair<Role, std::string_view>::second);
  if (heading.contains('%')) return Role::Other;
  const auto [key, hint] = key_and_hint(heading);
  // These are no times of day.
  const bool is_elapsed = hint == "s" || hint.starts_with("sec") || hint.starts_with("min");
  if (!is_elapsed && names_end_of_bin(key + hint)) return Role::End;
  const auto found = known.find(is_elapsed ? key + hint : key);
  if (found != known.end()) return found->second.first;
  return heading.ends_with("_id") || heading.ends_with(" ID") || heading.starts_with("Unnamed: ") ? Role::Other
                                                                                                  : Role::Count;
}

void Meaning::add(const Meaning& wider) {
  if (!bound) bound = wider.bound;
  if (!point) point = wider.point;
  if (!exit) exit = wider.exit;
  if (!turn) turn = wider.turn;
  if (!kind && !walkers) {
    kind = wider.kind;
    walkers = wider.walkers;
    variety += wider.variety;
  }
  on_crosswalk = on_crosswalk || wider.on_crosswalk;
  is_total = is_total || wider.is_total;
  is_on_red = is_on_red || wider.is_on_red;
  is_hourly = is_hourly || wider.is_hourly;
  is_unknown = is_unknown || wider.is_unknown;
}

Meaning meaning_of(std::string_view written, Role under) {
  const std::string words = with_cycles_spelt_out(written);
  const auto [stem, hint] = key_and_hint(words);
  const std::string key = hint.contains("min") ? stem : stem + hint;  // As in "NBL (veh/15 min)".
  if (key.empty()) return {};
  // In a column of turns this is straight on, not south.
  if (key == "s" && under == Role::Label) return {.turn = Turn::Straight};
  const std::vector<Word> divided = divide(key);
  Meaning meaning = divided.empty() ? after_street(words) : sum_up(divided);
  if (!meaning.point) return meaning;
  // Synchro writes NEL for the left turn of traffic bound north-east.
  const bool is_synchro = key.size() == 3 && meaning.turn && std::to_underlying(*meaning.point) % 2 == 1;
  if (under == Role::To) meaning.exit = std::exchange(meaning.point, std::nullopt);
  if (!meaning.point || meaning.bound) return meaning;
  if (under == Role::Direction || is_synchro) meaning.bound = meaning.point;
  if (under == Role::From) meaning.bound = opposite(*meaning.point);
  return meaning;
}

bool is_summary(std::string_view words) {
  constexpr auto kSigns =
      std::to_array<std::string_view>({"total", "sum", "peak", "average", "mean", "hourly", "phf", "factor", "percent",
                                       "rolling", "合计", "总", "小计", "高峰", "平均", "合計"});
  const std::string key = table::heading_key(words);
  return words.contains('%') || key == "all" ||
         std::ranges::any_of(kSigns, [&](std::string_view sign) { return key.contains(sign); });
}

}  // namespace crossway::counts
