import { testsDepth } from "../../listing/conditions";
import type { RuleSpec } from "../../listing/rules";
import type { Site } from "../../sites/site";
import { findPageId } from "../../store/pages/pages";
import { pageIdRange, saveClicks, scanClicks, targetsOf } from "../../store/pages/rule-facts";
import { letOthersIn, write } from "../../store/transaction";

const PAGES_AT_ONCE = 1000;

/** Walks the stored links breadth first from the home page. A redirect costs no click. */
async function fewestClicks(site: Site): Promise<(pageId: number) => number | null> {
  const { first, last } = pageIdRange(site.id);
  const clicks = new Int32Array(last - first + 1).fill(-1);
  const home = findPageId(site.id, site.scope.homePath);
  let level = home === undefined ? [] : [home];
  let started = performance.now();
  let read = 0;
  for (let depth = 0; level.length > 0; depth++) {
    const next = new Set<number>();
    // The loop also meets the redirects' targets that it adds.
    for (const id of level) {
      if (clicks[id - first] !== -1) continue;
      clicks[id - first] = depth;
      const { links, redirect } = targetsOf(id);
      if (redirect !== null) level.push(redirect);
      for (const target of links) if (clicks[target - first] === -1) next.add(target);
      if (++read % PAGES_AT_ONCE > 0) continue;
      await letOthersIn(started);
      started = performance.now();
    }
    level = [...next];
  }
  return (id) => {
    const depth = clicks[id - first] ?? -1;
    return depth < 0 ? null : depth;
  };
}

/** Brings each page's depth up to date, if one of these rules tests it. A page that no link leads to has none. */
export async function measureDepths(site: Site, rules: readonly RuleSpec[]): Promise<void> {
  if (!rules.some(({ conditions }) => testsDepth(conditions))) return;
  const clicksTo = await fewestClicks(site);
  for await (const pages of scanClicks(site.id)) {
    const changed = pages.filter(({ id, clicks }) => clicks !== clicksTo(id));
    if (changed.length === 0) continue;
    await write(() => {
      for (const { id } of changed) saveClicks(id, clicksTo(id));
    });
  }
}
