// What one imported file holds, once read. Tables never change; `assemble.ts` joins them into a study.
import { z } from 'zod';

export const CROSS_TYPES = ['f2', 'bc', 'ril-self', 'ril-sib', 'haploid', 'other'] as const;
export type CrossType = (typeof CROSS_TYPES)[number];

const names = z.array(z.string());
const common = { file: z.string(), notes: names };
const bySample = {
  ...common,
  samples: names,
  /** The file has no ids, so its samples are named by their rows. */
  numbered: z.boolean(),
  names,
  /** Whether this table's cells, empty ones too, replace those of earlier tables. */
  replaces: z.boolean(),
};

const mapEntry = z.object({
  marker: z.string(),
  chromosome: z.string(),
  cM: z.number().nullable(),
  Mb: z.number().nullable(),
});

const geneEntry = z.object({
  names,
  chromosome: z.string().nullable(),
  cM: z.number().nullable(),
  Mb: z.number().nullable(),
});

/** A table without its numbers, which are stored apart. */
export const tableHeader = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('genotypes'),
    ...bySample,
    /** For calls in letters, each marker's alleles at dosage 0 and 2; blank for one that the file lacks. */
    alleles: z.array(names).optional(),
  }),
  z.object({
    kind: z.literal('traits'),
    ...bySample,
    /** A table of eigengenes lists each one's members. */
    members: z.array(names).optional(),
    /** Raw read counts, which are stored as they came and scaled when used. */
    counts: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('genes'), ...common, entries: z.array(geneEntry).min(1) }),
  z.object({
    kind: z.literal('attributes'),
    ...bySample,
    labels: z.array(z.array(z.string().nullable())),
    /** Which of the attributes are numbers, and not groups. */
    amounts: names.optional(),
    /** What the file calls the attribute sex. */
    sexHeading: z.string().optional(),
  }),
  z.object({ kind: z.literal('map'), ...common, entries: z.array(mapEntry) }),
]);

export type TableHeader = z.infer<typeof tableHeader>;
export type MapEntry = z.infer<typeof mapEntry>;
type Header<Kind> = Extract<TableHeader, { kind: Kind }>;

// Values lie column after column, one a sample. Missing is NaN, or `NO_CALL` where whole calls take a byte each.
export type GenotypeTable = Header<'genotypes'> & { values: Float64Array | Uint8Array };
export type TraitTable = Header<'traits'> & { values: Float64Array };
export type AttributeTable = Header<'attributes'>;
export type MapTable = Header<'map'>;
export type GeneTable = Header<'genes'>;
export type SampleTable = GenotypeTable | TraitTable | AttributeTable;
export type Table = SampleTable | MapTable | GeneTable;

export function tablesOfKind<T extends TableHeader, Kind extends T['kind']>(
  tables: readonly T[],
  kind: Kind,
): Extract<T, { kind: Kind }>[] {
  return tables.filter((table): table is Extract<T, { kind: Kind }> => table.kind === kind);
}

/** Sample, marker and attribute names match whatever their letter case. */
export function nameKey(name: string): string {
  return name.toLowerCase();
}

/** Gene symbols can differ by case alone (Fat, the gene, and fat, the tissue), so traits match exactly. */
export function columnKey(kind: SampleTable['kind'], name: string): string {
  return kind === 'traits' ? name : nameKey(name);
}

/** A file's name without its endings, for use in labels. */
export function fileStem(file: string): string {
  return file.replace(/\.xls[xm]\b|(\.(csv|tsv|txt|tab|dat|soft))?(\.gz)?$/gi, '');
}

/** Calls that only rule one homozygote out, as they are stored among dosages. */
export const NOT_BB = 3;
export const NOT_AA = 4;
export const NO_CALL = 255;

export function valueAt({ values }: GenotypeTable | TraitTable, cell: number): number {
  return values[cell] === NO_CALL && values instanceof Uint8Array ? NaN : values[cell];
}

/** The keys of the samples that have any call. */
export function samplesWithCalls(table: GenotypeTable): string[] {
  const { samples, values } = table;
  return samples.map(nameKey).filter((_, row) => {
    let cell = row;
    while (cell < values.length && Number.isNaN(valueAt(table, cell))) cell += samples.length;
    return cell < values.length;
  });
}
