import type { Site } from "../sites/site";
import { type Advice, adviseOn, type Discovery, discoveryOf } from "./advice";
import { type DeliveryFacts, deliveryFacts } from "./facts";

export interface DeliveryState extends DeliveryFacts, Advice {
  /** Null unless the files are live. */
  discovery: Discovery | null;
}

/** What is known of a site's delivery, without asking the network. Safe to send to a browser. */
export function deliveryState(site: Site): DeliveryState {
  const facts = deliveryFacts(site);
  return { ...facts, ...adviseOn(site, facts), discovery: facts.status === "live" ? discoveryOf(site, facts) : null };
}
