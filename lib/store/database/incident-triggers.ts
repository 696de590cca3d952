import { FETCHED_CAUSES } from "../../listing/incident-causes";

/** The verdicts with which the site itself takes a page out of the sitemap, as a list for `IN`. */
export const LOSS_VERDICTS = `('${[...FETCHED_CAUSES, "forbidden", "unlinked"].join("', '")}')`;

/** Verdicts are stored by crawls and by editors' edits alike, so only a trigger sees every page that is lost. */
export const INCIDENT_TRIGGERS = `
CREATE TRIGGER IF NOT EXISTS delisted_page AFTER UPDATE OF verdict ON Page
  WHEN old.verdict = 'listed' AND new.verdict IN ${LOSS_VERDICTS}
  BEGIN INSERT INTO DelistedPage (pageId) VALUES (new.id) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER IF NOT EXISTS incident_page_insert AFTER INSERT ON IncidentPage
  BEGIN UPDATE Incident SET total = total + 1, affected = affected + 1 - new.repaired WHERE id = new.incidentId; END;
CREATE TRIGGER IF NOT EXISTS incident_page_update AFTER UPDATE OF repaired ON IncidentPage
  WHEN old.repaired <> new.repaired
  BEGIN UPDATE Incident SET affected = affected + old.repaired - new.repaired WHERE id = new.incidentId; END;
CREATE TRIGGER IF NOT EXISTS incident_page_delete AFTER DELETE ON IncidentPage
  BEGIN UPDATE Incident SET total = total - 1, affected = affected - 1 + old.repaired WHERE id = old.incidentId; END;
`;
