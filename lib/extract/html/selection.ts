import { Region } from "../content/regions";
import type { Selectors } from "../types";
import type { Attributes } from "./attributes";
import { type Place, SelectorSet } from "./selectors";
import type { Element } from "./walk";

const NO_ATTRIBUTES: Attributes = new Map();

/** Finds the regions that a site's selectors name. Each method gives the region that starts there, if one does. */
export class Selection {
  private readonly set = new SelectorSet();
  private readonly content: bigint;
  private readonly ignore: bigint;
  private html: Place | undefined;
  /** The body, then the last element seen at each depth. */
  private readonly places: Place[] = [];

  constructor({ content, ignore }: Selectors) {
    this.content = this.set.add(content);
    this.ignore = ignore.reduce((mask, selector) => mask | this.set.add(selector), 0n);
  }

  root(name: string, attributes: Attributes, around: Region): Region | undefined {
    if (this.places.length > 0) return undefined;
    if (name === "body") return this.regionOf(this.enterBody(attributes).ownOrAbove, around);
    this.html ??= this.set.enter("html", attributes);
    return undefined;
  }

  enter({ name, attributes, depth, inHead }: Element, around: Region): Region | undefined {
    if (inHead) return undefined;
    if (this.places.length === 0) this.enterBody(NO_ATTRIBUTES);
    const place = this.set.enter(name, attributes, this.places[depth - 1]);
    this.places[depth] = place;
    return this.regionOf(place.own, around);
  }

  private enterBody(attributes: Attributes): Place {
    this.html ??= this.set.enter("html", NO_ATTRIBUTES);
    this.set.enter("head", NO_ATTRIBUTES, this.html);
    const body = this.set.enter("body", attributes, this.html);
    this.places.push(body);
    return body;
  }

  private regionOf(matched: bigint, around: Region): Region | undefined {
    const chosen = matched & this.content ? new Region("chosen", around) : undefined;
    return matched & this.ignore ? new Region("ignored", chosen ?? around) : chosen;
  }
}
