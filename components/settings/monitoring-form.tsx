import type { ReactNode } from "react";
import { CheckboxField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { saveMonitoring } from "@/components/monitor/actions";
import { boundsOf } from "@/lib/base/fields";
import { MOST_KEY_PAGES, monitoringSettings } from "@/lib/settings/monitoring-settings";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { monitoringRevision } from "@/lib/web/form-revisions";

const { shape } = monitoringSettings;

export function MonitoringForm({ site }: { site: Site }): ReactNode {
  const { monitoring } = site.settings;
  return (
    <Form action={saveMonitoring} revision={monitoringRevision(site)} values={{ siteId: site.id }} label="Monitoring">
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
  );
}
