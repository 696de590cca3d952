"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { CodeBlock } from "@/components/admin/code-block";
import { Form } from "@/components/admin/form";
import { Notice } from "@/components/admin/notice";

export interface PasswordLink {
  url: string;
  advice: string;
}

/** A form whose action may answer with a link. Only its hash is stored, so this is the one time that it is seen. */
export function PasswordLinkForm(props: ComponentProps<typeof Form<PasswordLink>>): ReactNode {
  const [link, setLink] = useState<PasswordLink>();
  return (
    <>
      <Form {...props} reset onDone={setLink} />
      <div aria-live="polite">
        {link && (
          <div key={link.url} ref={(element) => element?.scrollIntoView({ block: "nearest" })}>
            <Notice>
              <p>{link.advice}</p>
              <CodeBlock label="the link">{link.url}</CodeBlock>
            </Notice>
          </div>
        )}
      </div>
    </>
  );
}
