import { DAY } from "../base/clock";
import type { Certificate } from "../http/connect";
import type { Site } from "../sites/site";
import {
  activeIncidents,
  describeIncident,
  endIncident,
  incidentFor,
  isIntended,
  openIncident,
} from "../store/monitor/incidents";
import { type SeenCertificate, saveSiteMonitor, siteMonitor } from "../store/monitor/site-monitors";
import { write } from "../store/transaction";

/** Automatic renewal comes with a third of a certificate's life left, so at a sixth it has failed. */
const OVERDUE_SHARE = 1 / 6;

/** Some certificates last only days. Once one was seen to be renewed, the next is given the same chance. */
function warningTime({ validFrom, validTo, isRenewal }: SeenCertificate, days: number): number {
  const life = validTo - validFrom;
  return isRenewal && life < 3 * days * DAY ? life * OVERDUE_SHARE : days * DAY;
}

/** Opens or ends the incident of the certificate that the site showed. */
export function observeCertificate(site: Site, { validFrom, validTo }: Certificate): Promise<void> {
  return write(() => {
    const last = siteMonitor(site.id).certificate;
    const isRenewal = last !== null && (last.validTo === validTo ? last.isRenewal : validTo > last.validTo);
    const certificate = { validFrom, validTo, isRenewal };
    saveSiteMonitor(site.id, { certificate });
    if (validTo - Date.now() > warningTime(certificate, site.settings.monitoring.certificateDays)) {
      for (const { id, cause } of activeIncidents(site.id)) if (cause === "certificate") endIncident(id);
      return;
    }
    const expiry = new Date(validTo).toISOString().slice(0, 16).replace("T", " ");
    const detail = `The certificate of ${new URL(site.url).hostname} is valid until ${expiry} UTC.`;
    if (isIntended(site.id, detail)) return;
    const id = incidentFor(site.id, "certificate", Date.now());
    describeIncident(id, detail);
    openIncident(id);
  });
}
