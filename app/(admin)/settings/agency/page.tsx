import { CheckboxField, FormRow, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Screen } from "@/components/admin/screen";
import styles from "@/components/report/report.module.css";
import { KIB } from "@/lib/base/limits";
import { LOGO_BYTES, logoDataUrl, readAgency } from "@/lib/reports/agency";
import { definePage } from "@/lib/web/page";
import { saveAgencySettings } from "./actions";

const HELP = `Your name and logo head every site's Client Report, and the name is the sender of its monthly e-mail. The logo
is shown at up to 220 by 56 pixels on white, so a file of twice that size looks sharp. Some mail programs do not show WebP.`;

export default definePage({
  permission: "settings.manage",
  render() {
    const { name, logo } = readAgency();
    return (
      <Screen title="Agency Settings" help={HELP}>
        <Form action={saveAgencySettings} revision={{ name }}>
          <TextField name="name" label="Agency name" defaultValue={name} description="Shown on every client report." />
          {logo && (
            <FormRow label="Current logo">
              <img className={styles.logo} src={logoDataUrl(logo)} alt="The agency's logo" />
            </FormRow>
          )}
          <TextField
            name="logo"
            type="file"
            accept="image/png,image/jpeg,image/webp"
            label={logo ? "New logo" : "Logo"}
            description={`A PNG, JPEG or WebP of up to ${LOGO_BYTES / KIB} KiB.`}
          />
          {logo && (
            <CheckboxField key={logo.base64.length} name="removeLogo" label="Remove">
              Show no logo
            </CheckboxField>
          )}
        </Form>
      </Screen>
    );
  },
});
