// What the benchmarks call in their own process. It is type-checked, so a module that moves cannot break them unnoticed.
export { createAccount } from "../e2e/support/accounts";
export { COMMAND_LINE } from "../lib/activity/record";
export { cookieName } from "../lib/auth/sessions";
export { readHtml } from "../lib/extract/page";
export { chooseUrls } from "../lib/pages/choices/choices";
export { isCurating } from "../lib/pages/jobs";
export { listQuery } from "../lib/pages/list/filter";
export { folderTree } from "../lib/pages/list/folders";
export { indexPages } from "../lib/pages/list/indexing";
export { listUrls } from "../lib/pages/list/list";
export { addRule } from "../lib/pages/rules/rules";
export { requestCrawl } from "../lib/pipeline/requests";
export { publishSite } from "../lib/publish/publish";
export { ensureSite, getSite } from "../lib/sites/site";
export { closeDatabase } from "../lib/store/database/connection";
export { sql } from "../lib/store/database/sql";
export { groupCounts } from "../lib/store/pages/counts";
export { write } from "../lib/store/transaction";
