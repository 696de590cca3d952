import type { ComponentProps, ReactNode } from "react";
import { TextField } from "@/components/admin/fields";

export function CodeField(props: Partial<ComponentProps<typeof TextField>>): ReactNode {
  return (
    <TextField
      name="code"
      label="Authentication code"
      description="The six digits in your authenticator app, or one of your recovery codes."
      autoComplete="one-time-code"
      autoCapitalize="none"
      spellCheck={false}
      {...props}
    />
  );
}
