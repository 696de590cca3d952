import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { EmptyState } from "@/components/admin/panel";
import { SampleButton } from "@/components/sites/sample-button";
import styles from "./dashboard.module.css";

/** The dashboard of somebody who has no site. */
export function Welcome({ mayAdd }: { mayAdd: boolean }): ReactNode {
  if (!mayAdd) {
    return (
      <EmptyState title="You have no sites yet">
        <p>Ask an administrator to give you the sites that you work on. They will appear here.</p>
      </EmptyState>
    );
  }
  return (
    <section className={styles.welcome}>
      <div className={styles.banner}>
        <h2>Welcome to Mapwright</h2>
        <p>
          It crawls your site, shows you why each URL is in or out, publishes sitemaps and feeds, and tells search
          engines what changed.
        </p>
      </div>
      <div className={styles.ways}>
        <div>
          <h3>Start with your own site</h3>
          <p>Its URL is all that is needed. Nothing is published or sent to a search engine until you have looked.</p>
          <Link look="primary" href="/sites/new">
            Add Site
          </Link>
        </div>
        <div>
          <h3>Or look around first</h3>
          <p>A small site and stand-in search engines run on this machine, so you can see every step in two minutes.</p>
          <SampleButton />
        </div>
      </div>
    </section>
  );
}
