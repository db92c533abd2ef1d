export type Cell = string | number | null;

/** A column of an exported table. It gives the heading, the number format and the glossary. */
export interface ColumnFacts {
  name: string;
  meaning: string;
  shown: 'text' | 'count' | 'decimal' | 'log10p' | 'p';
}

export interface TableColumn<Row> extends ColumnFacts {
  value: (row: Row) => Cell;
}

/** A table small enough to hold whole. */
export interface SmallTable {
  name: string;
  columns: ColumnFacts[];
  rows: Cell[][];
}

export function tableOf<Row>(name: string, columns: TableColumn<Row>[], rows: Row[]): SmallTable {
  return {
    name,
    columns: columns.map(({ name: heading, meaning, shown }) => ({ name: heading, meaning, shown })),
    rows: rows.map((row) => columns.map(({ value }) => value(row))),
  };
}
