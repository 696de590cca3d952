import { TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Screen } from "@/components/admin/screen";
import { configuredAddress } from "@/lib/settings/app-settings";
import { installationRevision } from "@/lib/web/form-revisions";
import { describeProxy } from "@/lib/web/installation";
import { definePage } from "@/lib/web/page";
import { saveSettings } from "./actions";

const HELP = `These settings hold for every site. The public address is where search engines and your colleagues reach
Mapwright: served sitemaps and invitation links use it. You need a proxy only if this server may not reach the web directly.`;

export default definePage({
  permission: "settings.manage",
  render() {
    const proxy = describeProxy();
    const fixed = Boolean(process.env.MAPWRIGHT_PUBLIC_URL);
    return (
      <Screen title="General Settings" help={HELP}>
        <Form action={saveSettings} revision={installationRevision()}>
          <TextField
            name="publicAddress"
            label="Public address"
            type="url"
            placeholder="https://sitemaps.example.com"
            defaultValue={configuredAddress()}
            disabled={fixed}
            description={
              fixed
                ? "Set on the server, by MAPWRIGHT_PUBLIC_URL."
                : "Where the world reaches Mapwright. Search engines need it to fetch the files that Mapwright serves."
            }
          />
          <h2>Outbound proxy</h2>
          <TextField
            name="proxyAddress"
            label="Proxy address"
            type="url"
            placeholder="http://proxy.example.com:3128"
            defaultValue={proxy.address}
            description="Crawls, checks and submissions go through it. Leave it empty to connect directly."
          />
          <TextField name="proxyUser" label="Proxy user name" defaultValue={proxy.user} />
          <TextField
            name="proxyPassword"
            label="Proxy password"
            type="password"
            description={
              proxy.hasPassword &&
              "One is stored. Leave this empty to keep it; changing the address or user name clears it."
            }
          />
        </Form>
      </Screen>
    );
  },
});
