import { CheckboxField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Screen } from "@/components/admin/screen";
import { saveMonitoring } from "@/components/monitor/actions";
import { boundsOf } from "@/lib/base/fields";
import { MOST_KEY_PAGES, monitoringSettings } from "@/lib/settings/monitoring-settings";
import { displayPath } from "@/lib/urls/identity";
import { monitoringRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";

const HELP =
  "An incident opens when one cause harms any key page, or reaches either threshold. Fewer pages than that count as ordinary edits. What the hourly check finds is checked again five minutes later, before anybody is told. Who is told is set under Schedule.";

const { shape } = monitoringSettings;

export default definePage({
  permission: "site.settings",
  render({ site }) {
    const { monitoring } = site.settings;
    return (
      <Screen title="Monitoring Settings" help={HELP}>
        <Form action={saveMonitoring} revision={monitoringRevision(site)} values={{ siteId: site.id }}>
          <TextField
            name="incidentPages"
            type="number"
            {...boundsOf(shape.incidentPages)}
            label="Open an incident at"
            unit="pages"
            defaultValue={monitoring.incidentPages}
          />
          <TextField
            name="incidentPercent"
            type="number"
            step="any"
            {...boundsOf(shape.incidentPercent)}
            label="Or at"
            unit="% of the site"
            defaultValue={monitoring.incidentPercent}
          />
          <TextareaField
            name="keyPages"
            label="Key pages"
            rows={6}
            defaultValue={monitoring.keyPages.map(displayPath)}
            description={`Up to ${MOST_KEY_PAGES} URLs, one a line. With none, they are the home page and the ten most linked.`}
          />
          <CheckboxField name="hourlyCheck" label="Hourly check" defaultChecked={monitoring.hourlyCheck}>
            Check the key pages and robots.txt every hour
          </CheckboxField>
          <TextField
            name="certificateDays"
            type="number"
            {...boundsOf(shape.certificateDays)}
            label="Certificate warning"
            unit="days before it expires"
            defaultValue={monitoring.certificateDays}
          />
        </Form>
      </Screen>
    );
  },
});
