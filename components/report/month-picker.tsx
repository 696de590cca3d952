import type { ReactNode } from "react";
import type { Month } from "@/lib/reports/months";
import { PrintButton } from "./print-button";
import styles from "./report.module.css";

export function MonthPicker({ months, month }: { months: Month[]; month: Month }): ReactNode {
  return (
    <div className={styles.controls}>
      <form>
        <select name="month" aria-label="Month" key={month.key} defaultValue={month.key}>
          {months.map(({ key, label }) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </select>
        <button type="submit">Show</button>
        <PrintButton />
      </form>
    </div>
  );
}
