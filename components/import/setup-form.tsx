import type { ReactNode } from "react";
import { CheckboxField, ChoiceField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { type User, visibleSiteIds } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { db } from "@/lib/store/database/prisma";
import { applySetupFile } from "./actions";

const RULE_CHOICES = [
  { value: "add", label: "Add the file’s rules to each site’s own" },
  { value: "replace", label: "Replace each site’s rules" },
  { value: "keep", label: "Leave the rules as they are" },
];

export async function SetupForm({ siteId, user }: { siteId: number; user: User }): Promise<ReactNode> {
  const visible = new Set(await visibleSiteIds(user));
  const sites = await db().site.findMany({ select: { id: true, name: true }, orderBy: { name: "asc" } });
  const options = sites.filter(({ id }) => visible.has(id)).map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Form action={applySetupFile} values={{ siteId }} submit="Apply to Sites" label="Apply settings and rules" stacked>
      <TextField name="file" label="Settings and rules file" type="file" accept=".json,application/json" />
      <ChoiceField name="siteIds" label="Sites" options={options} defaultValue={[siteId]} />
      <CheckboxField
        name="settings"
        label="Settings"
        defaultChecked
        description={!can(user, "speed.edit") && "Crawl speed stays as it is: only administrators change it."}
      >
        Apply the file’s settings
      </CheckboxField>
      <ChoiceField name="rules" label="Rules" options={RULE_CHOICES} defaultValue="add" />
    </Form>
  );
}
