import { redirect } from "next/navigation";
import * as z from "zod";
import { Card } from "@/components/admin/card";
import { TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { BrowserZone } from "@/components/users/browser-zone";
import { PASSWORD_ADVICE } from "@/lib/auth/passwords";
import { needsSetup } from "@/lib/auth/setup-token";
import { definePublicPage } from "@/lib/web/page";
import { setUp } from "./actions";

export default definePublicPage({
  search: z.object({ token: z.string().optional() }),
  async render({ search }) {
    if (!needsSetup()) redirect("/");
    return (
      <Card title="Welcome">
        <p>Create the first administrator.</p>
        <Form action={setUp} submit="Create Administrator" stacked>
          <TextField
            name="token"
            label="Set-up token"
            defaultValue={search.token}
            description="The link that Mapwright printed when it started fills this in."
          />
          <TextField name="name" label="Name" autoComplete="name" />
          <TextField name="email" label="E-mail address" type="email" autoComplete="username" />
          <TextField name="password" label="Password" type="password" description={PASSWORD_ADVICE} />
          <BrowserZone />
        </Form>
      </Card>
    );
  },
});
