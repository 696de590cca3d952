import { isExcluded } from "../../listing/reasons";
import { type ClickTotals, clickedAmong, countClickedUrls } from "../../store/coverage/clicks";
import { type Selection, selectedPaths } from "./selection";

/** Those of the selected URLs that have clicks, and are not excluded already. */
export async function clicksOfSelection(siteId: number, chosen: Selection): Promise<ClickTotals> {
  const totals = { urls: 0, clicks: 0 };
  if (countClickedUrls(siteId) === 0) return totals;
  const narrowed: Selection =
    "filter" in chosen && !chosen.filter.clicks ? { ...chosen, filter: { ...chosen.filter, clicks: "some" } } : chosen;
  for await (const paths of selectedPaths(siteId, narrowed)) {
    for (const { verdict, clicks } of clickedAmong(siteId, paths)) {
      if (isExcluded(verdict)) continue;
      totals.urls++;
      totals.clicks += clicks;
    }
  }
  return totals;
}
