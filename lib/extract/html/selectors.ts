import { AttributeAction, type AttributeSelector, isTraversal, parse, type Selector, SelectorType } from "css-what";
import { AppError, isAppError } from "../../base/errors";
import type { Attributes } from "./attributes";

/** An element as selectors see it. Each mask has a bit for every step that matched. */
export interface Place {
  name: string;
  attributes: Attributes;
  position: number;
  positionOfType: number;
  own: bigint;
  ownOrAbove: bigint;
  lastChild: bigint;
  anyChild: bigint;
  /** How many children it has had so far, by name, and under "*" in all. */
  children?: Map<string, number>;
}

type Test = (place: Place, parent: Place | undefined) => boolean;

const COMBINATORS: Partial<Record<SelectorType, "ownOrAbove" | "own" | "lastChild" | "anyChild">> = {
  [SelectorType.Descendant]: "ownOrAbove",
  [SelectorType.Child]: "own",
  [SelectorType.Adjacent]: "lastChild",
  [SelectorType.Sibling]: "anyChild",
};

const COMPARISONS: Record<AttributeAction, (actual: string, wanted: string) => boolean> = {
  [AttributeAction.Exists]: () => true,
  [AttributeAction.Equals]: (actual, wanted) => actual === wanted,
  [AttributeAction.Not]: (actual, wanted) => actual !== wanted,
  [AttributeAction.Element]: (actual, wanted) => actual.includes(wanted) && actual.split(/\s+/).includes(wanted),
  [AttributeAction.Start]: (actual, wanted) => wanted !== "" && actual.startsWith(wanted),
  [AttributeAction.End]: (actual, wanted) => wanted !== "" && actual.endsWith(wanted),
  [AttributeAction.Any]: (actual, wanted) => wanted !== "" && actual.includes(wanted),
  [AttributeAction.Hyphen]: (actual, wanted) => actual === wanted || actual.startsWith(`${wanted}-`),
};

function refuse(message: string): AppError {
  return new AppError("bad-selector", {
    message,
    remedy: "Name the element by its tag, class, id or attribute, such as article .entry-content or #prices.",
  });
}

function attributeTest({ name, action, value, ignoreCase }: AttributeSelector): Test {
  const key = name.toLowerCase();
  const fold = (text: string): string => (ignoreCase === true ? text.toLowerCase() : text);
  return ({ attributes }) => {
    const actual = attributes.get(key);
    return actual === undefined ? action === AttributeAction.Not : COMPARISONS[action](fold(actual), fold(value));
  };
}

/** For the `an+b` of :nth-child. */
function positionTest(formula: string): (position: number) => boolean {
  const plain = formula.toLowerCase().replace(/\s/g, "").replace("odd", "2n+1").replace("even", "2n");
  const parts = /^(?:([+-]?)(\d*)n)?([+-]?\d+)?$/.exec(plain);
  if (!parts || plain === "") throw refuse(`“${formula}” is not a position.`);
  const step = parts[2] === undefined ? 0 : Number(`${parts[1]}${parts[2] || 1}`);
  const first = Number(parts[3] ?? 0);
  return (position) =>
    step === 0 ? position === first : (position - first) % step === 0 && (position - first) / step >= 0;
}

/**
 * Matches selectors while a page is read, from what is known of each element's parent and earlier siblings.
 * Nothing is searched, so the time for an element does not grow with the page.
 */
export class SelectorSet {
  private readonly steps: { bit: bigint; tests: Test[] }[] = [];

  /** Returns the mask that `Place.own` overlaps on the elements that the selector names. */
  add(selector: string): bigint {
    try {
      return this.addAlternatives(parse(selector));
    } catch (error) {
      throw isAppError(error) ? error : refuse(`“${selector}” is not a CSS selector.`);
    }
  }

  /** Elements must be entered in the order of the page. */
  enter(name: string, attributes: Attributes, parent?: Place): Place {
    const siblings = parent?.children ?? new Map<string, number>();
    const position = (siblings.get("*") ?? 0) + 1;
    const positionOfType = (siblings.get(name) ?? 0) + 1;
    const masks = { own: 0n, ownOrAbove: 0n, lastChild: 0n, anyChild: 0n };
    const place: Place = { name, attributes, position, positionOfType, ...masks };
    for (const { bit, tests } of this.steps) if (tests.every((test) => test(place, parent))) place.own |= bit;
    place.ownOrAbove = place.own | (parent?.ownOrAbove ?? 0n);
    if (parent) {
      parent.children = siblings.set("*", position).set(name, positionOfType);
      parent.lastChild = place.own;
      parent.anyChild |= place.own;
    }
    return place;
  }

  private addAlternatives(alternatives: Selector[][]): bigint {
    return alternatives.reduce((mask, tokens) => mask | this.addChain(tokens), 0n);
  }

  private addChain(tokens: Selector[]): bigint {
    let tests: Test[] = [];
    for (const [index, token] of tokens.entries()) {
      if (!isTraversal(token)) {
        tests.push(this.testFor(token));
        continue;
      }
      const relation = COMBINATORS[token.type];
      if (!relation || index === 0 || index === tokens.length - 1) throw new SyntaxError("A combinator is misplaced.");
      const before = this.addStep(tests);
      tests = [(_, parent) => parent !== undefined && (parent[relation] & before) !== 0n];
    }
    return this.addStep(tests);
  }

  private addStep(tests: Test[]): bigint {
    const bit = 1n << BigInt(this.steps.length);
    this.steps.push({ bit, tests });
    return bit;
  }

  private testFor(token: Selector): Test {
    if (token.type === SelectorType.Universal) return () => true;
    if (token.type === SelectorType.Attribute) return attributeTest(token);
    if (token.type === SelectorType.Tag) {
      const wanted = token.name.toLowerCase();
      return ({ name }) => name === wanted;
    }
    if (token.type !== SelectorType.Pseudo) throw refuse("A selector with “::” names no element of the page.");
    const { name, data } = token;
    if (Array.isArray(data) && /^(?:not|is|where)$/.test(name)) {
      const mask = this.addAlternatives(data);
      return ({ own }) => ((own & mask) === 0n) === (name === "not");
    }
    if (/^(?:first|nth)-(?:child|of-type)$/.test(name)) {
      const fits = positionTest(name.startsWith("first") ? "1" : String(data ?? ""));
      return (place) => fits(name.endsWith("child") ? place.position : place.positionOfType);
    }
    throw refuse(`“:${name}” cannot be used here, because pages are read once, from top to bottom.`);
  }
}

/** Throws an AppError that says what is wrong with a selector, if anything is. */
export function checkSelector(selector: string): void {
  new SelectorSet().add(selector);
}
