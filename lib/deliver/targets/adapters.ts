import { realFolder } from "../../files/output-folder";
import type { MethodOf, UploadKind } from "../method";
import { checkDeliveryFolder, folderTarget } from "./folder";
import type { Target, TargetAccess } from "./target";

interface Adapter<Kind extends UploadKind> {
  /** The folder that uploads go to, as one address. */
  place(method: MethodOf<Kind>): string;
  /** Refuses a choice that is wrong on its face, without connecting. */
  check?(method: MethodOf<Kind>): void;
  open(method: MethodOf<Kind>, access: TargetAccess): Promise<Target>;
}

function loginPlace({ kind, user, host, port, path }: MethodOf<"sftp" | "ftps">): string {
  return `${kind}://${user}@${host}:${port}${path.startsWith("/") ? "" : "/~/"}${path.replace(/(?<=.)\/+$/, "")}`;
}

/** A protocol's library is loaded when it is first used. */
const ADAPTERS: { [Kind in UploadKind]: Adapter<Kind> } = {
  folder: {
    place: ({ path }) => realFolder(path),
    check: ({ path }) => checkDeliveryFolder(path),
    // A mistyped path must not grow a folder that no web server shows.
    open: async ({ path }, { newDraftName }) => folderTarget(path, { newDraftName, create: false }),
  },
  sftp: { place: loginPlace, open: async (...given) => (await import("./sftp")).sftpTarget(...given) },
  ftps: { place: loginPlace, open: async (...given) => (await import("./ftps")).ftpsTarget(...given) },
  s3: {
    place: ({ endpoint, bucket, path }) => `${new URL(endpoint).origin}/${bucket}/${path}`,
    open: async (...given) => (await import("./s3")).s3Target(...given),
  },
};

export function adapterFor<Kind extends UploadKind>({ kind }: { kind: Kind }): Adapter<Kind> {
  return ADAPTERS[kind];
}

export function placeOf(method: MethodOf<UploadKind>): string {
  return adapterFor(method).place(method);
}
