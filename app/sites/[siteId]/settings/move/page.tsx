import { Screen } from "@/components/admin/screen";
import { AddressForm } from "@/components/sites/address-form";
import { displayPath } from "@/lib/urls/identity";
import { definePage } from "@/lib/web/page";
import { moveToNewAddress } from "./actions";

const HELP =
  "Use this when the site itself has moved. Mapwright crawls the new URL at once; the sitemaps change with the next publication.";

export default definePage({
  permission: "delivery.edit",
  render: ({ site }) => (
    <Screen title="Move to a New URL" help={HELP}>
      <p>
        The site is now at <code>{displayPath(site.url)}</code>. Its rules, your choices and its dates go with it. A
        password, headers or the tick for a private address stay behind with the old host.
      </p>
      <AddressForm action={moveToNewAddress} values={{ siteId: site.id }} label="New URL" submit="Move Site" />
    </Screen>
  ),
});
