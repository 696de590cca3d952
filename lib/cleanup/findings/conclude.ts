import { type CleanupFinding, groupOf, type ParameterRole } from "../../listing/cleanup";
import { parsePath } from "../../urls/query";
import type { Assessment } from "./assess";
import type { ParameterRoles } from "./parameters";
import type { Comparison } from "./views";

const VOTE: Record<Comparison["relation"], ParameterRole | undefined> = {
  identical: "nothing",
  view: "view",
  "later-page": "pages",
  own: "names",
  blank: undefined,
  doubtful: undefined,
};
const FEWEST_ECHOES = 3;

/** Sums up a site's assessments, and then says what each of them means. */
export class SiteEvidence {
  private views = 0;
  private selfCanonicalViews = 0;

  constructor(
    private readonly roles: ParameterRoles,
    private readonly echoedBefore = false,
  ) {}

  /** On such a site, a page's naming itself as canonical says nothing. */
  get echoesAddresses(): boolean {
    return this.echoedBefore || (this.selfCanonicalViews >= FEWEST_ECHOES && this.selfCanonicalViews > this.views / 2);
  }

  add({ page, comparison, utility, copy }: Assessment): void {
    if (!page.path.includes("?")) return;
    const role = comparison && VOTE[comparison.relation];
    const isView = role === "view" || role === "nothing";
    if (isView) this.views++;
    if (isView && page.canonical === page.path && page.title === comparison?.base.title) this.selfCanonicalViews++;
    const isReal = page.isIndexable && (page.canonical ?? page.path) === page.path && !utility?.sure && !copy?.sure;
    const names = (comparison ?? parsePath(page.path)).parameters.map(({ name }) => name);
    const vote = comparison ? role : "names";
    if (vote && (vote !== "names" || isReal))
      this.roles.vote(names, vote, { example: page.path, exampleBase: comparison?.base.path ?? null });
  }

  /** Nothing for a page that is plainly real, or that the site itself vouches for. */
  conclude(assessment: Assessment): CleanupFinding | undefined {
    const { page, utility } = assessment;
    const finding = this.findingOf(assessment);
    if (!finding) return undefined;
    // Both are pages that a CMS makes by itself, canonical link and all.
    const isAutomatic = page.traits.isAttachment || (utility?.sure && utility.cause === "password-form");
    if (page.inSource && finding.cause !== "password-form") return undefined;
    if (page.canonical === page.path && !isAutomatic && !this.echoesAddresses) return undefined;
    return { ...finding, group: groupOf(finding.cause, page.path, finding.base) };
  }

  private findingOf({ page, comparison, utility, copy }: Assessment): Omit<CleanupFinding, "group"> | undefined {
    const findings: Omit<CleanupFinding, "group">[] = [];
    if (utility) findings.push({ reason: "utility", cause: utility.cause, base: null, sure: utility.sure });
    if (copy) findings.push({ reason: "variant", cause: copy.cause, base: copy.original.path, sure: copy.sure });
    if (comparison && comparison.relation !== "later-page") {
      const { relation, base, parameters } = comparison;
      const givesViews = parameters.every(({ name }) => this.roles.roleOf(page.path, name) === "view");
      const sure = relation === "view" || relation === "identical" || (relation === "blank" && givesViews);
      if (relation !== "own" || givesViews) {
        findings.push({ reason: "variant", cause: relation === "identical" ? "same" : "view", base: base.path, sure });
      }
    }
    return findings.find(({ sure }) => sure) ?? findings[0];
  }
}
