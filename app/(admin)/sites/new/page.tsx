import { TextField } from "@/components/admin/fields";
import { Screen } from "@/components/admin/screen";
import { createSite } from "@/components/sites/add-actions";
import { AddressForm } from "@/components/sites/address-form";
import { SampleButton } from "@/components/sites/sample-button";
import { definePage } from "@/lib/web/page";

const HELP =
  "Mapwright reads a site as a visitor would, so it works whatever the site is built with. Adding one starts its first crawl. Nothing is published, and no search engine is told, until you say so.";

export default definePage({
  permission: "sites.add",
  render: () => (
    <Screen title="Add Site" help={HELP}>
      <AddressForm action={createSite} label="Site address" submit="Add Site">
        <TextField name="name" label="Name" description="Optional. What the site is called here and in its feeds." />
      </AddressForm>
      <h2>Just looking?</h2>
      <p>
        The sample is a made-up bakery that Mapwright serves on this computer, with stand-ins for the search engines. It
        shows the whole loop in two minutes, and needs no network.
      </p>
      <SampleButton />
    </Screen>
  ),
});
