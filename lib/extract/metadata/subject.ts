import type { Availability } from "../types";
import { firstValue, type Item, itemsAt, textValue, typesOf } from "./structured-data";

const MOST_TYPES = 10;
const LONGEST_TYPE = 60;

/** By schema.org's and Open Graph's words. The first that any offer has is the product's. */
const AVAILABILITY: [Availability, RegExp][] = [
  ["in-stock", /^(?:instock|limitedavailability|onlineonly|instoreonly|madetoorder|availablefororder)$/],
  ["pre-order", /^(?:preorder|presale|backorder|pending)$/],
  ["out-of-stock", /^(?:outofstock|soldout|oos)$/],
  ["discontinued", /^discontinued$/],
];

/** Several items of one type with different names are a list's cards, unless the page bears the name of one. */
export function withoutCards(items: Item[], title: string): Item[] {
  if (items.length < 2) return items;
  const nameOf = (item: Item): string => (textValue(item.name ?? item.headline) ?? "").trim().toLowerCase();
  const byType = new Map<string, Item[]>();
  for (const item of items) {
    const type = typesOf(item).join();
    if (!byType.get(type)?.push(item)) byType.set(type, [item]);
  }
  return [...byType.values()].flatMap((alike) =>
    new Set(alike.map(nameOf)).size === 1
      ? alike
      : alike.filter((item) => nameOf(item) !== "" && title.toLowerCase().includes(nameOf(item))),
  );
}

export function schemaTypesOf(items: Item[]): string[] {
  const types = items.flatMap(typesOf).filter((type) => /^\w+$/.test(type) && type.length <= LONGEST_TYPE);
  return [...new Set(types)].slice(0, MOST_TYPES);
}

/** `fallback` is what the page's meta tags say. */
export function availabilityOf(items: Item[], fallback: string | undefined): Availability | undefined {
  const offers = items.flatMap((item) => [item, ...itemsAt(item.hasVariant)]).flatMap((item) => itemsAt(item.offers));
  const stated = offers
    .flatMap((offer) => [offer, ...itemsAt(offer.offers)])
    .flatMap((offer) => firstValue(offer.availability, "@id") ?? []);
  const words = (stated.length > 0 ? stated : [fallback ?? ""]).map((text) =>
    (text.split(/[/:]/).at(-1) ?? "").toLowerCase().replace(/[^a-z]/g, ""),
  );
  return AVAILABILITY.find(([, spelling]) => words.some((word) => spelling.test(word)))?.[0];
}
