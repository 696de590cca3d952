import type { Site } from "../sites/site";
import { type Advice, adviseOn } from "./advice";
import { type DeliveryFacts, deliveryFacts } from "./facts";

export interface DeliveryState extends DeliveryFacts, Advice {}

/** What is known of a site's delivery, without asking the network. Safe to send to a browser. */
export function deliveryState(site: Site): DeliveryState {
  const facts = deliveryFacts(site);
  return { ...facts, ...adviseOn(site, facts) };
}
