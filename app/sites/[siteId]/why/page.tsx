import GetForm from "next/form";
import * as z from "zod";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Panel } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { CheckProgress } from "@/components/urls/check-progress";
import { ChoiceButtons } from "@/components/urls/choice-buttons";
import { ExplanationPanel } from "@/components/urls/explanation-panel";
import styles from "@/components/urls/urls.module.css";
import { PageLinks } from "@/components/urls/verdict";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { similarUrls } from "@/lib/pages/explain/details";
import { explainUrl } from "@/lib/pages/explain/explain";
import { definePage } from "@/lib/web/page";
import { checkAddress, liftExclusion } from "./actions";

export default definePage({
  permission: "site.view",
  search: z.object({ url: z.string().trim().default("") }),
  render({ site, user, search: { url } }) {
    const explanation = url ? explainUrl(site, url) : undefined;
    const { path, page, verdict } = explanation ?? {};
    const similar = path && verdict !== "listed" ? similarUrls(site.id, path) : [];
    const values = { siteId: site.id, url };
    const mayEdit = can(user, "urls.edit");
    return (
      <Screen
        title="Why isn’t this URL in my sitemap?"
        help="Paste any address, in full or as a path. The answer comes from the last crawl, your rules and the site's robots.txt. Check It Now fetches the page afresh, and adds it if no crawl has found it."
      >
        <GetForm action={sitePath(site.id, "/why")} prefetch={false} className={styles.ask}>
          <label htmlFor="url">Address</label>
          <input key={url} id="url" name="url" defaultValue={url} placeholder={`${site.url}a-page/`} inputMode="url" />
          <button type="submit" data-look="primary">
            Explain
          </button>
        </GetForm>
        {!explanation && (
          <p>Paste the address of a page to see whether it is listed and, if it is not, what to change.</p>
        )}
        {path && <CheckProgress siteId={site.id} />}
        {explanation && (
          <ExplanationPanel siteId={site.id} explanation={explanation}>
            {path && can(user, "site.crawl") && (
              <ActionButton action={checkAddress} values={values}>
                Check It Now
              </ActionButton>
            )}
            {page && mayEdit && <ChoiceButtons siteId={site.id} page={page} />}
            {!page && verdict === "excluded" && mayEdit && (
              <ActionButton action={liftExclusion} values={values}>
                Lift the Exclusion
              </ActionButton>
            )}
            {page && <Link href={sitePath(site.id, `/urls/${page.id}`)}>All about this URL</Link>}
          </ExplanationPanel>
        )}
        {similar.length > 0 && (
          <Panel title="Similar addresses">
            <p>A final slash, a capital letter or a parameter makes a different URL.</p>
            <PageLinks siteId={site.id} pages={similar} />
          </Panel>
        )}
      </Screen>
    );
  },
});
