"use client";

import { type ReactNode, useState } from "react";
import { CodeBlock } from "@/components/admin/code-block";
import { TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Notice } from "@/components/admin/notice";
import { addToken } from "./token-actions";

/** Only a token's hash is stored, so this is the one time that it is seen. */
export function TokenForm(): ReactNode {
  const [token, setToken] = useState<string>();
  return (
    <>
      <Form action={addToken} submit="Create Token" reset onDone={setToken}>
        <TextField name="name" label="Name" description="What will use it, such as “Deploy script”." />
      </Form>
      <div aria-live="polite">
        {token && (
          <Notice tone="success">
            <p>Copy the token now, and keep it as you would a password. It is not shown again.</p>
            <CodeBlock label="the token">{token}</CodeBlock>
          </Notice>
        )}
      </div>
    </>
  );
}
