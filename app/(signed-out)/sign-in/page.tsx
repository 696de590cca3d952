import { redirect } from "next/navigation";
import * as z from "zod";
import { Card } from "@/components/admin/card";
import { TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Notice } from "@/components/admin/notice";
import { needsSetup } from "@/lib/auth/setup-token";
import { diskProblem } from "@/lib/files/disk";
import { returnPath } from "@/lib/web/origin";
import { definePublicPage } from "@/lib/web/page";
import { currentSession } from "@/lib/web/session";
import { signIn } from "./actions";

export default definePublicPage({
  search: z.object({ next: z.string().default("/") }),
  async render({ search: { next } }) {
    if (needsSetup()) redirect("/setup");
    if (await currentSession()) redirect(returnPath(next));
    // Signing in has to store a session, so nobody could get as far as the screens that say this.
    const problem = diskProblem();
    return (
      <Card title="Sign in">
        {problem && <Notice problem={problem} />}
        <Form action={signIn} values={{ next }} submit="Sign In" stacked>
          <TextField name="email" label="E-mail address" type="email" autoComplete="username" />
          <TextField name="password" label="Password" type="password" autoComplete="current-password" />
        </Form>
        <details>
          <summary>Lost your password?</summary>
          <p>
            An administrator can make you a password link under Users. If you are the only one, run{" "}
            <code>mapwright user reset-password</code> on the server.
          </p>
        </details>
      </Card>
    );
  },
});
