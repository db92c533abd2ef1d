// What the formats that list variants by chromosome and base pair have in common.
import { nameKey, type MapEntry, type Table } from '../study/tables.ts';
import { counted, listed } from '../words/numbers.ts';
import { UserError, type Problem } from '../words/userError.ts';
import { DosageColumns } from './dosageColumns.ts';
import { chromosomeName, PER_MB } from './mapTable.ts';
import { detached } from './text.ts';

const MOST_PROBLEMS = 20;
export const CUT_SHORT = ['The file stops in the middle of a genotype.', 'Copy or download it again.'] as const;

/** Gathers a file's problems, and stops reading once there are plenty. */
export class Complaints {
  private readonly problems: Problem[] = [];
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  add(row: number, column: number | undefined, message: string, remedy: string): void {
    if (this.problems.push({ file: this.file, row, column, message, remedy }) > MOST_PROBLEMS) this.throwIfAny();
  }

  throwIfAny(): void {
    if (this.problems.length > 0) throw new UserError(this.problems);
  }
}

export function repeatedIn(names: string[]): string[] {
  return [...Map.groupBy(names, nameKey).values()].filter(({ length }) => length > 1).map(([name]) => name);
}

export interface Site {
  name: string;
  chromosome: string;
  bp: number;
  cM?: number;
  /** At dosage 0 and 2. */
  alleles: string[];
}

export class Variants {
  /** Where the next site's dosages go. */
  readonly dosages: Float64Array;
  private readonly columns: DosageColumns;
  private readonly names: string[] = [];
  private readonly taken = new Set<string>();
  private readonly renamed: string[] = [];
  private readonly alleles: string[][] = [];
  private readonly entries: MapEntry[] = [];
  private readonly chromosomes = new Map<string, string | null>();
  private readonly file: string;
  private readonly samples: string[];

  constructor(file: string, samples: string[], replicated: boolean) {
    const repeated = replicated ? [] : repeatedIn(samples);
    if (repeated.length > 0 || samples.includes('') || samples.length === 0) {
      throw new UserError(
        repeated.length > 0
          ? {
              file,
              message: `It lists ${listed(repeated)} more than once.`,
              remedy: 'If these are replicates, say so (--replicates first). Otherwise correct the ids.',
            }
          : {
              file,
              message: 'It has no samples, or one without a name.',
              remedy: 'Check that this is the right file.',
            },
      );
    }
    [this.file, this.samples] = [file, samples];
    this.columns = new DosageColumns(file, samples.length);
    this.dosages = this.columns.next;
  }

  add({ name: given, chromosome: written, bp, cM, alleles }: Site): void {
    const place = `${written}:${bp}`;
    const wanted = given === '.' || given === '' ? place : detached(given);
    let name = wanted;
    for (let copy = this.renamed.length; this.taken.has(nameKey(name)); copy++) name = `${wanted} (${copy + 2})`;
    if (name !== wanted) this.renamed.push(wanted);
    this.taken.add(nameKey(name));
    this.names.push(name);
    this.alleles.push(
      alleles.map((allele) => (allele === '.' || allele === '0' ? '' : detached(allele.toUpperCase()))),
    );
    if (!this.chromosomes.has(written)) this.chromosomes.set(detached(written), chromosomeName(written));
    const chromosome = this.chromosomes.get(written)!;
    if (chromosome) this.entries.push({ marker: name, chromosome, cM: cM ?? null, Mb: bp > 0 ? bp / PER_MB.bp : null });
    this.columns.add();
  }

  tables(notes: string[]): Table[] {
    const { file, samples, names, alleles, entries, renamed } = this;
    if (names.length === 0)
      throw new UserError({
        file,
        message: ['It has no markers to use.', ...notes.slice(1)].join(' '),
        remedy: 'Check that this is the right file.',
      });
    if (renamed.length > 0)
      notes.push(`Numbered ${counted(renamed.length, 'marker')} whose names repeat: ${listed(renamed)}.`);
    const values = this.columns.values();
    return [
      { kind: 'genotypes', file, notes, samples, numbered: false, replaces: false, names, alleles, values },
      ...(entries.length > 0 ? [{ kind: 'map' as const, file, notes: [], entries }] : []),
    ];
  }
}
