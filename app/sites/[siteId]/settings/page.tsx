import { ActionButton } from "@/components/admin/action-button";
import { FormRow, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Toolbar } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { TimeZoneField } from "@/components/admin/time-zone-field";
import { setSitePaused } from "@/components/sites/actions";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { displayPath } from "@/lib/urls/identity";
import { generalRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";
import { saveGeneralSettings } from "./actions";

const HELP =
  "The site's name and time zone, and where it is. When a site gets a new domain or goes over to https, move it here: its rules, your choices and its dates go with it.";

export default definePage({
  permission: "site.settings",
  render({ user, site }) {
    const { timeZone, publicUrl } = site.settings.general;
    const mayMove = can(user, "delivery.edit");
    return (
      <Screen title="General Settings" help={HELP}>
        <Form action={saveGeneralSettings} revision={generalRevision(site)} values={{ siteId: site.id }}>
          <TextField
            name="name"
            label="Name"
            defaultValue={site.name}
            description="Shown here and in the site's feeds."
          />
          <FormRow label="Address">
            <code>{displayPath(site.url)}</code>{" "}
            {mayMove && !site.sample && <Link href={sitePath(site.id, "/settings/move")}>Move to a new address</Link>}
          </FormRow>
          <TextField
            name="publicUrl"
            label="Published as"
            defaultValue={publicUrl}
            disabled={!mayMove}
            description="Only if the address above is a staging or back-end copy: the address that the public sees, which every file then uses."
          />
          <TimeZoneField
            zone={timeZone}
            description="For the schedule, quiet hours, and dates on pages that name no zone."
          />
        </Form>
        <h2>Pause or delete</h2>
        <p>
          A paused site keeps its published files, less any page that it withdraws, but is not crawled, published or
          submitted by itself.
        </p>
        <Toolbar>
          <ActionButton action={setSitePaused} values={{ siteId: site.id, paused: !site.paused }}>
            {site.paused ? "Resume Site" : "Pause Site"}
          </ActionButton>
          {can(user, "site.delete") && (
            <Link look="button" data-danger href={sitePath(site.id, "/settings/delete")}>
              Delete Site…
            </Link>
          )}
        </Toolbar>
      </Screen>
    );
  },
});
