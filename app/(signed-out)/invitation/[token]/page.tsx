import * as z from "zod";
import { Card } from "@/components/admin/card";
import { TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Toolbar } from "@/components/admin/panel";
import { BrowserZone } from "@/components/users/browser-zone";
import { CodeField } from "@/components/users/code-field";
import { invitedUser, SPENT_LINK } from "@/lib/auth/invitations";
import { PASSWORD_ADVICE } from "@/lib/auth/passwords";
import { hasTwoFactor } from "@/lib/auth/two-factor-policy";
import { describeProblem } from "@/lib/base/errors";
import { definePublicPage } from "@/lib/web/page";
import { choosePassword } from "./actions";

export default definePublicPage({
  params: z.object({ token: z.string() }),
  async render({ params: { token } }) {
    const user = await invitedUser(token);
    return (
      <Card title="Choose a password">
        {user ? (
          <Form action={choosePassword} values={{ token }} submit="Save Password" stacked>
            <TextField name="email" label="E-mail address" defaultValue={user.email} autoComplete="username" readOnly />
            <TextField name="password" label="Password" type="password" description={PASSWORD_ADVICE} />
            {hasTwoFactor(user.id) && <CodeField />}
            <BrowserZone />
          </Form>
        ) : (
          <>
            <p>{describeProblem(SPENT_LINK)}</p>
            <Toolbar>
              <Link look="primary" href="/sign-in">
                Sign In
              </Link>
              <Link href="/lost-password">Ask for a new link</Link>
            </Toolbar>
          </>
        )}
      </Card>
    );
  },
});
