// Plain data, which the browser imports too. A new kind of upload is one entry here, and one adapter in targets/.
import type { FileState } from "../store/deliver/verification";
import type { DeliveryField } from "./fields";

export interface Abilities {
  /** Mapwright's files reach the web. Otherwise the site keeps a sitemap of its own. */
  carriesFiles: boolean;
  /** Mapwright writes the files to a folder, here or on a server. */
  uploads: boolean;
  /** Mapwright serves the files, and the site may pass requests for them on. */
  forwards: boolean;
}

export interface DeliveryDescription {
  label: string;
  description: string;
  abilities: Abilities;
  /** By the name under which each is stored, in the order of the form. */
  fields: Record<string, DeliveryField>;
  /** What to do about files that are not live, where that is not the usual advice. */
  remedies?: Partial<Record<FileState, string>>;
}

const NO_ABILITIES = { carriesFiles: false, uploads: false, forwards: false } as const;
const UPLOADS = { ...NO_ABILITIES, carriesFiles: true, uploads: true } as const;

const UPLOAD_THE_ZIP = "Download the ZIP, upload its files to the site in place of the old ones, then check again.";

const baseUrl = {
  advanced: true,
  type: "folderUrl",
  label: "Public URL",
  description: "Where the files appear on the web. Leave it empty if that is the site's own URL.",
} as const;
const host = { type: "host", label: "Server", identifiesServer: true } as const;
const port = { type: "port", label: "Port", identifiesServer: true } as const;
const user = { type: "userName", label: "User name" } as const;
const password = { type: "secret", label: "Password" } as const;
const path = {
  type: "text",
  label: "Folder",
  description: "The site's web root on the server, such as public_html.",
} as const;

export const DELIVERY_KINDS = {
  wordpress: {
    label: "WordPress plugin",
    description: "The plugin keeps a copy on the site. Pairing it, under On Your Site, chooses this.",
    abilities: { ...NO_ABILITIES, carriesFiles: true },
    fields: {},
    remedies: {
      missing: "Check that the plugin is active, and that the web server passes unknown URLs to WordPress.",
      different:
        "Delete the real file of that name from the site's folder, or turn off the other plugin that serves it.",
    },
  },
  served: {
    label: "Served by Mapwright",
    description: "Nothing to upload. The site needs a line in robots.txt, or a snippet.",
    abilities: { ...NO_ABILITIES, carriesFiles: true, forwards: true },
    fields: {
      onSiteHost: {
        type: "boolean",
        label: "Sitemaps appear",
        options: [
          {
            value: "false",
            label: "At Mapwright's URL",
            description: "Needs only a line in the site's robots.txt.",
          },
          {
            value: "true",
            label: "On the site's own host",
            description: "Needs a snippet from On Your Site, and works with every engine.",
          },
        ],
      },
    },
    remedies: {
      missing: "Paste the snippet for your web server (again, if you renamed a file), then check again.",
    },
  },
  folder: {
    label: "Folder on this server",
    description: "For a site whose web root is on the same machine as Mapwright.",
    abilities: UPLOADS,
    fields: {
      path: {
        type: "localPath",
        label: "Folder",
        description: "The full path of the site's web root, such as /var/www/html.",
      },
      baseUrl,
    },
  },
  sftp: {
    label: "SFTP",
    description: "Uploads over SSH. Most hosting plans offer it.",
    abilities: UPLOADS,
    fields: {
      host,
      port: { ...port, default: 22 },
      user,
      password: { ...password, description: "With a private key, its passphrase, if it has one." },
      privateKey: {
        advanced: true,
        type: "secret",
        multiline: true,
        label: "Private key",
        description: "Instead of a password. Paste it whole, with its BEGIN and END lines.",
      },
      path,
      baseUrl,
    },
  },
  ftps: {
    label: "FTPS",
    description: "FTP with encryption. Plain FTP is not offered.",
    abilities: UPLOADS,
    fields: {
      host,
      port: { ...port, default: 21 },
      implicitTls: {
        advanced: true,
        type: "boolean",
        label: "Encryption",
        caption: "Implicit TLS (usually on port 990)",
      },
      user,
      password,
      path,
      certificate: {
        advanced: true,
        type: "fingerprint",
        label: "Trusted certificate",
        description: "Leave it empty, unless the test shows a fingerprint and your host confirms it.",
      },
      baseUrl,
    },
  },
  s3: {
    label: "S3-compatible storage",
    description: "Amazon S3, Cloudflare R2, Backblaze B2, DigitalOcean Spaces and the like.",
    abilities: UPLOADS,
    fields: {
      endpoint: {
        type: "storageUrl",
        label: "Storage URL",
        description: "Also called the endpoint, such as https://s3.eu-west-2.amazonaws.com.",
        identifiesServer: true,
      },
      region: {
        advanced: true,
        type: "region",
        label: "Region",
        description: "Leave it empty unless the provider names one.",
      },
      bucket: { type: "bucket", label: "Bucket" },
      path: { type: "keyPrefix", label: "Folder", description: "Leave it empty for the top of the bucket." },
      user: { type: "accessKeyId", label: "Access key ID" },
      password: { ...password, label: "Secret key" },
      publicRead: {
        advanced: true,
        type: "boolean",
        label: "Access",
        caption: "Make each file public (for buckets that are private by default)",
      },
      baseUrl,
    },
  },
  zip: {
    label: "ZIP to upload by hand",
    description: "Download the files after each publication, and upload them yourself.",
    abilities: { ...NO_ABILITIES, carriesFiles: true },
    fields: { baseUrl },
    remedies: { "not-yet": UPLOAD_THE_ZIP, different: UPLOAD_THE_ZIP, missing: UPLOAD_THE_ZIP },
  },
  own: {
    label: "Keep the site's own sitemap",
    description:
      "For hosts that take no files, such as Shopify. Exclusions don't change it, and IndexNow is unavailable.",
    abilities: NO_ABILITIES,
    fields: { url: { type: "sitemapUrl", label: "Sitemap URL" } },
  },
} as const satisfies Record<string, DeliveryDescription>;

export type DeliveryKind = keyof typeof DELIVERY_KINDS;

export function describeDelivery({ kind }: { kind: DeliveryKind }): DeliveryDescription {
  return DELIVERY_KINDS[kind];
}

/** Whether it connects to a server, which may then be a private one. */
export function hasServer({ fields }: DeliveryDescription): boolean {
  return Object.values(fields).some(({ identifiesServer }) => identifiesServer);
}
