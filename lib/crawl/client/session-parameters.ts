import type { Answer, Failure, Inspection, InspectionTask, PageContent } from "../../inspect/types";
import { normalizePath } from "../../urls/identity";
import { dropSessionIds, localName, tokensIn } from "../../urls/sessions";

type Inspect = (task: InspectionTask) => Promise<Inspection>;

/** Each name costs a request or more, so a site that makes names up is not tested for ever. */
const MOST_NAMES = 20;
const FEWEST_LINKS = 3;
const MAY_HAVE_TOKEN = /=[\w,.%-]{16}/;

/** By the parameter's name, the links that carry a long token under it, and the tokens. */
function tokenLinks({ links }: Answer): Map<string, { links: string[]; values: Set<string> }> {
  const found: ReturnType<typeof tokenLinks> = new Map();
  if (!MAY_HAVE_TOKEN.test(links)) return found;
  for (const link of links.split("\n")) {
    for (const { name, value } of tokensIn(link)) {
      const carriers = found.get(name) ?? { links: [], values: new Set() };
      found.set(name, carriers);
      carriers.links.push(link);
      carriers.values.add(value);
    }
  }
  return found;
}

/**
 * Finds session ids under names that no list has. When a page first links with a long token under some name, it is
 * fetched again: the name is a session's if the token is new, and the URL shows the same page with either token and with none.
 * Nothing is stored, so each crawl learns them again before it records any link that has one.
 */
export class SessionParameters {
  names: string[] = [];
  /** By name. A test that could not be finished gives its failure, and is made again for the next page. */
  private readonly tests = new Map<string, Promise<Failure | undefined>>();

  constructor(private readonly mayFetch: (path: string) => boolean) {}

  /** Inspects a page, and gives its links and content without session ids. */
  async inspect(task: InspectionTask, inspect: Inspect): Promise<Inspection> {
    const known = this.names;
    const withNames = (names: string[]): InspectionTask =>
      names.length > 0 ? { ...task, sessionParameters: names } : task;
    const answer = await inspect(withNames(known));
    if (answer.kind !== "answer") return answer;
    const carried = [...tokenLinks(answer).keys()];
    if (carried.length === 0) return answer;
    const isOutdated = (): boolean =>
      this.names !== known && answer.links.split("\n").some((link) => dropSessionIds(link, this.names) !== link);
    if (isOutdated()) return this.inspect(task, inspect);

    // A site repeats the id that it was asked with, so such a page proves nothing.
    const own = tokensIn(task.path).map(({ name }) => name);
    const untested = carried.filter((name) => !this.tests.has(name) && !own.includes(name));
    if (untested.length > 0 && this.tests.size < MOST_NAMES) {
      const test = this.test(untested, withNames(known), answer, inspect);
      for (const name of untested) this.tests.set(name, test);
    }
    const failure = (await Promise.all(carried.map((name) => this.tests.get(name)))).find(Boolean);
    if (failure) return failure;
    // A name that proved to be a session's on another pathname is still to be tested on these.
    const isUndecided = this.names !== known && carried.some((name) => !this.tests.has(name) && !own.includes(name));
    return isOutdated() || isUndecided ? this.inspect(task, inspect) : answer;
  }

  private async test(
    names: string[],
    task: InspectionTask,
    first: Answer,
    inspect: Inspect,
  ): Promise<Failure | undefined> {
    const second = await inspect({ ...task, etag: null, lastModified: null });
    if (second.kind === "failure") {
      for (const name of names) this.tests.delete(name);
      return second;
    }
    const [before, after] = [tokenLinks(first), second.kind === "answer" ? tokenLinks(second) : undefined];
    for (const name of names) {
      const [one, other] = [before.get(name), after?.get(name)];
      if (!one || !other || [...one.values].some((value) => other.values.has(value))) continue;
      // Links to items picked at random have new ids too, but not one id for most of the page's links.
      const isEverywhere =
        one.values.size === 1 &&
        one.links.length >= FEWEST_LINKS &&
        one.links.length * 2 > first.links.split("\n").length;
      const [bare, ...withTokens] = await this.readEachWay(name, [one.links, other.links], task, inspect);
      // An application's empty shell is the same for every id, so it proves nothing.
      const hasSameContent = (page?: PageContent) => !bare?.scriptHosts && page?.contentHash === bare?.contentHash;
      // The title has to do where pages have parts that differ at each fetch.
      const isSame = (page?: PageContent) => hasSameContent(page) || (isEverywhere && page?.title === bare?.title);
      if (bare && withTokens.every(isSame)) this.learn(name, one.links, isEverywhere);
    }
    return undefined;
  }

  /** `id` may be a form's token on one pathname and name the items on another, so one pathname speaks only for itself. */
  private learn(name: string, links: string[], isEverywhere: boolean): void {
    const earlier = this.names.filter((known) => known.endsWith(`?${name}`));
    const [local = name, ...others] = new Set([...earlier, ...links.map((link) => localName(link, name))]);
    const isGeneral = isEverywhere || others.length > 0;
    if (!isGeneral && earlier.length > 0) return;
    this.names = [...this.names, isGeneral ? name : local];
    if (!isGeneral) this.tests.delete(name);
  }

  /** A link without its token, then with that of each response: the bare URL may show one item, but not two. */
  private async readEachWay(
    name: string,
    responses: string[][],
    { render }: InspectionTask,
    inspect: Inspect,
  ): Promise<(PageContent | undefined)[]> {
    const without = (link: string): string => dropSessionIds(link, [name]);
    const mayFetch = (link: string): boolean => [link, without(link)].map(normalizePath).every(this.mayFetch);
    const [first = [], second = []] = responses;
    const link = first.find(mayFetch);
    if (link === undefined) return [];
    const bare = without(link);
    const tokenOf = (one = ""): string => tokensIn(one).find((token) => token.name === name)?.text ?? "";
    const twin = second.find((one) => without(one) === bare) ?? link.replace(tokenOf(link), () => tokenOf(second[0]));
    const task = { path: normalizePath(bare), keepText: false, render, sessionParameters: [...this.names, name] };
    const answers = await Promise.all([bare, link, twin].map((spelling) => inspect({ ...task, spelling })));
    return answers.map((answer) => (answer.kind === "answer" ? answer.content : undefined));
  }
}
