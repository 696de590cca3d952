import * as z from "zod";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Screen } from "@/components/admin/screen";
import { LinkPanel } from "@/components/report/link-panel";
import { MailPanel, MailProblems } from "@/components/report/mail-panel";
import { MonthPicker } from "@/components/report/month-picker";
import styles from "@/components/report/report.module.css";
import { Sheet } from "@/components/report/sheet";
import { can } from "@/lib/auth/permissions";
import { readAgency } from "@/lib/reports/agency";
import { reportMonths } from "@/lib/reports/months";
import { definePage } from "@/lib/web/page";

const HELP = `A site's month, as your client sees it on paper, by e-mail and through the read-only link. Print also saves
a PDF. Each page counts once, by how the month's end compares with its start. Recipients get each month's report on the
first of the next; Send Now mails the month that is shown. History is kept for 180 days.`;

export default definePage({
  permission: "site.view",
  search: z.object({ month: z.string().optional() }),
  render({ site, user, search }) {
    const months = reportMonths(site);
    const month = months.find(({ key }) => key === search.month) ?? months[0];
    const { name, logo } = readAgency();
    return (
      <Screen title="Client Report" help={HELP}>
        {search.month && search.month !== month.key && (
          <Notice tone="warning">
            <p>There is no history of that month, so this is {month.label}.</p>
          </Notice>
        )}
        <MailProblems siteId={site.id} />
        <MonthPicker months={months} month={month} />
        <div className={styles.layout}>
          <Sheet site={site} month={month} />
          <div>
            <MailPanel site={site} user={user} month={month} />
            <LinkPanel siteId={site.id} user={user} />
            {!name && !logo && can(user, "settings.manage") && (
              <p>
                <Link href="/settings/agency">Add your agency's name and logo</Link>
              </p>
            )}
          </div>
        </div>
      </Screen>
    );
  },
});
