#include "import/table/table.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include <map>

namespace crossway::table {
namespace {

using Cells = std::vector<std::vector<std::string>>;
using testing::HasSubstr;

Cells cells_of(const Sheet& sheet) {
  Cells cells;
  cells.reserve(sheet.rows.size());
  for (const Row& row : sheet.rows) cells.push_back(row.cells);
  return cells;
}

Cells parsed(const std::string& bytes) { return cells_of(parse_sheets(bytes, "t").front()); }

std::string refusal(const std::string& bytes) {
  try {
    parse_sheets(bytes, "t");
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

std::string wide(std::string_view text, bool is_big_endian) {
  std::string bytes;
  for (const char letter : text) bytes += is_big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return bytes;
}

TEST(Text, HasTheSameCellsHoweverItIsSaved) {
  const std::string plain = "a,b,c\n1,2,3\n";
  for (const std::string& bytes : std::vector<std::string>{
           plain, "a;b;c\r\n1;2;3", "a\tb\tc\r1\t2\t3\r", "a|b|c\n\n||\n1|2|3|\n", " a  b c\n 1  2 3\n",
           "sep=:\na:b:c\n1:2:3\n", "\xEF\xBB\xBF\"a\", \"b\" ,c\n=\"1\",'2,3\u00A0\n", "\"a,b,c\"\n\"1,2,3\"\n",
           wide(plain, true), wide(plain, false), "\xFF\xFE" + wide(plain, false), "\xFE\xFF" + wide(plain, true)}) {
    EXPECT_EQ(parsed(bytes), (Cells{{"a", "b", "c"}, {"1", "2", "3"}})) << bytes;
  }
}

TEST(Text, TellsChineseFromAccentsAndDecimalCommasFromSeparators) {
  EXPECT_EQ(parsed("\xCA\xB1\xBC\xE4,1\n"), (Cells{{"时间", "1"}}));
  EXPECT_EQ(parsed("Stra\xDF"
                   "e,1\n"),
            (Cells{{"Straße", "1"}}));
  EXPECT_EQ(parsed("a;b\n1,5;2,5\n"), (Cells{{"a", "b"}, {"1,5", "2,5"}}));
}

TEST(Text, CountsLinesThroughQuotesAndEmptyRows) {
  const Sheet sheet = parse_sheets("\"a\n\"\"b\"\"\",c\n\nd,e\n", "t").front();
  ASSERT_EQ(cells_of(sheet), (Cells{{"a\n\"b\"", "c"}, {"d", "e"}}));
  EXPECT_EQ(cell_name(sheet.rows[1], 27), "AB4");
  EXPECT_THAT(refusal("a,b\n\"c,d\n"), HasSubstr("t:2: a quotation mark"));
  EXPECT_THAT(refusal("\xD0\xCF\x11\xE0 and so on"), HasSubstr(".xls"));
}

TEST(Timestamps, AreReadInTheirCommonSpellings) {
  for (const char* cell : {"17:15", "1715", "1715.0", "17.15", "17h15", "5:15 PM", "5:15p.m.", "下午5:15", "17时15分",
                           "17:15:00.000", "171500", "0.71875"}) {
    EXPECT_EQ(timestamp_in(cell).value_or(Timestamp()).seconds, 62'100) << cell;
  }
  for (const char* cell :
       {"2026-03-18T17:15:00Z", "2026-03-18 17:15:00-05:00", "3/18/2026 5:15 PM", "18/03/26 17:15", "18.03.2026 17:15",
        "Wed, March 18, 2026 17:15", "18-Mar-26 1715", "2026年3月18日 17:15", "46099.71875"}) {
    const Timestamp stamp = timestamp_in(cell).value_or(Timestamp());
    EXPECT_EQ(stamp.day, 20'530) << cell;
    EXPECT_EQ(stamp.seconds, 62'100) << cell;
  }
  EXPECT_DOUBLE_EQ(timestamp_in("8:00:0.2").value_or(Timestamp()).seconds, 28'800.2);
  EXPECT_EQ(timestamp_in("12:15 AM").value_or(Timestamp()).seconds, 900);
  for (const char* cell : {"", "Total", "17:60", "1760", "17.5", "2026-02-30", "13:00 AM", "-5"}) {
    EXPECT_FALSE(timestamp_in(cell)) << cell;
  }
}

std::string little(std::size_t value, std::size_t size) {
  std::string bytes;
  for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

std::string zipped(const std::map<std::string, std::string>& files) {
  std::string body;
  std::string directory;
  for (const auto& [name, text] : files) {
    const auto* data = reinterpret_cast<const Bytef*>(text.data());
    std::string packed(compressBound(text.size()), '\0');
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, data, text.size());
    packed = packed.substr(2, size - 6);  // Without zlib's own wrapping.
    const std::string facts = little(20, 4) + little(Z_DEFLATED, 6) + little(crc32_z(0, data, text.size()), 4) +
                              little(packed.size(), 4) + little(text.size(), 4) + little(name.size(), 4);
    directory.append("PK\x01\x02")
        .append(2, '\0')
        .append(facts)
        .append(10, '\0')
        .append(little(body.size(), 4))
        .append(name);
    body.append("PK\x03\x04").append(facts).append(name).append(packed);
  }
  return body + directory + "PK\x05\x06" + little(0, 4) + little(files.size(), 2) + little(files.size(), 2) +
         little(directory.size(), 4) + little(body.size(), 6);
}

std::string workbook(const std::string& content) {
  return zipped(
      {{"xl/workbook.xml", R"(<workbook><sheets><sheet name="Old" state="hidden" r:id="b"/>
                    <sheet name="Cars" r:id="a"/></sheets></workbook>)"},
       {"xl/_rels/workbook.xml.rels", R"(<R><Relationship Id="a" Target="worksheets/cars.xml"/></R>)"},
       {"xl/sharedStrings.xml", "<sst><si><r><t>North</t></r><r><t>bound</t></r><rPh><t>x</t></rPh></si></sst>"},
       {"xl/styles.xml", R"(<s><numFmt numFmtId="164" formatCode="yyyy/m/d\ h:mm"/>
                    <numFmt numFmtId="165" formatCode="[Red]0&quot; days&quot;"/>
                    <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
                    <cellXfs><xf/><xf numFmtId="20"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></s>)"},
       {"xl/worksheets/cars.xml", "<worksheet>" + content + "</worksheet>"}});
}

TEST(Workbook, GivesWhatItsVisibleCellsShow) {
  const std::vector<Sheet> sheets = parse_sheets(workbook(R"(<sheetData>
    <row r="2"><c r="A2" t="inlineStr"><is><t>Time</t></is></c><c r="C2" t="s"><v>0</v></c></row>
    <row><c s="1"><v>0.71875</v></c><c s="2"><v>46099.71875</v></c><c s="3"><v>16.999999999999996</v></c>
    <c><f>C3+1</f><v>18</v></c></row></sheetData><mergeCell ref="C2:D2"/>)"),
                                                 "t");
  ASSERT_EQ(sheets.size(), 1U);
  EXPECT_EQ(sheets[0].name, "Cars");
  ASSERT_EQ(cells_of(sheets[0]),
            (Cells{{"Time", "", "Northbound", "Northbound"}, {"17:15:00", "2026-03-18 17:15:00", "17", "18"}}));
  EXPECT_EQ(sheets[0].rows[1].line, 3);
}

TEST(Workbook, IsRefusedIfDamagedOrTooLarge) {
  std::string bytes = workbook(R"(<row><c r="A1"><v>1</v></c></row>)");
  for (std::size_t size = 4; size < bytes.size() - 2; size += 7)
    EXPECT_THAT(refusal(bytes.substr(0, size)), HasSubstr("damaged"));
  bytes.replace(bytes.rfind("PK\x01\x02") + 24, 4, little(std::size_t{1} << 30U, 4));
  EXPECT_THAT(refusal(bytes), HasSubstr("more than 256 MB"));
  EXPECT_THAT(refusal(workbook(R"(<row><c r="ZZZZ1"><v>1</v></c></row>)")), HasSubstr("ZZZZ1"));
  EXPECT_THAT(refusal(zipped({{"a.csv", "1"}})), HasSubstr("not an .xlsx workbook"));
}

}  // namespace
}  // namespace crossway::table
