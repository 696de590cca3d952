import { CheckboxField, TextField } from "@/components/admin/fields";
import { Advanced } from "@/components/admin/fold";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { hasTwoFactor, isTwoFactorRequired } from "@/lib/auth/two-factor-policy";
import { configuredAddress } from "@/lib/settings/app-settings";
import { installationRevision } from "@/lib/web/form-revisions";
import { describeProxy } from "@/lib/web/installation";
import { definePage } from "@/lib/web/page";
import { saveSettings } from "./actions";

const HELP = (
  <>
    <p>The public URL is used for the sitemaps that Mapwright serves, and for the links in its e-mail.</p>
    <p>
      While two-factor sign-in is required, a user without it can only set it up or sign out. API tokens go on working.
    </p>
    <p>You need a proxy only if this server may not reach the web directly. Crawls, checks and submissions use it.</p>
  </>
);

export default definePage({
  permission: "settings.manage",
  render({ user }) {
    const proxy = describeProxy();
    const fixed = Boolean(process.env.MAPWRIGHT_PUBLIC_URL);
    return (
      <Screen title="General Settings" help={HELP}>
        <Form action={saveSettings} revision={installationRevision()}>
          <TextField
            name="publicAddress"
            label="Public URL"
            type="url"
            placeholder="https://sitemaps.example.com"
            defaultValue={configuredAddress()}
            disabled={fixed}
            description={
              fixed
                ? "Set on the server, by MAPWRIGHT_PUBLIC_URL."
                : "Where search engines and your colleagues reach Mapwright."
            }
          />
          <CheckboxField
            name="requireTwoFactor"
            label="Two-factor sign-in"
            defaultChecked={isTwoFactorRequired()}
            description={
              !hasTwoFactor(user.id) && (
                <>
                  <Link href="/profile/two-factor">Set up your own</Link> first.
                </>
              )
            }
          >
            Require it for everyone
          </CheckboxField>
          <Advanced open={proxy.address !== ""}>
            <TextField
              name="proxyAddress"
              label="Outbound proxy URL"
              type="url"
              placeholder="http://proxy.example.com:3128"
              defaultValue={proxy.address}
              description="Leave it empty to connect directly."
            />
            <TextField name="proxyUser" label="Proxy user name" defaultValue={proxy.user} />
            <TextField
              name="proxyPassword"
              label="Proxy password"
              type="password"
              description={
                proxy.hasPassword &&
                "One is stored. Leave this empty to keep it; changing the URL or user name clears it."
              }
            />
          </Advanced>
        </Form>
      </Screen>
    );
  },
});
