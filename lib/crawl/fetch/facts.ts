import type { Answer } from "../../inspect/types";
import type { Facts } from "../../listing/verdict";
import type { KnownPage } from "../../store/crawl/frontier";
import { locate, type Scope } from "../../urls/scope";

/** An answer as the facts that a verdict is made from, the editors' choice aside. */
export function factsOf(page: Pick<KnownPage, "path">, answer: Answer, scope: Scope, isHome: boolean): Facts {
  const { content, redirectTo } = answer;
  return {
    path: page.path,
    choice: null,
    approved: null,
    needsReview: false,
    ownFile: answer.ownFile ?? false,
    trap: null,
    status: answer.status,
    contentType: answer.contentType,
    failure: null,
    failures: 0,
    noindex: content?.noindex ?? null,
    nofollow: content?.nofollow ?? null,
    unavailableAfter: content?.unavailableAfter ?? null,
    canonical: content?.canonical ?? null,
    redirectTo: redirectTo === undefined ? null : (locate(scope, redirectTo)?.path ?? redirectTo),
    softNotFound: !isHome && (content?.softNotFound ?? false),
  };
}
