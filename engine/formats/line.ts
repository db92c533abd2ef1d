/** One row of a file. Its cells are kept as one string, in a fifth of the memory that a string each would take. */
export class Line {
  /** As a spreadsheet numbers it. */
  readonly number: number;
  readonly text: string;
  private readonly ends: Uint16Array | Uint32Array;

  /** Trims `cells` in place. */
  constructor(number: number, cells: string[]) {
    this.number = number;
    for (let i = 0; i < cells.length; i++) cells[i] = cells[i].trim();
    this.text = cells.join('');
    this.ends = new (this.text.length < 2 ** 16 ? Uint16Array : Uint32Array)(cells.length + 1);
    for (let i = 0; i < cells.length; i++) this.ends[i + 1] = this.ends[i] + cells[i].length;
  }

  get length(): number {
    return this.ends.length - 1;
  }

  /** Up to its last cell that is not blank. */
  get filledWidth(): number {
    let width = this.length;
    while (width > 0 && this.ends[width - 1] === this.text.length) width--;
    return width;
  }

  /** Blank outside the row. */
  at(column: number): string {
    return column >= 0 && column < this.length ? this.text.slice(this.ends[column], this.ends[column + 1]) : '';
  }

  cells(): string[] {
    return Array.from({ length: this.length }, (_, column) => this.at(column));
  }
}
