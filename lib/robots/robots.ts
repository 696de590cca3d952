import { LIMITS } from "../base/limits";
import { normalizePath } from "../urls/identity";
import { matchesPieces } from "../urls/patterns";

export interface Robots {
  sitemaps: string[];
  /** Yandex's Clean-param lines. An empty prefix means the whole site. */
  cleanParams: { parameters: string[]; prefix: string }[];
  /** In seconds, however many it asks for. */
  crawlDelay(agent: string): number | undefined;
  /** The rule that wins for a path and query, if any matches. */
  decidedBy(agent: string, path: string): { allow: boolean; line: string } | undefined;
  /** The line that disallows a path and query, if one does. */
  blockedBy(agent: string, path: string): string | undefined;
}

interface Rule {
  allow: boolean;
  /** The pattern, cut at its wildcards. */
  pieces: string[];
  length: number;
  line: string;
}

interface Group {
  agents: Set<string>;
  rules: Rule[];
  /** By agent: a delay does not end a group, yet is not meant for the agents named below it. */
  delays: Map<string, number>;
}

/** Like Google's parser, this takes common typos, and any key that starts with a known one. */
const KEYS = [
  ["agent", /^user[- ]?agent/i],
  ["allow", /^allow/i],
  ["disallow", /^(?:disallow|dissallow|dissalow|disalow|diasllow|disallaw)/i],
  ["sitemap", /^site-?map/i],
  ["delay", /^crawl-?delay/i],
  ["clean", /^clean-param/i],
] as const;
const LINE_LENGTH = 16_663;

export function robotsAccess(finalStatus: number): "obey-file" | "allow-all" | "disallow-all" {
  if (finalStatus >= 200 && finalStatus < 300) return "obey-file";
  // Redirects that never end count as a missing file. A 429 is the server asking us to back off.
  if (finalStatus >= 300 && finalStatus < 500 && finalStatus !== 429) return "allow-all";
  return "disallow-all";
}

function withinLimit(text: string): string {
  if (Buffer.byteLength(text) <= LIMITS.robotsBytes) return text;
  const start = Buffer.from(text.slice(0, LIMITS.robotsBytes + 1))
    .subarray(0, LIMITS.robotsBytes + 1)
    .toString();
  // Half a rule would forbid more than the whole one does.
  return start.slice(0, Math.max(start.lastIndexOf("\n"), start.lastIndexOf("\r"), 0));
}

function splitLine(line: string): [key: string, value: string] | undefined {
  const colon = line.indexOf(":");
  if (colon >= 0) return [line.slice(0, colon), line.slice(colon + 1).trim()];
  const [key, value, extra] = line.split(/[ \t]+/, 3);
  return key && value && !extra ? [key, value] : undefined;
}

/** `Bot/1.2` names `bot`. */
function productToken(agent: string): string {
  return /^\*(?!\S)|^[a-z_-]*/.exec(agent.trim().toLowerCase())?.[0] ?? "";
}

function toRule(allow: boolean, value: string, line: string): Rule {
  const pattern = normalizePath(value);
  const open = pattern.endsWith("$") ? pattern.slice(0, -1) : `${pattern}*`;
  return { allow, pieces: open.replaceAll("$", "%24").split(/\*+/), length: pattern.length, line };
}

function addRule(group: Group, allow: boolean, value: string, line: string): void {
  if (value === "") return;
  group.rules.push(toRule(allow, value, line));
  const name = value.lastIndexOf("/") + 1;
  if (allow && name > 0 && value.startsWith("index.htm", name)) {
    group.rules.push(toRule(true, `${value.slice(0, name)}$`, line));
  }
}

/** The rules for one agent, the winning one first, and its delay. */
function mergeGroups(groups: Group[], agent: string): { rules: Rule[]; delay?: number } {
  const own = productToken(agent);
  const token = own !== "" && groups.some((group) => group.agents.has(own)) ? own : "*";
  const chosen = groups.filter((group) => group.agents.has(token));
  const rules = chosen.flatMap((group) => group.rules);
  rules.sort((a, b) => b.length - a.length || Number(b.allow) - Number(a.allow));
  return { rules, delay: chosen.find((group) => group.delays.has(token))?.delays.get(token) };
}

/** Each line that has a known key. */
function* directivesOf(text: string): Generator<{ key: (typeof KEYS)[number][0]; value: string; line: string }> {
  // A byte order mark, even one that was cut or decoded as Latin-1.
  const lines = withinLimit(text)
    .replace(/^(?:[\ufeff\ufffd]+|\xef\xbb?\xbf?)/, "")
    .split(/[\r\n]+/);
  for (const whole of lines) {
    const line = (whole.slice(0, LINE_LENGTH).split("#", 1)[0] ?? "").trim();
    const [name = "", value = ""] = splitLine(line) ?? [];
    const key = KEYS.find(([, spelling]) => spelling.test(name))?.[0];
    if (key) yield { key, value, line };
  }
}

/** Tells a robots.txt from a page served in its place. A firewall's page may quote the User-Agent, and is none. */
export function hasDirectives(text: string): boolean {
  const keys = new Set(Array.from(directivesOf(text), ({ key }) => key));
  return /<[a-z!]/i.test(text) ? keys.has("agent") && (keys.has("allow") || keys.has("disallow")) : keys.size > 0;
}

/** Reads robots.txt as RFC 9309 says, with the leniency of Google's parser. */
export function parseRobots(text: string): Robots {
  const groups: Group[] = [];
  const sitemaps = new Set<string>();
  const cleanParams: Robots["cleanParams"] = [];
  let inRules = true;
  let awaitingDelay: string[] = [];

  for (const { key, value, line } of directivesOf(text)) {
    if (key === "agent" && inRules) {
      groups.push({ agents: new Set(), rules: [], delays: new Map() });
      awaitingDelay = [];
      inRules = false;
    }
    const group = groups.at(-1);
    if (key === "agent") {
      group?.agents.add(productToken(value));
      awaitingDelay.push(productToken(value));
    } else if (key === "allow" || key === "disallow") {
      inRules = true;
      if (group) addRule(group, key === "allow", value, line);
    } else if (key === "delay" && /^\.?\d/.test(value)) {
      const seconds = Number.parseFloat(value.replace(",", "."));
      for (const agent of awaitingDelay.splice(0)) group?.delays.set(agent, seconds);
    } else if (key === "sitemap" && value) {
      sitemaps.add(value);
    } else if (key === "clean" && value) {
      const [parameters = "", prefix = ""] = value.split(/\s+/, 2);
      cleanParams.push({ parameters: parameters.split("&").filter(Boolean), prefix });
    }
  }

  const merged = new Map<string, ReturnType<typeof mergeGroups>>();
  function groupFor(agent: string): ReturnType<typeof mergeGroups> {
    const group = merged.get(agent) ?? mergeGroups(groups, agent);
    merged.set(agent, group);
    return group;
  }

  function decidedBy(agent: string, path: string): Rule | undefined {
    const { rules } = groupFor(agent);
    if (rules.length === 0 || path === "/robots.txt") return undefined;
    const target = normalizePath(path).replace(/[*$]/g, (sign) => (sign === "*" ? "%2A" : "%24"));
    return rules.find((rule) => matchesPieces(rule.pieces, target));
  }

  return {
    sitemaps: [...sitemaps],
    cleanParams,
    crawlDelay: (agent) => groupFor(agent).delay,
    decidedBy,
    blockedBy(agent, path) {
      const winner = decidedBy(agent, path);
      return winner?.allow === false ? winner.line : undefined;
    },
  };
}
