import { Card } from "@/components/admin/card";
import { TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { canMailLinks } from "@/lib/alerts/account-mail";
import { definePublicPage } from "@/lib/web/page";
import { askForLink } from "./actions";

export default definePublicPage({
  render: () => (
    <Card title="Lost your password?">
      {canMailLinks() ? (
        <Form action={askForLink} submit="Send Me a Link" stacked>
          <TextField name="email" label="E-mail address" type="email" autoComplete="username" />
        </Form>
      ) : (
        <p>Ask an administrator, such as the person who invited you, for a password link. They make one under Users.</p>
      )}
      <details>
        <summary>Lost your phone?</summary>
        <p>Sign in with a recovery code. If you have none, an administrator can reset your two-factor sign-in.</p>
      </details>
      <details>
        <summary>Are you the only administrator?</summary>
        <p>
          Ask whoever hosts Mapwright to run <code>mapwright user reset-password</code> or{" "}
          <code>mapwright user reset-two-factor</code>, with your e-mail address.
        </p>
      </details>
      <p>
        <Link href="/sign-in">Back to sign-in</Link>
      </p>
    </Card>
  ),
});
