import { isAppError } from "../../base/errors";
import { log } from "../../base/log";
import type { Site } from "../../sites/site";
import { deleteAcceptedFile, saveAcceptedFile } from "../../store/submit/accepted-files";
import { NO_FAILURES, updateEngineProgress } from "../../store/submit/engines";
import {
  countOutbox,
  hasQueuedPages,
  nextQueuedFile,
  type OutboxFile,
  type OutboxItem,
  removeFromOutbox,
  requeueUnconfirmed,
  setOutboxState,
} from "../../store/submit/outbox";
import { addSubmittedUrls, type Subject } from "../../store/submit/receipts";
import { letOthersIn, write } from "../../store/transaction";
import { publicUrl } from "../../urls/scope";
import type { Session } from "../adapters/adapter";
import { type Answer, accepted, answerOf, isAccepted } from "../adapters/answers";
import { ADAPTERS } from "../adapters/registry";
import { withSession } from "../adapters/session";
import { type Engine, findEngine } from "../engines/lookup";
import { keepPrivate } from "../engines/privacy";
import { recordEngineAcceptance, recordEngineFailure } from "../engines/status";
import { prepareReceipt } from "../receipts/receipts";
import { afterFailure } from "./back-off";
import { nextPages } from "./outbox";

interface SendOptions {
  actorName: string;
  /** Where the announced files lie. */
  filesAddress: string;
  /** Queued files stay in the outbox. */
  pagesOnly?: boolean;
  signal?: AbortSignal;
}

/** One request's worth of the outbox, with its answer. */
interface Message {
  subject: Subject;
  rows: OutboxItem[];
  urls: string[];
  answer: Answer;
  /** Records the acceptance, in the transaction that takes the rows out of the outbox. */
  recordAcceptance(receiptId: number): void;
}

/** Turns whatever an attempt throws into an answer, unless the signal stopped it. */
export async function answerTo(attempt: () => Promise<Answer>, signal?: AbortSignal): Promise<Answer> {
  try {
    return await attempt();
  } catch (error) {
    signal?.throwIfAborted();
    if (!isAppError(error)) log.error("engine-attempt-failed", { error });
    return answerOf(error);
  }
}

async function sendFile(engine: Engine, session: Session, file: OutboxFile, signal?: AbortSignal): Promise<Message> {
  const files = ADAPTERS[engine.kind].files;
  const { url, role } = file;
  const gone = file.change === "removed";
  const send = async (): Promise<Answer> =>
    (await (gone ? files?.withdraw?.(session, url) : files?.send(session, file))) ??
    accepted("Nothing to send.", "known");
  return {
    subject: gone ? "withdrawal" : role === "feed" ? "feed" : "sitemap",
    rows: [file],
    urls: [url],
    answer: await answerTo(send, signal),
    recordAcceptance: () => (gone ? deleteAcceptedFile(engine.id, url) : saveAcceptedFile(engine.id, file)),
  };
}

async function sendPages(
  site: Site,
  engine: Engine,
  session: Session,
  signal?: AbortSignal,
): Promise<Message | undefined> {
  const adapter = ADAPTERS[engine.kind].pages;
  let rows = await nextPages(engine, 1);
  if (!adapter || rows.length === 0) return undefined;
  const addresses = (): string[] => rows.map((page) => publicUrl(site.scope, page));
  const answer = await answerTo(async () => {
    rows = await nextPages(engine, await adapter.allowance(session));
    return adapter.send(session, addresses());
  }, signal);
  const recordAcceptance = (receiptId: number): void => addSubmittedUrls(receiptId, rows);
  return { subject: "pages", rows, urls: addresses(), answer, recordAcceptance };
}

/** Call inside `write`, after a failure that concerns all the engine's messages. */
function backOff(engine: Engine, answer: Answer): void {
  const progress = afterFailure(engine.failures, answer);
  updateEngineProgress(engine.id, progress);
  if (progress.failure) recordEngineFailure(engine, progress.failure);
}

/** Call inside `write`. Returns whether the engine's other messages may go on. */
function applyAnswer(engine: Engine, { subject, rows, answer, recordAcceptance }: Message, receiptId: number): boolean {
  const failure = { message: answer.meaning, remedy: answer.remedy, refused: answer.result === "refused" };
  if (isAccepted(answer)) {
    removeFromOutbox(rows);
    recordAcceptance(receiptId);
    // A refusal of something else stays on show while that is still unsent.
    const earlierRefusal = engine.failure?.refused && countOutbox(engine.id, "refused") > 0 ? engine.failure : null;
    updateEngineProgress(engine.id, { ...NO_FAILURES, failure: earlierRefusal, acceptedAt: Date.now() });
    if (!earlierRefusal) recordEngineAcceptance(engine, answer);
  } else if (answer.itemOnly) {
    setOutboxState(rows, "refused");
    updateEngineProgress(engine.id, { failure });
    recordEngineFailure(engine, failure);
  } else if (answer.overQuota && subject === "pages") {
    updateEngineProgress(engine.id, { failure, pagesAfter: Date.now() + (answer.wait ?? 0) });
  } else {
    backOff(engine, answer);
    return false;
  }
  return true;
}

/** Call inside `write`, when nothing more can be sent now. */
function finishSending(engine: Engine): void {
  const waitsForQuota = hasQueuedPages(engine.id);
  const allSent = !waitsForQuota && countOutbox(engine.id, "refused") === 0;
  updateEngineProgress(engine.id, { retryAt: waitsForQuota ? engine.pagesAfter : null, ...(allSent && NO_FAILURES) });
}

async function drain(
  site: Site,
  id: number,
  session: Session,
  options: SendOptions,
  count: (sent: number) => void,
): Promise<void> {
  const { actorName, signal } = options;
  for (let engine = findEngine(site.id, id); engine?.enabled; engine = findEngine(site.id, id)) {
    const current = engine;
    const file = options.pagesOnly ? undefined : nextQueuedFile(id);
    const mayPush = (engine.pagesAfter ?? 0) <= Date.now();
    const message = file
      ? await sendFile(engine, session, file, signal)
      : mayPush && (await sendPages(site, engine, session, signal));
    if (!message) return write(() => finishSending(current));
    if (message.answer.keyRejected) await requeueUnconfirmed(id);

    const started = performance.now();
    const addReceipt = prepareReceipt(
      { ...message, engine, actorName, version: message.rows[0]?.version ?? null },
      session.http,
    );
    const goOn = await write(() => {
      const receiptId = addReceipt();
      return findEngine(site.id, id) !== undefined && applyAnswer(current, message, receiptId);
    });
    if (isAccepted(message.answer)) count(message.rows.length);
    if (!goOn) return;
    await letOthersIn(started);
  }
}

/** Sends an engine's outbox, until that is done or it fails. Returns how many addresses it accepted. */
export async function sendOutbox(site: Site, engine: Engine, options: SendOptions): Promise<number> {
  const { signal, filesAddress } = options;
  let sent = 0;
  try {
    if (!nextQueuedFile(engine.id) && !hasQueuedPages(engine.id)) {
      await write(() => finishSending(engine));
      return 0;
    }
    await withSession(engine, { site, signal }, async (session) => {
      await keepPrivate(engine, session.root, ADAPTERS[engine.kind].files && filesAddress);
      await drain(site, engine.id, session, options, (count) => {
        sent += count;
      });
    });
  } catch (error) {
    const answer = await answerTo(() => Promise.reject(error), signal);
    await write(() => findEngine(site.id, engine.id) && backOff(engine, answer));
  }
  return sent;
}
