import { Assessor } from "@/lib/cleanup/findings/assess";
import { SiteEvidence } from "@/lib/cleanup/findings/conclude";
import { ParameterRoles } from "@/lib/cleanup/findings/parameters";
import { SiteReader } from "@/lib/cleanup/site-reader";

const WORDS = "oak ash elm yew fir bay box lime pine plum pear fig vine reed moss fern sedge gorse heath broom".split(
  " ",
);

/** A paragraph that is the same for one seed, and shares no phrase with another's. */
export function paragraph(seed, length = 50) {
  let state = [...String(seed)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_003, 7);
  return Array.from({ length }, () => {
    state = (state * 48_271) % 2_147_483_647;
    return WORDS[state % WORDS.length] + WORDS[(state >> 8) % WORDS.length];
  }).join(" ");
}

export const linkLine = (path, text) => `⟨${path}⟩ ${text}`;

/**
 * What Clean-up makes of recorded pages, given by path as `{ title, lines, …other facts }`. A page links to what its
 * lines do, and to its `links`.
 */
export function cleanupOf(given) {
  const pages = Object.entries({ "/": { title: "Home", lines: ["Welcome"] }, ...given }).map(([path, facts], id) => {
    const links = [...facts.lines.join().matchAll(/⟨([^⟩]*)⟩/g)].map((match) => match[1]).concat(facts.links ?? []);
    const plain = { isPage: true, isIndexable: true, canonical: null, redirectTo: null, skeleton: null, traits: {} };
    return { id, path, ...plain, linksOut: links.length, ...facts, links };
  });
  const page = (path) => pages.find((one) => one.path === path);
  const reader = new SiteReader({
    homePaths: ["/"],
    page,
    firstPages: (count) => pages.slice(0, count),
    pagesStartingWith: (prefix) => pages.filter(({ path }) => path.startsWith(prefix)),
    linesOf: ({ title, lines }) => [title, ...lines],
    copiesOf: (own) =>
      pages.filter((one) => one !== own && one.title === own.title && `${one.lines}` === `${own.lines}`),
    linksFrom: ({ links }) => links.flatMap((path) => page(path) ?? []),
    linksTo: ({ path }) => pages.filter(({ links }) => links.includes(path)),
  });
  const [assessor, roles] = [new Assessor(reader), new ParameterRoles()];
  const evidence = new SiteEvidence(roles);
  const assessments = pages.map((one) => assessor.assess(one));
  for (const assessment of assessments) evidence.add(assessment);
  const findings = assessments.flatMap((assessment) => {
    const finding = evidence.conclude(assessment);
    return finding ? [[assessment.page.path, finding.sure ? finding.cause : `${finding.cause}?`]] : [];
  });
  return {
    /** Each cause by path. A suggestion's ends in "?". */
    causes: Object.fromEntries(findings),
    roles: Object.fromEntries(roles.all().map(({ name, role }) => [name, role])),
  };
}
