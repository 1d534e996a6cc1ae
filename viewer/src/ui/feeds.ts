import { make, setShown, setText } from "../dom.ts";
import type { Site } from "../engine.ts";
import type { FeedCounts, FeedStatus, FeedsNotice } from "../talk.ts";
import { formatCount } from "./format.ts";
import { language, named, saying, t } from "./language.ts";
import type { Context, Part } from "./part.ts";

const mostRows = 12;
const mostJunctions = 3;
const counted = ["accepted", "late", "repeated", "malformed", "refused"] as const;

const countsOf = (counts: FeedCounts) =>
  counted.map((outcome) => t(`feeds.${outcome}`, formatCount(counts[outcome]))).join(" · ");

function placesOf(ids: string[], site?: Site): string {
  const labels = ids.slice(0, mostJunctions).map((id) => site?.junctions?.find(({ name }) => name === id)?.label ?? id);
  return labels.join(", ") + (ids.length > mostJunctions ? "…" : "");
}

function row(name: string, isWell: boolean, state: string, notes: string[]): HTMLElement {
  const header = make("header", {}, make("h2", { title: name }, name), make("span", {}, state));
  const lines = notes.filter((note) => note).map((note) => make("p", "note", note));
  return make("li", isWell ? "well" : "unwell", header, ...lines);
}

function feedRow(feed: FeedStatus, site?: Site): HTMLElement {
  const isLive = feed.state === "live";
  const silence = isLive ? "" : t("feeds.silent", Math.round(feed.silent_s));
  const held = placesOf(
    feed.junctions.filter((id) => !feed.fallen_back.includes(id)),
    site,
  );
  const lost = placesOf(feed.fallen_back, site);
  const notes = [silence, held && t("feeds.controls", held), lost && t("feeds.fallback", lost), countsOf(feed)];
  return row(feed.name, isLive && !lost, t(`feeds.${feed.state}`), notes);
}

/** The live feeds and the broker. It is there only when there are any, and follows their notice, not the frames. */
export class Feeds implements Part {
  private readonly list = make("ul");
  private readonly alarm = make("span", { role: "status" });
  private readonly summary = make("summary", {}, saying(make("span"), "feeds"), this.alarm);
  readonly root = make("details", { id: "feeds", className: "card", open: true }, this.summary, this.list);
  private readonly context: Context;
  private site?: Site;

  constructor(context: Context) {
    this.context = context;
    named(this.root, "feeds");
    for (const watched of [context.state.notices.feeds, language]) watched.watch(this.fill.bind(this));
  }

  visit(site: Site): void {
    this.site = site;
    this.fill();
  }

  private fill(): void {
    const notice = this.context.state.notices.feeds.value;
    const rows = notice ? this.rowsFor(notice) : [];
    const stale = notice?.feeds.filter(({ state }) => state === "stale").length ?? 0;
    const isCutOff = notice?.broker?.connected === false;
    setShown(this.root, rows.length > 0);
    setText(this.alarm, stale > 0 ? t("feeds.staleCount", stale) : isCutOff ? t("feeds.disconnected") : "");
    this.list.replaceChildren(...rows);
  }

  private rowsFor({ feeds, totals, broker, closed_lanes: closed }: FeedsNotice): HTMLElement[] {
    const staleFirst = feeds.toSorted((a, b) => Number(a.state === "live") - Number(b.state === "live"));
    const rows = staleFirst.slice(0, mostRows).map((feed) => feedRow(feed, this.site));
    const note = (text: string) => rows.push(make("li", "note", text));
    if (feeds.length > mostRows) note(t("feeds.more", feeds.length - mostRows));
    // What could not be read at all belongs to no feed.
    if (counted.some((outcome) => totals[outcome] !== (feeds[0]?.[outcome] ?? 0)))
      note(t("feeds.totals", countsOf(totals)));
    if (closed.length > 0) note(t("feeds.closed", closed.length));
    if (broker) {
      const { address, connected, error } = broker;
      const state = t(connected ? "feeds.connected" : "feeds.disconnected");
      rows.unshift(row(t("feeds.broker"), connected, state, [address, connected ? "" : error]));
    }
    return rows;
  }
}
