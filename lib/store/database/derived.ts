import { CHANGE_LOG_TRIGGERS } from "./change-log-triggers";
import { COVERAGE_OBJECTS } from "./coverage-objects";
import { DIRTY_PAGE_TRIGGERS } from "./dirty-page-triggers";
import { INCIDENT_TRIGGERS } from "./incident-triggers";

const countIn = `INSERT INTO VerdictCount (siteId, verdict, count) VALUES (new.siteId, new.verdict, 1)
  ON CONFLICT DO UPDATE SET count = count + 1`;
const countOut = "UPDATE VerdictCount SET count = count - 1 WHERE siteId = old.siteId AND verdict = old.verdict";

/**
 * What Prisma's schema cannot express. It runs after any migration, because rebuilding a table drops its triggers;
 * so a change here needs a migration, if only an empty one.
 */
export const DERIVED_OBJECTS = `
${INCIDENT_TRIGGERS}
CREATE TRIGGER IF NOT EXISTS verdict_count_insert AFTER INSERT ON Page BEGIN ${countIn}; END;
CREATE TRIGGER IF NOT EXISTS verdict_count_delete AFTER DELETE ON Page BEGIN ${countOut}; END;
CREATE TRIGGER IF NOT EXISTS verdict_count_update AFTER UPDATE OF verdict ON Page WHEN old.verdict <> new.verdict
  BEGIN ${countOut}; ${countIn}; END;
${DIRTY_PAGE_TRIGGERS}
${CHANGE_LOG_TRIGGERS}
${COVERAGE_OBJECTS}`;
