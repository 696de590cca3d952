"use client";

import type { ComponentProps, ReactNode } from "react";
import { CheckboxField, ChoiceField, TextareaField, TextField } from "@/components/admin/fields";
import type { MethodKind } from "@/lib/deliver/method";

interface FieldsProps {
  kind: MethodKind;
  /** The public address of the site's folder. */
  root: string;
  saved: Record<string, string | number | boolean>;
  hasSecret: boolean;
  onServerChange(): void;
}

type TextOptions = Partial<ComponentProps<typeof TextField>>;

const SERVED_AT = [
  { value: "false", label: "At Mapwright's address", description: "Needs only a line in the site's robots.txt." },
  {
    value: "true",
    label: "On the site's own host",
    description: "Needs the WordPress plugin or a snippet from On Your Site, and works with every engine.",
  },
];

/** The fields of one method. */
export function MethodFields({ kind, root, saved, hasSecret, onServerChange }: FieldsProps): ReactNode {
  const text = (name: string, label: string, options: TextOptions = {}): ReactNode => (
    <TextField
      name={`method.${name}`}
      label={label}
      defaultValue={String(saved[name] ?? "")}
      spellCheck={false}
      {...options}
    />
  );
  const tick = (name: string, label: string, words: string): ReactNode => (
    <CheckboxField name={`method.${name}`} label={label} defaultChecked={saved[name] === true}>
      {words}
    </CheckboxField>
  );
  const secret = (label: string, otherwise?: string): ReactNode => (
    <TextField
      name="secret.password"
      type="password"
      label={label}
      description={hasSecret ? "A login is saved. Leave this empty to keep it." : otherwise}
    />
  );
  const publicAddress = text("baseUrl", "Public address", {
    placeholder: root,
    description: "Where the files appear on the web. Leave it empty if that is the site's own address.",
  });

  if (kind === "served") {
    const chosen = String(saved.onSiteHost === true);
    return <ChoiceField name="method.onSiteHost" label="Files appear" options={SERVED_AT} defaultValue={chosen} />;
  }
  if (kind === "own")
    return text("url", "Sitemap address", { defaultValue: String(saved.url ?? `${root}sitemap.xml`) });
  if (kind === "zip") return publicAddress;
  if (kind === "folder") {
    return (
      <>
        {text("path", "Folder", { description: "The full path of the site's web root, such as /var/www/html." })}
        {publicAddress}
      </>
    );
  }
  if (kind === "s3") {
    return (
      <>
        {text("endpoint", "Storage address", {
          onChange: onServerChange,
          description: "Also called the endpoint, such as https://s3.eu-west-2.amazonaws.com.",
        })}
        {text("region", "Region", { description: "Leave it empty unless the provider names one." })}
        {text("bucket", "Bucket")}
        {text("path", "Folder", { description: "Leave it empty for the top of the bucket." })}
        {text("user", "Access key ID")}
        {secret("Secret key")}
        {tick("publicRead", "Access", "Make each file public (for buckets that are private by default)")}
        {publicAddress}
      </>
    );
  }
  return (
    <>
      {text("host", "Server", { onChange: onServerChange })}
      {text("port", "Port", { type: "number", placeholder: kind === "sftp" ? "22" : "21", onChange: onServerChange })}
      {kind === "ftps" && tick("implicitTls", "Encryption", "Implicit TLS (usually on port 990)")}
      {text("user", "User name")}
      {secret("Password", kind === "sftp" ? "With a private key, its passphrase, if it has one." : undefined)}
      {kind === "sftp" && (
        <TextareaField
          name="secret.privateKey"
          label="Private key"
          rows={3}
          spellCheck={false}
          description="Instead of a password. Paste it whole, with its BEGIN and END lines."
        />
      )}
      {text("path", "Folder", { description: "The site's web root on the server, such as public_html." })}
      {kind === "ftps" &&
        text("certificate", "Trusted certificate", {
          description: "Leave it empty, unless the test shows a fingerprint and your host confirms it.",
        })}
      {publicAddress}
    </>
  );
}
