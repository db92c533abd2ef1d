import { NO_CALL } from '../study/tables.ts';
import { checkLimit, MOST_CELLS } from './limits.ts';

/** Collects markers one at a time: in a byte a call, unless any dosage is a fraction. */
export class DosageColumns {
  /** Where the next marker's dosages go, NaN for missing. */
  readonly next: Float64Array;
  private readonly columns: (Uint8Array | Float64Array)[] = [];
  private readonly file: string;

  constructor(file: string, sampleCount: number) {
    this.file = file;
    this.next = new Float64Array(sampleCount);
  }

  add(): void {
    const { next } = this;
    const bytes = new Uint8Array(next.length);
    let whole = true;
    for (let sample = 0; sample < next.length; sample++) {
      if (Number.isNaN(next[sample])) bytes[sample] = NO_CALL;
      else if ((bytes[sample] = next[sample]) !== bytes[sample]) whole = false;
    }
    checkLimit(this.file, this.columns.push(whole ? bytes : next.slice()) * next.length, MOST_CELLS, 'genotypes');
  }

  values(): Uint8Array | Float64Array {
    const { columns, next } = this;
    const whole = columns.every((column) => column instanceof Uint8Array);
    const values = new (whole ? Uint8Array : Float64Array)(columns.length * next.length);
    columns.forEach((column, marker) => values.set(column, marker * next.length));
    if (!whole) for (let cell = 0; cell < values.length; cell++) if (values[cell] === NO_CALL) values[cell] = NaN;
    return values;
  }
}
