import type { Actor } from "../../activity/record";
import { AppError, type Problem } from "../../base/errors";
import { type DeliveryState, deliveryState } from "../../deliver/state";
import type { Site } from "../../sites/site";
import { NO_FAILURES, updateEngineProgress } from "../../store/submit/engines";
import { countOutbox, requeueUnconfirmed } from "../../store/submit/outbox";
import { write } from "../../store/transaction";
import { publicRoot, publicUrl } from "../../urls/scope";
import { propertiesOver } from "../accounts/account-sites";
import type { Session } from "../adapters/adapter";
import { type Answer, accepted, isAccepted, refused } from "../adapters/answers";
import { ADAPTERS } from "../adapters/registry";
import { withSession } from "../adapters/session";
import { homePage } from "../outbox/changes";
import { choosablePages } from "../outbox/queue";
import { answerTo } from "../outbox/send";
import { prepareReceipt } from "../receipts/receipts";
import { canQueue, notLive, siteFiles } from "../site-files";
import { blockerFor, filesAddress } from "./blockers";
import { type AccountKind, ENGINES, needsAccount } from "./kinds";
import { type Engine, getEngine } from "./lookup";
import { keepPrivate } from "./privacy";
import { recordEngineAcceptance, recordEngineFailure } from "./status";

interface Trial {
  urls: string[];
  run(session: Session): Promise<Answer>;
}

function cannotTest({ message, remedy }: Problem): AppError {
  return new AppError("cannot-test", { message, remedy });
}

function accountTrial(kind: AccountKind, id: string | null): Trial {
  async function run(session: Session): Promise<Answer> {
    const property = (await propertiesOver(kind, session)).find((own) => own.id === id);
    session.http.withholdAnswer("hidden: it lists the account's other sites");
    if (!property) return refused(`The account works, but no longer lists ${id}.`, ENGINES[kind].account.howToAddSite);
    if (property.blocker) return refused(`The account works, but cannot submit for ${id}.`, property.blocker);
    return accepted(`The account may submit for ${id}`, "passed");
  }
  return { urls: [], run };
}

/** These services have no call that does nothing, so the trial is the smallest real message. */
async function messageTrial(site: Site, engine: Engine, delivery: DeliveryState): Promise<Trial> {
  const blocker = blockerFor(site, engine, delivery);
  if (blocker && delivery.status !== "unpublished") throw cannotTest(blocker);
  if (!canQueue(site, engine, delivery)) throw cannotTest({ ...notLive(delivery), remedy: delivery.next ?? "" });
  const { files, pages } = ADAPTERS[engine.kind];
  await keepPrivate(engine, publicRoot(site.scope), files && filesAddress(site, delivery));
  const [file] = files?.pick(siteFiles(site, delivery)) ?? [];
  if (files && file) return { urls: [file.url], run: (session) => files.send(session, file) };
  const home = homePage(site, site.liveVersion ?? 0);
  const urls = choosablePages(site, home ? [home.path] : []).map((page) => publicUrl(site.scope, page));
  if (pages && urls.length > 0) return { urls, run: (session) => pages.send(session, urls) };
  throw cannotTest({ message: "The site has nothing that this engine takes.", remedy: "Check its settings." });
}

/** Tries an engine for real and leaves a receipt. A pass makes an outbox that had failed due again. */
export async function testConnection(site: Site, engineId: number, actor: Actor): Promise<Answer> {
  const engine = getEngine(site.id, engineId);
  const { kind } = engine;
  const { urls, run } = needsAccount(kind)
    ? accountTrial(kind, engine.property)
    : await messageTrial(site, engine, deliveryState(site));
  return withSession(engine, { site }, async (session) => {
    const answer = await answerTo(() => run(session));
    const requeued = answer.keyRejected ? await requeueUnconfirmed(engine.id) : 0;
    const attempt = { engine, actorName: actor.name, urls, version: site.liveVersion, answer };
    const addReceipt = prepareReceipt({ ...attempt, subject: "test" }, session.http);
    await write(() => {
      addReceipt();
      if (requeued > 0) updateEngineProgress(engine.id, { retryAt: Date.now() });
      const unsent = countOutbox(engine.id, "queued") + countOutbox(engine.id, "refused");
      // With something unsent, it is the next submission that shows whether the engine works.
      if (isAccepted(answer) && unsent === 0) recordEngineAcceptance(engine, answer);
      if (answer.result === "refused" && engine.acceptedAt !== null) {
        recordEngineFailure(engine, { message: answer.meaning, remedy: answer.remedy, refused: true });
      }
      const stopped = engine.enabled && engine.failures > 0 && countOutbox(engine.id, "queued") > 0;
      if (stopped && isAccepted(answer)) updateEngineProgress(engine.id, { ...NO_FAILURES, retryAt: Date.now() });
    });
    return answer;
  });
}
