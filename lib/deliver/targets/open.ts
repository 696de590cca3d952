import { unseal } from "../../settings/secrets";
import { type Delivery, recordOutcome } from "../delivery";
import { deliverySecret, type UploadMethod } from "../method";
import { folderTarget } from "./folder";
import type { Target } from "./target";

async function openTarget(delivery: Delivery, method: UploadMethod): Promise<Target> {
  // A mistyped path must not grow a folder that no web server shows.
  if (method.kind === "folder") return folderTarget(method.path, { create: false });
  const { allowPrivate, hostKey } = delivery;
  const access = { allowPrivate, secret: deliverySecret.parse(delivery.secret ? unseal(delivery.secret) : {}) };
  if (method.kind === "s3") return (await import("./s3")).s3Target(method, access);
  if (method.kind === "ftps") return (await import("./ftps")).ftpsTarget(method, access);
  const pin = (shown: string): Promise<void> => recordOutcome(delivery, () => ({ hostKey: shown }));
  return (await import("./sftp")).sftpTarget(method, { ...access, hostKey, pin });
}

/** Lends the delivery's target to `work`, and closes it afterwards. */
export async function withTarget<T>(
  delivery: Delivery,
  method: UploadMethod,
  work: (target: Target) => Promise<T>,
): Promise<T> {
  const target = await openTarget(delivery, method);
  try {
    return await work(target);
  } finally {
    await target.close();
  }
}
