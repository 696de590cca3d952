import { Parser } from "htmlparser2";
import { createStandIn, fetchAllowed, type Reply, type StandIn, type StandInOptions } from "./stand-in";

export interface HubMessage {
  feeds: string[];
  /** How many entries the feeds held when the hub fetched them. */
  entries: number;
}

interface FeedFacts {
  selves: string[];
  hubs: string[];
  entries: number;
}

function readFeed(xml: string): FeedFacts {
  const facts: FeedFacts = { selves: [], hubs: [], entries: 0 };
  const onopentag = (name: string, { rel, href = "" }: Record<string, string>): void => {
    if (name === "item" || name === "entry") facts.entries++;
    if (name !== "link" && name !== "atom:link") return;
    if (rel === "self") facts.selves.push(href);
    if (rel === "hub") facts.hubs.push(href);
  };
  new Parser({ onopentag }, { xmlMode: true }).end(xml);
  return facts;
}

/** A WebSub hub that really fetches each feed, and wants it to name a hub and its own exact address. */
export function hubStandIn(options: StandInOptions): StandIn<HubMessage> {
  return createStandIn(async ({ method, contentType, body }) => {
    const form = new URLSearchParams(body);
    const message: HubMessage = { feeds: form.getAll("hub.url"), entries: 0 };
    const refuse = (status: number, text: string): Reply<HubMessage> => ({ status, body: text, message });
    if (method !== "POST") return refuse(405, "This is a stand-in for a WebSub hub. Publishers POST to it.");
    if (contentType !== "application/x-www-form-urlencoded") return refuse(415, "Send a form.");
    if (form.get("hub.mode") !== "publish") return refuse(400, "hub.mode must be publish.");
    if (message.feeds.length === 0) return refuse(400, "hub.url is missing.");

    for (const url of message.feeds) {
      const response = await fetchAllowed(url, options);
      if (!response) return refuse(400, `${url} could not be fetched.`);
      const { selves, hubs, entries } = readFeed(response.body.toString());
      if (selves.length !== 1 || selves[0] !== url) return refuse(400, `${url} is not the feed's self URL.`);
      if (hubs.length === 0) return refuse(400, `${url} names no hub.`);
      message.entries += entries;
    }
    return { status: 204, message };
  });
}
