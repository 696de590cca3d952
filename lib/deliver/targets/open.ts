import { unseal } from "../../settings/secrets";
import { type Delivery, recordOutcome } from "../delivery";
import { deliverySecret, type UploadMethod } from "../method";
import { folderTarget } from "./folder";
import type { Target, TargetOptions } from "./target";

export async function openTarget(delivery: Delivery, method: UploadMethod, options: TargetOptions): Promise<Target> {
  // A mistyped path must not grow a folder that no web server shows.
  if (method.kind === "folder") return folderTarget(method.path, { ...options, create: false });
  const { allowPrivate, hostKey } = delivery;
  const secret = deliverySecret.parse(delivery.secret ? unseal(delivery.secret) : {});
  const pinHostKey = (shown: string): Promise<void> => recordOutcome(delivery, () => ({ hostKey: shown }));
  const access = { ...options, allowPrivate, secret, hostKey, pinHostKey };
  if (method.kind === "s3") return (await import("./s3")).s3Target(method, access);
  if (method.kind === "ftps") return (await import("./ftps")).ftpsTarget(method, access);
  return (await import("./sftp")).sftpTarget(method, access);
}
