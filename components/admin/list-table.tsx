import { redirect } from "next/navigation";
import type { CSSProperties, ReactNode } from "react";
import { currentScreen, type ScreenState, screenHref } from "@/lib/web/screen";
import { type Hideable, hiddenKeys } from "./hideable";
import { Icon } from "./icon";
import { Link } from "./link";
import { type Filter, Filters, Paging, SearchBox, type Status, StatusLinks } from "./list-controls";
import { ListRow } from "./list-row";
import { type Bulk, BulkActions, RowCheckbox, SelectAll, Selection, SelectMatching } from "./list-selection";
import styles from "./list-table.module.css";

export interface Column<Row> extends Hideable {
  /** Makes the header a link that sorts by `key`, first in this direction. */
  sort?: "asc" | "desc";
  numeric?: boolean;
  width?: string;
  cell(row: Row): ReactNode;
}

interface ListTableProps<Row> {
  /** What the rows are, in the plural: "URLs". */
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowId(row: Row): string | number;
  /** Names a row for screen readers: "Select …". */
  rowLabel?(row: Row): string;
  /** The number of rows on all pages. Without it there is no paging. */
  total?: number;
  statuses?: Status[];
  /** The parameters that narrow the statuses' counts too. By default each count is of the whole list. */
  countedWithin?: string[];
  searchable?: boolean;
  /** One line a row, for a list that is read as a whole. */
  dense?: boolean;
  filters?: Filter[];
  /** Further controls beside the filters. */
  toolbar?: ReactNode;
  /** Links and ActionButtons, shown under the first column. */
  rowActions?(row: Row): ReactNode;
  /** A Form that "Quick Edit" opens beneath the row. */
  quickEdit?(row: Row): ReactNode;
  bulk?: Bulk | false;
  /** Why there are no rows, and the next step. A search or filter with no match has its own words. */
  empty: ReactNode;
}

function Header<Row>({ column, screen }: { column: Column<Row>; screen: ScreenState }): ReactNode {
  const { key, label, sort, numeric, width } = column;
  const order = sort && screen.search.sort === key ? screen.search.order : undefined;
  const next = order ? (order === "asc" ? "desc" : "asc") : sort;
  const announced = order === "asc" ? "ascending" : "descending";
  return (
    <th
      scope="col"
      aria-sort={order ? announced : undefined}
      data-numeric={numeric}
      data-sortable={sort}
      style={{ "--width": width } as CSSProperties}
    >
      {sort ? (
        <Link href={screenHref(screen, { sort: key, order: next })}>
          {label}
          <Icon name={(order ?? sort) === "asc" ? "up" : "down"} size={14} />
        </Link>
      ) : (
        label
      )}
    </th>
  );
}

/** The one list table. Its status, search, filters, order and page are all in the address. */
export function ListTable<Row>(props: ListTableProps<Row>): ReactNode {
  const {
    label,
    rows,
    rowId,
    rowLabel,
    total,
    statuses,
    searchable,
    filters = [],
    rowActions,
    quickEdit,
    bulk,
  } = props;
  const screen = currentScreen();
  const lastPage = Math.max(1, Math.ceil((total ?? 0) / screen.list.take));
  if (total !== undefined && screen.list.page > lastPage) redirect(screenHref(screen, { page: lastPage }));

  const hidden = hiddenKeys(props.columns, screen.preferences);
  const [first, ...others] = props.columns.filter((column, index) => index === 0 || !hidden.includes(column.key));
  if (!first) return null;
  const span = others.length + (bulk ? 2 : 1);
  const narrowing = [...(searchable ? ["s"] : []), ...filters.map(({ name }) => name)].filter((name) =>
    screen.query.get(name),
  );
  const paging = (place: string): ReactNode =>
    total !== undefined && (
      <Paging screen={screen} total={total} lastPage={lastPage} label={`Pages of ${label}, ${place}`} />
    );

  return (
    <Selection ids={rows.map(rowId)} view={screen.query.toString()}>
      <div className={styles.bar}>
        {statuses && <StatusLinks screen={screen} statuses={statuses} countedWithin={props.countedWithin} />}
        {searchable && <SearchBox screen={screen} label={label} />}
      </div>
      <div className={styles.bar}>
        {bulk && rows.length > 0 && <BulkActions bulk={bulk} />}
        {filters.length > 0 && <Filters screen={screen} filters={filters} />}
        {props.toolbar}
        <div className={styles.pagingAbove}>{paging("above")}</div>
      </div>
      {bulk && <SelectMatching total={bulk.allMatching ? (total ?? 0) : 0} />}
      <table className={styles.table} aria-label={label} data-dense={props.dense || undefined}>
        <thead>
          <tr>
            {bulk && (
              <td className={styles.tick}>
                <SelectAll />
              </td>
            )}
            {[first, ...others].map((column) => (
              <Header key={column.key} column={column} screen={screen} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <ListRow
              key={rowId(row)}
              span={span}
              tick={bulk && <RowCheckbox id={rowId(row)} label={rowLabel?.(row) ?? String(rowId(row))} />}
              primary={first.cell(row)}
              actions={rowActions?.(row)}
              editor={quickEdit?.(row)}
            >
              {others.map(({ key, label: heading, numeric, cell }) => (
                <td key={key} data-label={heading} data-numeric={numeric}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </ListRow>
          ))}
          {rows.length === 0 && (
            <tr>
              <td colSpan={span} className={styles.empty}>
                {narrowing.length === 0 ? (
                  props.empty
                ) : (
                  <>
                    Nothing matches.{" "}
                    <Link href={screenHref(screen, Object.fromEntries(narrowing.map((name) => [name, ""])))}>
                      Clear the search and filters
                    </Link>
                  </>
                )}
              </td>
            </tr>
          )}
        </tbody>
      </table>
      {rows.length > 0 && (
        <div className={styles.bar}>
          {bulk && <BulkActions bulk={bulk} />}
          {paging("below")}
        </div>
      )}
    </Selection>
  );
}
