"use server";

import { agencyForm, readAgency, saveAgency } from "@/lib/reports/agency";
import { defineAction } from "@/lib/web/action";

export const saveAgencySettings = defineAction({
  permission: "settings.manage",
  input: agencyForm,
  edits: { name: "agency", revision: () => ({ name: readAgency().name }) },
  async run(form, { user }) {
    await saveAgency(form, user);
    return { notice: "Settings saved." };
  },
});
