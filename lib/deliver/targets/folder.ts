import { AppError, errorCode } from "../../base/errors";
import { checkHoldsNoData, isInsideData } from "../../files/data-exposure";
import { openOutputFolder, realFolder } from "../../files/output-folder";
import type { Target, TargetOptions } from "./target";

function folderError(cause: unknown, place: string, action: string): unknown {
  const code = errorCode(cause) ?? "";
  if (/^(EACCES|EPERM|EROFS)$/.test(code)) {
    const message = `Mapwright has no permission to ${action} ${place}.`;
    const remedy = "Let the account that runs Mapwright read and write there, or choose another folder.";
    return new AppError("target-permission", { message, remedy }, { cause });
  }
  if (/^(ENOENT|ENOTDIR|EEXIST|ELOOP|ENAMETOOLONG)$/.test(code)) {
    const message = code === "ENOENT" ? `There is no folder ${place}.` : `${place} is not a folder.`;
    return new AppError("target-path", { message, remedy: "Check the path." }, { cause });
  }
  return cause;
}

/** A delivery's folder is one that a web server shows, so it may neither hold the data folder nor lie in it. */
export function checkDeliveryFolder(path: string): void {
  checkHoldsNoData(path);
  if (!isInsideData(path)) return;
  const message = "That is Mapwright's data folder, which no web server should show.";
  throw new AppError("target-path", { message, remedy: "Choose the site's web root.", field: "method.path" });
}

/** A folder on this machine. A failure leaves it as it was. */
export function folderTarget(path: string, options: Pick<TargetOptions, "newDraftName"> & { create: boolean }): Target {
  checkHoldsNoData(path);
  const place = realFolder(path);
  const folder = openOutputFolder(place, options);
  async function attempt<T>(action: string, work: () => T): Promise<T> {
    try {
      return work();
    } catch (error) {
      throw folderError(error, place, action);
    }
  }
  return {
    place,
    isLocal: true,
    list: () => attempt("read", folder.list),
    read: (name) => attempt(`read ${name} in`, () => folder.read(name)),
    async stage({ name, read }) {
      const body = read();
      const putInPlace = await attempt("write to", () => folder.stage(name, body));
      return () => attempt(`replace ${name} in`, putInPlace);
    },
    remove: (name) => attempt(`remove ${name} from`, () => folder.remove(name)),
    abandon: async () => folder.rollBack(),
    close: async () => folder.close(),
  };
}
