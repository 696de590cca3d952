import * as z from "zod";

const oneLine = z
  .string()
  .trim()
  .max(1000, "That is too long.")
  .regex(/^\P{Cc}*$/u, "Keep this to one line.");
const required = (message: string): z.ZodString => oneLine.min(1, message);

/** Takes `sftp://example.com/` as hosting panels print it. */
const host = required("Enter the server's name, such as ftp.example.com.")
  .transform((typed) => typed.toLowerCase().replace(/^(s?ftps?|ssh):\/\/|\/$/g, ""))
  .refine(
    (name) => /^([\p{L}\p{N}_.-]+|\[?[\da-f]*(:[\da-f.]*){2,}\]?)$/u.test(name),
    "Enter the server's name alone, with no port, user or folder.",
  )
  .transform((name) => URL.parse(`http://${/^[^[].*:/.test(name) ? `[${name}]` : name}`)?.hostname ?? name);

const PORT = "A port is a number from 1 to 65535.";
const port = (usual: number): z.ZodType<number> =>
  z.preprocess((typed) => (typed === "" ? usual : Number(typed ?? usual)), z.int(PORT).min(1, PORT).max(65535, PORT));

const webAddress = oneLine.transform((typed, context) => {
  if (typed === "") return "";
  const url = URL.parse(typed.includes("://") ? typed : `https://${typed}`);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url.href.replace(/#.*/, "");
  context.addIssue("Enter a web address, such as https://example.com/, with no user name or password in it.");
  return z.NEVER;
});

/** Where the uploaded files appear on the web; empty for the site's own folder. */
const baseUrl = webAddress.transform((url) => (url === "" ? "" : url.replace(/\/*(\?.*)?$/, "/"))).default("");
const login = { host, user: required("Enter the user name."), path: oneLine.default(""), baseUrl };

/** The ways in which a site's files can reach the web. */
export const deliveryMethod = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("served"), onSiteHost: z.boolean().default(false) }),
  z.object({
    kind: z.literal("folder"),
    path: oneLine.regex(/^(\/|[a-z]:\\|\\\\)/i, "Enter the folder's full path, such as /var/www/html."),
    baseUrl,
  }),
  z.object({ kind: z.literal("sftp"), ...login, port: port(22) }),
  z.object({
    kind: z.literal("ftps"),
    ...login,
    port: port(21),
    implicitTls: z.boolean().default(false),
    /** The SHA-256 fingerprint of a certificate to trust although no authority vouches for it. */
    certificate: oneLine
      .toUpperCase()
      .regex(/^(([\dA-F]{2}:){31}[\dA-F]{2})?$/, "A fingerprint is 32 pairs of digits and letters, joined by colons.")
      .default(""),
  }),
  z.object({
    kind: z.literal("s3"),
    endpoint: webAddress.refine(Boolean, "Enter the storage's address, such as https://s3.eu-west-2.amazonaws.com."),
    region: oneLine.regex(/^[\w-]*$/, "A region looks like eu-west-2.").default(""),
    bucket: oneLine.regex(/^\w[\w.-]*$/, "Enter the bucket's name alone."),
    path: oneLine
      .transform((typed) => typed.split("/").filter(Boolean).join("/"))
      .refine((folder) => !/(^|\/)\.\.?(\/|$)/.test(folder), "Name the folder without “.” or “..”.")
      .default(""),
    user: oneLine.regex(/^[!-~]+$/, "Enter the access key ID."),
    publicRead: z.boolean().default(false),
    baseUrl,
  }),
  z.object({ kind: z.literal("zip"), baseUrl }),
  z.object({ kind: z.literal("own"), url: webAddress.refine(Boolean, "Enter the address of the site's sitemap.") }),
]);

export type Method = z.infer<typeof deliveryMethod>;
export type MethodKind = Method["kind"];
export type MethodOf<Kind extends MethodKind> = Extract<Method, { kind: Kind }>;
export type UploadMethod = MethodOf<"folder" | "sftp" | "ftps" | "s3">;

/** `password` is also an S3 secret key, and the passphrase of `privateKey`. */
export const deliverySecret = z.object({ password: z.string().default(""), privateKey: z.string().trim().default("") });
export type Secret = z.infer<typeof deliverySecret>;

export const METHOD_LABELS: Record<MethodKind, string> = {
  served: "Served by Mapwright",
  folder: "Folder on this server",
  sftp: "SFTP",
  ftps: "FTPS",
  s3: "S3-compatible storage",
  zip: "ZIP to upload by hand",
  own: "Keep the site's own sitemap",
};

export function isUpload(method: Method): method is UploadMethod {
  return ["folder", "sftp", "ftps", "s3"].includes(method.kind);
}

/** What a secret, a pinned key and the private-address tick belong to. */
export function serverOf(method: Method): string | undefined {
  if (method.kind === "s3") return new URL(method.endpoint).origin;
  return "host" in method ? `${method.kind}://${method.host}:${method.port}` : undefined;
}

/** The folder that uploads go to, as one address. */
export function placeOf(method: UploadMethod): string {
  if (method.kind === "folder") return method.path;
  if (method.kind === "s3") return `${serverOf(method)}/${method.bucket}/${method.path}`;
  const home = method.path.startsWith("/") ? "" : "/~/";
  return `${method.kind}://${method.user}@${method.host}:${method.port}${home}${method.path.replace(/(?<=.)\/+$/, "")}`;
}
