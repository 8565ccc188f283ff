// SQLite takes at most 32,766 parameters in a statement.
export const ROWS_PER_STATEMENT = 1000;

export function* chunksOf<Row>(rows: Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
  }
}
