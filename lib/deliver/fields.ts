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

const webAddress = oneLine.transform((typed, context) => {
  if (typed === "") return "";
  const url = URL.parse(typed.includes("://") ? typed : `https://${typed}`);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url.href.replace(/#.*/, "");
  context.addIssue("Enter a URL, such as https://example.com/, with no user name or password in it.");
  return z.NEVER;
});

/** How each type of field reads what people type. */
export const FIELD_TYPES = {
  text: oneLine.default(""),
  boolean: z.boolean().default(false),
  host,
  port: z.preprocess(Number, z.int(PORT).min(1, PORT).max(65535, PORT)),
  userName: required("Enter the user name."),
  localPath: oneLine.regex(/^(\/|[a-z]:\\|\\\\)/i, "Enter the folder's full path, such as /var/www/html."),
  /** The SHA-256 fingerprint of a certificate. */
  fingerprint: oneLine
    .toUpperCase()
    .regex(/^(([\dA-F]{2}:){31}[\dA-F]{2})?$/, "A fingerprint is 32 pairs of digits and letters, joined by colons.")
    .default(""),
  folderUrl: webAddress.transform((url) => (url === "" ? "" : url.replace(/\/*(\?.*)?$/, "/"))).default(""),
  sitemapUrl: webAddress.refine(Boolean, "Enter the URL of the site's sitemap."),
  storageUrl: webAddress.refine(Boolean, "Enter the storage's URL, such as https://s3.eu-west-2.amazonaws.com."),
  region: oneLine.regex(/^[\w-]*$/, "A region looks like eu-west-2.").default(""),
  bucket: oneLine.regex(/^\w[\w.-]*$/, "Enter the bucket's name alone."),
  keyPrefix: oneLine
    .transform((typed) => typed.split("/").filter(Boolean).join("/"))
    .refine((folder) => !/(^|\/)\.\.?(\/|$)/.test(folder), "Name the folder without “.” or “..”.")
    .default(""),
  accessKeyId: oneLine.regex(/^[!-~]+$/, "Enter the access key ID."),
};

export type FieldType = keyof typeof FIELD_TYPES;

export interface DeliveryField {
  /** A secret is stored encrypted, apart from the other fields, and never sent back to a browser. */
  type: FieldType | "secret";
  label: string;
  description?: string;
  /** What an empty field means. */
  default?: number;
  /** The secret, the pinned key and the private-address tick are cleared when this field changes. */
  identifiesServer?: boolean;
  multiline?: boolean;
  /** Few people change it, so the form folds it away. */
  advanced?: boolean;
  /** The words beside a boolean's tick box. */
  caption?: string;
  /** Radio buttons, in place of a tick box. */
  options?: readonly { value: string; label: string; description: string }[];
}
