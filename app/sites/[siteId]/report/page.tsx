import * as z from "zod";
import { Notice } from "@/components/admin/notice";
import { Screen } from "@/components/admin/screen";
import { MonthPicker } from "@/components/report/month-picker";
import { Sheet } from "@/components/report/sheet";
import { reportMonths } from "@/lib/health/months";
import { definePage } from "@/lib/web/page";

const HELP = `A site's month on one page, to print or to save as a PDF from the print dialog. New, changed and removed
pages are those that crawls found after the first one; a page that changed twice counts twice. History is kept for 180 days.`;

export default definePage({
  permission: "site.view",
  search: z.object({ month: z.string().optional() }),
  render({ site, search }) {
    const months = reportMonths(site);
    const month = months.find(({ key }) => key === search.month) ?? months[0];
    return (
      <Screen title="Monthly Report" help={HELP}>
        {search.month && search.month !== month.key && (
          <Notice tone="warning">
            <p>There is no history of that month, so this is {month.label}.</p>
          </Notice>
        )}
        <MonthPicker months={months} month={month} />
        <Sheet site={site} month={month} />
      </Screen>
    );
  },
});
