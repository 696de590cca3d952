import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";
import type { Href } from "@/lib/web/href";

type LinkProps = Omit<ComponentProps<typeof NextLink>, "href"> & { href: Href; look?: "button" | "primary" };

/** A link within the admin. Every screen is made afresh, so fetching one ahead would only load the server. */
export function Link({ look, ...props }: LinkProps): ReactNode {
  return <NextLink prefetch={false} data-look={look} {...props} />;
}
