import { t } from "./language.ts";

const day = 86400;
const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, "0");
/** English and Chinese group their digits alike. */
const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export const withinDay = (seconds: number) => ((seconds % day) + day) % day;
export const formatCount = (count: number) => wholeNumbers.format(count);
export const formatPercent = (share: number) => `${Math.round(100 * share)}%`;
export const formatSpeed = (metresASecond: number) => t("unit.speed", Math.abs(3.6 * metresASecond).toFixed(0));
export const formatRpm = (rpm: number) => t("unit.rpm", formatCount(10 * Math.round(rpm / 10)));
export const formatGear = (gear: number) => ["R", "N"][gear + 1] ?? String(gear);

/** As 9:05. */
export function formatTimeOfDay(seconds: number): string {
  const minutes = Math.floor(withinDay(Math.round(seconds)) / 60);
  return `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
}

/** As 9:05:07.5. */
export function formatClock(seconds: number, decimals: number): string {
  const rounded = withinDay(Number(seconds.toFixed(decimals)));
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals > 0 ? 3 + decimals : 2, "0");
  return `${formatTimeOfDay(Math.floor(rounded))}:${rest}`;
}
