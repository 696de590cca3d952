import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { DefaultsForm } from "@/components/portfolio/defaults-form";
import { readDefaults } from "@/lib/pipeline/defaults/defaults";
import { WEEKDAYS } from "@/lib/settings/cron";
import { listCredentials } from "@/lib/submit/accounts/credentials";
import { ENGINES } from "@/lib/submit/engines/kinds";
import { definePage } from "@/lib/web/page";

const HELP = (
  <>
    <p>
      Each new site starts with a copy of these, which you can then change for that site. Saving them changes no site
      that you already have: Apply to Existing Sites does that, after a preview.
    </p>
    <p>
      Search Console, Bing and Yandex appear here once you have added an account under{" "}
      <Link href="/settings/engines">Settings → Search Engines</Link>. Recipients are added to the default recipients
      under <Link href="/settings/mail">Settings → E-mail</Link>.
    </p>
  </>
);

export default definePage({
  permission: "settings.manage",
  async render() {
    const accounts = (await listCredentials()).map(({ id, kind, name }) => ({
      value: id,
      label: name === ENGINES[kind].label ? name : `${ENGINES[kind].label}: ${name}`,
    }));
    return (
      <Screen
        title="Site Defaults"
        help={HELP}
        add={{ label: "Apply to Existing Sites", href: "/sites/defaults/apply" }}
      >
        <p>Every site that you add starts with these.</p>
        <DefaultsForm defaults={await readDefaults()} accounts={accounts} weekdays={WEEKDAYS} />
      </Screen>
    );
  },
});
