import { ArrowDown, ArrowUp } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useShowMore } from './ShowMore';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** What the column sorts by. Rows without a value come last. */
  order?: (row: Row) => number | string | null | undefined;
  class?: string;
}

interface Props<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  /** The title of the column to sort by, after a "-" for the highest first. */
  sort?: string;
  onSort?: (sort: string) => void;
  first?: number;
}

const collator = new Intl.Collator(undefined, { numeric: true });

function sorted<Row>(rows: Row[], order: Column<Row>['order'], sign: number): Row[] {
  if (!order) return rows;
  return rows.toSorted((left, right) => {
    const [a, b] = [order(left), order(right)];
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return sign * (typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(`${a}`, `${b}`));
  });
}

export function Table<Row>({ label, rows, columns, sort = '', onSort, first = 25 }: Props<Row>): JSX.Element {
  const falling = sort.startsWith('-');
  const by = columns.find(({ title }) => title === sort.slice(falling ? 1 : 0));
  const [shown, more] = useShowMore(sorted(rows, by?.order, falling ? -1 : 1), first);

  function heading(column: Column<Row>, index: number): JSX.Element {
    const direction = falling ? 'descending' : 'ascending';
    const toggle = (): void => onSort?.(column === by && !falling ? `-${column.title}` : column.title);
    if (!column.title) return <td key={index} />;
    return (
      <th key={index} class={column.class} aria-sort={column === by ? direction : undefined}>
        {column.order && onSort ? (
          <button type="button" onClick={toggle}>
            {column.title}
            {column === by && (falling ? <ArrowDown /> : <ArrowUp />)}
          </button>
        ) : (
          column.title
        )}
      </th>
    );
  }

  return (
    <>
      <div class="sheet" role="group" aria-label={label} tabIndex={0}>
        <table>
          <thead>
            <tr>{columns.map(heading)}</tr>
          </thead>
          <tbody>
            {shown.map((row, index) => (
              <tr key={index}>
                {columns.map((column, place) => (
                  <td key={place} class={column.class}>
                    {column.cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </>
  );
}
