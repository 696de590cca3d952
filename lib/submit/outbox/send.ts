import { isAppError } from "../../base/errors";
import { log } from "../../base/log";
import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { letOthersIn, write } from "../../store/transaction";
import { publicUrl } from "../../urls/scope";
import type { Session } from "../adapters/adapter";
import { type Answer, accepted, answerOf, isAccepted } from "../adapters/answers";
import { ADAPTERS } from "../adapters/registry";
import { withSession } from "../adapters/session";
import { type Engine, findEngine, NO_FAILURES, patchEngine } from "../engines/lookup";
import { keepPrivate } from "../engines/privacy";
import { prepareReceipt } from "../receipts/receipts";
import type { Subject } from "../receipts/subjects";
import { afterFailure } from "./back-off";
import { countOutbox, hasQueuedPages, nextFile, nextPages, type QueuedFile, removeRows, setState } from "./outbox";

interface SendOptions {
  actorName: string;
  /** Where the announced files lie. */
  filesAddress: string;
  signal?: AbortSignal;
}

/** One request's worth of the outbox, with its answer. */
interface Message {
  subject: Subject;
  rows: { id: number; version: number | null }[];
  urls: string[];
  answer: Answer;
  /** Records the acceptance, in the transaction that takes the rows out of the outbox. */
  remember(receiptId: number): void;
}

/** An attempt's failure is an answer too. Only being stopped is not. */
export async function answerTo(attempt: () => Promise<Answer>, signal?: AbortSignal): Promise<Answer> {
  try {
    return await attempt();
  } catch (error) {
    signal?.throwIfAborted();
    if (!isAppError(error)) log.error("engine-attempt-failed", { error });
    return answerOf(error);
  }
}

async function sendFile(engine: Engine, session: Session, file: QueuedFile, signal?: AbortSignal): Promise<Message> {
  const files = ADAPTERS[engine.kind].files;
  const { url, role, mark } = file;
  const gone = file.change === "removed";
  const send = async (): Promise<Answer> =>
    (await (gone ? files?.withdraw?.(session, url) : files?.send(session, file))) ??
    accepted("Nothing to send.", "known");
  return {
    subject: gone ? "withdrawal" : role === "feed" ? "feed" : "sitemap",
    rows: [file],
    urls: [url],
    answer: await answerTo(send, signal),
    remember() {
      sql("DELETE FROM AcceptedFile WHERE engineId = ? AND url = ?").run(engine.id, url);
      const insert = sql("INSERT INTO AcceptedFile (engineId, url, role, mark) VALUES (?, ?, ?, ?)");
      if (!gone) insert.run(engine.id, url, role, mark);
    },
  };
}

async function sendPages(
  site: Site,
  engine: Engine,
  session: Session,
  signal?: AbortSignal,
): Promise<Message | undefined> {
  const adapter = ADAPTERS[engine.kind].pages;
  let rows = await nextPages(site, engine.id, 1);
  if (!adapter || rows.length === 0) return undefined;
  const addresses = (): string[] => rows.map((page) => publicUrl(site.scope, page));
  const answer = await answerTo(async () => {
    rows = await nextPages(site, engine.id, await adapter.allowance(session));
    return adapter.send(session, addresses());
  }, signal);
  const remember = (receiptId: number): void => {
    const told = sql("INSERT OR IGNORE INTO Told (pageId, receiptId, change, version) VALUES (?, ?, ?, ?)");
    for (const { pageId, change, version } of rows) told.run(pageId, receiptId, change, version);
  };
  return { subject: "pages", rows, urls: addresses(), answer, remember };
}

/** Call inside `write`. Returns whether the engine's other messages may go on. */
function settle(engine: Engine, { subject, rows, answer, remember }: Message, receiptId: number): boolean {
  const trouble = { message: answer.meaning, remedy: answer.remedy, refused: answer.result === "refused" };
  if (isAccepted(answer)) {
    removeRows(rows);
    remember(receiptId);
    // A refusal of something else stays on show while that is still unsent.
    const standing = engine.trouble?.refused && countOutbox(engine.id, "refused") > 0 ? engine.trouble : null;
    patchEngine(engine.id, { ...NO_FAILURES, trouble: standing, acceptedAt: Date.now() });
  } else if (answer.itemOnly) {
    setState(rows, "refused");
    patchEngine(engine.id, { trouble });
  } else if (answer.overQuota && subject === "pages") {
    patchEngine(engine.id, { trouble, pagesAfter: Date.now() + (answer.wait ?? 0) });
  } else {
    patchEngine(engine.id, afterFailure(engine.failures, answer));
    return false;
  }
  return true;
}

/** Call inside `write`, when nothing more can be sent now. */
function rest(engine: Engine): void {
  const waitsForQuota = hasQueuedPages(engine.id);
  const untroubled = !waitsForQuota && countOutbox(engine.id, "refused") === 0;
  patchEngine(engine.id, { retryAt: waitsForQuota ? engine.pagesAfter : null, ...(untroubled && NO_FAILURES) });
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
    const file = nextFile(id);
    const mayPush = (engine.pagesAfter ?? 0) <= Date.now();
    const message = file
      ? await sendFile(engine, session, file, signal)
      : mayPush && (await sendPages(site, engine, session, signal));
    if (!message) return write(() => rest(current));

    const started = performance.now();
    const addReceipt = prepareReceipt(
      { ...message, engine, actorName, version: message.rows[0]?.version ?? null },
      session.http,
    );
    const goOn = await write(() => {
      const receiptId = addReceipt();
      return findEngine(site.id, id) !== undefined && settle(current, message, receiptId);
    });
    if (isAccepted(message.answer)) count(message.rows.length);
    if (!goOn) return;
    await letOthersIn(started);
  }
}

/** Sends an engine what it is owed, until that is done or it fails. Returns how many addresses it accepted. */
export async function sendOutbox(site: Site, engine: Engine, options: SendOptions): Promise<number> {
  const { signal, filesAddress } = options;
  let sent = 0;
  try {
    if (!nextFile(engine.id) && !hasQueuedPages(engine.id)) return await write(() => rest(engine)).then(() => 0);
    await withSession(engine, { site, signal }, async (session) => {
      await keepPrivate(engine, session.root, ADAPTERS[engine.kind].files && filesAddress);
      await drain(site, engine.id, session, options, (count) => {
        sent += count;
      });
    });
  } catch (error) {
    const answer = await answerTo(() => Promise.reject(error), signal);
    await write(() => patchEngine(engine.id, afterFailure(engine.failures, answer)));
  }
  return sent;
}
