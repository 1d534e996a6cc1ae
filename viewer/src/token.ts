// The token in the page's address goes with each request. A cookie would reach every other port of the host.

/** A token has no spaces: any were plus signs. */
const token = () => new URLSearchParams(location.search).get("token")?.replaceAll(" ", "+");

export function tokenHeaders(): Record<string, string> {
  const given = token();
  return given ? { Authorization: `Bearer ${encodeURI(given)}` } : {};
}

/** A WebSocket can have no headers. */
export function socketAddress(path: string, query: Record<string, string> = {}): string {
  const address = new URL(path, location.href);
  const given = token();
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  address.search = new URLSearchParams(given ? { ...query, token: given } : query).toString();
  return address.href;
}
