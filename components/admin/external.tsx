import type { ReactNode } from "react";
import { Icon } from "./icon";

const WEB_ADDRESS = /^https?:\/\//i;

/** An address from outside: a link only if it is http(s), and one that sends no referrer. */
export function ExternalLink({ href, children }: { href: string; children?: ReactNode }): ReactNode {
  if (!WEB_ADDRESS.test(href)) return <span>{children ?? href}</span>;
  return (
    <a href={href} target="_blank" rel="noreferrer" style={{ overflowWrap: "anywhere" }}>
      {children ?? href}
      {"\u00a0"}
      <Icon name="external" size={12} />
      <span className="visually-hidden">(opens in a new tab)</span>
    </a>
  );
}

/** A thumbnail of a crawled image, under the same rules. */
export function ExternalImage({ src, alt, size = 60 }: { src: string; alt: string; size?: number }): ReactNode {
  if (!WEB_ADDRESS.test(src)) return null;
  return (
    <img
      src={src}
      alt={alt}
      width={size}
      height={size}
      loading="lazy"
      referrerPolicy="no-referrer"
      style={{ objectFit: "cover" }}
    />
  );
}
