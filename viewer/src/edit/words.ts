// The editor's words are written in English, by the engine or the page, and looked up here for Chinese.

import { language } from "../ui/language.ts";
import { files } from "./words/files.ts";
import { ground } from "./words/ground.ts";
import { inspector } from "./words/inspector.ts";
import { paths } from "./words/paths.ts";
import { props } from "./words/props.ts";
import { roads } from "./words/roads.ts";
import { shell } from "./words/shell.ts";
import { signals } from "./words/signals.ts";

export const chinese = new Map(
  [shell, files, inspector, roads, signals, paths, ground, props].flatMap((words) => Object.entries(words)),
);

/** In the page's language. Not for users' own text. */
export const word = (english: string) => (language.value === "zh-Hans" ? (chinese.get(english) ?? english) : english);
