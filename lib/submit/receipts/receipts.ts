import { LIMITS } from "../../base/limits";
import { deleteReceiptsBefore, prepareReceiptInsert, type Subject } from "../../store/submit/receipts";
import type { Answer } from "../adapters/answers";
import type { RecordingClient } from "../adapters/recording-client";
import type { Engine } from "../engines/lookup";

interface Attempt {
  engine: Engine;
  actorName: string;
  subject: Subject;
  urls: string[];
  version: number | null;
  answer: Answer;
}

/** Returns the receipt's insert, which belongs inside `write` and gives its id. */
export function prepareReceipt(
  { engine, actorName, subject, urls, version, answer: { result, meaning, remedy } }: Attempt,
  http: RecordingClient,
): () => number {
  const exchanges = http.take();
  return prepareReceiptInsert({
    ...{ siteId: engine.siteId, engineId: engine.id, kind: engine.kind, engineName: engine.name },
    ...{ at: Date.now(), actorName, subject, urls, version, result, meaning, remedy, exchanges },
    status: exchanges.at(-1)?.status ?? null,
  });
}

export async function pruneReceipts(): Promise<void> {
  await deleteReceiptsBefore(Date.now() - LIMITS.historyKept);
}
