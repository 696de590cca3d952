import { wordSet } from "../text";

/** What the reader needs to know about an element's name, looked up once for each tag. */
export interface Tag {
  name: string;
  isVoid: boolean;
  /** It starts and ends a block of text. */
  isBlock: boolean;
  isHeading: boolean;
  isCode: boolean;
  /** Its text names a control or a picture. */
  isLabel: boolean;
  /** Its header and footer are its own, not the page's. */
  isSection: boolean;
  /** It can stand in the head without ending it. */
  fitsHead: boolean;
  /** Its text is not shown as part of the page. */
  hidesText: boolean;
  /** What follows its start tag is text, up to a match of this. */
  rawTextEnd: RegExp | undefined;
  endsParagraph: boolean;
  /** End tags inside it close nothing outside it. */
  isBarrier: boolean;
  /** The open elements that its start tag closes, outermost first. */
  closes: readonly string[];
}

const HEADINGS = "h1 h2 h3 h4 h5 h6";
const GROUPS = `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer
  form header hgroup hr li listing main menu nav ol p pre search section summary table ul xmp ${HEADINGS}`;
const SETS = {
  void: wordSet("area base basefont br col embed frame hr img input keygen link meta param source track wbr"),
  block: wordSet(`${GROUPS} br caption frame iframe legend optgroup option select tbody td tfoot th thead tr video`),
  heading: wordSet(HEADINGS),
  code: wordSet("code pre samp"),
  label: wordSet("button caption figcaption label legend select"),
  section: wordSet("blockquote details fieldset figure section"),
  head: wordSet("base basefont bgsound link meta noframes noscript script style template title"),
  hiddenText: wordSet("audio datalist iframe noembed noframes script style textarea title video"),
  group: wordSet(GROUPS),
  barrier: wordSet("caption object table td template th"),
};

const RAW_TEXT_ENDS = new Map([
  ...[...wordSet("iframe noembed noframes script style textarea title xmp")].map(
    (name) => [name, new RegExp(`</${name}[ \\t\\n\\f\\r/>]`, "gi")] as const,
  ),
  ["plaintext", /$/g],
]);

const CELLS = ["td", "th"];
const TABLE_PARTS = ["thead", "tbody", "tfoot", "caption", "tr", ...CELLS];
const CLOSES: Record<string, readonly string[]> = {
  a: ["a"],
  button: ["button"],
  dd: ["dd", "dt"],
  dt: ["dd", "dt"],
  li: ["li"],
  optgroup: ["optgroup", "option"],
  option: ["option"],
  tbody: TABLE_PARTS,
  td: CELLS,
  tfoot: TABLE_PARTS,
  th: CELLS,
  thead: TABLE_PARTS,
  tr: ["caption", "tr", ...CELLS],
};

export function tagOf(name: string): Tag {
  return {
    name,
    isVoid: SETS.void.has(name),
    isBlock: SETS.block.has(name),
    isHeading: SETS.heading.has(name),
    isCode: SETS.code.has(name),
    isLabel: SETS.label.has(name),
    isSection: SETS.section.has(name),
    fitsHead: SETS.head.has(name),
    hidesText: SETS.hiddenText.has(name),
    rawTextEnd: RAW_TEXT_ENDS.get(name),
    endsParagraph: SETS.group.has(name),
    isBarrier: SETS.barrier.has(name),
    closes: (Object.hasOwn(CLOSES, name) && CLOSES[name]) || [],
  };
}

export function isTablePart(name: string): boolean {
  return TABLE_PARTS.includes(name);
}
