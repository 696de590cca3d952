import GetForm from "next/form";
import type { ReactNode } from "react";
import { formatCount, plural } from "@/lib/base/words";
import { type ScreenState, screenHref } from "@/lib/web/screen";
import type { Option } from "./fields";
import { Link } from "./link";
import styles from "./list-table.module.css";

/** A link that sets the `status` parameter. The one with an empty value is "All". */
export interface Status {
  value: string;
  label: string;
  count?: number;
}

/** A drop-down that sets a parameter. `all` is its first choice: "All reasons". */
export interface Filter {
  name: string;
  label: string;
  all: string;
  options: Option[];
}

interface StatusLinksProps {
  screen: ScreenState;
  statuses: Status[];
  countedWithin?: string[];
}

export function StatusLinks({ screen, statuses, countedWithin = [] }: StatusLinksProps): ReactNode {
  const current = statuses.find(({ value }) => value === screen.search.status) ?? statuses[0];
  const { sort, order } = Object.fromEntries(screen.query);
  // A link leaves behind the search and filters that its count takes no notice of.
  const kept = [...screen.query].filter(([name]) => countedWithin.includes(name));
  const unfiltered = { ...screen, query: new URLSearchParams(kept) };
  return (
    <ul className={styles.statuses}>
      {statuses.map((status) => (
        <li key={status.value}>
          <Link
            href={screenHref(unfiltered, { status: status.value, sort, order })}
            aria-current={status === current ? "page" : undefined}
          >
            {status.label} {status.count !== undefined && <small>({formatCount(status.count)})</small>}
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** Carries the rest of the address through a form that sets `names`. */
function OtherParameters({ screen, names }: { screen: ScreenState; names: string[] }): ReactNode {
  return [...screen.query]
    .filter(([name, value]) => value && name !== "page" && !names.includes(name))
    .map(([name, value]) => <input key={`${name}=${value}`} type="hidden" name={name} value={value} />);
}

export function SearchBox({ screen, label }: { screen: ScreenState; label: string }): ReactNode {
  return (
    <GetForm action={screen.path} prefetch={false} className={styles.search}>
      <OtherParameters screen={screen} names={["s"]} />
      <input key={screen.list.s} type="search" name="s" defaultValue={screen.list.s} aria-label={`Search ${label}`} />
      <button type="submit">Search {label}</button>
    </GetForm>
  );
}

export function Filters({ screen, filters }: { screen: ScreenState; filters: Filter[] }): ReactNode {
  return (
    <GetForm action={screen.path} prefetch={false} className={styles.group}>
      <OtherParameters screen={screen} names={filters.map(({ name }) => name)} />
      {filters.map(({ name, label, all, options }) => (
        <select
          key={`${name}=${screen.query.get(name)}`}
          name={name}
          aria-label={label}
          defaultValue={screen.query.get(name) ?? ""}
        >
          <option value="">{all}</option>
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      ))}
      <button type="submit">Filter</button>
    </GetForm>
  );
}

interface PagingProps {
  screen: ScreenState;
  total: number;
  lastPage: number;
  label: string;
}

export function Paging({ screen, total, lastPage, label }: PagingProps): ReactNode {
  const { page } = screen.list;
  const step = (to: number, name: string, sign: string): ReactNode =>
    to === page || to < 1 || to > lastPage ? (
      <button type="button" disabled aria-label={name}>
        {sign}
      </button>
    ) : (
      <Link look="button" href={screenHref(screen, { page: to })} aria-label={name}>
        {sign}
      </Link>
    );
  return (
    <div className={styles.paging}>
      <span>{plural(total, "item")}</span>
      {lastPage > 1 && (
        <nav aria-label={label}>
          {step(1, "First page", "«")}
          {step(page - 1, "Previous page", "‹")}
          <GetForm action={screen.path} prefetch={false}>
            <OtherParameters screen={screen} names={[]} />
            <input
              key={page}
              name="page"
              defaultValue={page}
              inputMode="numeric"
              aria-label="Current page"
              size={String(lastPage).length}
            />{" "}
            of {formatCount(lastPage)}
          </GetForm>
          {step(page + 1, "Next page", "›")}
          {step(lastPage, "Last page", "»")}
        </nav>
      )}
    </div>
  );
}
