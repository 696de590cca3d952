import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Paging } from "@/components/admin/list-controls";
import { currentScreen, screenHref } from "@/lib/web/screen";
import styles from "./files.module.css";

/** The list table's paging, for what is not a table. */
export function Pager({ total, take, label }: { total: number; take: number; label: string }): ReactNode {
  const screen = currentScreen();
  const lastPage = Math.max(1, Math.ceil(total / take));
  if (screen.list.page > lastPage) redirect(screenHref(screen, { page: lastPage }));
  if (lastPage === 1) return null;
  return (
    <div className={styles.pager}>
      <Paging screen={screen} total={total} lastPage={lastPage} label={`Pages of ${label}`} />
    </div>
  );
}
