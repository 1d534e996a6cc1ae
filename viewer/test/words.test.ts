import assert from "node:assert/strict";
import { afterEach, describe, it } from "node:test";
import type { Party } from "../src/reports.ts";
import { formatClock, formatTimeOfDay } from "../src/ui/format.ts";
import { groupName, phaseName } from "../src/ui/group-names.ts";
import { chooseLanguage, language, type Phrase } from "../src/ui/language.ts";
import { explain, mentionOf } from "../src/ui/waits.ts";
import { chinese } from "../src/ui/words/chinese.ts";
import { english } from "../src/ui/words/english.ts";

afterEach(() => (language.value = "en"));

describe("the page's words", () => {
  it("follow the first language that there is a dictionary for", () => {
    assert.equal(chooseLanguage([null, "zh-CN", "en"]), "zh-Hans");
    assert.equal(chooseLanguage([null, "fr", "ZH-sg"]), "zh-Hans");
    assert.equal(chooseLanguage(["en", "zh-CN"]), "en");
    assert.equal(chooseLanguage(["zhuang", "de"]), "en");
  });

  it("take the same values in both languages, and are all translated", () => {
    const placesIn = (text: string) => text.match(/\{\d\}/g)?.sort();
    const phrases = Object.keys(english) as Phrase[];
    for (const phrase of phrases) assert.deepEqual(placesIn(chinese[phrase]), placesIn(english[phrase]), phrase);
    const withoutChinese = phrases.filter((phrase) => !/\p{Script=Han}/u.test(chinese[phrase]));
    assert.deepEqual(withoutChinese, ["unit.speed", "language", "language.short", "party"]);
  });

  it("say why somebody waits, and for whom", () => {
    const by: Party = { kind: "bus", serial: 7, name: "41" };
    assert.equal(explain({ reason: "givingWay", by, seconds: 3 }, mentionOf).join(""), "Giving way to bus 41");
    assert.equal(explain({ reason: "givingWay", seconds: 3 }, mentionOf).join(""), "Giving way");
    assert.equal(
      explain({ reason: "atStop", by, seconds: 3 }, mentionOf).join(""),
      "Calling at a stop, because of bus 41",
    );
    language.value = "zh-Hans";
    assert.equal(explain({ reason: "givingWay", by, seconds: 3 }, mentionOf).join(""), "正在让行公交车 41");
  });

  it("leave a name as it is, even one that looks like a place for a value", () => {
    assert.equal(mentionOf({ kind: "car", serial: 1, name: "{0} $& X" }), "car {0} $& X");
  });

  it("translate the engine's part of a signal group's name, and leave the user's", () => {
    assert.equal(groupName("north:u_turn"), "north:u_turn");
    language.value = "zh-Hans";
    const names = ["north:right", "east", "north road:left", "a:b:u_turn", "left", "centre.south"];
    assert.deepEqual(names.map(groupName), ["北 右转", "东", "north road 左转", "a:b 掉头", "left", "centre.south"]);
    assert.equal(groupName("north:straight+right south:left"), "北 直行+右转 南 左转");
    assert.equal(groupName("gate:leftover"), "gate:leftover");
    assert.equal(phaseName("east:straight, Mill Lane:left"), "东 直行, Mill Lane 左转");
  });

  it("give times within the day", () => {
    assert.equal(formatClock(59.96, 1), "0:01:00.0");
    assert.equal(formatClock(86400 + 3725.25, 2), "1:02:05.25");
    assert.equal(formatClock(65, 0), "0:01:05");
    assert.equal(formatTimeOfDay(-60), "23:59");
  });
});
